package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/internal/finite"
)

func (r *reader) readSkins() {
	r.skins = make([]*model.Skin, len(r.file.Skins))
	for i, in := range r.file.Skins {
		path := fmt.Sprintf("skins[%d]", i)
		if len(in.Joints) == 0 {
			r.warn(path, "it has no joints, and is ignored")
			continue
		}
		r.skins[i] = &model.Skin{
			Joints:       r.nodeIndices(path+".joints", in.Joints),
			InverseBinds: r.inverseBinds(path+".inverseBindMatrices", in.InverseBindMatrices, len(in.Joints)),
		}
	}
}

// inverseBinds takes the identity for a matrix that is absent or not finite. Exporters write NaN for a joint whose scale is zero.
func (r *reader) inverseBinds(path string, ref Ref, joints int) []mgl32.Mat4 {
	if !r.reserve(path, joints, 64) {
		return nil
	}
	matrices := slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, joints)
	if !ref.Set {
		return matrices
	}
	stored := asVectors[mgl32.Mat4](r.uncheckedFloats(path, ref, "MAT4").numbers)
	if len(stored) < joints {
		r.fail(path, "there are %d for %d joints", len(stored), joints)
		return nil
	}
	for i, matrix := range stored[:joints] {
		if finite.All(matrix[:]...) {
			matrices[i] = matrix
		} else {
			r.warn(path, "matrices that are not finite are taken as the identity")
		}
	}
	return matrices
}

// jointInfluences holds the four joints with the largest weights for each vertex.
type jointInfluences struct {
	joints     [][4]uint16
	weights    []mgl32.Vec4
	jointCount int // the highest joint, plus one
}

func (v attributeSet) influences() jointInfluences {
	var sets [][2]Ref
	for n := 0; ; n++ {
		joints, weights := fmt.Sprint("JOINTS_", n), fmt.Sprint("WEIGHTS_", n)
		hasJoints := v.accessor(joints, "VEC4") != nil
		hasWeights := v.accessor(weights, "VEC4") != nil
		if hasJoints != hasWeights {
			v.r.warn(v.path, "it has only one of %s and %s, which is ignored", joints, weights)
		}
		if !hasJoints || !hasWeights {
			break
		}
		sets = append(sets, [2]Ref{v.attributes[joints], v.attributes[weights]})
	}
	if len(sets) == 0 || v.r.err != nil {
		return jointInfluences{}
	}
	return cached(&v.r.influences, fmt.Sprint(sets), func() (out jointInfluences) {
		if !v.r.reserve(v.path, v.count, 8+16) {
			return out
		}
		out.joints, out.weights = make([][4]uint16, v.count), make([]mgl32.Vec4, v.count)
		for n, set := range sets {
			path := fmt.Sprint(v.path, ".JOINTS_", n)
			joints, err := v.r.file.readUints(path, set[0], "VEC4")
			v.r.ok(err)
			weights := v.repaired(fmt.Sprint("WEIGHTS_", n), "VEC4", 0)
			if v.r.err != nil {
				return jointInfluences{}
			}
			if highest := slices.Max(joints); highest > math.MaxUint16 {
				v.r.fail(path, "joint %d does not fit in 16 bits", highest)
			}
			out.add(joints, weights)
		}
		out.normalize()
		return out
	})
}

// add merges a set of influences, each of which replaces its vertex's weakest if it is stronger. So a joint without weight, whose index
// exporters often leave uninitialised, is never kept.
func (in *jointInfluences) add(joints []uint32, weights []float32) {
	for i, weight := range weights {
		kept := &in.weights[i/4]
		weakest := 0
		for slot := range kept {
			if kept[slot] < kept[weakest] {
				weakest = slot
			}
		}
		if weight > kept[weakest] {
			kept[weakest] = weight
			in.joints[i/4][weakest] = uint16(joints[i])
		}
	}
}

// normalize makes each vertex's weights add up to one. A vertex without weights follows the first joint.
func (in *jointInfluences) normalize() {
	for i := range in.weights {
		w := &in.weights[i]
		sum := float64(w[0]) + float64(w[1]) + float64(w[2]) + float64(w[3])
		if sum == 0 {
			w[0] = 1
			sum = 1
		}
		for slot := range w {
			w[slot] = float32(float64(w[slot]) / sum)
			in.jointCount = max(in.jointCount, int(in.joints[i][slot])+1)
		}
	}
}
