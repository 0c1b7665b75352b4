//go:build cgo

package window

import "github.com/go-gl/glfw/v3.3/glfw"

// An event is one call of Events, which waits for the next Poll.
type event struct {
	kind  eventKind
	code  int // a key, button or rune
	down  bool
	x, y  float32
	paths []string
}

type eventKind uint8

const (
	dropEvent eventKind = iota
	keyEvent
	repeatEvent
	typeEvent
	buttonEvent
	cursorEvent
	warpEvent
	scrollEvent
	focusEvent
)

func (e *event) deliver(to Events) {
	switch e.kind {
	case dropEvent:
		to.Drop(e.paths)
	case keyEvent:
		to.Key(e.code, e.down)
	case repeatEvent:
		to.Repeat(e.code)
	case typeEvent:
		to.Type(rune(e.code))
	case buttonEvent:
		to.Button(e.code, e.down)
	case cursorEvent:
		to.Cursor(e.x, e.y)
	case warpEvent:
		to.Warp(e.x, e.y)
	case scrollEvent:
		to.Scroll(e.x, e.y)
	case focusEvent:
		to.Focus(e.down)
	}
}

// queue keeps only the last of a run of moves, so that little piles up while a game loads and does not poll.
func (w *Window) queue(e event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := len(w.pending) - 1; last >= 0 && e.kind == cursorEvent && w.pending[last].kind == cursorEvent {
		w.pending = w.pending[:last]
	}
	w.pending = append(w.pending, e)
}

// queueCursor takes a position in the cursor's own units.
func (w *Window) queueCursor(kind eventKind, x, y float64) {
	state := w.current()
	e := event{kind: kind}
	e.x, e.y = toPixels(state.units, state.pixels)(x, y)
	w.queue(e)
}

// toPixels returns the conversion from the cursor's units in a window of the given sizes.
func toPixels(units, pixels Size) func(x, y float64) (float32, float32) {
	return func(x, y float64) (float32, float32) {
		return float32(x * float64(pixels.Width) / float64(max(units.Width, 1))), float32(y * float64(pixels.Height) / float64(max(units.Height, 1)))
	}
}

func (w *Window) deliverPending() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for i := range w.pending {
		w.pending[i].deliver(w.events)
	}
	w.pending = w.pending[:0]
}

func (w *Window) listen() {
	g := w.glfw
	g.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		w.update(func(s *state) { s.pixels = Size{Width: width, Height: height} })
	})
	g.SetSizeCallback(func(_ *glfw.Window, width, height int) {
		w.update(func(s *state) { s.units = Size{Width: width, Height: height} })
	})
	g.SetContentScaleCallback(func(_ *glfw.Window, x, _ float32) { w.update(func(s *state) { s.scale = x }) })
	g.SetIconifyCallback(func(_ *glfw.Window, on bool) { w.update(func(s *state) { s.minimised = on }) })
	g.SetCloseCallback(func(*glfw.Window) { w.update(func(s *state) { s.closing = true }) })

	g.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.queueCursor(cursorEvent, x, y) })
	g.SetFocusCallback(func(_ *glfw.Window, focused bool) { w.queue(event{kind: focusEvent, down: focused}) })
	g.SetDropCallback(func(_ *glfw.Window, paths []string) { w.queue(event{kind: dropEvent, paths: paths}) })
	g.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.queue(event{kind: scrollEvent, x: float32(x), y: float32(y)}) })
	g.SetCharCallback(func(_ *glfw.Window, r rune) { w.queue(event{kind: typeEvent, code: int(r)}) })
	g.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.queue(event{kind: buttonEvent, code: int(button), down: action == glfw.Press})
	})
	g.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case key == glfw.KeyUnknown:
		case action == glfw.Repeat:
			w.queue(event{kind: repeatEvent, code: int(key)})
		default:
			w.queue(event{kind: keyEvent, code: int(key), down: action == glfw.Press})
		}
	})
}
