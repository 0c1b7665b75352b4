package gltf

import (
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/internal/finite"
)

func (r *reader) readNodes() {
	r.out.Nodes = make([]model.Node, len(r.file.Nodes))
	for i := 0; i < len(r.file.Nodes) && r.err == nil; i++ {
		in := &r.file.Nodes[i]
		path := fmt.Sprintf("nodes[%d]", i)
		r.out.Nodes[i] = model.Node{
			Name:      in.Name,
			Children:  r.withoutRepeats(path+".children", r.nodeIndices(path+".children", in.Children)),
			Transform: r.transform(path, in),
			Camera:    optionalItem(r, path+".camera", in.Camera, r.cameras),
			Light:     optionalItem(r, path+".extensions.KHR_lights_punctual.light", in.Extensions.Punctual.Light, r.lights),
			Extras:    in.Extras,
		}
		r.attachMesh(path, in, &r.out.Nodes[i])
	}
}

func (r *reader) nodeIndices(path string, refs []Ref) (indices []int) {
	for i, ref := range refs {
		if !r.ok(ref.check(fmt.Sprintf("%s[%d]", path, i), len(r.file.Nodes))) {
			return nil
		}
		indices = append(indices, ref.Index)
	}
	return indices
}

// withoutRepeats keeps the first mention of each node.
func (r *reader) withoutRepeats(path string, nodes []int) []int {
	listed := map[int]bool{}
	return slices.DeleteFunc(nodes, func(node int) bool {
		isRepeat := listed[node]
		if isRepeat {
			r.warn(path, "node %d is listed twice, and is shown once", node)
		}
		listed[node] = true
		return isRepeat
	})
}

func (r *reader) transform(path string, in *Node) model.Transform {
	// Some exporters write an identity matrix beside the factors that they mean.
	matrix := mgl32.Ident4()
	r.fillExactly(path+".matrix", matrix[:], r.rounded(path+".matrix", in.Matrix))
	if matrix != mgl32.Ident4() {
		t, exact := model.Decompose(matrix)
		r.checkFinite(path+".matrix", t.Scale[:]...)
		if !exact {
			r.warn(path+".matrix", "its shear or perspective is ignored")
		}
		return t
	}
	t := model.Transform{Scale: mgl32.Vec3{1, 1, 1}}
	rotation := mgl32.Vec4{}
	r.fillExactly(path+".translation", t.Position[:], r.rounded(path+".translation", in.Translation))
	r.fillExactly(path+".rotation", rotation[:], in.Rotation)
	r.fillExactly(path+".scale", t.Scale[:], in.Scale)
	// A rotation should be of unit length. Other engines use one that is roughly so as it is written,
	// and the slight scaling that comes of it is what the artist saw.
	t.Rotation = mgl32.Quat{W: rotation[3], V: rotation.Vec3()}
	if mgl32.Abs(rotation.Len()-1) > 0.1 {
		t.Rotation = model.UnitQuat(rotation)
	}
	return t
}

// rounded converts numbers to float32, and keeps nil apart from none.
func (r *reader) rounded(path string, exact []float64) []float32 {
	if exact == nil {
		return nil
	}
	numbers := make([]float32, len(exact))
	for i, n := range exact {
		numbers[i] = float32(n)
	}
	r.checkFinite(path, numbers...)
	return numbers
}

func (r *reader) attachMesh(path string, in *Node, node *model.Node) {
	mesh := optionalItem(r, path+".mesh", in.Mesh, r.meshes)
	skin := optionalItem(r, path+".skin", in.Skin, r.skins)
	node.Mesh = mesh.mesh
	if node.Mesh == nil {
		return
	}
	if len(mesh.weights) > 0 && r.reserve(path, len(mesh.weights), 4) {
		node.Weights = slices.Clone(mesh.weights)
		if len(in.Weights) > 0 {
			r.fill(path+".weights", node.Weights, in.Weights)
		}
	}
	switch {
	case skin == nil:
	case mesh.joints == 0:
		r.warn(path+".skin", "it is ignored, as the mesh has no joints")
	case mesh.joints > len(skin.Joints):
		r.fail(path+".skin", "meshes[%d] uses joint %d, which is out of range, as skins[%d] has %d", in.Mesh.Index, mesh.joints-1, in.Skin.Index, len(skin.Joints))
	default:
		node.Skin = skin
	}
	switch attributes := in.Extensions.Instancing.Attributes; {
	case len(attributes) == 0:
	case node.Skin != nil:
		r.warn(path, "its instances are ignored, as only its joints place a skinned mesh")
	default:
		node.Instances = r.instances(path+".extensions.EXT_mesh_gpu_instancing.attributes", attributes)
		if len(node.Instances) == 0 {
			node.Mesh, node.Weights, node.Instances = nil, nil, nil
		}
	}
}

// instances leaves out those that are not finite.
func (r *reader) instances(path string, attributes Attributes) []model.Transform {
	// Any attribute gives the count, even one of the application's own.
	first := slices.Min(slices.Collect(maps.Keys(attributes)))
	if !r.ok(attributes[first].check(path+"."+quote.Name(first), len(r.file.Accessors))) {
		return nil
	}
	v := attributeSet{r: r, path: path, attributes: attributes, count: int(r.file.Accessors[attributes[first].Index].Count)}
	positions := asVectors[mgl32.Vec3](v.uncheckedFloats("TRANSLATION", "VEC3"))
	rotations := asVectors[mgl32.Vec4](v.uncheckedFloats("ROTATION", "VEC4"))
	scales := asVectors[mgl32.Vec3](v.uncheckedFloats("SCALE", "VEC3"))
	if !r.reserve(path, v.count, unsafe.Sizeof(model.Transform{})) {
		return nil
	}
	instances := slices.Repeat([]model.Transform{{Scale: mgl32.Vec3{1, 1, 1}}}, v.count)
	kept := instances[:0]
	for i, instance := range instances {
		rotation := mgl32.Vec4{0, 0, 0, 1}
		if positions != nil {
			instance.Position = positions[i]
		}
		if rotations != nil {
			rotation = rotations[i]
		}
		if scales != nil {
			instance.Scale = scales[i]
		}
		if finite.All(instance.Position[:]...) && finite.All(rotation[:]...) && finite.All(instance.Scale[:]...) {
			instance.Rotation = model.UnitQuat(rotation)
			kept = append(kept, instance)
		}
	}
	if len(kept) < len(instances) {
		r.warn(path, "%d of the instances are not finite, and are left out", len(instances)-len(kept))
	}
	return kept
}
