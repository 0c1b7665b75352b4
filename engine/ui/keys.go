package ui

import (
	"slices"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/shaders/sl"
)

// A command is what a key or a gamepad's button asks for.
type command uint8

const (
	noCommand command = iota
	goLeft
	goRight
	goUp
	goDown
	goNext
	goPrevious
	confirm
	goBack
)

func (c command) isHorizontal() bool { return c == goLeft || c == goRight }
func (c command) isVertical() bool   { return c == goUp || c == goDown }
func (c command) repeats() bool      { return c >= goLeft && c <= goPrevious }

// sign is that of the command's direction on the screen, or in the order of widgets.
func (c command) sign() int {
	if c == goLeft || c == goUp || c == goPrevious {
		return -1
	}
	return 1
}

var commandKeys = [...][]engine.Key{
	goLeft:     {engine.KeyLeft, engine.GamepadLeft, engine.LeftStickLeft},
	goRight:    {engine.KeyRight, engine.GamepadRight, engine.LeftStickRight},
	goUp:       {engine.KeyUp, engine.GamepadUp, engine.LeftStickUp},
	goDown:     {engine.KeyDown, engine.GamepadDown, engine.LeftStickDown},
	goNext:     {engine.KeyTab, engine.GamepadRightBumper},
	goPrevious: {engine.GamepadLeftBumper},
	confirm:    {engine.KeyEnter, engine.KeyPadEnter, engine.KeySpace, engine.GamepadA},
	goBack:     {engine.KeyEscape, engine.GamepadB},
}

func commandOf(stroke engine.Keystroke) command {
	if stroke.Repeat || stroke.Alt || stroke.Super { // the UI does its own repeating, alike on every device
		return noCommand
	}
	if stroke.Key == engine.KeyTab && stroke.Shift {
		return goPrevious
	}
	for c, keys := range commandKeys {
		if slices.Contains(keys, stroke.Key) {
			return command(c)
		}
	}
	return noCommand
}

// Times are in seconds.
const (
	repeatDelay    = 0.4
	repeatInterval = 0.08
	// bindingTimeout is how a player with only a gamepad, all of whose buttons can be bound, cancels.
	bindingTimeout = 5
	stickScrollEm  = 50 // a second
)

type keyState struct {
	// queue holds what is still to be done. A frame does one command, since the next may be for what that one brings up.
	queue []engine.Keystroke
	// repeating is held down, and comes again in untilRepeat.
	repeating   engine.Keystroke
	untilRepeat float32

	// These are for one frame. The widget with the focus takes a step, which is positive towards the end of its row or list.
	confirmed *node
	step      int
	back      bool
	bound     engine.Key

	wantsBack     bool
	isConfirmHeld bool
	// waiting is the key button that waits for a key.
	waiting *node
	waited  float32
}

func (k *keyState) startFrame() {
	k.confirmed = nil
	k.step = 0
	k.back = false
	k.bound = engine.NoKey
}

func (u *UI) readKeys(f *engine.Frame) {
	k := &u.keys
	if k.wantsBack {
		f.Consume(commandKeys[goBack]...)
	}
	if u.isNavigating() {
		for _, keys := range commandKeys[:goBack] {
			f.Consume(keys...)
		}
	}
	k.isConfirmHeld = slices.ContainsFunc(commandKeys[confirm], f.Raw.Held)
	u.scrollByKeys(f)

	k.enqueue(f)
	if stroke, ok := k.nextCommand(); ok {
		k.repeating = stroke
		k.untilRepeat = repeatDelay
		u.do(commandOf(stroke), false)
	} else if k.isRepeatDue(f) {
		u.do(commandOf(k.repeating), true)
	}
	if u.focus.panel == nil {
		k.queue = k.queue[:0]
	}
}

func (k *keyState) enqueue(f *engine.Frame) {
	k.queue = append(k.queue, f.Keystrokes...)
	for _, keys := range commandKeys {
		for _, key := range keys {
			if key.IsGamepad() && f.Raw.Pressed(key) && !isLesserWay(&f.Raw, key) {
				k.queue = append(k.queue, engine.Keystroke{Key: key})
			}
		}
	}
}

