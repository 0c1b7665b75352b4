package scene

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/render/lit"
)

// A Node is a handle to a node of the scene graph. It is comparable, so it can be a map's key.
// The zero value, and a node that has been removed, refer to nothing: their getters return zeros, and the rest do nothing.
type Node struct {
	scene      *Scene
	index      int32
	generation uint32
}

// A nodeData is what the host alone knows of a node. Its transform and parent are in the renderer's world.
type nodeData struct {
	name     string
	children []int32
	// tombstones are children that have been removed, and whose slots are still in use. They go on moving with this node.
	tombstones []int32
	// siblingIndex is among its parent's children or tombstones.
	siblingIndex int
	objects      []int
	// underlays counts the last of the objects, which draw the solid texels of blended ones.
	underlays  int
	appearance world.Appearance
	materials  nodeMaterials
	// teleports counts those of the node and its ancestors.
	teleports uint32
	// light is one more than its index among the world's lights, or zero.
	light     int
	particles *particleNode
	emitter   *emitter
	// source is the model's node that it was made from, and instance the instance of a model that it is the root of.
	source   *assets.Node
	instance *modelInstance
	weights  []float32
	// version holds its meshes, so that it can be taken out of a model and outlive it.
	version *modelVersion
	// skeletons are those that it is a joint of.
	skeletons []*skeleton
	layers    Layers
	// ownLayers is set if SetLayers was called on it. Otherwise it has its parent's.
	ownLayers bool
	// pinned keeps the slot of a model's node, which may be a joint, until the whole model goes.
	pinned bool
	// isTombstone marks a removed node whose slot is pinned, or is the parent of another tombstone.
	isTombstone bool
	// isMeshInstance marks a node made for one of assets.Node.Instances.
	isMeshInstance bool
	// weightsExposed is set once the program has been handed the weights, and so can change them unseen.
	weightsExposed bool
}

func (s *Scene) node(index int32) Node {
	return Node{scene: s, index: index, generation: s.generations[index]}
}

// Exists reports that the node is in a scene.
func (n Node) Exists() bool { return n.scene != nil && n.scene.generations[n.index] == n.generation }

// data returns a blank for a node that does not exist, so getters give zeros and writes are lost.
func (n Node) data() *nodeData {
	if !n.Exists() {
		return new(nodeData)
	}
	return &n.scene.nodes[n.index]
}

func (n Node) local() world.Node {
	if !n.Exists() {
		return world.Node{Parent: -1}
	}
	return n.scene.world.Node(int(n.index))
}

func (n Node) edit() *world.Node {
	n.scene.queries.invalidate(n.index)
	return n.scene.world.EditNode(int(n.index))
}

// Name returns the name that it was added or loaded with.
func (n Node) Name() string { return n.data().name }

// Extras returns the application's own JSON that a model's node has, such as a spawn point's.
func (n Node) Extras() json.RawMessage {
	if source := n.data().source; source != nil {
		return source.Extras
	}
	return nil
}

// Position returns its translation, relative to its parent.
func (n Node) Position() mgl32.Vec3 { return n.local().Position }

// Rotation returns its rotation, relative to its parent.
func (n Node) Rotation() mgl32.Quat { return n.local().Rotation }

// Scale returns its scale, relative to its parent.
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

// LookAt turns its -Z, along which lights shine, towards a point in its parent's space. It returns the node. For a model, use Face.
func (n Node) LookAt(target mgl32.Vec3) Node {
	return n.SetRotation(lit.Camera{Position: n.Position()}.LookAt(target).Rotation)
}

// Face turns its +Z, which is the front of a glTF model, towards a point in its parent's space. It returns the node.
// A point at its own height keeps it upright, and one at its own position changes nothing.
func (n Node) Face(target mgl32.Vec3) Node {
	if target == n.Position() {
		return n
	}
	halfTurn := mgl32.Quat{V: mgl32.Vec3{0, 1, 0}}
	return n.SetRotation(n.LookAt(target).Rotation().Mul(halfTurn))
}

// Teleport is SetPosition for a jump that nothing should trace: emitters and ribbons
// at and below the node start afresh there, and a [Follow] cuts to it. It returns the node.
func (n Node) Teleport(p mgl32.Vec3) Node {
	for each := range n.All() {
		each.data().teleports++
		each.breakTrails()
	}
	return n.SetPosition(p)
}

// Hidden reports whether the node itself has been hidden.
func (n Node) Hidden() bool { return n.local().Hidden != 0 }

// SetHidden hides or shows it with its descendants, lights and shadows included. It returns the node.
func (n Node) SetHidden(hidden bool) Node {
	var flag uint32
	if hidden {
		flag = 1
	}
	if n.Exists() {
		n.edit().Hidden = flag
	}
	return n
}

// Weights returns those of its mesh's morph targets, which can be changed in place.
func (n Node) Weights() []float32 {
	d := n.data()
	if len(d.weights) > 0 && !d.weightsExposed {
		d.weightsExposed = true
		n.scene.queries.invalidate(n.index)
	}
	return d.weights
}

// Matrix returns its world matrix.
func (n Node) Matrix() (m mgl32.Mat4) {
	if n.Exists() {
		m, _ = n.scene.world.Matrix(int(n.index))
	}
	return m
}

// WorldPosition returns where it is in the world.
func (n Node) WorldPosition() mgl32.Vec3 { return n.Matrix().Col(3).Vec3() }

// Camera returns one that stands at the node and looks along its -Z. If the node is a model's camera, it has that projection.
func (n Node) Camera() lit.Camera {
	m := n.Matrix()
	back := m.Col(2).Vec3().Normalize()
	right := m.Col(1).Vec3().Cross(back).Normalize()
	basis := mgl32.Mat3FromCols(right, back.Cross(right), back)
	c := lit.Camera{Position: m.Col(3).Vec3(), Rotation: mgl32.Mat4ToQuat(basis.Mat4())}
	source := n.data().source
	if source == nil || source.Camera == nil {
		return c
	}
	lens := source.Camera
	c.FieldOfView = lens.FieldOfView
	c.Height = lens.Height
	c.Near = lens.Near
	c.Far = lens.Far
	if lens.Height != 0 { // an orthographic camera's near plane can be at zero
		c.FillDefaults()
		c.Near = lens.Near
	}
	return c
}
