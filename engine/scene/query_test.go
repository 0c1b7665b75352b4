package scene_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

var down = mgl32.Vec3{0, -1, 0}

func (s *studio) under(x, z float32) scene.Node {
	hit, _ := s.Cast(lit.Ray{Origin: mgl32.Vec3{x, 9, z}, Direction: down}, scene.CastConfig{})
	return hit.Node
}

func TestSweepsMeetFacesEdgesAndCorners(t *testing.T) {
	s := newStudio(t)
	s.block(s.Root(), grey(-2), grey(0))
	s.block(s.Root(), mgl32.Vec3{-4, -2, -2}, mgl32.Vec3{-2, 0, 0})
	for _, c := range []struct {
		from, motion, point mgl32.Vec3
		distance            float32 // negative for a miss
	}{
		{mgl32.Vec3{-1, 5, -1}, down.Mul(9), mgl32.Vec3{-1, 0, -1}, 4},
		{mgl32.Vec3{0.6, 5, -1}, down.Mul(9), mgl32.Vec3{0, 0, -1}, 4.2},
		{mgl32.Vec3{0.48, 5, 0.64}, down.Mul(9), grey(0), 4.4},
		{mgl32.Vec3{-1, 5, -1}, down.Mul(3.99), grey(0), -1},
		{mgl32.Vec3{-1, 1, -1}, down.Mul(1e-6), mgl32.Vec3{-1, 0, -1}, 0},
		{mgl32.Vec3{-1, 1, -1}, mgl32.Vec3{-9}, grey(0), -1},
		{mgl32.Vec3{-1, 0.5, -1}, down.Mul(-1), grey(0), -1},
	} {
		hit, found := s.Sweep(c.from, 1, c.motion, 0)
		if found != (c.distance >= 0) || found && sl.Abs(hit.Distance-c.distance) > 1e-5 || hit.Point.Sub(c.point).Len() > 1e-5 {
			t.Errorf("%+v finds %+v", c, hit)
		}
	}
}

func TestNoRaySlipsBetweenTriangles(t *testing.T) {
	s := newStudio(t)
	r := sl.NewRand(1, 1)
	ball := assets.Sphere(1, 40)
	n := s.Root().AddMesh(s.mesh(ball), nil).SetScale(mgl32.Vec3{3, -0.2, 70}).SetPosition(grey(40)).LookAt(mgl32.Vec3{1, 2, 9})
	for i := 1; i < len(ball.Indices); i++ {
		a, b := ball.Positions[ball.Indices[i-1]], ball.Positions[ball.Indices[i]]
		for _, p := range []mgl32.Vec3{a, sl.Mix(a, b, chance(&r))} {
			from := mgl32.TransformCoordinate(scatter(&r, 0.5), n.Matrix())
			if _, found := s.Cast(lit.Ray{Origin: from, Direction: mgl32.TransformCoordinate(p, n.Matrix()).Sub(from)}, scene.CastConfig{}); !found {
				t.Fatalf("a ray gets out at %v", p)
			}
		}
	}
	n.Remove()
	s.Root().AddMesh(s.mesh(assets.Plane(8, 8, 16)), nil)
	for i := range 17 * 17 {
		if x, z := float32(i%17)/2-4, float32(i/17)/2-4; !s.under(x, z).Exists() {
			t.Fatalf("a ray gets through the vertex at (%v, %v)", x, z)
		}
	}
}

func TestQueriesFollowSkinsAndMorphs(t *testing.T) {
	s := newStudio(t)
	arm := s.Root().AddModel(Must(scene.NewModel(s.device, newArm()))(t))
	tile := s.under(2, 0)
	wantAt := func(what string, x, z float32) {
		t.Helper()
		s.Update(0)
		if !tile.Exists() || s.under(x, z) != tile || s.under(2, 0).Exists() || len(s.Overlap(nil, mgl32.Vec3{x, 0.1, z}, 0.2, 0)) != 1 {
			t.Errorf("%s: the tile is not at (%v, %v) alone", what, x, z)
		}
	}
	Check(t, arm.Play("slide", scene.PlayConfig{}))
	wantAt("morphed", 2, 1)
	Check(t, arm.Play("bend", scene.PlayConfig{Paused: true, Start: 1, Together: true}))
	wantAt("bent too", 1, -2)
	Must(arm.Find("hand"))(t).Remove()
	wantAt("without its joint", 1, -2)
	arm.Stop(0)
	s.Update(0)
	Must(arm.Find("shoulder"))(t).SetPosition(mgl32.Vec3{0, 0, 3})
	wantAt("moved by the joint's parent", 2, 3)
}

