package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type shapeVertex struct {
	position, normal mgl32.Vec3
	uv               mgl32.Vec2
}

// A profilePoint is a point on the profile of a surface of revolution about the Y axis.
// Its normal has a radial and a vertical component, and v is its texture coordinate.
type profilePoint struct{ radius, y, normalRadial, normalY, v float32 }

// addGrid adds a grid whose columns run right and rows run down, seen from the front.
func addGrid(g *Geometry, columns, rows int, vertexAt func(column, row int) shapeVertex) {
	first := len(g.Positions)
	for row := range rows + 1 {
		for column := range columns + 1 {
			v := vertexAt(column, row)
			g.Positions = append(g.Positions, v.position)
			g.Normals = append(g.Normals, v.normal)
			g.UVs[0] = append(g.UVs[0], v.uv)
		}
	}
	for row := range rows {
		for column := range columns {
			above := uint32(first + row*(columns+1) + column)
			below := above + uint32(columns+1)
			// At a pole, one of a quad's triangles has no area.
			if g.Positions[above] != g.Positions[above+1] {
				g.Indices = append(g.Indices, above, below, above+1)
			}
			if g.Positions[below] != g.Positions[below+1] {
				g.Indices = append(g.Indices, above+1, below, below+1)
			}
		}
	}
}

// addRevolution adds a surface of revolution, whose profile is given from the top down. The middle of the texture faces +Z.
func addRevolution(g *Geometry, segments int, profile []profilePoint) {
	addGrid(g, segments, len(profile)-1, func(column, row int) shapeVertex {
		sin, cos := sinCosOfTurn(column, segments)
		r := profile[row]
		return shapeVertex{
			position: mgl32.Vec3{-sin * r.radius, r.y, -cos * r.radius},
			normal:   mgl32.Vec3{-sin * r.normalRadial, r.normalY, -cos * r.normalRadial},
			uv:       mgl32.Vec2{float32(column) / float32(segments), r.v},
		}
	})
}

// addDisc adds a disc that faces up (1) or down (-1), with planar texture coordinates.
func addDisc(g *Geometry, segments int, radius, y, up float32) {
	addGrid(g, segments, 1, func(column, row int) shapeVertex {
		sin, cos := sinCosOfTurn(column, segments)
		reach := 0.5 + up*(float32(row)-0.5)
		x := -sin * reach
		z := -cos * reach
		return shapeVertex{
			position: mgl32.Vec3{x * radius, y, z * radius},
			normal:   mgl32.Vec3{0, up, 0},
			uv:       mgl32.Vec2{0.5 + x/2, 0.5 + up*z/2},
		}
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
