package assets

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/assets/internal/wavefront"
)

// loadOBJ makes a model of an OBJ file, with the materials and textures that it names.
func (l *loading) loadOBJ(name string, data []byte) (*Model, error) {
	shownName := quote.Name(name)
	file, err := wavefront.ParseOBJ(shownName, data, l.objHost())
	if err != nil {
		return nil, err
	}
	library, err := l.loadMTLs(name, file.Libraries)
	if err != nil {
		return nil, err
	}
	builder, err := l.newOBJBuilder(shownName, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shownName, err)
	}
	model := &Model{Materials: library.materials, Nodes: make([]Node, len(file.Groups))}
	for i, group := range file.Groups {
		node := &model.Nodes[i]
		node.Name, node.Transform = group.Name, Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
		if group.Parent == wavefront.None {
			model.Roots = append(model.Roots, i)
		} else {
			model.Nodes[group.Parent].Children = append(model.Nodes[group.Parent].Children, i)
		}
		if len(group.Batches) > 0 {
			node.Mesh = &Mesh{Name: group.Name}
		}
		for _, batch := range group.Batches {
			g, err := builder.geometry(batch)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", shownName, batch.Runs[0].Line, err)
			}
			node.Mesh.Parts = append(node.Mesh.Parts, Part{g, library.find(batch.Material, g.Colors != nil)})
		}
	}
	return model, nil
}

func (l *loading) objHost() wavefront.Host { return wavefront.Host{Reserve: l.reserve, Warn: l.warn} }
