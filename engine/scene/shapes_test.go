package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/sl"
)

// leastOf finds the minimum of a convex function between 0 and 1, by ternary search.
func leastOf(f func(float64) float64) float64 {
	low, high := 0.0, 1.0
	for range 36 {
		if a, b := (2*low+high)/3, (low+2*high)/3; f(a) < f(b) {
			high = b
		} else {
			low = a
		}
	}
	return f(low)
}

// axisDistances returns how near each node comes to a capsule's axis, for those that are nearer than a limit.
func axisDistances(all []triangle, c scene.Capsule, limit float64) map[scene.Node]float64 {
	least := map[scene.Node]float64{}
	a, axis := wide(c.A), wide(c.B).Sub(wide(c.A))
	for _, f := range all {
		if f.distance(a.Add(axis.Mul(0.5))) > limit+axis.Len()/2 {
			continue
		}
		distance := leastOf(func(along float64) float64 { return f.distance(a.Add(axis.Mul(along))) })
		if known, ok := least[f.node]; distance < limit && (!ok || distance < known) {
			least[f.node] = distance
		}
	}
	return least
}

// nodesInBox finds triangles with a corner in a box that is grown by a margin, or with an edge through it, or that one of its edges goes through.
func nodesInBox(all []triangle, box scene.OrientedBox, margin float64) map[scene.Node]bool {
	half := wide(box.Size).Mul(0.5).Add(mgl64.Vec3{margin, margin, margin})
	back := mgl64.Quat{W: float64(box.Rotation.W), V: wide(box.Rotation.V)}.Inverse()
	local := func(p mgl64.Vec3) mgl64.Vec3 { return back.Rotate(p.Sub(wide(box.Center))) }
	crosses := func(from, to mgl64.Vec3) bool {
		first, last := 0.0, 1.0
		for i := range 3 {
			a, b := (-half[i]-from[i])/(to[i]-from[i]), (half[i]-from[i])/(to[i]-from[i])
			first, last = max(first, min(a, b)), min(last, max(a, b))
		}
		return first <= last
	}
	found := map[scene.Node]bool{}
	for _, f := range all {
		f.a, f.b, f.c = local(f.a), local(f.b), local(f.c)
		touches := crosses(f.a, f.b) || crosses(f.b, f.c) || crosses(f.c, f.a)
		for _, sign := range []mgl64.Vec3{{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}} { // a cut through a box meets a diagonal
			corner := mgl64.Vec3{sign[0] * half[0], sign[1] * half[1], sign[2] * half[2]}
			along, inside := f.solve(corner, corner)
			touches = touches || inside && along >= 0 && along <= 2
		}
		if touches {
			found[f.node] = true
		}
	}
	return found
}

// A solid is a shape's queries, and the nodes that brute force finds in it when it is moved, and grown by a margin.
type solid struct {
	overlap func() []scene.Hit
	sweep   func(motion mgl32.Vec3) (scene.Hit, bool)
	touched func(all []triangle, moved mgl32.Vec3, margin float64) map[scene.Node]bool
}

func (j *randomScene) capsule(ignore scene.Layers) solid {
	a := scatter(&j.r, 5)
	c := scene.Capsule{A: a, B: a.Add(scatter(&j.r, float32(j.r.Uint32()%3))), Radius: 0.05 + chance(&j.r)/2}
	return solid{
		overlap: func() []scene.Hit { return j.OverlapCapsule(nil, c, ignore) },
		sweep:   func(motion mgl32.Vec3) (scene.Hit, bool) { return j.SweepCapsule(c, motion, ignore) },
		touched: func(all []triangle, moved mgl32.Vec3, margin float64) map[scene.Node]bool {
			found := map[scene.Node]bool{}
			for node := range axisDistances(all, scene.Capsule{A: c.A.Add(moved), B: c.B.Add(moved)}, float64(c.Radius)+margin) {
				found[node] = true
			}
			return found
		},
	}
}

func (j *randomScene) orientedBox(ignore scene.Layers) solid {
	turn := mgl32.QuatRotate(float32(j.r.Uint32()%4), scatter(&j.r, 1).Normalize())
	b := scene.OrientedBox{Center: scatter(&j.r, 5), Size: scatter(&j.r, 0.9).Add(grey(1)), Rotation: turn}
	return solid{
		overlap: func() []scene.Hit { return j.OverlapBox(nil, b, ignore) },
		sweep:   func(motion mgl32.Vec3) (scene.Hit, bool) { return j.SweepBox(b, motion, ignore) },
		touched: func(all []triangle, moved mgl32.Vec3, margin float64) map[scene.Node]bool {
			return nodesInBox(all, scene.OrientedBox{Center: b.Center.Add(moved), Size: b.Size, Rotation: turn}, margin)
		},
	}
}

