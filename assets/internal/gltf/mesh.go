package gltf

import (
	"encoding/json"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
)

// A decodedMesh is a mesh, nil if it has nothing to draw, and what its nodes need to know of it.
type decodedMesh struct {
	mesh    *model.Mesh
	weights []float32
	joints  int // the fewest that its skin may have
}

type decodedGeometry struct {
	geometry *model.Geometry
	joints   int
}

func (r *reader) readMeshes() {
	r.meshes = make([]decodedMesh, len(r.file.Meshes))
	for i := 0; i < len(r.meshes) && r.err == nil; i++ {
		r.meshes[i] = r.mesh(fmt.Sprintf("meshes[%d]", i), &r.file.Meshes[i])
	}
}

func (r *reader) mesh(path string, in *Mesh) decodedMesh {
	names := morphTargetNames(in)
	out := decodedMesh{mesh: &model.Mesh{Name: in.Name, Extras: in.Extras}, weights: make([]float32, len(names))}
	if len(names) > 0 && len(in.Weights) > 0 {
		r.fill(path+".weights", out.weights, in.Weights)
	}
	quotedNames := fmt.Sprintf("%q", names)
	for i := range in.Primitives {
		p := &in.Primitives[i]
		path := fmt.Sprintf("%s.primitives[%d]", path, i)
		if !r.reserve(path, len(names), unsafe.Sizeof(model.MorphTarget{})) || !r.reserve(path, len(quotedNames), 1) {
			break
		}
		key := fmt.Sprint(p.Attributes, p.Indices, valueOr(p.Mode, modeTriangles), p.Targets, quotedNames)
		decoded := cached(&r.geometries, key, func() decodedGeometry { return r.geometry(path, p, names) })
		material := optionalItem(r, path+".material", p.Material, r.out.Materials)
		if decoded.geometry != nil {
			r.variantMaterials(path, p, out.mesh)
			out.mesh.Parts = append(out.mesh.Parts, model.Part{Geometry: decoded.geometry, Material: material})
			out.joints = max(out.joints, decoded.joints)
		}
	}
	if len(out.mesh.Parts) == 0 {
		return decodedMesh{}
	}
	return out
}

// morphTargetNames has a name, which may be empty, for each target of the primitive that has the most.
func morphTargetNames(in *Mesh) []string {
	count := 0
	for _, p := range in.Primitives {
		count = max(count, len(p.Targets))
	}
	names := make([]string, count)
	// Extras may be anything, and the names are only a convention.
	var extras struct{ TargetNames []string }
	if count > 0 && json.Unmarshal(in.Extras, &extras) == nil {
		copy(names, extras.TargetNames)
	}
	return names
}

func (r *reader) geometry(path string, p *Primitive, targetNames []string) decodedGeometry {
	position := p.Attributes["POSITION"]
	if !position.Set || r.isEmpty(position) {
		r.warn(path, "it has no POSITION, and is ignored")
		return decodedGeometry{}
	}
	if r.isEmpty(p.Indices) {
		r.warn(path, "it has no indices in its list, and is ignored")
		return decodedGeometry{}
	}
	list := r.readPositions(path+".attributes.POSITION", position)
	g := &model.Geometry{Positions: list.positions}
	v := attributeSet{r: r, path: path + ".attributes", attributes: p.Attributes, count: len(g.Positions)}
	g.Normals = asVectors[mgl32.Vec3](v.repaired("NORMAL", "VEC3", 0))
	if g.Normals != nil {
		g.Tangents = asVectors[mgl32.Vec4](v.tangents())
	}
	g.UVs[0] = asVectors[mgl32.Vec2](v.repaired("TEXCOORD_0", "VEC2", 0))
	g.UVs[1] = asVectors[mgl32.Vec2](v.repaired("TEXCOORD_1", "VEC2", 0))
	g.Colors = asVectors[mgl32.Vec4](v.colors())
	influences := v.influences()
	g.Joints = influences.joints
	g.JointWeights = influences.weights

	for i, name := range targetNames {
		target := model.MorphTarget{Name: name}
		if i < len(p.Targets) {
			v := attributeSet{r: r, path: fmt.Sprintf("%s.targets[%d]", path, i), attributes: p.Targets[i], count: v.count}
			target.Positions = asVectors[mgl32.Vec3](v.repaired("POSITION", "VEC3", 0))
			if g.Normals != nil {
				target.Normals = asVectors[mgl32.Vec3](v.repaired("NORMAL", "VEC3", 0))
			}
			if g.Tangents != nil {
				target.Tangents = asVectors[mgl32.Vec3](v.repaired("TANGENT", "VEC3", 0))
			}
		}
		g.Targets = append(g.Targets, target)
	}
	g.Primitive, g.Indices = r.readIndices(path, p, v.count)
	g.Indices = r.withoutMissing(path, g.Indices, cornerCounts[g.Primitive], list.isMissing)
	if len(g.Indices) == 0 {
		return decodedGeometry{}
	}
	return decodedGeometry{geometry: g, joints: influences.jointCount}
}

// attributeSet is a set of attributes that must all have count elements.
type attributeSet struct {
	r          *reader
	path       string
	attributes Attributes
	count      int
}

// accessor returns nil if the attribute is absent or invalid.
func (v attributeSet) accessor(name string, types ...string) *Accessor {
	ref := v.attributes[name]
	if !ref.Set {
		return nil
	}
	a, err := v.r.file.accessor(v.path+"."+name, ref, types...)
	if !v.r.ok(err) {
		return nil
	}
	if int(a.Count) != v.count {
		v.r.fail(v.path+"."+name, "it has %d elements, and the other attributes have %d", a.Count, v.count)
		return nil
	}
	return a
}

func (v attributeSet) uncheckedFloats(name, kind string) []float32 {
	if v.accessor(name, kind) == nil {
		return nil
	}
	return v.r.uncheckedFloats(v.path+"."+name, v.attributes[name], kind).numbers
}

func (v attributeSet) repaired(name, kind string, standIn float32) []float32 {
	if v.accessor(name, kind) == nil {
		return nil
	}
	return v.r.repairedFloats(v.path+"."+name, v.attributes[name], kind, standIn)
}

// tangents returns nil for ones that cannot be used, since they are generated where they are missing.
func (v attributeSet) tangents() []float32 {
	const name = "TANGENT"
	path := v.path + "." + name
	a := v.accessor(name, "VEC3", "VEC4")
	if a == nil {
		return nil
	}
	if a.Type == "VEC3" {
		v.r.warn(path, "it has no handedness, and is ignored")
		return nil
	}
	list := v.r.uncheckedFloats(path, v.attributes[name], "VEC4")
	if list.nonFinite != nil {
		v.r.warn(path, "%v, so the tangents are ignored", list.nonFinite)
		return nil
	}
	return list.numbers
}

func (v attributeSet) colors() []float32 {
	const name = "COLOR_0"
	if a := v.accessor(name, "VEC3", "VEC4"); a == nil || a.Type == "VEC4" {
		return v.repaired(name, "VEC4", 1)
	}
	return cached(&v.r.colors, v.attributes[name], func() []float32 {
		rgb := asVectors[mgl32.Vec3](v.repaired(name, "VEC3", 1))
		if !v.r.reserve(v.path+"."+name, len(rgb), 16) {
			return nil
		}
		rgba := make([]float32, 0, 4*len(rgb))
		for _, c := range rgb {
			rgba = append(rgba, c[0], c[1], c[2], 1)
		}
		return rgba
	})
}
