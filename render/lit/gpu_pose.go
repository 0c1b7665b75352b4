package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A Vertex is a mesh's, as a kernel can write it. With a zero Normal it is shaded flat, and with
// a zero Tangent a normal map follows its texture coordinates.
type Vertex struct {
	Position, Normal mgl32.Vec3
	Tangent          mgl32.Vec4
	UV, UV2          mgl32.Vec2
	// Color counts only if the mesh was made with colours.
	Color mgl32.Vec4
}

// A frame is the part of a vertex that posing changes.
type frame struct {
	position, normal mgl32.Vec3
	tangent          mgl32.Vec4
}

func (f frame) through(m affine) frame {
	return frame{m.apply(f.position.Vec4(1)), m.normal(f.normal), unit(m.apply(f.tangent.Vec3().Vec4(0))).Vec4(f.tangent[3] * m.handedness())}
}

type influence struct {
	joints  [4]int32
	weights mgl32.Vec4
}

type morphStep struct{ position, normal, tangent mgl32.Vec3 }

// An extent is a box that atomics can grow from zeros: the greatest of each coordinate, and of its negative, as ordered bits.
type extent [2][3]uint32

func (e *extent) include(p mgl32.Vec3) {
	for i := range 6 {
		bits := math.Float32bits(p[i%3] * float32(1-i/3*2))
		if bits ^= uint32(int32(bits)>>31) | 1<<31; bits > sl.AtomicLoad(&e[i/3][i%3]) {
			sl.AtomicMax(&e[i/3][i%3], bits)
		}
	}
}

func (e *extent) sphere() mgl32.Vec4 {
	var corners [2]mgl32.Vec3
	for i := range 6 {
		bits := e[i/3][i%3]
		corners[i/3][i%3] = math.Float32frombits(bits ^ (uint32(^int32(bits)>>31) | 1<<31))
	}
	return corners[0].Sub(corners[1]).Mul(0.5).Vec4(corners[0].Add(corners[1]).Len() / 2)
}

// posing is for all the objects of one batch. Each has a row of nodes, its own and then its joints, and a row of weights.
type posing struct {
	vertices     sl.Buffer[Vertex]
	influences   sl.Buffer[influence]
	steps        sl.Buffer[morphStep]
	inverseBinds sl.Buffer[affine]
	placements   sl.Buffer[placement]
	nodes        sl.Buffer[int32]
	weights      sl.Buffer[float32]
	posed        sl.Buffer[frame]
	extents      sl.Buffer[extent]

	joints, targets, firstExtent int
}

// pose morphs and skins vertex X of object Y, into the world.
//
//scoria:group 64
func pose(t sl.Thread, in posing) {
	v, count := in.vertices.At(t.X), in.vertices.Len()
	f := frame{v.Position, v.Normal, v.Tangent}
	for target := range in.targets {
		if weight := *in.weights.At(t.Y*in.targets + target); weight != 0 {
			step := in.steps.At(target*count + t.X)
			f = frame{f.position.Add(step.position.Mul(weight)), f.normal.Add(step.normal.Mul(weight)), f.tangent.Add(step.tangent.Mul(weight).Vec4(0))}
		}
	}
	matrixOf := func(column int) affine { return in.placements.At(int(*in.nodes.At(t.Y*(1+in.joints) + column))).matrix }
	var m affine
	if in.joints == 0 {
		m = matrixOf(0)
	} else {
		pull := *in.influences.At(t.X)
		for i, weight := range pull.weights {
			joint := matrixOf(1 + int(pull.joints[i])).times(*in.inverseBinds.At(int(pull.joints[i])))
			m = affine{m[0].Add(joint[0].Mul(weight)), m[1].Add(joint[1].Mul(weight)), m[2].Add(joint[2].Mul(weight))}
		}
	}
	f = f.through(m)
	*in.posed.At(t.Y*count + t.X) = f
	in.extents.At(in.firstExtent + t.Y).include(f.position)
}
