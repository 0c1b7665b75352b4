package assets

import (
	"encoding/json"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/gltf"
)

// A gltfMesh is a mesh, nil if it has nothing to draw, and what its nodes need to know of it.
type gltfMesh struct {
	mesh    *Mesh
	weights []float32
	joints  int // the fewest that its skin may have
}

type gltfGeometry struct {
	geometry *Geometry
	joints   int
}

func (r *gltfReader) readMeshes() {
	r.meshes = make([]gltfMesh, len(r.file.Meshes))
	for i := 0; i < len(r.meshes) && r.err == nil; i++ {
		r.meshes[i] = r.mesh(fmt.Sprintf("meshes[%d]", i), &r.file.Meshes[i])
	}
}

func (r *gltfReader) mesh(at string, in *gltf.Mesh) gltfMesh {
	names := gltfTargetNames(in)
	out := gltfMesh{mesh: &Mesh{Name: in.Name, Extras: in.Extras}, weights: make([]float32, len(names))}
	if len(names) > 0 && len(in.Weights) > 0 {
		r.fill(at+".weights", out.weights, in.Weights)
	}
	quotedNames := fmt.Sprintf("%q", names)
	for i := range in.Primitives {
		p, at := &in.Primitives[i], fmt.Sprintf("%s.primitives[%d]", at, i)
		if !r.reserve(at, len(names), unsafe.Sizeof(MorphTarget{})) || !r.reserve(at, len(quotedNames), 1) {
			break
		}
		key := fmt.Sprint(p.Attributes, p.Indices, gltfOr(p.Mode, gltfTriangles), p.Targets, quotedNames)
		made := gltfOnce(&r.geometries, key, func() gltfGeometry { return r.geometry(at, p, names) })
		material := gltfItem(r, at+".material", p.Material, r.model.Materials)
		if made.geometry != nil {
			out.mesh.Parts = append(out.mesh.Parts, Part{made.geometry, material})
			out.joints = max(out.joints, made.joints)
		}
	}
	if len(out.mesh.Parts) == 0 {
		return gltfMesh{}
	}
	return out
}

// gltfTargetNames has a name, which may be empty, for each target of the primitive that has the most.
func gltfTargetNames(in *gltf.Mesh) []string {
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

func (r *gltfReader) geometry(at string, p *gltf.Primitive, targetNames []string) gltfGeometry {
	position := p.Attributes["POSITION"]
	if !position.Set {
		r.warn(at, "it has no POSITION, and is left out")
		return gltfGeometry{}
	}
	g := &Geometry{Positions: gltfVectors[mgl32.Vec3](r.floats(at+".attributes.POSITION", position, "VEC3"))}
	v := gltfVertices{r, at + ".attributes", p.Attributes, len(g.Positions)}
	g.Normals = gltfVectors[mgl32.Vec3](v.floats("NORMAL", "VEC3"))
	if g.Normals != nil {
		g.Tangents = gltfVectors[mgl32.Vec4](v.floats("TANGENT", "VEC4"))
	}
	g.UVs[0] = gltfVectors[mgl32.Vec2](v.floats("TEXCOORD_0", "VEC2"))
	g.UVs[1] = gltfVectors[mgl32.Vec2](v.floats("TEXCOORD_1", "VEC2"))
	g.Colors = gltfVectors[mgl32.Vec4](v.colors())
	influences := v.influences()
	g.Joints, g.JointWeights = influences.joints, influences.weights

	for i, name := range targetNames {
		target := MorphTarget{Name: name}
		if i < len(p.Targets) {
			v := gltfVertices{r, fmt.Sprintf("%s.targets[%d]", at, i), p.Targets[i], v.count}
			target.Positions = gltfVectors[mgl32.Vec3](v.floats("POSITION", "VEC3"))
			if g.Normals != nil {
				target.Normals = gltfVectors[mgl32.Vec3](v.floats("NORMAL", "VEC3"))
			}
			if g.Tangents != nil {
				target.Tangents = gltfVectors[mgl32.Vec3](v.floats("TANGENT", "VEC3"))
			}
		}
		g.Targets = append(g.Targets, target)
	}
	if g.Primitive, g.Indices = r.primitives(at, p, v.count); len(g.Indices) == 0 {
		return gltfGeometry{}
	}
	return gltfGeometry{g, influences.needed}
}

// gltfVertices is attributes that must all have count elements.
type gltfVertices struct {
	r          *gltfReader
	at         string
	attributes gltf.Attributes
	count      int
}

// accessor returns nil if the attribute is absent or unfit.
func (v gltfVertices) accessor(name string, types ...string) *gltf.Accessor {
	ref := v.attributes[name]
	if !ref.Set {
		return nil
	}
	a, err := v.r.file.Accessor(v.at+"."+name, ref, types...)
	if !v.r.ok(err) {
		return nil
	}
	if int(a.Count) != v.count {
		v.r.fail(v.at+"."+name, "it has %d elements, and the other attributes have %d", a.Count, v.count)
		return nil
	}
	return a
}

func (v gltfVertices) floats(name, kind string) []float32 {
	if v.accessor(name, kind) == nil {
		return nil
	}
	return v.r.floats(v.at+"."+name, v.attributes[name], kind)
}

func (v gltfVertices) colors() []float32 {
	const name = "COLOR_0"
	if a := v.accessor(name, "VEC3", "VEC4"); a == nil || a.Type == "VEC4" {
		return v.floats(name, "VEC4")
	}
	return gltfOnce(&v.r.colors, v.attributes[name], func() []float32 {
		rgb := gltfVectors[mgl32.Vec3](v.floats(name, "VEC3"))
		if !v.r.reserve(v.at+"."+name, len(rgb), 16) {
			return nil
		}
		rgba := make([]float32, 0, 4*len(rgb))
		for _, c := range rgb {
			rgba = append(rgba, c[0], c[1], c[2], 1)
		}
		return rgba
	})
}
