// Package tangent gives MikkTSpace tangents to the normal-mapped meshes that have none. That is the basis in which
// modelling tools bake normal maps, and the one that glTF asks for.
package tangent

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
)

// A group is the parts that share their vertices and the layout of their normal maps. They go on sharing the new vertices.
type group struct {
	layout     uvLayout
	parts      []*model.Part
	geometries []*model.Geometry
	// replacements has an entry for each of the geometries, which is nil until it has been made.
	replacements map[*model.Geometry]*model.Geometry
}

// A uvLayout says which way a normal map's axes run on a mesh.
type uvLayout struct {
	set       int
	transform mgl32.Mat2
}

// Generate replaces the geometry of each part that needs tangents. A vertex that needs several is copied to the end.
func Generate(l *loader.Loader, m *model.Model) error {
	groups := findGroups(m)
	l.BeginStage("Generating tangents", len(groups), 1)
	return loader.Parallel(len(groups), func(i int) error {
		defer l.Advance(1)
		return groups[i].generate(l)
	})
}

func findGroups(m *model.Model) (groups []*group) {
	type key struct {
		vertices string
		layout   uvLayout
	}
	byKey := map[key]*group{}
	seen := map[*model.Mesh]bool{nil: true}
	for _, node := range m.Nodes {
		if seen[node.Mesh] {
			continue
		}
		seen[node.Mesh] = true
		for i := range node.Mesh.Parts {
			part := &node.Mesh.Parts[i]
			layout, isNeeded := layoutOf(part)
			if !isNeeded {
				continue
			}
			k := key{vertices: addressesOf(part.Geometry), layout: layout}
			if byKey[k] == nil {
				byKey[k] = &group{layout: layout, replacements: map[*model.Geometry]*model.Geometry{}}
				groups = append(groups, byKey[k])
			}
			byKey[k].add(part)
		}
	}
	return groups
}

// layoutOf also reports whether a part needs tangents. A flat-shaded one does not: those that the renderer derives for each face are the same.
func layoutOf(part *model.Part) (layout uvLayout, isNeeded bool) {
	if part.Material == nil || part.Material.Unlit || part.Primitive != model.Triangles || part.Normals == nil || part.Tangents != nil {
		return layout, false
	}
	normalMap := part.Material.NormalMap
	if coat := part.Material.Clearcoat; coat != nil {
		normalMap = cmp.Or(normalMap, coat.NormalMap)
	}
	if normalMap.SecondUV {
		layout.set = 1
	}
	layout.transform = normalMap.Transform.Mat2()
	if t := layout.transform; t[1] == 0 && t[2] == 0 && t[0] >= 0 && t[3] >= 0 { // tiling turns no axis
		layout.transform = mgl32.Ident2()
	}
	return layout, (normalMap != model.Map{} || part.Material.Anisotropy != nil) && part.UVs[layout.set] != nil
}

// addressesOf is the same for geometries that differ only in their indices.
func addressesOf(g *model.Geometry) string {
	key := fmt.Appendf(nil, "%p%p%p%p%p%p%p", g.Positions, g.Normals, g.UVs[0], g.UVs[1], g.Colors, g.Joints, g.JointWeights)
	for _, t := range g.Targets {
		key = fmt.Appendf(key, "%p%p%q", t.Positions, t.Normals, t.Name)
	}
	return string(key)
}

func (g *group) add(part *model.Part) {
	g.parts = append(g.parts, part)
	if _, known := g.replacements[part.Geometry]; !known {
		g.replacements[part.Geometry] = nil
		g.geometries = append(g.geometries, part.Geometry)
	}
}

func (g *group) generate(l *loader.Loader) error {
	vertices := *g.geometries[0]
	corners := 0
	for _, geometry := range g.geometries {
		corners += len(geometry.Indices)
	}
	scratch := int64(len(vertices.Positions))*scratchPerVertex + int64(corners)*scratchPerCorner
	if err := l.Reserve(scratch+4*int64(corners), 1); err != nil {
		return err
	}
	defer l.Release(scratch)
	indices := make([]uint32, 0, corners)
	for _, geometry := range g.geometries {
		indices = append(indices, geometry.Indices...)
	}
	s := surface{
		indices:     indices,
		positions:   vertices.Positions,
		normals:     vertices.Normals,
		uvs:         vertices.UVs[g.layout.set],
		uvTransform: g.layout.transform,
	}
	if err := assign(l, &vertices, indices, s.cornerTangents()); err != nil {
		return err
	}
	for _, geometry := range g.geometries {
		replacement := vertices
		replacement.Indices = slices.Clip(indices[:len(geometry.Indices)])
		indices = indices[len(geometry.Indices):]
		g.replacements[geometry] = &replacement
	}
	for _, part := range g.parts {
		part.Geometry = g.replacements[part.Geometry]
	}
	return nil
}

// assign gives each vertex the tangent of its first corner. It points the corners that have another at copies of the vertex.
func assign(l *loader.Loader, g *model.Geometry, indices []uint32, cornerTangents []mgl32.Vec4) error {
	const bytesPerCopy = 192 // in the map and the growing slices
	type split struct {
		vertex  uint32
		tangent mgl32.Vec4
	}
	if err := l.Reserve(int64(len(g.Positions)), 16); err != nil {
		return err
	}
	g.Tangents = make([]mgl32.Vec4, len(g.Positions))
	copies := map[split]uint32{}
	c := copier{loader: l}
	for corner, tangent := range cornerTangents {
		vertex := indices[corner]
		if g.Tangents[vertex][3] == 0 {
			g.Tangents[vertex] = tangent
		}
		if g.Tangents[vertex] == tangent {
			continue
		}
		key := split{vertex: vertex, tangent: tangent}
		if copies[key] == 0 {
			if err := l.Reserve(1, bytesPerCopy); err != nil {
				return err
			}
			copies[key] = uint32(len(g.Tangents))
			g.Tangents = append(g.Tangents, tangent)
			c.originals = append(c.originals, vertex)
		}
		indices[corner] = copies[key]
	}
	return c.extendAll(g)
}

// A copier appends copies of some vertices to attributes. It keeps its first error.
type copier struct {
	loader    *loader.Loader
	originals []uint32
	err       error
}

func (c *copier) extendAll(g *model.Geometry) error {
	extend(c, &g.Positions)
	extend(c, &g.Normals)
	extend(c, &g.UVs[0])
	extend(c, &g.UVs[1])
	extend(c, &g.Colors)
	extend(c, &g.Joints)
	extend(c, &g.JointWeights)
	g.Targets = slices.Clone(g.Targets)
	for i := range g.Targets {
		extend(c, &g.Targets[i].Positions)
		extend(c, &g.Targets[i].Normals)
	}
	return c.err
}

// extend makes a new slice, since the old one may be shared.
func extend[T mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | [4]uint16](c *copier, attribute *[]T) {
	old := *attribute
	if old == nil || len(c.originals) == 0 || c.err != nil {
		return
	}
	count := len(old) + len(c.originals)
	c.err = c.loader.Reserve(int64(count), int64(unsafe.Sizeof(old[0])))
	if c.err != nil {
		return
	}
	extended := append(make([]T, 0, count), old...)
	for _, vertex := range c.originals {
		extended = append(extended, old[vertex])
	}
	*attribute = extended
}