func TestQueriesFollowReloadsAndKeepLayers(t *testing.T) {
	s := newStudio(t)
	dir := t.TempDir()
	save := func(text string) { Check(t, os.WriteFile(filepath.Join(dir, "a.obj"), []byte(text), 0o644)) }
	save("o tile\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
	model := Must(scene.LoadModel(s.device, os.DirFS(dir), "a.obj", assets.Limits{}))(t)
	defer model.Close()
	s.Root().Add("").SetLayers(4).AddModel(model)
	tile := s.under(0.2, 0.2)
	save("o tile\nv 2 0 0\nv 2 0 1\nv 3 0 0\nf 1 2 3\no more\nv 4 0 0\nv 4 0 1\nv 5 0 0\nf 4 5 6\n")
	Eventually(t, "the new part", func() bool { s.Update(0); return s.under(4.2, 0.2).Exists() })
	if s.under(0.2, 0.2).Exists() || s.under(2.2, 0.2) != tile || tile.Layers() != 4 || s.under(4.2, 0.2).Layers() != 4 || s.Root().Layers() != 1 {
		t.Errorf("the tile has not moved, or the layers are %v and %v", tile.Layers(), s.under(4.2, 0.2).Layers())
	}
}

func TestInvalidQueriesAndNodesFindNothing(t *testing.T) {
	s := newStudio(t)
	nan := float32(math.NaN())
	inf := float32(math.Inf(1))
	floor := s.Root().AddMesh(s.floor, nil)
	above := mgl32.Vec3{0, 0.5, 0}
	for _, bad := range []float32{nan, inf, 3e38} {
		s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{bad})
		s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{0, -inf}).SetScale(grey(bad))
		s.Root().AddMesh(s.mesh(&assets.Geometry{Positions: []mgl32.Vec3{{0, -9, 0}, {1, -9, 0}, {0, -9, bad}}, Indices: []uint32{0, 1, 2}}), nil)
	}
	for _, c := range []struct {
		from, motion mgl32.Vec3
		size         float32
	}{{above, down, -1}, {above, down, nan}, {grey(nan), down, 1}, {grey(inf), down, 1}, {grey(5), grey(0), 1}, {grey(5), grey(nan), 1}, {grey(5), grey(-inf), 1}} {
		_, cast := s.Cast(lit.Ray{Origin: c.from, Direction: c.motion}, scene.CastConfig{Within: c.size})
		_, swept := s.Sweep(c.from, c.size, c.motion, 0)
		if end, ground := s.Slide(c.from, c.size, c.motion, 0); cast || swept || s.Overlap(nil, c.from, c.size, 0) != nil || ground != grey(0) || end != c.from && c.from.Len() < inf {
			t.Errorf("%+v finds something", c)
		}
	}
	if _, found := s.Sweep(above, 0, down, 0); found || s.under(0, 0) != floor {
		t.Error("a sphere with no size finds the floor, or a ray does not")
	}
}

func TestSteadyQueriesAllocateNothing(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	box := s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{3})
	arm := s.Root().AddModel(Must(scene.NewModel(s.device, newArm()))(t))
	Check(t, arm.Play("bend", scene.PlayConfig{}))
	var hits []scene.Hit
	follow := scene.Follow{Camera: &s.Camera, Radius: 0.2}
	from := mgl32.Vec3{2, 0.4, 0}
	frame := func() {
		box.SetPosition(box.Position().Mul(-1))
		s.Update(0.01)
		s.under(2, 0)
		s.Sweep(from, 0.3, down, 0)
		s.Slide(from, 0.5, mgl32.Vec3{2, -1, 0}, 0)
		hits = s.Overlap(hits[:0], from, 2, 0)
		follow.Update(box, 0.01)
	}
	frame()
	if n := testing.AllocsPerRun(10, frame); n > 0 || len(hits) < 2 {
		t.Errorf("a frame makes %v allocations, and touches %d nodes", n, len(hits))
	}
}

func TestPixelsAndRaysAgreeAtAnyScale(t *testing.T) {
	s := newStudio(t)
	var boxes []scene.Node
	for i := range 9 {
		boxes = append(boxes, s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{float32(i%3 - 1), float32(i/3 - 1), 0}).SetScale(grey(0.05)))
	}
	for _, height := range []float32{0, 5} {
		camera := lit.Camera{Position: mgl32.Vec3{2, 1, 6}, Height: height}.LookAt(mgl32.Vec3{0.3})
		for _, box := range boxes {
			clip := mgl32.TransformCoordinate(box.Position(), camera.Projection(1.6).Mul4(camera.View()))
			cursor, inFront := camera.Pixel(box.Position(), 800, 500)
			wantNear(t, "its distance from the middle", mgl32.Vec3{cursor[0]/400 - 1, sl.Abs(cursor[1]/250 - 1)}, mgl32.Vec3{clip[0], sl.Abs(clip[1])})
			for _, scale := range []float32{1, 1.5, 2} {
				if hit, _ := s.Cast(camera.Ray(cursor.Mul(scale), int(800*scale), int(500*scale)), scene.CastConfig{}); hit.Node != box || !inFront {
					t.Errorf("at scale %v, %v finds %+v", scale, cursor, hit)
				}
			}
		}
		if _, inFront := camera.Pixel(mgl32.Vec3{2, 1, 7}, 800, 500); inFront {
			t.Error("a point behind the camera is in front")
		}
	}
}
