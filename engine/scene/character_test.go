package scene_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

const tick = 1.0 / 60

// A hero is a Character under gravity, as the manual has it.
type hero struct {
	*studio
	scene.Character
	last scene.Movement
	fall float32
	// airborne counts the frames of the last run without a floor.
	airborne int
}

func (h *hero) step(velocity mgl32.Vec3) {
	h.fall -= 9.8 * tick
	h.last = h.Move(h.Scene, velocity.Add(mgl32.Vec3{1: h.fall}).Mul(tick))
	if h.last.OnFloor || h.last.OnCeiling && h.fall > 0 {
		h.fall = 0
	}
	if !h.last.OnFloor {
		h.airborne++
	}
}

func (h *hero) run(velocity mgl32.Vec3, frames int) {
	h.airborne = 0
	for range frames {
		h.step(velocity)
	}
}

// onEachLevel gives a test a hero at x = -3 on each site, and a check of where it has got to without leaving the floor.
func onEachLevel(t *testing.T, s *studio, test func(h *hero, site scene.Node, east mgl32.Vec3, want func(string, mgl32.Vec3))) {
	onEachSite(t, s, func(w *walker, site scene.Node, east, _ mgl32.Vec3, _ func(string, mgl32.Vec3)) {
		h := &hero{studio: s, Character: scene.Character{Position: w.at.Sub(mgl32.Vec3{1: bodyRadius})}}
		test(h, site, east, func(what string, want mgl32.Vec3) {
			t.Helper()
			got := mgl32.TransformCoordinate(h.Position, site.Matrix().Inv())
			if !(got.Sub(want).Len() < 0.02) || h.airborne > 0 {
				t.Errorf("site %v, %s: it is at %v after %d frames in the air, want %v", site.Position(), what, got, h.airborne, want)
			}
		})
	})
}

func TestCharacterKeepsItsFeetAndItsSpeedOnStairs(t *testing.T) {
	s := newStudio(t)
	for _, c := range []struct{ rise, run, thickness, stepHeight, speed float32 }{
		{0.17, 0.28, 9, 0.2, 0.5}, {0.17, 0.28, 9, 0.5, 3}, {0.17, 0.28, 0.04, 0.3, 12}, {0.5, 0.5, 9, 0.5, 1}, {0.5, 0.5, 9, 0.5, 6}, {0.25, 0.2, 9, 0.3, 2},
	} {
		onEachLevel(t, s, func(h *hero, site scene.Node, east mgl32.Vec3, want func(string, mgl32.Vec3)) {
			const steps = 7
			for i := range steps {
				x, y := c.run*float32(i)-2, c.rise*float32(i+1)
				length := c.run
				if i == steps-1 {
					length = 9
				}
				h.block(site, mgl32.Vec3{x, y - c.thickness, -2}, mgl32.Vec3{x + length, y, 2})
			}
			h.StepHeight = c.stepHeight
			frames := int(6/c.speed/tick + 0.5)
			h.run(east.Mul(c.speed), frames)
			want(fmt.Sprint("up ", c), mgl32.Vec3{3, steps * c.rise, 0})
			h.run(east.Mul(-c.speed), frames/2)
			halfWay, inAir := h.Position, h.airborne
			h.run(grey(0), 20)
			wantNear(t, "its place at rest on the stairs", h.Position, halfWay)
			h.run(east.Mul(-c.speed), frames/2)
			h.airborne += inAir
			want(fmt.Sprint("down ", c), mgl32.Vec3{-3, 0, 0})
		})
	}
}

