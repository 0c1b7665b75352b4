// Package art makes the dungeon's models and sounds in code. It stands in for the files that an artist would
// supply: each model is what assets.LoadModel would return, and the game finds its parts by their names.
package art

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

type vec = mgl32.Vec3

// A place moves a shape from the origin. Its methods apply to the shape first.
type place mgl32.Mat4

func at(x, y, z float32) place { return place(mgl32.Translate3D(x, y, z)) }

func (p place) times(m mgl32.Mat4) place   { return place(mgl32.Mat4(p).Mul4(m)) }
func (p place) at(x, y, z float32) place   { return p.times(mgl32.Translate3D(x, y, z)) }
func (p place) size(x, y, z float32) place { return p.times(mgl32.Scale3D(x, y, z)) }
func (p place) pitch(angle float32) place  { return p.times(mgl32.HomogRotate3DX(angle)) }
func (p place) yaw(angle float32) place    { return p.times(mgl32.HomogRotate3DY(angle)) }
func (p place) roll(angle float32) place   { return p.times(mgl32.HomogRotate3DZ(angle)) }
func (p place) origin() vec                { return mgl32.Mat4(p).Col(3).Vec3() }

// A builder merges shapes into one mesh, which has a part for each finish.
type builder struct {
	parts  [finishCount]assets.Geometry
	random sl.Rand
}

// add returns the part that the shape has joined. A shape's texture coordinates are in metres.
func (b *builder) add(shape *assets.Geometry, p paint, where place) *assets.Geometry {
	g := &b.parts[p.finish]
	for _, index := range shape.Indices {
		g.Indices = append(g.Indices, index+uint32(len(g.Positions)))
	}
	matrix := mgl32.Mat4(where)
	normalMatrix := mgl32.Mat4Normal(matrix)
	// Each shape has its own shade, and its own patch of the texture.
	tint := p.color.Mul(1 + p.variety*b.random.Between(-1, 1)).Vec4(1)
	patch := mgl32.Vec2{b.random.Float32(), b.random.Float32()}.Mul(textureMetres / 4)
	for i, position := range shape.Positions {
		color := tint
		if shape.Colors != nil {
			color = sl.Mul(color, shape.Colors[i])
		}
		g.Positions = append(g.Positions, mgl32.TransformCoordinate(position, matrix))
		g.Normals = append(g.Normals, normalMatrix.Mul3x1(shape.Normals[i]).Normalize())
		g.Colors = append(g.Colors, color)
		if p.finish == rock || p.finish == facing {
			g.UVs[0] = append(g.UVs[0], shape.UVs[0][i].Add(patch))
		}
	}
	return g
}

// join adds a copy of all that another has.
func (b *builder) join(other *builder) {
	for f := range b.parts {
		g, from := &b.parts[f], &other.parts[f]
		for _, index := range from.Indices {
			g.Indices = append(g.Indices, index+uint32(len(g.Positions)))
		}
		g.Positions = append(g.Positions, from.Positions...)
		g.Normals = append(g.Normals, from.Normals...)
		g.Colors = append(g.Colors, from.Colors...)
		g.UVs[0] = append(g.UVs[0], from.UVs[0]...)
	}
}

// mesh returns all that has been added.
func (b *builder) mesh() *assets.Mesh {
	m := new(assets.Mesh)
	for f := range b.parts {
		if g := &b.parts[f]; len(g.Indices) > 0 {
			m.Parts = append(m.Parts, assets.Part{Geometry: g, Material: materials()[f]})
		}
	}
	return m
}

// node returns one at a position, which shows the mesh.
func (b *builder) node(name string, position vec) assets.Node {
	n := marker(name, position)
	n.Mesh = b.mesh()
	return n
}

// marker returns a node that shows nothing.
func marker(name string, position vec) assets.Node {
	return assets.Node{Name: name, Transform: assets.Transform{Position: position, Rotation: mgl32.QuatIdent(), Scale: vec{1, 1, 1}}}
}

// modelOf returns one whose nodes are all roots.
func modelOf(nodes ...assets.Node) *assets.Model {
	m := &assets.Model{Nodes: nodes}
	for i := range nodes {
		m.Roots = append(m.Roots, i)
	}
	return m
}
