package scene

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/render/lit"
)

// A Node is a small value that refers to a place in a scene. It is comparable, so it can be a map's key.
// The zero value, and a node that has been removed, refer to nothing: their getters return zeros, and the rest do nothing.
type Node struct {
	scene      *Scene
	index      int32
	generation uint32
}

// A record is what the host alone knows of a node.
type record struct {
	name     string
	children []int32
	// ghosts are children that have been removed, and whose slots are still in use. They go on moving with this node.
	ghosts []int32
	// rank is its place among its parent's children or ghosts.
	rank    int
	objects []int
	// light is one more than its place among the world's lights, or zero.
	light     int
	particles *shownParticles
	emitter   *emitter
	// source is what the node was made from, and instance the placing of a model that it is the root of.
	source   *assets.Node
	instance *instance
	weights  []float32
	// content is what its meshes belong to, so that it can be taken out of a model and outlive it.
	content *content
	// rigs are those that it is a joint of.
	rigs   []*rig
	layers Layers
	// ownLayers is set if SetLayers was called on it. Otherwise it has its parent's.
	ownLayers bool
	// kept holds on to the slot of a model's node, which may be a joint, until the whole model goes.
	kept bool
	// isGhost marks a removed node whose slot is kept, or is the parent of another ghost.
	isGhost bool
	// isCopy marks one of the places of a mesh that a model repeats.
	isCopy bool
	// lent marks weights that the program has been handed, and so can change unseen.
	lent bool
}

func (s *Scene) node(index int32) Node { return Node{s, index, s.generations[index]} }

// Exists reports that the node is in a scene.
func (n Node) Exists() bool { return n.scene != nil && n.scene.generations[n.index] == n.generation }

func (n Node) record() *record {
	if !n.Exists() {
		return new(record)
	}
	return &n.scene.records[n.index]
}

func (n Node) local() renderer.Node {
	if !n.Exists() {
		return renderer.Node{Parent: -1}
	}
	return n.scene.world.Node(int(n.index))
}

func (n Node) edit() *renderer.Node {
	n.scene.solids.touch(n.index)
	return n.scene.world.EditNode(int(n.index))
}

// Name returns the name that it was added or loaded with.
func (n Node) Name() string { return n.record().name }

// Extras returns the application's own JSON that a model's node has, such as a spawn point's.
func (n Node) Extras() json.RawMessage {
	if source := n.record().source; source != nil {
		return source.Extras
	}
	return nil
}

// Position returns where it is within its parent.
func (n Node) Position() mgl32.Vec3 { return n.local().Position }

// Rotation returns how it is turned within its parent.
func (n Node) Rotation() mgl32.Quat { return n.local().Rotation }

// Scale returns its size within its parent.
func (n Node) Scale() mgl32.Vec3 { return n.local().Scale }

// SetPosition moves it, and returns it.
func (n Node) SetPosition(p mgl32.Vec3) Node {
	if n.Exists() {
		n.edit().Position = p
	}
	return n
}

// SetRotation turns it by a unit quaternion, and returns it.
func (n Node) SetRotation(q mgl32.Quat) Node {
	if n.Exists() {
		n.edit().Rotation = q
	}
	return n
}

// SetScale sizes it, and returns it. A negative scale mirrors it.
func (n Node) SetScale(s mgl32.Vec3) Node {
	if n.Exists() {
		n.edit().Scale = s
	}
	return n
}

// LookAt turns its -Z, along which lights shine, towards a point in its parent's space. It returns the node.
func (n Node) LookAt(target mgl32.Vec3) Node {
	return n.SetRotation(lit.Camera{Position: n.Position()}.LookAt(target).Rotation)
}

// Hidden reports whether the node itself has been hidden.
func (n Node) Hidden() bool { return n.local().Hidden != 0 }

// SetHidden hides or shows it with all below it, lights and shadows included. It returns the node.
func (n Node) SetHidden(hidden bool) Node {
	if n.Exists() {
		if n.edit().Hidden = 0; hidden {
			n.edit().Hidden = 1
		}
	}
	return n
}

// Weights returns those of its mesh's morph targets, which can be changed in place.
func (n Node) Weights() []float32 {
	r := n.record()
	if len(r.weights) > 0 && !r.lent {
		r.lent = true
		n.scene.solids.touch(n.index)
	}
	return r.weights
}

// Matrix returns its place in the world.
func (n Node) Matrix() (m mgl32.Mat4) {
	if n.Exists() {
		m, _ = n.scene.world.Matrix(int(n.index))
	}
	return m
}

// WorldPosition returns where it is in the world.
func (n Node) WorldPosition() mgl32.Vec3 { return n.Matrix().Col(3).Vec3() }

// Camera returns one that stands at the node and looks along its -Z. If the node is a model's camera, it has that lens.
func (n Node) Camera() lit.Camera {
	m := n.Matrix()
	back := m.Col(2).Vec3().Normalize()
	right := m.Col(1).Vec3().Cross(back).Normalize()
	c := lit.Camera{Position: m.Col(3).Vec3(), Rotation: mgl32.Mat4ToQuat(mgl32.Mat3FromCols(right, back.Cross(right), back).Mat4())}
	if source := n.record().source; source != nil && source.Camera != nil {
		c.FieldOfView, c.Height, c.Near, c.Far = source.Camera.FieldOfView, source.Camera.Height, source.Camera.Near, source.Camera.Far
		if c.Height != 0 { // whose near plane can be at zero
			c.FillDefaults()
			c.Near = source.Camera.Near
		}
	}
	return c
}
