package deform

import (
	"math"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// skinInputs is for all the objects of one pose. Each has a row: its slot, its joints' nodes, and the bits of its morph weights.
type skinInputs struct {
	vertices     sl.Buffer[lit.Vertex]
	skinWeights  sl.Buffer[shading.SkinWeights]
	morphDeltas  sl.Buffer[shading.MorphDelta]
	inverseBinds sl.Buffer[shading.Affine]
	transforms   sl.Buffer[shading.WorldTransform]
	rows         sl.Buffer[uint32]
	objects      sl.Buffer[shading.Object]
	deformed     sl.Buffer[shading.VertexFrame]
	bounds       sl.Buffer[shading.AtomicBounds]

	joints, targets int
}

// skin takes vertex X of object Y through its morph targets and linear blend skinning, into the world.
//
//scoria:group 64
func skin(t sl.Thread, in skinInputs) {
	v := in.vertices.At(t.X)
	count := in.vertices.Len()
	column := func(i int) uint32 { return *in.rows.At(t.Y*(1+in.joints+in.targets) + i) }
	slot := int(column(0))
	if t.X == 0 {
		in.objects.At(slot).FirstDeformed = int32(t.Y * count)
	}

	f := shading.VertexFrame{Position: v.Position, Normal: v.Normal, Tangent: v.Tangent}
	for target := range in.targets {
		if weight := math.Float32frombits(column(1 + in.joints + target)); weight != 0 {
			delta := in.morphDeltas.At(target*count + t.X)
			f.Position = f.Position.Add(delta.Position.Mul(weight))
			f.Normal = f.Normal.Add(delta.Normal.Mul(weight))
			f.Tangent = f.Tangent.Add(delta.Tangent.Mul(weight).Vec4(0))
		}
	}
	var m shading.Affine
	if in.joints == 0 {
		m = in.objects.At(slot).Matrix
	} else {
		influences := *in.skinWeights.At(t.X)
		for i, weight := range influences.Weights {
			index := int(influences.Joints[i])
			joint := in.transforms.At(int(column(1 + index))).Matrix.Mul(*in.inverseBinds.At(index))
			m = shading.Affine{m[0].Add(joint[0].Mul(weight)), m[1].Add(joint[1].Mul(weight)), m[2].Add(joint[2].Mul(weight))}
		}
	}
	f = f.Transformed(m)
	*in.deformed.At(t.Y*count + t.X) = f
	in.bounds.At(slot).Include(f.Position)
}