func TestCharacterIsStoppedByHighStepsAndSteepSlopes(t *testing.T) {
	s := newStudio(t)
	for _, speed := range []float32{1, 20} {
		onEachLevel(t, s, func(h *hero, site scene.Node, east mgl32.Vec3, want func(string, mgl32.Vec3)) {
			h.StepHeight = 0.3
			kerb := h.block(site, mgl32.Vec3{-2, 0, -2}, mgl32.Vec3{-1, 0.32, 2})
			h.run(east.Mul(speed), 90)
			want("at a high step", mgl32.Vec3{-2 - float32(math.Sqrt(0.4*0.4-0.08*0.08)), 0, 0})
			if !h.last.OnWall || h.last.Wall.Node != kerb || h.last.OnCeiling {
				t.Errorf("at a high step it has %+v", h.last)
			}
			kerb.Remove()
			h.ramp(site, 50)
			h.run(east.Mul(speed), 180)
			foot := mgl32.Vec3{-0.4 * float32(math.Tan(math.Pi*50/360)), 0, 0}
			want("at a steep slope", foot)
			h.Position = h.Position.Add(east.Mul(2)).Add(mgl32.Vec3{1: 4})
			h.run(grey(0), 120)
			h.run(grey(0), 1)
			want("dropped on it", foot)

			jumper := h.Character
			jumper.Move(s.Scene, east.Mul(0.1).Sub(down))
			wantNear(t, "a jump that clears it", jumper.Position.Sub(h.Position), east.Mul(0.1).Sub(down))

			h.MaxSlope = mgl32.DegToRad(50)
			frames := int(2/speed/tick + 0.5)
			h.run(east.Mul(speed), frames)
			want("up it", foot.Add(mgl32.Vec3{2, 2 * float32(math.Tan(math.Pi*50/180)), 0}))
			wantNear(t, "the floor's normal", h.last.Floor.Normal, east.Mul(-0.76604).Add(mgl32.Vec3{1: 0.64279}))
			h.run(east.Mul(-speed), frames)
			want("down it", foot)
		})
	}
}

func TestCharacterKnowsCeilingsCliffsAndGullies(t *testing.T) {
	s := newStudio(t)
	s.block(s.Root(), mgl32.Vec3{-4, -3, -4}, mgl32.Vec3{0, 0, 4})
	roof := s.block(s.Root(), mgl32.Vec3{-4, 2, -4}, mgl32.Vec3{-2, 3, 4})
	h := &hero{studio: s, Character: scene.Character{Position: mgl32.Vec3{-3, -0.6, 0}}}
	h.step(grey(0))
	wantNear(t, "its place after starting in the floor", h.Position, mgl32.Vec3{-3, 0, 0})
	if m := h.Move(s.Scene, mgl32.Vec3{1: 5}); m.OnFloor || m.OnWall || m.Ceiling.Node != roof || sl.Abs(h.Position[1]-0.2) > 1e-4 {
		t.Errorf("a jump ends at %v with %+v", h.Position, m)
	}
	h.run(grey(0), 30)
	h.run(mgl32.Vec3{3}, 67)
	if h.last.OnFloor {
		t.Errorf("it hangs off the cliff at %v", h.Position)
	}
	gully := s.Root().Add("").SetPosition(mgl32.Vec3{20, 0, 0})
	s.ramp(gully, 60)
	s.ramp(gully.Add("").SetScale(mgl32.Vec3{-1, 1, 1}), 60)
	h.Position = mgl32.Vec3{20.5, 3, 0}
	h.run(grey(0), 90)
	wantNear(t, "its place in the gully", h.Position, mgl32.Vec3{20, 0.4, 0})
	if !h.last.OnFloor {
		t.Error("in the gully it has no floor to jump from")
	}
}

func TestCharactersCollideWithOthersAndNotThemselves(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	var figures [2]scene.Node
	for i := range figures {
		figures[i] = s.Root().Add("").SetPosition(mgl32.Vec3{3 * float32(i)})
		s.block(figures[i], mgl32.Vec3{-0.3, 0, -0.3}, mgl32.Vec3{0.3, 1.8, 0.3})
	}
	body := scene.Character{Self: figures[0]}
	if moved := body.Move(s.Scene, mgl32.Vec3{5}); moved.Wall.Node.Parent() != figures[1] {
		t.Errorf("it meets %+v", moved)
	}
	wantNear(t, "its place", body.Position, mgl32.Vec3{2.3})
}

