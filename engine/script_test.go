package engine_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// scripted runs a script, which can see the last frame and count steps.
func scripted(t *testing.T, app *engine.App, script func(s *engine.Script, last *engine.Frame, steps *[]engine.Step)) {
	var last engine.Frame
	var steps []engine.Step
	app.Script(func(s *engine.Script) { script(s, &last, &steps) })
	Check(t, app.Run(func(f *engine.Frame) error {
		last = *f
		for _, step := range f.Steps {
			steps = append(steps, *step)
		}
		return nil
	}))
}

func TestPauseAndTimeScale(t *testing.T) {
	app := headless(t, engine.Config{StepRate: 30})
	scripted(t, app, func(s *engine.Script, f *engine.Frame, steps *[]engine.Step) {
		want := func(what string, total int, dt float32) {
			if s.Wait(12); len(*steps) != total || !mgl32.FloatEqual(f.Dt, dt) || f.RealDt != 1.0/60 {
				t.Errorf("%s: %d steps, and a frame of %v s in %v", what, len(*steps), f.Dt, f.RealDt)
			}
		}
		want("at first", 6, 1.0/60)
		app.SetPaused(true)
		before := f.Time
		s.Tap(engine.KeyA)
		s.Hold(engine.KeyB)
		if want("paused", 6, 0); f.Time != before || !app.Paused() {
			t.Errorf("the time went from %v to %v", before, f.Time)
		}
		app.SetPaused(false)
		app.SetTimeScale(0.5)
		if want("slow", 9, 1.0/120); (*steps)[6].Pressed(engine.KeyA) || !(*steps)[6].Held(engine.KeyB) {
			t.Error("the first step after a pause must have what is held, and not what was tapped")
		}
		app.SetTimeScale(4)
		want("fast", 33, 4.0/60)
	})
}

func TestGamepads(t *testing.T) {
	scripted(t, headless(t, engine.Config{}), func(s *engine.Script, f *engine.Frame, _ *[]engine.Step) {
		pad := &f.Gamepads[len(f.Gamepads)-1]
		for stick, want := range map[mgl32.Vec2]mgl32.Vec2{{0.1, -0.15}: {}, {0.36, 0.48}: {0.3, 0.4}, {-1, 1}: {-0.70711, 0.70711}} {
			s.MoveSticks(stick, stick.Mul(-1))
			if s.Wait(1); !pad.Connected || pad.LeftStick.Sub(want).Len()+pad.RightStick.Add(want).Len()+f.Direction().Sub(want).Len() > 1e-4 {
				t.Errorf("a stick at %v gives %+v, want %v", stick, *pad, want)
			}
		}
		s.Hold(engine.GamepadX)
		s.Hold(engine.GamepadRightTrigger)
		if s.Wait(1); !f.Pressed(engine.GamepadX) || !pad.Pressed(engine.GamepadRightTrigger) || pad.RightTrigger != 1 || f.Gamepads[0].Held(engine.GamepadX) {
			t.Errorf("after pressing: %+v", f.Gamepads)
		}
		if s.Wait(1); f.Pressed(engine.GamepadX) || !f.Held(engine.GamepadX) {
			t.Errorf("while holding: %+v", *pad)
		}
		s.Unplug()
		s.Hold(engine.KeyW)
		s.Hold(engine.KeyLeft)
		if s.Wait(1); pad.Connected || !pad.Released(engine.GamepadX) || f.Held(engine.GamepadRightTrigger) || f.Direction().Sub(mgl32.Vec2{-0.70711, 0.70711}).Len() > 1e-4 {
			t.Errorf("after unplugging: %+v, and a direction of %v", *pad, f.Direction())
		}
	})
}

func TestScriptedMouseAndText(t *testing.T) {
	scripted(t, headless(t, engine.Config{}), func(s *engine.Script, f *engine.Frame, _ *[]engine.Step) {
		s.MoveMouse(mgl32.Vec2{5, 5})
		s.MoveMouse(mgl32.Vec2{8, 1})
		s.Scroll(mgl32.Vec2{0, 2})
		s.Type("héllo, 世界")
		s.Tap(engine.Key(9999))
		if s.Wait(1); f.Mouse != (mgl32.Vec2{8, 1}) || f.MouseDelta != (mgl32.Vec2{3, -4}) || f.Wheel[1] != 2 || string(f.Typed) != "héllo, 世界" {
			t.Errorf("%v, %v, %v and %q", f.Mouse, f.MouseDelta, f.Wheel, string(f.Typed))
		}
	})
}

func TestAScriptIsUnwoundIfTheGameEndsFirst(t *testing.T) {
	app, unwound := headless(t, engine.Config{Frames: 2}), false
	scripted(t, app, func(s *engine.Script, _ *engine.Frame, _ *[]engine.Step) {
		defer func() { unwound = true }()
		s.Wait(5)
		t.Error("it went on")
	})
	if Check(t, app.Close()); !unwound {
		t.Error("its deferred call did not run")
	}
}

// A slow machine only makes the run longer.
func TestTheFrameCapHoldsFramesBack(t *testing.T) {
	start := time.Now()
	Check(t, headless(t, engine.Config{Frames: 6, FrameCap: 20}).Run(func(f *engine.Frame) error {
		if f.Index == 0 {
			start = time.Now()
		}
		return nil
	}))
	if took := time.Since(start); took < 200*time.Millisecond {
		t.Errorf("six frames at 20 a second took %v", took)
	}
	WantError(t, Err(engine.New(engine.Config{Headless: true, StepRate: -1})), "StepRate is -1")
}
