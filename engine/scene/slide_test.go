package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
)

const bodyRadius = 0.5

// A walker is a character as the manual has it.
type walker struct {
	*studio
	at, ground mgl32.Vec3
	fall       float32
	// airborne counts the frames without footing, and highest is the greatest Y.
	airborne int
	highest  float32
}

func (w *walker) walk(velocity mgl32.Vec3, frames int) *walker {
	w.Helper()
	const dt = 1.0 / 60
	w.airborne = 0
	w.highest = w.at[1]
	for range frames {
		w.fall -= 9.8 * dt
		w.at, w.ground = w.Slide(w.at, bodyRadius, velocity.Add(mgl32.Vec3{1: w.fall}).Mul(dt), 0)
		if w.ground[1] >= 0.7 {
			w.fall = 0
		} else {
			w.airborne++
		}
		w.highest = max(w.highest, w.at[1])
		if len(w.Overlap(nil, w.at, 0.995*bodyRadius, 0)) > 0 {
			w.Fatalf("at %v it is in %+v", w.at, w.Overlap(nil, w.at, bodyRadius, 0))
		}
	}
	return w
}

func (w *walker) wantStill(what string, velocity mgl32.Vec3) {
	w.Helper()
	for before, i := w.at, 0; i < 30; i++ {
		w.walk(velocity, 1)
		if w.at != before || w.airborne > 0 {
			w.Fatalf("%s, it goes from %v to %v, on %v", what, before, w.at, w.ground)
		}
	}
}

func (s *studio) block(parent scene.Node, least, most mgl32.Vec3) scene.Node {
	return parent.AddMesh(s.box, nil).SetPosition(least.Add(most).Mul(0.5)).SetScale(most.Sub(least))
}

// ramp rises along +X from the origin, and is ten metres long.
func (s *studio) ramp(parent scene.Node, degrees float32) {
	s.block(parent.Add("").SetRotation(mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{2: 1})), mgl32.Vec3{0, -1, -5}, mgl32.Vec3{10, 0, 5})
}

// onEachSite runs a test on a tiled floor at the origin, and again turned and far out, where float32 is coarse.
func onEachSite(t *testing.T, s *studio, test func(w *walker, site scene.Node, east, south mgl32.Vec3, want func(string, mgl32.Vec3))) {
	for _, far := range []float32{0, 1, 1.3} {
		site := s.Root().Add("").SetPosition(mgl32.Vec3{700, 30, -400}.Mul(far)).SetRotation(mgl32.QuatRotate(far, mgl32.Vec3{1: 1}))
		for i := range 400 {
			corner := mgl32.Vec3{float32(i%20 - 10), -1, float32(i/20 - 10)}
			s.block(site, corner, corner.Add(grey(1)))
		}
		m := site.Matrix()
		w := &walker{studio: s, at: mgl32.TransformCoordinate(mgl32.Vec3{-3, bodyRadius, 0}, m)}
		test(w, site, m.Col(0).Vec3(), m.Col(2).Vec3(), func(what string, want mgl32.Vec3) {
			t.Helper()
			if got := mgl32.TransformCoordinate(w.at, m.Inv()); !(got.Sub(want).Len() < 0.01) {
				t.Errorf("site %v: %s it is at %v, want %v", far, what, got, want)
			}
		})
		site.Remove()
	}
}

func TestWalkingOverSeamsAlongWallsAndIntoCorners(t *testing.T) {
	s := newStudio(t)
	onEachSite(t, s, func(w *walker, site scene.Node, east, south mgl32.Vec3, want func(string, mgl32.Vec3)) {
		for i := range 10 {
			w.block(site, mgl32.Vec3{float32(i - 4), 0, 1}, mgl32.Vec3{float32(i - 3), 3, 2})
		}
		wall := w.block(site, mgl32.Vec3{5, 0, -9}, mgl32.Vec3{5.01, 3, 9})
		w.walk(east.Add(south).Mul(3), 120)
		if w.airborne > 0 {
			t.Errorf("it is off the floor for %d frames", w.airborne)
		}
		want("along the wall", mgl32.Vec3{3, 0.5, 0.5})
		w.walk(east.Add(south).Mul(5000), 2).wantStill("in the corner", east.Add(south))
		want("in the corner", mgl32.Vec3{4.5, 0.5, 0.5})
		w.walk(east.Mul(-6), 75)
		want("out of the corner", mgl32.Vec3{-3, 0.5, 0.5})

		wall.Remove()
		const narrow = math.Pi / 9
		w.block(site.Add("").SetPosition(mgl32.Vec3{5, 0, 1}).SetRotation(mgl32.QuatRotate(-narrow, mgl32.Vec3{1: 1})), mgl32.Vec3{-9, 0, -1}, mgl32.Vec3{0, 3, 0})
		w.walk(east.Mul(4).Sub(south), 200).wantStill("in the wedge", east.Mul(4).Sub(south))
		want("in the wedge", mgl32.Vec3{5 - 0.5/float32(math.Tan(narrow/2)), 0.5, 0.5})
	})
}

