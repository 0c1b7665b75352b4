// Package obj reads Wavefront OBJ files, with their MTL libraries, into models.
//
// The text is first parsed into groups of faces, lines and points. Missing normals are then generated, faces are
// triangulated, and each distinct combination of position, texture coordinate and normal becomes a vertex.
package obj

import (
	"fmt"
	"regexp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/assets/internal/quote"
)

// Load makes a model of an OBJ file, with the materials and textures that it names.
func Load(l *loader.Loader, name string, data []byte) (*model.Model, error) {
	shownName := quote.Name(name)
	file, err := parseOBJ(shownName, data, l)
	if err != nil {
		return nil, err
	}
	library, err := loadLibraries(l, name, file)
	if err != nil {
		return nil, err
	}
	l.BeginStage("Building meshes", len(file.groups), 0.9)
	builder, err := newGeometryBuilder(l, shownName, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shownName, err)
	}
	out := &model.Model{Materials: library.materials, Origin: file.origin, Nodes: make([]model.Node, len(file.groups))}
	for i, group := range file.groups {
		node := &out.Nodes[i]
		node.Name = group.name
		node.Transform = model.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
		if group.parent == noIndex {
			out.Roots = append(out.Roots, i)
		} else {
			out.Nodes[group.parent].Children = append(out.Nodes[group.parent].Children, i)
		}
		if len(group.batches) > 0 {
			node.Mesh = &model.Mesh{Name: group.name}
		}
		for _, batch := range group.batches {
			g, err := builder.geometry(batch)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", shownName, batch.runs[0].line, err)
			}
			node.Mesh.Parts = append(node.Mesh.Parts, model.Part{Geometry: g, Material: library.find(batch.material, g.Colors != nil)})
		}
		l.Advance(1)
	}
	return out, nil
}

// Is reports whether data has a vertex or an mtllib statement near its start.
func Is(data []byte) bool {
	statement := regexp.MustCompile(`(?m)^[ \t]*(v[ \t]+[-+.0-9]|mtllib[ \t])`)
	return statement.Match(data[:min(len(data), 64<<10)])
}
