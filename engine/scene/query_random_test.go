package scene_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A randomScene is a scene that is edited at random.
type randomScene struct {
	*studio
	r      sl.Rand
	meshes []*lit.Mesh
	pieces []piece
}

type piece struct {
	scene.Node
	mesh    *lit.Mesh
	weights []float32
}

func newRandomScene(t *testing.T) *randomScene {
	j := &randomScene{studio: newStudio(t), r: sl.NewRand(7, 8)}
	soup := new(assets.Geometry)
	morphed := assets.Box(1, 2, 1)
	for i := range uint32(20) {
		soup.Positions = append(soup.Positions, scatter(&j.r, 1.5))
		soup.Indices = append(soup.Indices, i, j.r.Uint32()%(i+1), j.r.Uint32()%(i+1)) // of which some are lines and points
	}
	morphed.Targets = make([]assets.MorphTarget, 1)
	for range morphed.Positions {
		morphed.Targets[0].Positions = append(morphed.Targets[0].Positions, scatter(&j.r, 1).Add(grey(1)))
	}
	j.meshes = []*lit.Mesh{j.box, j.mesh(assets.Sphere(1, 6)), j.mesh(soup), j.mesh(morphed)}
	return j
}

func (j *randomScene) pick() piece {
	if len(j.pieces) == 0 {
		return piece{}
	}
	return j.pieces[j.r.Uint32()%uint32(len(j.pieces))]
}

func (j *randomScene) edit() {
	p := j.pick()
	parent := j.pick().Node
	if j.r.Uint32()%3 > 0 || !parent.Exists() || slices.Contains(slices.Collect(p.All()), parent) {
		parent = j.Root()
	}
	switch choice := j.r.Uint32() % 12; {
	case len(j.pieces) < 40:
		mesh := j.meshes[choice%4]
		n := parent.AddMesh(mesh, nil).SetPosition(scatter(&j.r, 4))
		j.pieces = append(j.pieces, piece{n, mesh, n.Weights()})
	case choice < 2:
		p.SetPosition(p.Position().Mul(0.9).Add(scatter(&j.r, []float32{0.05, 3}[choice])))
	case choice == 2:
		p.LookAt(scatter(&j.r, 9))
	case choice == 3:
		p.SetScale(scatter(&j.r, 2))
	case choice == 4:
		p.SetScale(mgl32.Vec3{2, float32(j.r.Uint32() % 2), -1})
	case choice == 5:
		p.SetHidden(j.r.Uint32()%3 == 0)
	case choice == 6:
		p.SetParent(parent)
	case choice == 7:
		p.SetLayers(scene.Layers(j.r.Uint32()) & (scene.Collider | 7))
	case choice == 8:
		p.SetMaterial(red)
	case choice == 9:
		p.Remove()
		j.pieces = slices.DeleteFunc(j.pieces, func(p piece) bool { return !p.Exists() })
	case len(p.weights) > 0:
		p.weights[0] = 4*chance(&j.r) - 2
	}
}

func (j *randomScene) triangles(ignore scene.Layers) (all []triangle) {
	for _, p := range j.pieces {
		hidden := false
		for at := p.Node; at.Exists(); at = at.Parent() {
			hidden = hidden || at.Hidden()
		}
		if p.Layers()&ignore == 0 && (!hidden || p.Layers()&scene.Collider != 0) {
			all = appendTriangles(all, p.Node, p.mesh.Geometry(), append(p.weights[:len(p.weights):len(p.weights)], 0)[0])
		}
	}
	return all
}

// wantValidHit checks that a hit lies on its node, and has a unit normal that is against a direction.
func wantValidHit(t *testing.T, all []triangle, hit scene.Hit, against mgl32.Vec3) {
	t.Helper()
	if off, known := distancesByBruteForce(all, wide(hit.Point))[hit.Node]; !known || off > 1e-4 || !(sl.Abs(hit.Normal.Len()-1) < 1e-5) || hit.Normal.Dot(against) > 0 {
		t.Fatalf("%+v is %v from its node, or does not face %v", hit, off, against)
	}
}

