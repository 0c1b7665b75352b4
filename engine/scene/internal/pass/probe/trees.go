package probe

import (
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// trees keeps a BVH for each place where views stand, since one is fine only near its camera. Further places share the last.
type trees struct {
	tracer *raytrace.Pass
	sites  [raytrace.MaxTrees]site
}

type site struct {
	tree raytrace.Tree
	// view and frame are those that last used the tree. uses counts the frames that have, and is zero if there is none.
	view        gpu.Image
	frame, uses uint32
}

func (s *site) isInUse(f *frame.Frame) bool { return s.uses > 0 && f.Number-s.frame <= wantedFrames }

func (s *site) serves(f *frame.Frame) bool {
	return s.isInUse(f) && sl.Distance(f.View.Camera.Position, s.tree.Origin()) <= frame.CutDistance
}

// get returns the tree for a frame's view, and its site's index. It builds the tree if that is too old.
func (t *trees) get(f *frame.Frame, plan batch.Plan, l *lights.Lights, restarts bool) (raytrace.Tree, uint32) {
	if restarts {
		clear(t.sites[:])
	}
	index := t.choose(f)
	s := &t.sites[index]
	if f.IsCut || !s.serves(f) || s.uses >= f.Settings.Probes.Period {
		*s = site{tree: t.tracer.Build(f, plan, l, index)}
	}
	s.view = f.Output
	s.frame = f.Number
	s.uses++
	return s.tree, uint32(index)
}

// isFresh reports that a site's tree was built when it was last asked for.
func (t *trees) isFresh(site uint32) bool { return t.sites[site].uses == 1 }

// choose returns a site by the camera, or else the first that no other view is using.
func (t *trees) choose(f *frame.Frame) int {
	for i := range t.sites {
		if t.sites[i].serves(f) {
			return i
		}
	}
	for i := range t.sites {
		if s := &t.sites[i]; !s.isInUse(f) || s.view == f.Output {
			return i
		}
	}
	return len(t.sites) - 1
}
