package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
)

// AppendPositions appends an object's vertices in world space, morphed and skinned on the host.
func (w *World) AppendPositions(dst []mgl32.Vec3, id int) []mgl32.Vec3 {
	o := &w.objects[id]
	g := o.Mesh.Geometry()
	nodeMatrix := w.Transform(o.Node).Matrix
	w.jointMatrices = w.jointMatrices[:0]
	for i, node := range o.Joints {
		w.jointMatrices = append(w.jointMatrices, w.Transform(node).Matrix.Mul(AffineOf(o.Skin.InverseBinds[i])))
	}
	dst = slices.Grow(dst, len(g.Positions))
	morphWeights := o.Weights[:min(len(o.Weights), len(g.Targets))]
	for i, p := range g.Positions {
		for target, weight := range morphWeights {
			if deltas := g.Targets[target].Positions; deltas != nil {
				p = p.Add(deltas[i].Mul(weight))
			}
		}
		if o.Skin == nil {
			dst = append(dst, nodeMatrix.Apply(p.Vec4(1)))
			continue
		}
		var skinned mgl32.Vec3
		for k, weight := range g.JointWeights[i] {
			if weight != 0 {
				skinned = skinned.Add(w.jointMatrices[g.Joints[i][k]].Apply(p.Vec4(1)).Mul(weight))
			}
		}
		dst = append(dst, skinned)
	}
	return dst
}

// AffineOf drops a matrix's last row.
func AffineOf(m mgl32.Mat4) shading.Affine { return shading.Affine{m.Row(0), m.Row(1), m.Row(2)} }