func TestCharacterRidesPlatforms(t *testing.T) {
	s := newStudio(t)
	lift := s.Root().Add("")
	s.block(lift, mgl32.Vec3{-3, -0.1, -3}, mgl32.Vec3{3, 0, 3})
	s.block(lift, mgl32.Vec3{2.45, 0, -3}, mgl32.Vec3{2.5, 2, 3})
	h := &hero{studio: s, Character: scene.Character{Position: mgl32.Vec3{2, 0, 0}}}
	h.step(grey(0))
	var turned float32
	for i, speed := range []mgl32.Vec3{{1: 2}, {1: -2}, {1: 90}, {1: -90}, {-70, 0, 40}, {}} {
		for frame := range 50 {
			before := h.Position
			lift.SetPosition(lift.Position().Add(speed.Mul(tick))).SetRotation(mgl32.QuatRotate(0.02*float32(50*i+frame+1), mgl32.Vec3{1: 1}))
			h.step(grey(0))
			turned += h.last.Turned
			wantNear(t, "the way that it was carried", h.last.Carried, h.Position.Sub(before))
		}
		wantNear(t, "its place on the lift", mgl32.TransformCoordinate(h.Position, lift.Matrix().Inv()), mgl32.Vec3{2, 0, 0})
	}
	if h.airborne > 0 || sl.Abs(turned-6) > 1e-3 {
		t.Errorf("it has turned by %v, and been %d frames in the air", turned, h.airborne)
	}

	lift.SetPosition(grey(0)).SetRotation(mgl32.QuatIdent())
	h.Position = grey(0)
	h.step(grey(0))
	wantNear(t, "its place after a teleport", h.Position, grey(0))
	s.block(s.Root(), mgl32.Vec3{-9, 0, 1}, mgl32.Vec3{9, 9, 1.01})
	lift.SetPosition(mgl32.Vec3{2: 2})
	h.step(grey(0))
	wantNear(t, "its place once a wall has held it back", h.Position, mgl32.Vec3{2: 0.6})

	press := s.block(s.Root(), mgl32.Vec3{-1, 0.1, -1}, mgl32.Vec3{1, 2, 0})
	for range 50 {
		press.SetPosition(press.Position().Add(mgl32.Vec3{2: 0.01}))
		h.step(grey(0))
	}
	if !h.last.Squeezed || h.Position[2] > 0.601 {
		t.Errorf("pressed against the wall, it is at %v with %+v", h.Position, h.last)
	}
}

// TestCharacterNeverPassesThroughOrSticks runs and jumps about a closed room of thin walls, full of rubble.
func TestCharacterNeverPassesThroughOrSticks(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	shapes := []*assets.Geometry{assets.Box(1, 1, 1), assets.Sphere(0.5, 5), assets.Plane(1, 1, 1)}
	meshes := []*lit.Mesh{s.mesh(shapes[0]), s.mesh(shapes[1]), s.mesh(shapes[2])}
	for seed := range sized(12, 400) {
		r := sl.NewRand(seed, 19)
		site := s.Root().Add("").SetPosition(scatter(&r, float32(seed%3*150)))
		all := appendTriangles(nil, s.block(site, mgl32.Vec3{-4, 0, -4}, mgl32.Vec3{4, 6, 4}), shapes[0], 0)
		for i := range 24 {
			at := scatter(&r, 4)
			piece := site.AddMesh(meshes[i%3], nil).SetPosition(mgl32.Vec3{at[0], 2 * chance(&r) * chance(&r), at[2]})
			piece.SetScale(scatter(&r, 1).Add(grey(1.02))).SetRotation(mgl32.QuatRotate(float32(i%4), scatter(&r, 1).Normalize()))
			all = appendTriangles(all, piece, shapes[i%3], 0)
		}
		h := &hero{studio: s, Character: scene.Character{
			Position: site.Position().Add(mgl32.Vec3{1: 4}), Height: 1 + 0.9*chance(&r), Radius: 0.15 + 0.3*chance(&r),
			StepHeight: 0.6 * chance(&r), MaxSlope: 0.4 + 0.8*chance(&r),
		}}
		var velocity mgl32.Vec3
		for frame := range 400 {
			if frame%20 == 0 {
				velocity = scatter(&r, []float32{1, 5, 5, 12, 600}[r.Uint32()%5])
				velocity[1] = 0
				if h.last.OnFloor && r.Uint32()%3 == 0 {
					h.fall = 6
				}
			}
			before := h.Capsule()
			h.step(velocity)
			body := h.Capsule()
			inRoom := h.Position.Sub(site.Position())
			if overlaps := axisDistances(all, body, float64(body.Radius)-1e-3); len(overlaps) > 0 || h.last.Squeezed ||
				max(sl.Abs(inRoom[0]), sl.Abs(inRoom[2])) > 4 || inRoom[1] < -1e-3 {
				t.Fatalf("seed %d, frame %d: %+v is in %v, with %+v", seed, frame, body, overlaps, h.last)
			}
			// A stride can go round a corner, but one that is shorter than the radius cannot go round a wall.
			if path := wide(body.B).Sub(wide(before.B)); velocity.Len()*tick < body.Radius && castByBruteForce(all, wide(before.B), path.Normalize()) <= path.Len() {
				t.Fatalf("seed %d, frame %d: it passes through something from %v to %v", seed, frame, before, body)
			}
			if frame%10 == 0 {
				h.wantFreeToLeave(all, scatter(&r, 1).Normalize().Mul(0.05), fmt.Sprintf("seed %d, frame %d", seed, frame))
			}
		}
		site.Remove()
	}
}