func TestRampsAreClimbedAndStoodOn(t *testing.T) {
	s := newStudio(t)
	onEachSite(t, s, func(w *walker, site scene.Node, east, south mgl32.Vec3, want func(string, mgl32.Vec3)) {
		w.ramp(site, 30)
		w.block(site, mgl32.Vec3{-5, 0, 2}, mgl32.Vec3{9, 9, 3})
		w.walk(east.Mul(3), 120).wantStill("on the ramp", mgl32.Vec3{})
		sin := float32(0.5)
		cos := float32(math.Sqrt(0.75))
		foot := float32(0.5 * math.Tan(math.Pi/12))
		want("six metres on", mgl32.Vec3{-foot + (3+foot)*cos, 0.5 + (3+foot)*sin, 0})
		wantNear(t, "the ground", w.ground, east.Mul(-sin).Add(mgl32.Vec3{1: cos}))
		w.walk(south.Mul(3), 60)
		want("across it to the wall", mgl32.Vec3{-foot + (3+foot)*cos, 0.5 + (3+foot)*sin, 1.5})
		w.walk(east.Mul(-3), 120)
		if w.airborne > 0 {
			t.Errorf("it hops down for %d frames", w.airborne)
		}
		want("down again", mgl32.Vec3{-3, 0.5, 1.5})
	})
}

func TestSteepSlopesAreWalls(t *testing.T) {
	s := newStudio(t)
	onEachSite(t, s, func(w *walker, site scene.Node, east, _ mgl32.Vec3, want func(string, mgl32.Vec3)) {
		w.ramp(site, 55)
		foot := mgl32.Vec3{-0.5 * float32(math.Tan(math.Pi*55/360)), 0.5, 0}
		w.walk(east.Mul(6), 60).wantStill("at its foot", east.Mul(6))
		want("pushing", foot)
		w.at = w.at.Add(east.Mul(2)).Add(mgl32.Vec3{1: 4})
		w.walk(mgl32.Vec3{}, 120)
		want("dropped on it", foot)
	})
}

func TestLowStepsAreClimbedAndHighOnesAreNot(t *testing.T) {
	s := newStudio(t)
	for _, speed := range []float32{0.5, 3, 12} {
		onEachSite(t, s, func(w *walker, site scene.Node, east, _ mgl32.Vec3, want func(string, mgl32.Vec3)) {
			for i := range 4 {
				w.block(site, mgl32.Vec3{0.45*float32(i) - 2, 0, -2}, mgl32.Vec3{9, 0.25 * float32(i+1), 2})
			}
			w.block(site, mgl32.Vec3{2, 0, -2}, mgl32.Vec3{9, 1.4, 2})
			top := w.at[1] + 1
			w.walk(east.Mul(speed), int(60*8/speed)+30)
			if w.highest > top+0.01*speed {
				t.Errorf("at %v m/s it is thrown %v over the top", speed, w.highest-top)
			}
			w.wantStill("at the high step", east.Mul(speed))
			want("upstairs", mgl32.Vec3{2 - float32(math.Sqrt(0.24)), 1.5, 0})
		})
	}
}

func TestSlidePushesOutAndJumps(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	s.block(s.Root(), mgl32.Vec3{1, 0, -4}, mgl32.Vec3{2, 9, 4})
	s.block(s.Root(), mgl32.Vec3{-4, 0.6, -4}, mgl32.Vec3{-2, 0.61, 4})
	for _, c := range []struct {
		what                      string
		from, motion, end, ground mgl32.Vec3
	}{
		{"out of a corner", mgl32.Vec3{0.9, 0.1, 0}, grey(0), mgl32.Vec3{0.5, 0.5, 0}, mgl32.Vec3{1: 1}},
		{"from right in the floor", grey(0), grey(0), mgl32.Vec3{1: 0.5}, mgl32.Vec3{1: 1}},
		{"a jump", mgl32.Vec3{1: 0.5}, mgl32.Vec3{0, 1, 1}, mgl32.Vec3{0, 1.5, 1}, grey(0)},
		{"a jump at a wall", mgl32.Vec3{0.5, 0.5, 0}, grey(1), mgl32.Vec3{0.5, 1.5, 1}, mgl32.Vec3{-1}},
		{"a long fall", mgl32.Vec3{1: 90}, mgl32.Vec3{0, -1e4, 1}, mgl32.Vec3{0, 0.5, 1}, mgl32.Vec3{1: 1}},
		{"squeezed", mgl32.Vec3{-3, 0.1, 0}, grey(0), mgl32.Vec3{-3, 0.3, 0}, mgl32.Vec3{1: 1}},
	} {
		end, ground := s.Slide(c.from, bodyRadius, c.motion, 0)
		wantNear(t, c.what+": the end", end, c.end)
		wantNear(t, c.what+": the ground", ground, c.ground)
	}
}