func TestCapsulesAndBoxesMatchBruteForce(t *testing.T) {
	Slow(t)
	const margin = 1e-3
	for name, newSolid := range map[string]func(*randomScene, scene.Layers) solid{"capsule": (*randomScene).capsule, "box": (*randomScene).orientedBox} {
		j := newRandomScene(t)
		overlaps, stops := 0, 0
		for step := range sized(200, 5000) {
			for range 4 {
				j.edit()
			}
			ignore := scene.Layers(j.r.Uint32() & 6)
			all, shape := j.triangles(ignore), newSolid(j, ignore)
			must, may := shape.touched(all, grey(0), -margin), shape.touched(all, grey(0), margin)
			for _, hit := range shape.overlap() {
				point := []triangle{{node: hit.Node, a: wide(hit.Point), b: wide(hit.Point), c: wide(hit.Point)}}
				if !may[hit.Node] || !shape.touched(point, grey(0), margin)[hit.Node] {
					t.Fatalf("%s %d: it does not touch %+v", name, step, hit)
				}
				wantValidHit(t, all, hit, grey(0))
				delete(must, hit.Node)
				overlaps++
			}
			if len(must) > 0 {
				t.Fatalf("%s %d: it misses %v", name, step, must)
			}
			if len(may) > 0 {
				continue
			}
			motion := scatter(&j.r, 6)
			hit, found := shape.sweep(motion)
			if found {
				stops++
				wantValidHit(t, all, hit, motion)
				motion = motion.Normalize().Mul(hit.Distance)
				point := []triangle{{node: hit.Node, a: wide(hit.Point), b: wide(hit.Point), c: wide(hit.Point)}}
				if !shape.touched(point, motion, margin)[hit.Node] || shape.touched(point, motion.Add(hit.Normal.Mul(4*margin)), margin)[hit.Node] {
					t.Fatalf("%s %d: it stops short of %+v, or the normal does not lead away", name, step, hit)
				}
			}
			for i := range 8 {
				if len(shape.touched(all, motion.Mul(float32(i+1)/8), -margin)) > 0 {
					t.Fatalf("%s %d: it goes through something before %+v", name, step, hit)
				}
			}
		}
		if overlaps < 30 || stops < 20 {
			t.Errorf("%s: only %d overlaps and %d stops", name, overlaps, stops)
		}
	}
}

func TestShapesThatTouchStopOnlyGoingIn(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.mesh(assets.Plane(8, 8, 8)), nil)
	s.block(s.Root(), mgl32.Vec3{3, 0, -4}, mgl32.Vec3{4, 2, 4})
	for _, c := range []struct {
		height   float32
		motion   mgl32.Vec3
		distance float32 // negative for a miss
	}{{0.5, mgl32.Vec3{9}, 2.5}, {0.5, mgl32.Vec3{-3, 0, 1}, -1}, {0.5, down, 0}, {0.3, down, 0}, {0.3, down.Mul(-1), -1}, {2, down.Mul(9), 1.5}} {
		at := mgl32.Vec3{1: c.height}
		boxHit, boxFound := s.SweepBox(scene.OrientedBox{Center: at, Size: grey(1)}, c.motion, 0)
		capsuleHit, capsuleFound := s.SweepCapsule(scene.Capsule{A: at, B: at.Sub(down), Radius: 0.5}, c.motion, 0)
		for hit, found := range map[scene.Hit]bool{boxHit: boxFound, capsuleHit: capsuleFound} {
			if found != (c.distance >= 0) || found && (sl.Abs(hit.Distance-c.distance) > 1e-5 || hit.Normal.Dot(c.motion.Normalize()) > -0.999) {
				t.Errorf("%+v finds %+v", c, hit)
			}
		}
	}
	nan := float32(math.NaN())
	for _, size := range []float32{0, -1, nan, float32(math.Inf(1))} {
		hits := s.OverlapBox(s.OverlapCapsule(nil, scene.Capsule{Radius: size}, 0), scene.OrientedBox{Size: mgl32.Vec3{1, size, 1}}, 0)
		if len(hits) > 0 {
			t.Errorf("a size of %v finds %v", size, hits)
		}
	}
}
