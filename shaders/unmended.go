package shaders

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/watch"
)

// unmended holds a message for each subscription whose last save failed.
var unmended sync.Map

// ReloadErrors appends a message for each shader, texture or model that has been saved and
// cannot be used, until it is mended. They are logged too, and package engine shows them on the screen.
func ReloadErrors(dst []string) []string {
	for _, message := range unmended.Range {
		dst = append(dst, message.(string))
	}
	return dst
}

func keepOld(s *watch.Subscription, what string, err error) {
	message := fmt.Sprintf("keeping the old %s:\n%v", what, err)
	isNews := !slices.Contains(ReloadErrors(nil), message) // several pipelines may have one shader
	if unmended.Store(s, message); isNews {
		slog.Error(termtext.Block(message))
	}
}

func stopper(s *watch.Subscription) (stop func()) {
	return func() {
		s.Stop()
		unmended.Delete(s)
	}
}
