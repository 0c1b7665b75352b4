package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/render/lit"
)

// shownParticles is a node from AddParticles, and what emits into it.
type shownParticles struct {
	*lit.Particles
	node     Node
	emitters []*emitter
}

// An emitter is a source that follows a node, into the space of the node that shows its particles.
type emitter struct {
	node   Node
	source *particles.Source
	into   *shownParticles
	rank   int // among into's
}

// AddParticles returns a new child that shows a system, and keeps it moving with Update. The particles and their
// forces are in the child's space: under the root that is the world, and under a moving node they go along with it.
func (n Node) AddParticles(p *lit.Particles) Node {
	if n.Exists() && (p == nil || p.System == nil) {
		n.scene.fail(errors.New("AddParticles was given no System"))
		return Node{}
	}
	child := n.Add("")
	if child.Exists() {
		shown := &shownParticles{Particles: p, node: child}
		child.record().particles = shown
		n.scene.particles = append(n.scene.particles, shown)
	}
	return child
}

// AddEmitter returns a new child that emits into a node from [Node.AddParticles], unless it is hidden.
// The emitter is read in each frame, so it can be changed, and shared. It stays with the System that the node shows now.
func (n Node) AddEmitter(into Node, e *particles.Emitter) Node {
	shown := into.record().particles
	if n.Exists() && (into.scene != n.scene || shown == nil || shown.System == nil) {
		n.scene.fail(fmt.Errorf("an emitter under %q must emit into a node from AddParticles, in the same scene", n.Name()))
		return Node{}
	}
	child := n.Add("")
	if child.Exists() {
		added := &emitter{node: child, source: shown.System.Add(e), into: shown, rank: len(shown.emitters)}
		child.record().emitter = added
		shown.emitters = append(shown.emitters, added)
	}
	return child
}

// Burst has a node from [Node.AddEmitter] give off some particles at once, where it stands in the next frame or when it is removed.
func (n Node) Burst(count int) {
	if e := n.record().emitter; e != nil {
		e.source.Burst(count)
	}
}

func (e *emitter) follow() {
	matrix, hidden := e.node.scene.world.Matrix(int(e.node.index))
	e.source.Paused = hidden
	e.source.Place = e.into.node.Matrix().Inv().Mul4(matrix)
}

func (e *emitter) remove() {
	e.follow()
	e.source.Remove()
	e.node.record().emitter = nil
	all := e.into.emitters
	last := all[len(all)-1]
	all[e.rank] = last
	last.rank = e.rank
	e.into.emitters = slices.Delete(all, len(all)-1, len(all))
}

// placeParticles lists the world's particles for a frame, and moves their sources to their nodes.
func (s *Scene) placeParticles() {
	clear(s.world.Particles)
	s.world.Particles = s.world.Particles[:0]
	for _, shown := range s.particles {
		if shown.Particles == nil {
			continue
		}
		s.world.Particles = append(s.world.Particles, renderer.NodeParticles{Particles: shown.Particles, Node: int(shown.node.index)})
		for _, e := range shown.emitters {
			e.follow()
		}
	}
}

// dropParticles stops what the node emits, and what emits into it.
func (n Node) dropParticles() {
	s, r := n.scene, n.record()
	if r.emitter != nil {
		r.emitter.remove()
	}
	shown := r.particles
	if shown == nil {
		return
	}
	for len(shown.emitters) > 0 {
		shown.emitters[len(shown.emitters)-1].remove()
	}
	r.particles = nil
	// The list's order settles ties in drawing, so this leaves a gap. Closing many gaps at once keeps the cost linear.
	shown.Particles = nil
	s.particleGaps++
	if 2*s.particleGaps > len(s.particles) {
		s.particles = slices.DeleteFunc(s.particles, func(p *shownParticles) bool { return p.Particles == nil })
		s.particleGaps = 0
	}
}
