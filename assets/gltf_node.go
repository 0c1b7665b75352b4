package assets

import (
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/gltf"
	"github.com/scoria/scoria/assets/internal/quote"
)

func (r *gltfReader) readNodes() {
	r.model.Nodes = make([]Node, len(r.file.Nodes))
	for i := 0; i < len(r.file.Nodes) && r.err == nil; i++ {
		in, at := &r.file.Nodes[i], fmt.Sprintf("nodes[%d]", i)
		r.model.Nodes[i] = Node{
			Name:      in.Name,
			Children:  r.nodeIndices(at+".children", in.Children),
			Transform: r.transform(at, in),
			Camera:    gltfItem(r, at+".camera", in.Camera, r.cameras),
			Light:     gltfItem(r, at+".extensions.KHR_lights_punctual.light", in.Extensions.Punctual.Light, r.lights),
			Extras:    in.Extras,
		}
		r.placeMesh(at, in, &r.model.Nodes[i])
	}
}

func (r *gltfReader) nodeIndices(at string, refs []gltf.Ref) (indices []int) {
	for i, ref := range refs {
		if !r.ok(ref.Check(fmt.Sprintf("%s[%d]", at, i), len(r.file.Nodes))) {
			return nil
		}
		indices = append(indices, ref.Index)
	}
	return indices
}

func (r *gltfReader) transform(at string, in *gltf.Node) Transform {
	// Some exporters write an identity matrix beside the factors that they mean.
	if matrix := mgl32.Ident4(); in.Matrix != nil && !slices.Equal(in.Matrix, matrix[:]) {
		r.fill(at+".matrix", matrix[:], in.Matrix)
		t, exact := decomposeMatrix(matrix)
		r.finite(at+".matrix", t.Scale[:]...)
		if !exact {
			r.warn(at+".matrix", "its shear or perspective is left out")
		}
		return t
	}
	t, rotation := Transform{Scale: mgl32.Vec3{1, 1, 1}}, mgl32.Vec4{}
	r.fill(at+".translation", t.Position[:], in.Translation)
	r.fill(at+".rotation", rotation[:], in.Rotation)
	r.fill(at+".scale", t.Scale[:], in.Scale)
	// A rotation should be of unit length. Other engines use one that is roughly so as it is written,
	// and the slight scaling that comes of it is what the artist saw.
	t.Rotation = mgl32.Quat{W: rotation[3], V: rotation.Vec3()}
	if mgl32.Abs(rotation.Len()-1) > 0.1 {
		t.Rotation = unitQuat(rotation)
	}
	return t
}

func (r *gltfReader) placeMesh(at string, in *gltf.Node, node *Node) {
	mesh, skin := gltfItem(r, at+".mesh", in.Mesh, r.meshes), gltfItem(r, at+".skin", in.Skin, r.skins)
	if node.Mesh = mesh.mesh; node.Mesh == nil {
		return
	}
	if len(mesh.weights) > 0 && r.reserve(at, len(mesh.weights), 4) {
		if node.Weights = slices.Clone(mesh.weights); len(in.Weights) > 0 {
			r.fill(at+".weights", node.Weights, in.Weights)
		}
	}
	switch {
	case skin == nil:
	case mesh.joints == 0:
		r.warn(at+".skin", "it is left out, as the mesh has no joints")
	case mesh.joints > len(skin.Joints):
		r.fail(at+".skin", "meshes[%d] uses joint %d, which is out of range, as skins[%d] has %d", in.Mesh.Index, mesh.joints-1, in.Skin.Index, len(skin.Joints))
	default:
		node.Skin = skin
	}
	switch attributes := in.Extensions.Instancing.Attributes; {
	case len(attributes) == 0:
	case node.Skin != nil:
		r.warn(at, "its instances are left out, as only its joints place a skinned mesh")
	default:
		node.Instances = r.instances(at+".extensions.EXT_mesh_gpu_instancing.attributes", attributes)
	}
}

func (r *gltfReader) instances(at string, attributes gltf.Attributes) []Transform {
	// Any attribute gives the count, even one of the application's own.
	first := slices.Min(slices.Collect(maps.Keys(attributes)))
	if !r.ok(attributes[first].Check(at+"."+quote.Name(first), len(r.file.Accessors))) {
		return nil
	}
	v := gltfVertices{r, at, attributes, int(r.file.Accessors[attributes[first].Index].Count)}
	positions := gltfVectors[mgl32.Vec3](v.floats("TRANSLATION", "VEC3"))
	rotations := gltfVectors[mgl32.Vec4](v.floats("ROTATION", "VEC4"))
	scales := gltfVectors[mgl32.Vec3](v.floats("SCALE", "VEC3"))
	if !r.reserve(at, v.count, unsafe.Sizeof(Transform{})) {
		return nil
	}
	instances := slices.Repeat([]Transform{{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}}, v.count)
	for i, position := range positions {
		instances[i].Position = position
	}
	for i, rotation := range rotations {
		instances[i].Rotation = unitQuat(rotation)
	}
	for i, scale := range scales {
		instances[i].Scale = scale
	}
	return instances
}