// wantFreeToLeave checks that a copy of the hero takes a short hop in full, if brute force finds its path clear.
func (h *hero) wantFreeToLeave(all []triangle, hop mgl32.Vec3, when string) {
	hop[1] = sl.Abs(hop[1])
	body := h.Capsule()
	for _, share := range []float32{0.05, 0.25, 0.5, 0.75, 1} {
		moved := scene.Capsule{A: body.A.Add(hop.Mul(share)), B: body.B.Add(hop.Mul(share))}
		if len(axisDistances(all, moved, float64(body.Radius)+5e-4)) > 0 {
			return
		}
	}
	twin := h.Character
	twin.Move(h.Scene, hop)
	wantNear(h.T, when+": its hop", twin.Position.Sub(h.Position), hop)
}

func TestCharacterClimbsRealStairs(t *testing.T) {
	folder := os.DirFS(filepath.Join(Corpus(t), "game"))
	s := newStudio(t)
	s.Root().AddModel(Must(scene.LoadModel(s.device, folder, "stairs_wide.glb", assets.Limits{}))(t))
	s.block(s.Root(), mgl32.Vec3{-9, -1, -9}, mgl32.Vec3{9, 0, 9})
	s.block(s.Root(), mgl32.Vec3{-9, 0, -9}, mgl32.Vec3{9, 4, 0})
	for _, degrees := range []float32{30, 45} { // the edges have a bevel of 45
		for _, velocity := range []mgl32.Vec3{{0, 0, -1}, {0.5, 0, -3}, {-2, 0, -9}} {
			h := &hero{studio: s, Character: scene.Character{Position: mgl32.Vec3{0, 0, 5}, MaxSlope: mgl32.DegToRad(degrees)}}
			frames := int(-6/velocity[2]/tick + 0.5)
			h.run(velocity, frames)
			top, inAir := h.Position, h.airborne
			h.run(velocity.Mul(-1), frames)
			wantNear(t, "the top", top, mgl32.Vec3{velocity[0] * float32(frames) * tick, 4, -1})
			wantNear(t, "the bottom", h.Position, mgl32.Vec3{0, 0, 5})
			if inAir+h.airborne > 0 {
				t.Errorf("at %v it is in the air for %d frames up, and %d down", velocity, inAir, h.airborne)
			}
		}
	}
}

func TestCharacterRefusesNonsenseAndAllocatesNothing(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	s.block(s.Root(), mgl32.Vec3{1, 0, -1}, mgl32.Vec3{2, 0.4, 1})
	h := &hero{studio: s}
	var hits []scene.Hit
	allocations := testing.AllocsPerRun(1, func() {
		h.run(mgl32.Vec3{3}, 30)
		hits = s.OverlapBox(s.OverlapCapsule(hits[:0], h.Capsule(), 0), scene.OrientedBox{Size: grey(3)}, 0)
		s.SweepBox(scene.OrientedBox{Center: h.Position, Size: grey(1)}, down, 0)
		h.run(mgl32.Vec3{-3}, 30)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	h.step(grey(float32(math.NaN())))
	wantNear(t, "its place after a NaN", h.Position, grey(0))
	for field, c := range map[string]scene.Character{"Radius -1": {Radius: -1}, "radians": {MaxSlope: 45}} {
		c.Move(s.Scene, grey(1))
		if err := scene.TakeError(s.Scene); err == nil || !strings.Contains(err.Error(), field) || c.Position != grey(0) {
			t.Errorf("%s: it goes to %v, with the error %v", field, c.Position, err)
		}
	}
}
