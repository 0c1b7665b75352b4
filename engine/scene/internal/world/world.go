// Package world holds what the renderer draws: nodes by index, and the objects, lights, particles and lines at them.
// It trusts its caller: an index out of range panics.
package world

import (
	"embed"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A World is a scene as the renderer sees it. One goroutine uses it.
type World struct {
	Lights    []Light
	Particles []Particles
	Lines     []Line

	// The rest is for the passes to read and upload. Only the world's methods change it.
	Nodes buffer.Paged[Node]
	// Placements has no gaps, so it shrinks as objects go. An object's index here is its slot on the device.
	Placements buffer.Paged[Placement]
	// Batches are nil where one has emptied.
	Batches []*Batch

	limits    Limits
	hierarchy hierarchy
	// objects is by id, and idOfSlot by slot.
	objects     []storedObject
	idOfSlot    []int
	freeObjects []int
	// bufferInstances counts the elements of all objects' Instances.
	bufferInstances int
	batchByKey      map[batchKey]int32
	freeBatches     []int32
	spareBatches    []*Batch
	batchesMade     uint32
	// hasMirroredSkin is set once any skin's bind pose mirrors it.
	hasMirroredSkin bool
	jointMatrices   []shading.Affine // scratch space for AppendPositions
}

// Limits are how many elements of each kind a shader can be given on the device.
type Limits struct{ Nodes, Objects, DeformedVertices int }

// LimitsOf returns a device's.
func LimitsOf(d *gpu.Device) Limits {
	bytes := d.Info().Limits.ShaderBufferBytes
	return Limits{
		Nodes:            bytes / int(unsafe.Sizeof(shading.WorldTransform{})),
		Objects:          min(bytes/int(unsafe.Sizeof(shading.Object{})), shading.MaxVisibleClusters),
		DeformedVertices: bytes / int(unsafe.Sizeof(shading.VertexFrame{})),
	}
}

// New returns an empty world.
func New(limits Limits) *World { return &World{limits: limits, batchByKey: map[batchKey]int32{}} }

// CheckNodeCount returns an error if the device could not take so many.
func (w *World) CheckNodeCount(n int) error {
	if n > w.limits.Nodes {
		return fmt.Errorf("this device can take at most %d nodes in a scene; show copies of a mesh with AddInstances", w.limits.Nodes)
	}
	return nil
}

// AddNode returns the index of a new node. To use one again, just overwrite it.
func (w *World) AddNode(n Node) int {
	w.hierarchy.edited = true
	w.hierarchy.parents = append(w.hierarchy.parents, -1)
	return w.Nodes.Add(n)
}

// Node returns a node.
func (w *World) Node(i int) Node { return w.Nodes.Items[i] }

// EditNode returns a node for changing, until the next AddNode, Matrix, AppendPositions or frame. Parents must not form a cycle.
func (w *World) EditNode(i int) *Node {
	w.hierarchy.edited = true
	return w.Nodes.Edit(i)
}

// Matrix returns a node's world matrix, and whether it or any ancestor is hidden.
func (w *World) Matrix(i int) (matrix mgl32.Mat4, hidden bool) {
	t := w.Transform(i)
	return mgl32.Mat4FromRows(t.Matrix[0], t.Matrix[1], t.Matrix[2], mgl32.Vec4{3: 1}), t.Hidden != 0
}

// A Light shines from a node, along its -Z.
type Light struct {
	*lit.Light
	Node int
}

// Particles live in the space of a node.
type Particles struct {
	*lit.Particles
	Node int
	// ID tells the node from an earlier one with its index.
	ID uint64
	BillboardModes
}

// BillboardModes records which settings have ever been other than zero. Each picks a mode, which then stays, so that the setting can fade to zero.
type BillboardModes struct{ Stretched, Rotated, Looping bool }

// Update notes the present settings.
func (m *BillboardModes) Update(p *lit.Particles) {
	m.Stretched = p.Stretch != 0 || m.Stretched && p.Spin == 0
	m.Rotated = m.Rotated || p.Spin != 0
	m.Looping = m.Looping || p.FrameRate != 0
}
