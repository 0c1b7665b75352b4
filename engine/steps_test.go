package engine

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

// Frames of any length, and taps at any moment between them.
func TestStepsKeepTimeAndSeeEachTapOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := clock{rate: float64(rapid.IntRange(10, 240).Draw(t, "rate")), scale: rapid.Float64Range(0.2, 3).Draw(t, "scale")}
		var e events
		var f Frame
		var seconds float64
		var taps, presses, releases, steps int
		var moved float32
		var typed, seen []rune
		frame := func(length float64) {
			c.tick(&f, length, &e)
			seconds += min(length, 0.1) * c.scale
			for _, step := range f.Steps {
				if step.Index != steps || step.Dt != float32(1/c.rate) {
					t.Fatalf("step %d is %d, of %v s", steps, step.Index, step.Dt)
				}
				count := map[bool]int{true: 1}
				steps, presses, releases = steps+1, presses+count[step.Pressed(KeyA)], releases+count[step.Released(KeyA)]
				moved, seen = moved+step.MouseDelta[0], append(seen, step.Typed...)
			}
			if shown := (float64(steps) + float64(f.Blend)) / c.rate; math.Abs(shown-seconds) > 1e-6 || f.Blend < 0 || f.Blend > 1 {
				t.Fatalf("after %v s there have been %d steps and %v", seconds, steps, f.Blend)
			}
		}
		e.Cursor(0, 0)
		for _, length := range rapid.SliceOfN(rapid.Float64Range(0, 0.3), 1, 30).Draw(t, "frames") {
			n := rapid.IntRange(0, 2).Draw(t, "taps")
			for range n {
				taps, typed = taps+1, append(typed, 'α'+rune(taps))
				e.Key(int(KeyA), true)
				e.Key(int(KeyA), false)
				e.Type(typed[taps-1])
				e.Cursor(float32(taps), 0)
			}
			if frame(length); f.Pressed(KeyA) != (n > 0) || len(f.Typed) != n {
				t.Fatalf("a frame with %d taps has %+v", n, f.Typed)
			}
		}
		for range 6 * (taps + 1) {
			frame(0.1)
		}
		if presses != taps || releases != taps || moved != float32(taps) || string(seen) != string(typed) {
			t.Fatalf("%d taps gave %d presses, %d releases, a move of %v and %q", taps, presses, releases, moved, string(seen))
		}
	})
}

func TestAStallCountsAsATenthOfASecond(t *testing.T) {
	c, f := clock{rate: 60, scale: 1}, Frame{}
	for _, k := range [][2]float64{{30, 6}, {1.0 / 60, 1}} {
		if c.tick(&f, k[0], new(events)); len(f.Steps) != int(k[1]) {
			t.Errorf("%v s gave %d steps", k[0], len(f.Steps))
		}
	}
}

func TestSmoothMotionIsEvenAtAnyFrameRate(t *testing.T) {
	const rate, speed, stopsAfter = 20, 3, 10
	for _, hz := range []float64{15, 60, 144} {
		c, f, s := clock{rate: rate, scale: 1}, Frame{}, Smooth[mgl32.Vec2]{Now: mgl32.Vec2{5, 0}}
		for frame := 1.0; frame <= hz; frame++ {
			c.tick(&f, 1/hz, new(events))
			for _, step := range f.Steps {
				for half := 0; half < 2 && step.Index < stopsAfter; half++ {
					s.Set(step, s.Now.Add(mgl32.Vec2{speed * step.Dt / 2}))
				}
			}
			if want := 5 + speed*min(max(frame/hz-1.0/rate, 0), stopsAfter/float64(rate)); math.Abs(float64(s.At(&f)[0])-want) > 1e-4 {
				t.Fatalf("frame %v at %v Hz shows %v, want %v", frame, hz, s.At(&f)[0], want)
			}
		}
	}
}

func TestTimeStaysExactAfterAYear(t *testing.T) {
	const year = 365 * 24 * 3600
	c, f := clock{rate: 60, scale: 1}, Frame{Index: 1, Time: year, stepCount: 60 * year}
	for range 1440 {
		c.tick(&f, 1.0/144, new(events))
	}
	if math.Abs(f.Time-(year+10)) > 1e-5 || f.stepCount != 60*(year+10) {
		t.Errorf("ten seconds took %v, and %d steps", f.Time-year, f.stepCount-60*year)
	}
}

func TestBadNumbersAreIgnoredOrRefused(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
		app := App{clock: clock{rate: 60, scale: 1}}
		app.SetTimeScale(bad)
		if scale := app.clock.scale; !(scale >= 0 && scale <= 100) {
			t.Errorf("%v gave a time scale of %v", bad, scale)
		}
		app.SetTimeScale(1)

		script := Script{events: &app.events}
		script.MoveMouse(mgl32.Vec2{1, 1})
		script.MoveMouse(mgl32.Vec2{bad, 0})
		script.MoveMouse(mgl32.Vec2{3, 1})
		script.Scroll(mgl32.Vec2{0, bad})
		script.MoveSticks(mgl32.Vec2{bad, 0}, mgl32.Vec2{})

		var f Frame
		app.clock.tick(&f, 1.0/60, &app.events)
		if len(f.Steps) != 1 || f.MouseDelta != (mgl32.Vec2{2, 0}) || f.Wheel != (mgl32.Vec2{}) || f.Direction() != (mgl32.Vec2{}) {
			t.Fatalf("%v gave %d steps, a move of %v, a scroll of %v and a direction of %v", bad, len(f.Steps), f.MouseDelta, f.Wheel, f.Direction())
		}

		smooth := Smooth[mgl32.Vec2]{Now: mgl32.Vec2{1, 2}}
		smooth.Set(f.Steps[0], mgl32.Vec2{0, bad})
		var loader Loader
		loader.Report(0.5, "")
		loader.Report(bad, "")
		if smooth.At(&f) != (mgl32.Vec2{1, 2}) || loader.fraction != 0.5 {
			t.Errorf("%v gave a value of %v and progress of %v", bad, smooth.At(&f), loader.fraction)
		}
		if _, err := (Config{DeadZone: bad}).withDefaults(); err == nil {
			t.Errorf("a dead zone of %v was taken", bad)
		}
	}
}
