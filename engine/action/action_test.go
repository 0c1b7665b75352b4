package action_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	. "github.com/scoria/scoria/internal/test/gputest"
)

type controls struct {
	Jump action.Button
	Walk action.Stick
}

func defaults() controls {
	return controls{Jump: action.Button{engine.KeySpace, engine.GamepadA}, Walk: action.Move()}
}

// play gives a script a function that returns the next frame's input.
func play(t *testing.T, script func(s *engine.Script, next func() *engine.Input)) {
	t.Setenv("SCORIA_CACHE", "off")
	app := Must(engine.New(engine.Config{Headless: true, Width: 8, Height: 8}))(t)
	defer app.Close()
	var last engine.Input
	app.Script(func(s *engine.Script) {
		script(s, func() *engine.Input {
			s.Wait(1)
			return &last
		})
	})
	Check(t, app.Run(func(f *engine.Frame) error {
		last = f.Input
		return nil
	}))
}

func TestAButtonIsDownWhileAnyOfItsKeysIs(t *testing.T) {
	jump := action.Button{engine.KeySpace, engine.GamepadA, engine.RightStickUp}
	play(t, func(s *engine.Script, next func() *engine.Input) {
		type state struct{ held, pressed, released bool }
		want := func(what string, want state) {
			in := next()
			if got := (state{held: jump.Held(in), pressed: jump.Pressed(in), released: jump.Released(in)}); got != want {
				t.Errorf("%s: %+v, want %+v", what, got, want)
			}
		}
		s.Tap(engine.KeyW)
		want("another key", state{})
		s.Hold(engine.KeySpace)
		want("its key", state{held: true, pressed: true})
		s.Hold(engine.GamepadA)
		want("its button too", state{held: true, pressed: true})
		s.Release(engine.KeySpace)
		want("only its button", state{held: true})
		s.Release(engine.GamepadA)
		want("neither", state{released: true})
		s.MoveSticks(mgl32.Vec2{0, 1}, mgl32.Vec2{0, 0.5})
		want("its stick a little, and the other", state{})
		s.MoveSticks(mgl32.Vec2{}, mgl32.Vec2{0, 0.9})
		want("its stick", state{held: true, pressed: true})
		s.Unplug()
		want("unplugged", state{released: true})
	})
}

func TestAStickKeepsItsAnalogValueOnAnyBinding(t *testing.T) {
	walk := action.Move()
	play(t, func(s *engine.Script, next func() *engine.Input) {
		want := func(what string, in action.Source, want mgl32.Vec2) {
			if got := walk.Value(in); got.Sub(want).Len() > 1e-5 {
				t.Errorf("%s: %v, want %v", what, got, want)
			}
		}
		// Past a dead zone of 0.2, a push of 0.6 is half of the travel.
		s.MoveSticks(mgl32.Vec2{-0.36, 0.48}, mgl32.Vec2{0, -0.4})
		in := next()
		want("the left stick", in, mgl32.Vec2{-0.3, 0.4})
		want("another player's", &in.Gamepads[0], mgl32.Vec2{})
		walk.Up.Rebind(engine.RightStickDown)
		want("with up on the right stick", in, mgl32.Vec2{-0.3, 0.25})
		if n := testing.AllocsPerRun(10, func() { _, _ = walk.Value(in), walk.Up.Released(in) }); n > 0 {
			t.Errorf("reading it allocates %v times", n)
		}
		s.Unplug()
		s.Hold(engine.KeyW)
		s.Hold(engine.KeyD)
		want("a diagonal of keys", next(), mgl32.Vec2{0.707107, 0.707107})
		s.Hold(engine.KeyA)
		want("opposite keys", next(), mgl32.Vec2{0, 1})
	})
}

func TestRebindingLeavesTheOtherDeviceAndTheDefaults(t *testing.T) {
	original := defaults()
	c := original
	play(t, func(s *engine.Script, next func() *engine.Input) {
		c.Jump.Rebind(next().AnyPressed())
		s.Tap(engine.MouseRight)
		c.Jump.Rebind(next().AnyPressed())
		s.Hold(engine.LeftStickDown)
		c.Jump.Rebind(next().AnyPressed())
	})
	c.Walk.Down.Unbind(engine.LeftStickDown)
	if !slices.Equal(c.Jump, action.Button{engine.MouseRight, engine.LeftStickDown}) || !slices.Equal(c.Walk.Down, action.Button{engine.KeyS}) {
		t.Errorf("the controls are %v", c)
	}
	if !reflect.DeepEqual(original, defaults()) {
		t.Errorf("the defaults have become %v", original)
	}
}

func TestControlsAreSavedByTheirKeysNames(t *testing.T) {
	const saved = `{"Jump":["Space","Gamepad A"],"Walk":{"Left":["A","Left stick left"],"Right":["D","Left stick right"],` +
		`"Down":["S","Left stick down"],"Up":["W","Left stick up"]}}`
	if got := string(Must(json.Marshal(defaults()))(t)); got != saved {
		t.Errorf("they are saved as %s", got)
	}

	got, want := defaults(), defaults()
	Check(t, json.Unmarshal([]byte(`{"Jump": ["left shift", "F5"], "Dropped": ["X"], "Walk": {"Up": [], "Down": null}}`), &got))
	want.Jump = action.Button{engine.KeyLeftShift, engine.KeyF5}
	want.Walk.Up = action.Button{}
	WantError(t, json.Unmarshal([]byte(`{"Jump": ["Z", "Spcae"]}`), &got), `"Spcae"`)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("they load as %v, want %v", got, want)
	}
}
