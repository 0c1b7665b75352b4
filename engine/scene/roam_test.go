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

// roam walks at random in a closed room, around whatever is in it, and must stay in the room and keep moving.
func (s *studio) roam() {
	s.block(s.Root(), mgl32.Vec3{-6, 0, -6}, mgl32.Vec3{6, 12, 6})
	w := &walker{studio: s, at: mgl32.Vec3{0, 11, 0}}
	r := sl.NewRand(5, 6)
	covered := float32(0)
	for range 40 {
		before := w.at
		heading := mgl32.Rotate3DY(7 * chance(&r)).Col(0)
		w.fall += 6 * float32(r.Uint32()%5/4)
		w.walk(heading.Mul(6), 30)
		if max(sl.Abs(w.at[0]), sl.Abs(w.at[1]-6), sl.Abs(w.at[2])) > 5.501 {
			s.Fatalf("it has left the room, from %v to %v", before, w.at)
		}
		covered += w.at.Sub(before).Len()
	}
	if covered < 48 {
		s.Errorf("it covers %v m of 120", covered)
	}
}

func chance(r *sl.Rand) float32 { return float32(r.Uint32()>>8) / (1 << 24) }

func scatter(r *sl.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{2*chance(r) - 1, 2*chance(r) - 1, 2*chance(r) - 1}.Mul(reach)
}

func TestRoamingOverRubble(t *testing.T) {
	s := newStudio(t)
	r := sl.NewRand(3, 4)
	meshes := []*lit.Mesh{s.box, s.mesh(assets.Sphere(0.7, 12)), s.mesh(assets.Torus(1, 0.2, 12))}
	for i := range 30 {
		at := scatter(&r, 6)
		s.Root().AddMesh(meshes[i%3], nil).SetPosition(mgl32.Vec3{at[0], at[1] / 12, at[2]}).LookAt(scatter(&r, 9))
	}
	s.roam()
}

func TestRoamingOverACorpusModel(t *testing.T) {
	s := newStudio(t)
	dir := filepath.Join(Corpus(t), "gltf", "KayKitTaxi")
	name := filepath.Base(Must(filepath.Glob(filepath.Join(dir, "*.gl*")))(t)[0])
	taxi := s.Root().AddModel(Must(scene.LoadModel(s.device, os.DirFS(dir), name, assets.Limits{}))(t))
	taxi.SetScale(grey(4 / taxi.Bounds().Radius()))
	if w := (&walker{studio: s, at: mgl32.Vec3{0, 11, 0}}).walk(grey(0), 120); sl.Abs(w.at[1]-bodyRadius-taxi.Bounds().Max[1]) > 0.6 {
		t.Errorf("it lands at %v, on a model within %v", w.at, taxi.Bounds())
	}
	s.roam()
}

// Hills have a crease or a ridge at every edge, and none may hold the walker up.
func TestCrossingHills(t *testing.T) {
	s := newStudio(t)
	r := sl.NewRand(9, 9)
	hills := assets.Plane(60, 60, 150)
	for i, p := range hills.Positions {
		hills.Positions[i][1] = float32(math.Sin(float64(p[0])/3)*math.Cos(float64(p[2])/4)) + 0.06*chance(&r)
	}
	for _, origin := range []mgl32.Vec3{{}, {900, 0, -500}} {
		s.Root().AddMesh(s.mesh(hills), nil).SetPosition(origin)
		for range 30 {
			w := &walker{studio: s, at: origin.Add(mgl32.Vec3{1: 2})}
			heading := mgl32.Rotate3DY(7 * chance(&r)).Col(0)
			w.walk(grey(0), 60).wantStill("on a hill", grey(0))
			for range 300 {
				before := w.at
				if gain := w.walk(heading.Mul(4), 1).at.Sub(before).Dot(heading); gain < 0.7*4/60 {
					t.Fatalf("from %v it gains %v along %v", before, gain, heading)
				}
			}
		}
	}
}
