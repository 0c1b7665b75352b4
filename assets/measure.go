package assets

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Triangles counts those that the default scene draws, once for each node and instance.
func (m *Model) Triangles() int {
	total := 0
	for _, i := range m.descend(m.Roots) {
		if node := &m.Nodes[i]; node.Mesh != nil {
			for _, part := range node.Mesh.Parts {
				if part.Primitive == Triangles {
					total += len(part.Indices) / 3 * max(len(node.Instances), 1)
				}
			}
		}
	}
	return total
}

// Bounds returns the tight box around the default scene's triangles at rest: with default morph weights,
// and with joints where their nodes are. Without triangles it is around the lines and points, or else zero.
// It visits each vertex of each instance, so keep the result.
func (m *Model) Bounds() (low, high mgl32.Vec3) {
	const inf = math.MaxFloat32
	box := restBox{low: mgl32.Vec3{inf, inf, inf}, high: mgl32.Vec3{-inf, -inf, -inf}, world: m.restPose(), used: map[*Geometry][]bool{}}
	wantTriangles := m.Triangles() > 0
	for _, i := range m.descend(m.Roots) {
		if mesh := m.Nodes[i].Mesh; mesh != nil {
			for _, part := range mesh.Parts {
				if part.Primitive == Triangles || !wantTriangles {
					box.addPart(&m.Nodes[i], box.world[i], part.Geometry)
				}
			}
		}
	}
	if box.low[0] > box.high[0] {
		return low, high
	}
	return box.low, box.high
}

// descend lists the trees under the roots, parents first. A deep tree would overflow a recursion.
func (m *Model) descend(roots []int) []int {
	order := slices.Clone(roots)
	for i := 0; i < len(order); i++ {
		order = append(order, m.Nodes[order[i]].Children...)
	}
	return order
}

// restPose has a world matrix for every node, since a joint may lie outside the scene.
func (m *Model) restPose() []mgl32.Mat4 {
	world, isChild := make([]mgl32.Mat4, len(m.Nodes)), make([]bool, len(m.Nodes))
	for i := range m.Nodes {
		world[i] = m.Nodes[i].Matrix()
		for _, child := range m.Nodes[i].Children {
			isChild[child] = true
		}
	}
	var tops []int
	for i := range m.Nodes {
		if !isChild[i] {
			tops = append(tops, i)
		}
	}
	for _, i := range m.descend(tops) {
		for _, child := range m.Nodes[i].Children {
			world[child] = world[i].Mul4(world[child])
		}
	}
	return world
}

// A restBox grows around the vertices that are drawn.
type restBox struct {
	low, high mgl32.Vec3
	world     []mgl32.Mat4
	used      map[*Geometry][]bool
}

func (b *restBox) addPart(node *Node, world mgl32.Mat4, g *Geometry) {
	if b.used[g] == nil {
		used := make([]bool, len(g.Positions))
		for _, index := range g.Indices {
			used[index] = true
		}
		b.used[g] = used
	}
	positions := morphedPositions(g, node.Weights)
	switch {
	case node.Skin != nil && g.Joints != nil:
		b.add(skinnedPositions(g, positions, node.Skin, b.world), b.used[g], mgl32.Ident4())
	case len(node.Instances) == 0:
		b.add(positions, b.used[g], world)
	default:
		for _, instance := range node.Instances {
			b.add(positions, b.used[g], world.Mul4(instance.Matrix()))
		}
	}
}

func (b *restBox) add(positions []mgl32.Vec3, used []bool, m mgl32.Mat4) {
	for i, p := range positions {
		if !used[i] {
			continue
		}
		for axis := range 3 {
			v := m[axis]*p[0] + m[4+axis]*p[1] + m[8+axis]*p[2] + m[12+axis]
			b.low[axis], b.high[axis] = min(b.low[axis], v), max(b.high[axis], v)
		}
	}
}

func morphedPositions(g *Geometry, weights []float32) []mgl32.Vec3 {
	if len(weights) == 0 {
		return g.Positions
	}
	positions := slices.Clone(g.Positions)
	for t, weight := range weights[:min(len(weights), len(g.Targets))] {
		if weight != 0 {
			for i, offset := range g.Targets[t].Positions {
				positions[i] = positions[i].Add(offset.Mul(weight))
			}
		}
	}
	return positions
}

func skinnedPositions(g *Geometry, positions []mgl32.Vec3, skin *Skin, world []mgl32.Mat4) []mgl32.Vec3 {
	joints := make([]mgl32.Mat4, len(skin.Joints))
	for i, node := range skin.Joints {
		joints[i] = world[node].Mul4(skin.InverseBinds[i])
	}
	skinned := make([]mgl32.Vec3, len(positions))
	for i, p := range positions {
		for slot, weight := range g.JointWeights[i] {
			if weight != 0 {
				skinned[i] = skinned[i].Add(joints[g.Joints[i][slot]].Mul4x1(p.Vec4(1)).Vec3().Mul(weight))
			}
		}
	}
	return skinned
}
