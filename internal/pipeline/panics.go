package pipeline

import (
	"sync"
	"time"
)

// panicShownFor is how long a panic stays on the screen once it has stopped happening.
const panicShownFor = 5 * time.Second

type shownPanic struct {
	message string
	until   time.Time
}

// shownPanics holds one for each program.
var shownPanics sync.Map

// showPanic keeps an earlier message that is still shown, so that the text holds still while its thread changes.
func (p *Program) showPanic(message string) {
	if earlier, isShown := shownPanics.Load(p); isShown {
		message = earlier.(shownPanic).message
	}
	shownPanics.Store(p, shownPanic{message: message, until: time.Now().Add(panicShownFor)})
}

func appendPanics(dst []string) []string {
	for p, each := range shownPanics.Range {
		if shown := each.(shownPanic); time.Now().Before(shown.until) {
			dst = append(dst, shown.message)
		} else {
			shownPanics.Delete(p)
		}
	}
	return dst
}
