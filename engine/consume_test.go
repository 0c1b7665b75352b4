package engine_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A keyWatcher is a game that believes only presses and releases.
type keyWatcher struct {
	down    bool
	presses int
}

func (w *keyWatcher) watch(t *testing.T, what string, in *engine.Input, k engine.Key) {
	if in.Pressed(k) && w.down || in.Released(k) && !w.down {
		t.Fatalf("%s: %v is pressed %v and released %v, when it was down %v", what, k, in.Pressed(k), in.Released(k), w.down)
	}
	if in.Pressed(k) {
		w.presses++
	}
	w.down = in.Pressed(k) || w.down && !in.Released(k)
	if in.Held(k) != w.down || (in.Value(k) > 0) != w.down {
		t.Fatalf("%s: %v is held %v with a value of %v, when its presses and releases say %v", what, k, in.Held(k), in.Value(k), w.down)
	}
}

func TestConsumedKeysStayConsistent(t *testing.T) {
	const pace = 3 // frames between changes, so that the slowest steps see each
	for _, rate := range []int{25, 60, 200} {
		app := headless(t, engine.Config{StepRate: rate})
		for _, k := range []engine.Key{engine.KeyW, engine.MouseLeft, engine.GamepadA, engine.GamepadLeftTrigger, engine.LeftStickLeft} {
			var frames, steps, raw keyWatcher
			var consuming bool
			var all, unconsumed int
			app.Script(func(s *engine.Script) {
				random := rand.New(rand.NewPCG(uint64(rate), uint64(k)))
				for range 12 {
					consuming = random.IntN(2) == 0
					all++
					if !consuming {
						unconsumed++
					}
					s.Hold(k)
					s.Wait(pace)
					consuming = random.IntN(2) == 0
					s.Hold(k) // as a gamepad's poll does
					s.Wait(pace)
					consuming = random.IntN(2) == 0
					s.Release(k)
					s.Wait(pace)
				}
			})
			Check(t, app.Run(func(f *engine.Frame) error {
				if consuming {
					f.Consume(k, engine.NoKey, k)
				}
				frames.watch(t, "a frame", &f.Input, k)
				raw.watch(t, "the raw input", &f.Raw, k)
				for _, step := range f.Steps {
					steps.watch(t, fmt.Sprint("a step at ", rate, " Hz"), &step.Input, k)
				}
				if consuming && (frames.down || len(f.Steps) > 0 && steps.down) {
					t.Fatalf("%v is down while it is consumed", k)
				}
				return nil
			}))
			if frames.presses != unconsumed || steps.presses != unconsumed || raw.presses != all {
				t.Errorf("%v at %d Hz: frames saw %d and steps %d of %d presses, and the raw input %d of %d",
					k, rate, frames.presses, steps.presses, unconsumed, raw.presses, all)
			}
		}
	}
}

func TestConsumingReachesTheStepsOfLaterFrames(t *testing.T) {
	app := headless(t, engine.Config{StepRate: 10})
	app.Script(func(s *engine.Script) {
		s.MoveMouse(mgl32.Vec2{1, 1})
		s.MoveMouse(mgl32.Vec2{5, 5})
		s.Scroll(mgl32.Vec2{0, 1})
		s.Type("a")
		s.Tap(engine.KeyA)
		s.Tap(engine.KeyA)
		s.Wait(1)
		s.Type("b")
		s.Wait(12)
	})
	typed := ""
	Check(t, app.Run(func(f *engine.Frame) error {
		if f.Index == 0 {
			f.Consume(engine.KeyA)
			f.ConsumeMouse()
			f.ConsumeTyped()
			if len(f.Typed) > 0 || f.Wheel[1] != 0 || string(f.Raw.Typed) != "a" || f.Raw.MouseDelta != (mgl32.Vec2{4, 4}) {
				t.Errorf("the frame has %q and %v, and raw %q and %v", f.Typed, f.Wheel, f.Raw.Typed, f.Raw.MouseDelta)
			}
		}
		for _, step := range f.Steps {
			typed += string(step.Typed)
			if step.Pressed(engine.KeyA) || step.Released(engine.KeyA) || step.Wheel.Len()+step.MouseDelta.Len() > 0 {
				t.Errorf("step %d has what was consumed", step.Index)
			}
		}
		return nil
	}))
	if typed != "b" {
		t.Errorf("the steps have %q", typed)
	}
}

func TestAKeyThatEndsAPauseIsNotReleasedInAStep(t *testing.T) {
	app := headless(t, engine.Config{})
	app.SetPaused(true)
	app.Script(func(s *engine.Script) {
		s.Hold(engine.GamepadA)
		s.Wait(3)
		s.Release(engine.GamepadA)
		s.Wait(2)
	})
	var steps keyWatcher
	Check(t, app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.GamepadA) {
			f.Consume(engine.GamepadA)
			app.SetPaused(false)
		}
		for _, step := range f.Steps {
			steps.watch(t, "a step", &step.Input, engine.GamepadA)
		}
		return nil
	}))
}

func TestKeystrokesKeepTheirOrder(t *testing.T) {
	scripted(t, headless(t, engine.Config{}), func(s *engine.Script, f *engine.Frame, _ *[]engine.Step) {
		s.Type("é")
		s.Tap(engine.MouseLeft)
		s.Hold(engine.KeyRightShift)
		s.Tap(engine.KeyHome)
		s.Release(engine.KeyRightShift)
		s.Tap(engine.KeyHome)
		s.Wait(1)
		WantEqual(t, f.Keystrokes, []engine.Keystroke{
			{Key: engine.NoKey, Rune: 'é'}, {Key: engine.KeyRightShift}, {Key: engine.KeyHome, Shift: true}, {Key: engine.KeyHome},
		})
		s.Wait(1)
		WantEqual(t, f.Keystrokes, nil)
	})
}
