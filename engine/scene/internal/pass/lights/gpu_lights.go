package lights

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type clusterInputs struct {
	frame      shading.FrameConstants
	lights     sl.Buffer[shading.Light]
	masks      sl.Buffer[uint32]
	lightCount int
}

// assignLights fills in word Y of cluster X's mask: it tests 32 lights' spheres against the cluster's bounding box in view space.
func assignLights(t sl.Thread, in clusterInputs) {
	const columns, rows = shading.ClusterColumns, shading.ClusterRows
	frame := in.frame
	column, row, slice := t.X%columns, t.X/columns%rows, t.X/(columns*rows)
	near := sl.Exp2((float32(slice) - frame.SliceBias) / frame.SliceScale)
	far := sl.Exp2((float32(slice+1) - frame.SliceBias) / frame.SliceScale)
	switch slice { // the end slices take all that is nearer and farther
	case 0:
		near = -1e4 * (1 - frame.Eye[3]) // an orthographic camera can see behind itself
	case shading.ClusterSlices - 1:
		far *= 1e4
	}
	corner := func(dx, dy int, depth float32) mgl32.Vec2 {
		ndc := mgl32.Vec2{float32(column+dx)*2/columns - 1, 1 - float32(row+dy)*2/rows}
		return sl.Mul(ndc, frame.HalfExtent.Add(frame.ExtentSlope.Mul(depth)))
	}
	boxMin := sl.Min(corner(0, 1, near), corner(0, 1, far)).Vec3(-far)
	boxMax := sl.Max(corner(1, 0, near), corner(1, 0, far)).Vec3(-near)
	var word uint32
	for i := range min(in.lightCount-32*t.Y, 32) {
		light := in.lights.At(32*t.Y + i)
		center := frame.View.Mul4x1(light.Position.Vec4(1)).Vec3()
		if light.Range == 0 || sl.Distance(center, sl.Min(sl.Max(center, boxMin), boxMax)) < light.Range {
			word |= 1 << i
		}
	}
	*in.masks.At(t.X*int(frame.MaskWords) + t.Y) = word
}
