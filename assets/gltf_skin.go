package assets

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/gltf"
)

func (r *gltfReader) readSkins() {
	for i, in := range r.file.Skins {
		at := fmt.Sprintf("skins[%d]", i)
		skin := &Skin{Joints: r.nodeIndices(at+".joints", in.Joints)}
		switch count := len(in.Joints); {
		case count == 0:
			r.fail(at+".joints", "there are none")
		case in.InverseBindMatrices.Set:
			at += ".inverseBindMatrices"
			matrices := gltfVectors[mgl32.Mat4](r.floats(at, in.InverseBindMatrices, "MAT4"))
			if len(matrices) < count {
				r.fail(at, "there are %d for %d joints", len(matrices), count)
				return
			}
			skin.InverseBinds = matrices[:count:count]
		case r.reserve(at, count, 64):
			skin.InverseBinds = slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, count)
		}
		r.skins = append(r.skins, skin)
	}
}

// gltfInfluences is each vertex's four strongest joints.
type gltfInfluences struct {
	joints  [][4]uint16
	weights []mgl32.Vec4
	needed  int // the highest joint, plus one
}

func (v gltfVertices) influences() gltfInfluences {
	var sets [][2]gltf.Ref
	for n := 0; ; n++ {
		joints, weights := fmt.Sprint("JOINTS_", n), fmt.Sprint("WEIGHTS_", n)
		hasJoints, hasWeights := v.accessor(joints, "VEC4") != nil, v.accessor(weights, "VEC4") != nil
		if hasJoints != hasWeights {
			v.r.fail(v.at, "it must have both %s and %s, or neither", joints, weights)
		}
		if !hasJoints || !hasWeights {
			break
		}
		sets = append(sets, [2]gltf.Ref{v.attributes[joints], v.attributes[weights]})
	}
	if len(sets) == 0 || v.r.err != nil {
		return gltfInfluences{}
	}
	return gltfOnce(&v.r.influences, fmt.Sprint(sets), func() (out gltfInfluences) {
		if !v.r.reserve(v.at, v.count, 8+16) {
			return out
		}
		out.joints, out.weights = make([][4]uint16, v.count), make([]mgl32.Vec4, v.count)
		for n, set := range sets {
			at := fmt.Sprint(v.at, ".JOINTS_", n)
			joints, err := v.r.file.Uints(at, set[0], "VEC4")
			v.r.ok(err)
			weights := v.floats(fmt.Sprint("WEIGHTS_", n), "VEC4")
			if v.r.err != nil {
				return gltfInfluences{}
			}
			if highest := slices.Max(joints); highest > math.MaxUint16 {
				v.r.fail(at, "joint %d does not fit in 16 bits", highest)
			}
			out.add(joints, weights)
		}
		out.normalize()
		return out
	})
}

// add lets each influence displace its vertex's weakest. So a joint without weight, whose index
// exporters often leave as rubbish, is never kept.
func (in *gltfInfluences) add(joints []uint32, weights []float32) {
	for i, weight := range weights {
		kept, weakest := &in.weights[i/4], 0
		for slot := range kept {
			if kept[slot] < kept[weakest] {
				weakest = slot
			}
		}
		if weight > kept[weakest] {
			kept[weakest], in.joints[i/4][weakest] = weight, uint16(joints[i])
		}
	}
}

// normalize gives a vertex without weights to the first joint.
func (in *gltfInfluences) normalize() {
	for i := range in.weights {
		w := &in.weights[i]
		sum := float64(w[0]) + float64(w[1]) + float64(w[2]) + float64(w[3])
		if sum == 0 {
			w[0], sum = 1, 1
		}
		for slot := range w {
			w[slot] = float32(float64(w[slot]) / sum)
			in.needed = max(in.needed, int(in.joints[i][slot])+1)
		}
	}
}
