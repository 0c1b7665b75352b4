package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/render/lit"
)

// A particleNode is a node from AddParticles, and what emits into it.
type particleNode struct {
	*lit.Particles
	node     Node
	id       uint64
	emitters []*emitter
	modes    world.BillboardModes
}

// An emitter is a source that follows a node, into the space of the node that shows its particles.
type emitter struct {
	node   Node
	source *particles.Source
	into   *particleNode
	index  int // among into's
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
		n.scene.particlesAdded++
		target := &particleNode{Particles: p, node: child, id: n.scene.particlesAdded}
		child.data().particles = target
		n.scene.particles = append(n.scene.particles, target)
	}
	return child
}

// AddEmitter returns a new child that emits into a node from [Node.AddParticles], unless it is hidden.
// The emitter is read in each frame, so it can be changed, and shared. It stays with the System that the node shows now.
func (n Node) AddEmitter(into Node, e *particles.Emitter) Node {
	target := into.data().particles
	if n.Exists() && (into.scene != n.scene || target == nil || target.System == nil) {
		n.scene.fail(fmt.Errorf("an emitter under %q must emit into a node from AddParticles, in the same scene", n.Name()))
		return Node{}
	}
	child := n.Add("")
	if child.Exists() {
		added := &emitter{node: child, source: target.System.Add(e), into: target, index: len(target.emitters)}
		child.data().emitter = added
		target.emitters = append(target.emitters, added)
	}
	return child
}

// Burst has a node from [Node.AddEmitter] give off some particles at once, where it stands in the next frame or when it is removed.
func (n Node) Burst(count int) {
	if e := n.data().emitter; e != nil {
		e.source.Burst(count)
	}
}

// breakTrails has what the node emits or shows forget where it was.
func (n Node) breakTrails() {
	d := n.data()
	if d.emitter != nil {
		d.emitter.source.Teleport()
	}
	if d.particles == nil {
		return
	}
	for _, e := range d.particles.emitters {
		e.source.Teleport()
	}
	n.scene.particlesAdded++
	d.particles.id = n.scene.particlesAdded // by which the renderer knows its ribbons
}

// fromWorld returns the matrix that takes the world to the particles' space.
func (p *particleNode) fromWorld() mgl32.Mat4 { return p.node.Matrix().Inv() }

func (e *emitter) updateTransform(fromWorld mgl32.Mat4) {
	matrix, hidden := e.node.scene.world.Matrix(int(e.node.index))
	e.source.Paused = hidden
	e.source.Place = fromWorld.Mul4(matrix)
}

func (e *emitter) remove() {
	e.updateTransform(e.into.fromWorld())
	e.source.Remove()
	e.node.data().emitter = nil
	siblings := e.into.emitters
	siblings[len(siblings)-1].index = e.index
	e.into.emitters = swapRemove(siblings, e.index)
}

// gatherParticles lists the world's particles for a frame, and moves their sources to their nodes.
func (s *Scene) gatherParticles() {
	clear(s.world.Particles)
	s.world.Particles = s.world.Particles[:0]
	for _, target := range s.particles {
		if target.Particles == nil {
			continue
		}
		target.modes.Update(target.Particles)
		s.world.Particles = append(s.world.Particles, world.Particles{Particles: target.Particles, Node: int(target.node.index), ID: target.id, BillboardModes: target.modes})
		fromWorld := target.fromWorld()
		for _, e := range target.emitters {
			e.updateTransform(fromWorld)
		}
	}
}

// detachParticles stops what the node emits, and what emits into it.
func (n Node) detachParticles() {
	s, d := n.scene, n.data()
	if d.emitter != nil {
		d.emitter.remove()
	}
	target := d.particles
	if target == nil {
		return
	}
	for len(target.emitters) > 0 {
		target.emitters[len(target.emitters)-1].remove()
	}
	d.particles = nil
	// The list's order breaks ties in drawing, so this leaves a gap. Closing many gaps at once keeps the cost linear.
	target.Particles = nil
	s.particleGaps++
	if 2*s.particleGaps > len(s.particles) {
		s.particles = slices.DeleteFunc(s.particles, func(p *particleNode) bool { return p.Particles == nil })
		s.particleGaps = 0
	}
}