// isLesserWay keeps a stick that is pushed at a slant from doing two things.
func isLesserWay(in *engine.Input, k engine.Key) bool {
	switch k {
	case engine.LeftStickLeft, engine.LeftStickRight:
		return in.Value(k) <= max(in.Value(engine.LeftStickUp), in.Value(engine.LeftStickDown)) && in.Held(k)
	case engine.LeftStickUp, engine.LeftStickDown:
		return in.Value(k) < max(in.Value(engine.LeftStickLeft), in.Value(engine.LeftStickRight))
	}
	return false
}

func (k *keyState) nextCommand() (stroke engine.Keystroke, ok bool) {
	i := slices.IndexFunc(k.queue, func(s engine.Keystroke) bool { return commandOf(s) != noCommand })
	if i < 0 {
		k.queue = k.queue[:0]
		return stroke, false
	}
	stroke = k.queue[i]
	k.queue = slices.Delete(k.queue, 0, i+1)
	return stroke, true
}

func (k *keyState) isRepeatDue(f *engine.Frame) bool {
	if !f.Raw.Held(k.repeating.Key) || !commandOf(k.repeating).repeats() {
		k.repeating = engine.Keystroke{}
		return false
	}
	k.untilRepeat -= f.RealDt
	if k.untilRepeat > 0 {
		return false
	}
	k.untilRepeat = max(k.untilRepeat+repeatInterval, 0)
	return true
}

func (u *UI) do(c command, isRepeat bool) {
	n := u.focus.widget
	switch {
	case c == goBack:
		u.keys.back = u.keys.wantsBack
	case n == nil:
		u.keys.repeating = engine.Keystroke{} // so that a key that was down before a menu opened does nothing in it
	case c == confirm:
		u.keys.confirmed = n
	case u.takesStep(n, c):
		u.keys.step = c.sign()
		if c.isHorizontal() {
			u.keys.step *= int(n.panel.style.forward())
		}
		u.focus.reveal = true
	default:
		u.navigate(c, !isRepeat)
	}
}

// takesStep reports that a widget uses a direction itself.
func (u *UI) takesStep(n *node, c command) bool {
	switch n.kind {
	case sliderNode, choiceNode:
		return c.isHorizontal()
	}
	return false
}

// stepFor returns the step that a widget is to take in this frame: -1, 0 or 1.
func (u *UI) stepFor(n *node) int {
	if n != u.focus.widget {
		return 0
	}
	return u.keys.step
}

// scrollByKeys reaches the text that moving the focus does not.
func (u *UI) scrollByKeys(f *engine.Frame) {
	if u.focus.panel == nil {
		return
	}
	n := u.focus.widget.scroller()
	if n == nil {
		n = u.focus.panel.root.firstScroller()
	}
	if n == nil {
		return
	}
	f.Consume(engine.KeyPageUp, engine.KeyPageDown, engine.RightStickUp, engine.RightStickDown)
	s := &n.panel.style
	page := sl.Max(n.bounds.Height-s.em(rowHeightEm), s.em(1))
	distance := (f.Raw.Value(engine.RightStickDown) - f.Raw.Value(engine.RightStickUp)) * s.em(stickScrollEm) * f.RealDt
	if f.Raw.Repeated(engine.KeyPageDown) {
		distance += page
	}
	if f.Raw.Repeated(engine.KeyPageUp) {
		distance -= page
	}
	n.scrollTo(n.scroll + distance)
}

// readBinding gives the waiting key button the next key, and the game nothing.
func (u *UI) readBinding(f *engine.Frame) {
	k := &u.keys
	k.queue = k.queue[:0]
	k.waited += f.RealDt
	key := f.Raw.AnyPressed()
	for pressed := f.AnyPressed(); pressed != engine.NoKey; pressed = f.AnyPressed() {
		f.Consume(pressed)
	}
	f.ConsumeTyped()
	f.ConsumeMouse()
	if key == engine.KeyEscape || k.waited > bindingTimeout || f.LostFocus() {
		k.waiting = nil
		return
	}
	k.bound = key
}

// Back reports that the player has pressed Escape or a gamepad's B, which the game then does not see. It does so once,
// and inside a panel only if no other has the focus. It is false in the first frame that calls it, so the key that opens a menu does not close it.
func (u *UI) Back() bool {
	u.keys.wantsBack = true
	isForOther := u.parent != nil && u.focus.panel != nil && u.focus.panel != u.parent.panel
	if isForOther || !u.keys.back {
		return false
	}
	u.keys.back = false
	return true
}
