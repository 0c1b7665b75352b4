package model

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Triangles counts those that the default scene draws, once for each node and instance.
func (m *Model) Triangles() int {
	total := 0
	perMesh := map[*Mesh]int{nil: 0}
	for _, i := range m.breadthFirst(m.Roots) {
		node := &m.Nodes[i]
		count, known := perMesh[node.Mesh]
		if !known {
			count = node.Mesh.triangles()
			perMesh[node.Mesh] = count
		}
		total += count * max(len(node.Instances), 1)
	}
	return total
}

func (m *Mesh) triangles() (count int) {
	for _, part := range m.Parts {
		if part.Primitive == Triangles {
			count += len(part.Indices) / 3
		}
	}
	return count
}

// Bounds returns the axis-aligned bounding box of the default scene's triangles at rest: with default morph weights,
// and with joints where their nodes are. Without triangles it is around the lines and points, or else zero.
// It visits each vertex of each instance, so keep the result.
func (m *Model) Bounds() (low, high mgl32.Vec3) {
	const inf = math.MaxFloat32
	box := boundsBuilder{
		low:    mgl32.Vec3{inf, inf, inf},
		high:   mgl32.Vec3{-inf, -inf, -inf},
		world:  m.restPose(),
		used:   map[*Geometry][]uint32{},
		joints: map[*Skin][]mgl32.Mat4{},
	}
	wantTriangles := m.Triangles() > 0
	geometries := map[*Mesh][]*Geometry{nil: nil}
	for _, i := range m.breadthFirst(m.Roots) {
		node := &m.Nodes[i]
		if _, known := geometries[node.Mesh]; !known {
			geometries[node.Mesh] = node.Mesh.distinctGeometries()
		}
		for _, g := range geometries[node.Mesh] {
			if g.Primitive == Triangles || !wantTriangles {
				box.addPart(node, box.world[i], g)
			}
		}
	}
	if box.low[0] > box.high[0] {
		return low, high
	}
	return box.low, box.high
}

func (m *Mesh) distinctGeometries() (all []*Geometry) {
	seen := map[*Geometry]bool{}
	for _, part := range m.Parts {
		if !seen[part.Geometry] {
			seen[part.Geometry] = true
			all = append(all, part.Geometry)
		}
	}
	return all
}

// breadthFirst lists the trees under the roots, parents first. It is not recursive, since a file can nest nodes to any depth.
func (m *Model) breadthFirst(roots []int) []int {
	order := slices.Clone(roots)
	for i := 0; i < len(order); i++ {
		order = append(order, m.Nodes[order[i]].Children...)
	}
	return order
}

// restPose has a world matrix for every node, since a joint may lie outside the scene.
func (m *Model) restPose() []mgl32.Mat4 {
	world := make([]mgl32.Mat4, len(m.Nodes))
	isChild := make([]bool, len(m.Nodes))
	for i := range m.Nodes {
		world[i] = m.Nodes[i].Matrix()
		for _, child := range m.Nodes[i].Children {
			isChild[child] = true
		}
	}
	var roots []int
	for i := range m.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	for _, i := range m.breadthFirst(roots) {
		for _, child := range m.Nodes[i].Children {
			world[child] = world[i].Mul4(world[child])
		}
	}
	return world
}

// A boundsBuilder accumulates the bounds of the vertices that are drawn, in the rest pose.
type boundsBuilder struct {
	low, high mgl32.Vec3
	world     []mgl32.Mat4
	used      map[*Geometry][]uint32
	joints    map[*Skin][]mgl32.Mat4
	positions []mgl32.Vec3
}

func (b *boundsBuilder) addPart(node *Node, world mgl32.Mat4, g *Geometry) {
	if b.used[g] == nil {
		b.used[g] = usedVertices(g)
	}
	b.morph(g, node.Weights)
	switch {
	case node.Skin != nil && g.Joints != nil:
		b.skin(g, node.Skin)
		b.add(mgl32.Ident4())
	case len(node.Instances) == 0:
		b.add(world)
	default:
		for _, instance := range node.Instances {
			b.add(world.Mul4(instance.Matrix()))
		}
	}
}

// usedVertices costs no more than the indices do, since many small parts can share a great many vertices.
func usedVertices(g *Geometry) []uint32 {
	if len(g.Indices) <= len(g.Positions) {
		return g.Indices
	}
	seen := make([]bool, len(g.Positions))
	used := make([]uint32, 0, len(g.Positions))
	for _, index := range g.Indices {
		if !seen[index] {
			seen[index] = true
			used = append(used, index)
		}
	}
	return used
}

// morph sets the positions to those of the vertices in use.
func (b *boundsBuilder) morph(g *Geometry, weights []float32) {
	used := b.used[g]
	b.positions = slices.Grow(b.positions[:0], len(used))
	for _, index := range used {
		b.positions = append(b.positions, g.Positions[index])
	}
	for t, weight := range weights[:min(len(weights), len(g.Targets))] {
		offsets := g.Targets[t].Positions
		if weight == 0 || offsets == nil {
			continue
		}
		for i, index := range used {
			b.positions[i] = b.positions[i].Add(offsets[index].Mul(weight))
		}
	}
}

// skin applies linear blend skinning, which takes the positions to world space.
func (b *boundsBuilder) skin(g *Geometry, skin *Skin) {
	joints := b.joints[skin]
	if joints == nil {
		for i, node := range skin.Joints {
			joints = append(joints, b.world[node].Mul4(skin.InverseBinds[i]))
		}
		b.joints[skin] = joints
	}
	for i, index := range b.used[g] {
		var skinned mgl32.Vec3
		for slot, weight := range g.JointWeights[index] {
			if weight != 0 {
				skinned = skinned.Add(joints[g.Joints[index][slot]].Mul4x1(b.positions[i].Vec4(1)).Vec3().Mul(weight))
			}
		}
		b.positions[i] = skinned
	}
}

func (b *boundsBuilder) add(m mgl32.Mat4) {
	for _, p := range b.positions {
		for axis := range 3 {
			v := m[axis]*p[0] + m[4+axis]*p[1] + m[8+axis]*p[2] + m[12+axis]
			b.low[axis] = min(b.low[axis], v)
			b.high[axis] = max(b.high[axis], v)
		}
	}
}