func TestQueriesMatchBruteForceThroughRandomEdits(t *testing.T) {
	j := newRandomScene(t)
	counts := [3]int{}
	for step := range 700 {
		for range j.r.Uint32() % 8 {
			j.edit()
		}
		ignore := scene.Layers(j.r.Uint32() & 6)
		from := scatter(&j.r, 5)
		motion := scatter(&j.r, 6)
		radius := 0.05 + chance(&j.r)
		all := j.triangles(ignore)
		within := float32(step % 2 * 3)

		hit, found := j.Cast(lit.Ray{Origin: from, Direction: motion.Normalize()}, scene.CastConfig{Ignore: ignore, Within: within})
		want := castByBruteForce(all, wide(from), wide(motion).Normalize())
		if found != (want < float64(cmp.Or(within, 1e9))) || found && math.Abs(want-float64(hit.Distance)) > 1e-3 {
			t.Fatalf("step %d: the ray finds %+v, want it at %v", step, hit, want)
		} else if found {
			counts[0]++
			wantValidHit(t, all, hit, motion)
		}

		touched := j.wantOverlap(all, from, radius, ignore)
		counts[1] += touched
		if touched == 0 && j.wantSweep(all, from, radius, motion, ignore) {
			counts[2]++
		}
	}
	if slices.Min(counts[:]) < 80 {
		t.Errorf("rays, overlaps and sweeps find only %v", counts)
	}
}

func (j *randomScene) wantOverlap(all []triangle, centre mgl32.Vec3, radius float32, ignore scene.Layers) int {
	hits := j.Overlap(nil, centre, radius, ignore)
	distances := distancesByBruteForce(all, wide(centre))
	for i, hit := range hits {
		if math.Abs(distances[hit.Node]-float64(hit.Distance)) > 1e-4 || hit.Distance > radius || hit.Distance < hits[max(i-1, 0)].Distance {
			j.Fatalf("the sphere touches %+v, want hit %d at %v", hits, i, distances[hit.Node])
		}
		wantNear(j.T, "the way back to the centre", hit.Point.Add(hit.Normal.Mul(hit.Distance)), centre)
		wantValidHit(j.T, all, hit, grey(0))
		delete(distances, hit.Node)
	}
	for _, distance := range distances {
		if distance < float64(radius) {
			j.Fatalf("a sphere of %v misses a node at %v", radius, distance)
		}
	}
	return len(hits)
}

func (j *randomScene) wantSweep(all []triangle, centre mgl32.Vec3, radius float32, motion mgl32.Vec3, ignore scene.Layers) bool {
	hit, found := j.Sweep(centre, radius, motion, ignore)
	got := math.Inf(1)
	if found {
		got = float64(hit.Distance)
		wantValidHit(j.T, all, hit, motion)
		wantNear(j.T, "the way back to the centre", hit.Point.Add(hit.Normal.Mul(radius)), centre.Add(motion.Normalize().Mul(hit.Distance)))
	}
	// A graze may count or not, so the answer lies between those for two radii.
	soonest := sweepByBruteForce(all, wide(centre), wide(motion), float64(radius))
	latest := sweepByBruteForce(all, wide(centre), wide(motion), 0.999*float64(radius))
	if got < soonest-1e-3 || got > latest+1e-3 {
		j.Fatalf("the sphere gets %v, want from %v to %v", got, soonest, latest)
	}
	return found
}

func TestAnswersDoNotDependOnEarlierQueries(t *testing.T) {
	Slow(t)
	busy := newRandomScene(t)
	idle := newRandomScene(t)
	var answers [2][]mgl32.Vec3
	for i, j := range []*randomScene{busy, idle} {
		for step := range sized(500, 2000) {
			j.edit()
			if j == busy {
				j.Overlap(nil, grey(0), 9, 0)
			}
			if step%20 == 0 { // two in one place, so that every hit on them is a tie
				at := scatter(&j.r, 4)
				j.Root().AddMesh(j.box, nil).SetPosition(at)
				j.Root().AddMesh(j.box, nil).SetPosition(at).SetScale(grey(-1))
			}
		}
		for range 300 {
			from := scatter(&j.r, 5)
			motion := scatter(&j.r, 5)
			cast, _ := j.Cast(lit.Ray{Origin: from, Direction: motion}, scene.CastConfig{})
			swept, _ := j.Sweep(from, 0.3, motion, 0)
			for _, hit := range j.Overlap([]scene.Hit{cast, swept}, from, 1, 0) {
				answers[i] = append(answers[i], hit.Point, hit.Normal, hit.Node.Scale())
			}
			end, ground := j.Slide(from, 0.3, motion, 0)
			answers[i] = append(answers[i], end, ground)
		}
	}
	if !slices.Equal(answers[0], answers[1]) {
		t.Error("the two scenes answer differently")
	}
}
