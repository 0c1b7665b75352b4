package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/render/lit"
)

// An emitter is a source that follows a node, into the space of the node that holds its particles.
type emitter struct {
	node, into Node
	source     *particles.Source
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
		w := n.scene.world
		child.record().particles, w.Particles = p, append(w.Particles, lit.PlacedParticles{Particles: p, Node: int(child.index)})
	}
	return child
}

// AddEmitter returns a new child that emits into a node from [Node.AddParticles], unless it is hidden.
// The emitter is read in each frame, so it can be changed, and shared. It stays with the System that the node shows now.
func (n Node) AddEmitter(into Node, e *particles.Emitter) Node {
	if p := into.record().particles; n.Exists() && (into.scene != n.scene || p == nil || p.System == nil) {
		n.scene.fail(fmt.Errorf("an emitter under %q must emit into a node from AddParticles, in the same scene", n.Name()))
		return Node{}
	}
	child := n.Add("")
	if child.Exists() {
		child.record().emits = into.record().particles.System.Add(e)
		n.scene.emitters = append(n.scene.emitters, emitter{child, into, child.record().emits})
	}
	return child
}

// Burst has a node from [Node.AddEmitter] give off some particles at once, where it stands in the next frame or when it is removed.
func (n Node) Burst(count int) {
	if source := n.record().emits; source != nil {
		source.Burst(count)
	}
}

func (e emitter) follow() {
	matrix, hidden := e.node.scene.world.Matrix(int(e.node.index))
	if e.source.Paused = hidden; e.into.Exists() {
		e.source.Place = e.into.Matrix().Inv().Mul4(matrix)
	}
}

// dropParticles stops what the node emits, and what emits into it.
func (n Node) dropParticles() {
	s, r := n.scene, n.record()
	if r.particles == nil && r.emits == nil {
		return
	}
	s.world.Particles = slices.DeleteFunc(s.world.Particles, func(p lit.PlacedParticles) bool { return p.Node == int(n.index) })
	s.emitters = slices.DeleteFunc(s.emitters, func(e emitter) bool {
		goes := e.node == n || e.into == n
		if goes {
			e.follow()
			e.source.Remove()
		}
		return goes
	})
	r.particles, r.emits = nil, nil
}
