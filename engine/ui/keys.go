package ui

import (
	"slices"

	"github.com/scoria/scoria/engine"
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
)

type keyState struct {
	// queue holds what is still to be done. A frame does one command, since the next may be for what that one brings up.
	queue []engine.Keystroke
	// repeating is held down, and comes again in untilRepeat.
	repeating   engine.Keystroke
	untilRepeat float32

	// These are for one frame.
	confirmed, cancelled *node
	back                 bool
	bound                engine.Key
	// step is for the widget with the focus, and is positive towards the end of its row or list.
	step int
	// typed is for the field that had the focus as the frame began.
	typed     []engine.Keystroke
	typedInto *node

	// wantsBack is set if the game has called Back since Begin.
	wantsBack     bool
	isConfirmHeld bool
	// waiting is the key button that waits for a key.
	waiting *node
	waited  float32
}

func (k *keyState) startFrame(focused *node) {
	k.confirmed, k.cancelled, k.typedInto = nil, nil, nil
	if focused.isTyping() {
		k.typedInto = focused
	}
	k.typed = k.typed[:0]
	k.step = 0
	k.back = false
	k.bound = engine.NoKey
}

func (u *UI) readKeys(f *engine.Frame) {
	k := &u.keys
	if k.wantsBack || u.isEscapable() {
		f.Consume(commandKeys[goBack]...)
	}
	if u.isNavigating() {
		for _, keys := range commandKeys[:goBack] {
			f.Consume(keys...)
		}
	}
	k.isConfirmHeld = slices.ContainsFunc(commandKeys[confirm], f.Raw.Held)
	u.scrollByKeys(f)

	k.enqueue(f, u.isNavigating())
	if stroke, ok := k.nextCommand(); ok {
		k.repeating = stroke
		k.untilRepeat = repeatDelay
		u.do(commandOf(stroke), false)
	} else if k.isRepeatDue(f) {
		u.do(commandOf(k.repeating), true)
	}
	if k.typedInto != nil || u.focus.widget.isTyping() {
		consumeKeyboard(f)
	}
	if u.focus.panel == nil {
		k.queue = k.queue[:0]
	}
}

// isEscapable reports that going back ends some typing, and not the menu.
func (u *UI) isEscapable() bool {
	n := u.focus.widget
	return n.isTyping() && (n.kind == numberNode || n.panel.NoFocus)
}

// consumeKeyboard leaves the keys that a field has no use for.
func consumeKeyboard(f *engine.Frame) {
	for k := engine.KeySpace; k <= engine.KeyMenu; k++ {
		isSpared := k == engine.KeyEscape || k >= engine.KeyPrintScreen && k < engine.KeyPad0 // with Pause and the function keys
		if !isSpared && !k.IsGamepad() {
			f.Consume(k)
		}
	}
	f.ConsumeTyped()
}

func (k *keyState) enqueue(f *engine.Frame, isNavigating bool) {
	k.queue = append(k.queue, f.Keystrokes...)
	for c, keys := range commandKeys {
		if !isNavigating && command(c) != goBack {
			continue
		}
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

// nextCommand also takes what was typed before it.
func (k *keyState) nextCommand() (stroke engine.Keystroke, ok bool) {
	for i, stroke := range k.queue {
		isEdit := stroke.Key == engine.KeySpace || stroke.Key == engine.KeyLeft || stroke.Key == engine.KeyRight
		if commandOf(stroke) != noCommand && (k.typedInto == nil || !isEdit) {
			k.queue = slices.Delete(k.queue, 0, i+1)
			return stroke, true
		}
		k.typed = append(k.typed, stroke)
	}
	k.queue = k.queue[:0]
	return engine.Keystroke{}, false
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
	k, n := &u.keys, u.focus.widget
	switch {
	case c == goBack && u.isEscapable():
		k.cancelled = n
	case c == goBack:
		k.back = k.wantsBack
	case n == nil:
		k.repeating = engine.Keystroke{} // so that a key that was down before a menu opened does nothing in it
	case c == confirm:
		k.confirmed = n
	case n.takesStep(c, isRepeat):
		k.step = c.sign()
		if c.isHorizontal() {
			k.step *= int(n.panel.style.forward())
		} else if n.kind == numberNode { // up is more
			k.step = -k.step
		}
		u.focus.reveal = true
	case u.isNavigating():
		u.navigate(c, !isRepeat)
	}
	if n != nil && n.panel.NoFocus && (c == confirm || c == goBack) {
		u.stopTyping()
	}
}

// takesStep reports that a widget uses a direction itself.
func (n *node) takesStep(c command, isRepeat bool) bool {
	switch n.kind {
	case sliderNode, choiceNode, groupNode:
		return c.isHorizontal()
	case numberNode:
		if n.editor.isActive {
			return c.isHorizontal() || c.isVertical()
		}
		return c.isHorizontal() && n.parent.kind != vectorNode
	case listNode: // a key that is held stops at its end
		next := n.list.cursor + c.sign()
		return c.isVertical() && (isRepeat && n.overflows() || next >= 0 && next < n.list.count)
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
