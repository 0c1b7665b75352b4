package engine

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/internal/window"
)

// A Script provides synthetic input to a game. Its calls take effect in the next frame, which comes when it waits.
// A call with NaN or infinity is ignored.
type Script struct {
	app    *App
	events *events
	// Its gamepad is the last, so that a real one can be used beside it.
	gamepad window.Gamepad

	next  func() (frames int, more bool)
	stop  func()
	yield func(frames int) bool
	// waiting is the number of frames until it resumes.
	waiting int
}

// Script has the next Run take input from a function, and end when that returns. The function and the game's take turns, so they
// can share variables. Each frame is exactly 1/60 s, so the run is reproducible. In a window, as for a demo,
// there are at most 60 frames a second. Package enginetest builds on this.
func (a *App) Script(play func(*Script)) {
	a.stopScript()
	s := &Script{app: a, events: &a.events}
	s.next, s.stop = iter.Pull(func(yield func(int) bool) {
		defer func() {
			if recovered := recover(); recovered != nil && recovered != errScriptStopped {
				panic(recovered)
			}
		}()
		s.yield = yield
		play(s)
	})
	a.script = s
}

// Wait panics with errScriptStopped to unwind a script whose game has ended.
type scriptStopped struct{}

var errScriptStopped = scriptStopped{}

func (a *App) stopScript() {
	if a.script != nil {
		a.script.stop()
	}
}

func (s *Script) advance() (more bool) {
	s.waiting--
	if s.waiting > 0 {
		return true
	}
	s.waiting, more = s.next()
	return more
}

// Wait lets some frames pass. If the game ends meanwhile, Wait never returns, and the script's deferred calls run when the App closes.
func (s *Script) Wait(frames int) {
	if frames > 0 && !s.yield(frames) {
		panic(errScriptStopped)
	}
}

// Hold presses a key, or a button of the mouse or of a gamepad.
func (s *Script) Hold(k Key) { s.set(k, true) }

// Release releases it.
func (s *Script) Release(k Key) { s.set(k, false) }

// Tap is Hold and Release within one frame.
func (s *Script) Tap(k Key) {
	s.Hold(k)
	s.Release(k)
}

func (s *Script) set(k Key, down bool) {
	switch {
	case !k.IsGamepad():
		s.events.Key(int(k), down)
		return
	case k.isStick():
		stick, along, sign := k.stickAxis()
		s.gamepad.Sticks[stick][along] = sign * axis(false, down)
	case k < GamepadLeftTrigger:
		s.gamepad.Buttons[k-GamepadA] = down
	case down:
		s.gamepad.Triggers[k-GamepadLeftTrigger] = 1
	default:
		s.gamepad.Triggers[k-GamepadLeftTrigger] = 0
	}
	s.plugIn()
}

// MoveSticks sets the sticks of the script's gamepad, which is the last of Input.Gamepads. Any use of it plugs it in.
func (s *Script) MoveSticks(left, right mgl32.Vec2) {
	if !isFinite(left) || !isFinite(right) {
		return
	}
	s.gamepad.Sticks = [2][2]float32{left, right}
	s.plugIn()
}

func (s *Script) plugIn() {
	s.gamepad.Connected = true
	s.gamepad.Name = "script"
	s.events.Gamepad(maxGamepads-1, s.gamepad)
}

// Unplug disconnects the script's gamepad.
func (s *Script) Unplug() {
	s.gamepad = window.Gamepad{}
	s.events.Gamepad(maxGamepads-1, s.gamepad)
}

// Focus gives the window the focus, or takes it away.
func (s *Script) Focus(focused bool) { s.events.Focus(focused) }

// SetScale sets Frame.Scale of a headless game, as if it had moved to a HiDPI screen. The image keeps its size.
func (s *Script) SetScale(scale float32) {
	if isFinite(scale) && scale > 0 {
		s.app.headlessScale = scale
	}
}

// MoveMouse moves the cursor to a position in pixels.
func (s *Script) MoveMouse(to mgl32.Vec2) {
	if isFinite(to) {
		s.events.Cursor(to[0], to[1])
	}
}

// Scroll turns the wheel.
func (s *Script) Scroll(steps mgl32.Vec2) {
	if isFinite(steps) {
		s.events.Scroll(steps[0], steps[1])
	}
}

// Type enters text. It presses no keys.
func (s *Script) Type(text string) {
	for _, r := range text {
		s.events.Type(r)
	}
}
