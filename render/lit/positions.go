package lit

import "github.com/go-gl/mathgl/mgl32"

// AppendPositions appends where an object's vertices are in the world, morphed and skinned on the host.
func (w *World) AppendPositions(to []mgl32.Vec3, id int) []mgl32.Vec3 {
	o := &w.objects[id]
	g, own := o.Mesh.geometry, w.place(o.Node).matrix
	joints := w.joints[:0]
	for i, node := range o.Joints {
		joints = append(joints, w.place(node).matrix.times(affineOf(o.Skin.InverseBinds[i])))
	}
	w.joints = joints
	for i, p := range g.Positions {
		for target, weight := range o.Weights[:min(len(o.Weights), len(g.Targets))] {
			p = p.Add(at(g.Targets[target].Positions, i).Mul(weight))
		}
		if o.Skin == nil {
			to = append(to, own.apply(p.Vec4(1)))
			continue
		}
		var bent mgl32.Vec3
		for k, weight := range g.JointWeights[i] {
			if weight != 0 {
				bent = bent.Add(joints[g.Joints[i][k]].apply(p.Vec4(1)).Mul(weight))
			}
		}
		to = append(to, bent)
	}
	return to
}

func affineOf(m mgl32.Mat4) affine { return affine{m.Row(0), m.Row(1), m.Row(2)} }
