package pipeline

import (
	"fmt"
	"log/slog"
	"sync"

	"github.com/scoria/scoria/internal/termtext"
)

// setbacks holds a message for each program whose last save compiled, and then failed in use.
var setbacks sync.Map

// Setbacks appends those messages, and those of recent panics.
func Setbacks(dst []string) []string {
	for _, message := range setbacks.Range {
		dst = append(dst, message.(string))
	}
	return appendPanics(dst)
}

func (p *Program) goBack(cause error) {
	message := fmt.Sprintf("going back to the old %s:\n%v", termtext.Line(p.Label), cause)
	setbacks.Store(p, message)
	slog.Error(termtext.Block(message))
}
