package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type shapeVertex struct {
	position, normal mgl32.Vec3
	uv               mgl32.Vec2
}

// A shapeRing is a point of an outline that turns about the Y axis. Its normal points out and up.
type shapeRing struct{ radius, y, out, up, v float32 }

// addSheet adds a grid whose columns run right and rows run down, seen from the front.
func (g *Geometry) addSheet(columns, rows int, at func(column, row int) shapeVertex) {
	first := len(g.Positions)
	for row := range rows + 1 {
		for column := range columns + 1 {
			v := at(column, row)
			g.Positions, g.Normals, g.UVs[0] = append(g.Positions, v.position), append(g.Normals, v.normal), append(g.UVs[0], v.uv)
		}
	}
	for row := range rows {
		for column := range columns {
			above := uint32(first + row*(columns+1) + column)
			below := above + uint32(columns+1)
			// At a pole, one of a square's triangles has no area.
			if g.Positions[above] != g.Positions[above+1] {
				g.Indices = append(g.Indices, above, below, above+1)
			}
			if g.Positions[below] != g.Positions[below+1] {
				g.Indices = append(g.Indices, above+1, below, below+1)
			}
		}
	}
}

// addRevolution turns an outline, given from the top down. The middle of the picture faces +Z.
func (g *Geometry) addRevolution(segments int, outline []shapeRing) {
	g.addSheet(segments, len(outline)-1, func(column, row int) shapeVertex {
		sin, cos := sinCosOfTurn(column, segments)
		r := outline[row]
		return shapeVertex{
			mgl32.Vec3{-sin * r.radius, r.y, -cos * r.radius},
			mgl32.Vec3{-sin * r.out, r.up, -cos * r.out},
			mgl32.Vec2{float32(column) / float32(segments), r.v},
		}
	})
}

// addDisc adds a disc that faces up (1) or down (-1), with the picture laid flat on it.
func (g *Geometry) addDisc(segments int, radius, y, up float32) {
	g.addSheet(segments, 1, func(column, row int) shapeVertex {
		sin, cos := sinCosOfTurn(column, segments)
		reach := 0.5 + up*(float32(row)-0.5)
		x, z := -sin*reach, -cos*reach
		return shapeVertex{mgl32.Vec3{x * radius, y, z * radius}, mgl32.Vec3{0, up, 0}, mgl32.Vec2{0.5 + x/2, 0.5 + up*z/2}}
	})
}

// sinCosOfTurn is exact at half and whole turns, so that poles and seams close.
func sinCosOfTurn(step, steps int) (sin, cos float32) {
	if 2*step == steps {
		return 0, -1
	}
	s, c := math.Sincos(2 * math.Pi * float64(step%steps) / float64(steps))
	return float32(s), float32(c)
}
