package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/samples/dungeon/art"
	"github.com/scoria/scoria/shaders/sl"
)

// A hoist is a part of the level that goes up and down: a gate or the lift. Characters ride it by themselves.
type hoist struct {
	node scene.Node
	// foot is where it is when it is down.
	foot          mgl32.Vec3
	travel, speed float32
	raised        bool
}

func newGate(node scene.Node) *hoist {
	return &hoist{node: node.SetLayers(solid), foot: node.Position(), travel: 3.7, speed: 2.2}
}

func newLift(node scene.Node) *hoist {
	return &hoist{node: node.SetLayers(solid), foot: node.Position(), travel: art.YardLevel - art.GalleryLevel, speed: 2}
}

// update moves it towards one of its ends.
func (s *hoist) update(w *world, raised bool, dt float32) {
	if raised != s.raised {
		s.raised = raised
		w.audio.play(w.audio.Grind, s.node.Position(), sound.PlayConfig{Radius: 12})
	}
	var goal float32
	if raised {
		goal = s.travel
	}
	if height := s.node.Position().Y() - s.foot.Y(); sl.Abs(goal-height) > 1e-4 {
		s.node.SetPosition(s.foot.Add(up.Mul(approach(height, goal, s.speed*dt))))
	}
}

// callsLift reports whether the hero is well onto it, or has gone up.
func callsLift(lift *hoist, h *hero) bool {
	const margin = 1.5
	offset := sl.Abs(h.to(lift.foot))
	reach := float32(art.LiftWidth/2 - margin)
	if lift.raised {
		reach += margin
	}
	return max(offset.X(), offset.Z()) < reach || h.position().Y() > art.YardLevel-0.5
}
