package renderer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// An atomicBounds is a bounding box that threads grow with an atomic maximum, starting from zeros. It has the greatest of each coordinate,
// and then of its negative. Atomics take integers, so each float's bits are flipped into a key that sorts as the float does.
type atomicBounds [2][3]uint32

func (b *atomicBounds) include(p mgl32.Vec3) {
	for i := range 6 {
		key := math.Float32bits(p[i%3] * float32(1-i/3*2))
		key ^= uint32(int32(key)>>31) | 1<<31
		if key > sl.AtomicLoad(&b[i/3][i%3]) { // most vertices are inside, and a load is cheaper
			sl.AtomicMax(&b[i/3][i%3], key)
		}
	}
}

func (b *atomicBounds) sphere() mgl32.Vec4 {
	var corners [2]mgl32.Vec3
	for i := range 6 {
		key := b[i/3][i%3]
		corners[i/3][i%3] = math.Float32frombits(key ^ (uint32(^int32(key)>>31) | 1<<31))
	}
	high, negatedLow := corners[0], corners[1]
	return high.Sub(negatedLow).Mul(0.5).Vec4(high.Add(negatedLow).Len() / 2)
}

// skinInputs is for all the objects of one batch. Each has a row of nodes, its own and then its joints, and a row of morph weights.
type skinInputs struct {
	vertices     sl.Buffer[lit.Vertex]
	skinWeights  sl.Buffer[shading.SkinWeights]
	morphDeltas  sl.Buffer[shading.MorphDelta]
	inverseBinds sl.Buffer[shading.Affine]
	transforms   sl.Buffer[shading.WorldTransform]
	nodes        sl.Buffer[int32]
	morphWeights sl.Buffer[float32]
	deformed     sl.Buffer[shading.VertexFrame]
	bounds       sl.Buffer[atomicBounds]

	joints, targets, firstBounds int
}

// skin takes vertex X of object Y through its morph targets and linear blend skinning, into the world.
//
//scoria:group 64
func skin(t sl.Thread, in skinInputs) {
	v := in.vertices.At(t.X)
	count := in.vertices.Len()
	f := shading.VertexFrame{Position: v.Position, Normal: v.Normal, Tangent: v.Tangent}
	for target := range in.targets {
		if weight := *in.morphWeights.At(t.Y*in.targets + target); weight != 0 {
			delta := in.morphDeltas.At(target*count + t.X)
			f.Position = f.Position.Add(delta.Position.Mul(weight))
			f.Normal = f.Normal.Add(delta.Normal.Mul(weight))
			f.Tangent = f.Tangent.Add(delta.Tangent.Mul(weight).Vec4(0))
		}
	}
	worldMatrix := func(column int) shading.Affine {
		node := *in.nodes.At(t.Y*(1+in.joints) + column)
		return in.transforms.At(int(node)).Matrix
	}
	var m shading.Affine
	if in.joints == 0 {
		m = worldMatrix(0)
	} else {
		influences := *in.skinWeights.At(t.X)
		for i, weight := range influences.Weights {
			index := int(influences.Joints[i])
			joint := worldMatrix(1 + index).Mul(*in.inverseBinds.At(index))
			m = shading.Affine{m[0].Add(joint[0].Mul(weight)), m[1].Add(joint[1].Mul(weight)), m[2].Add(joint[2].Mul(weight))}
		}
	}
	f = f.Transformed(m)
	*in.deformed.At(t.Y*count + t.X) = f
	in.bounds.At(in.firstBounds + t.Y).include(f.Position)
}
