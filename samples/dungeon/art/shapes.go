package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// The directions. The way out of the dungeon is north.
var (
	up, down     = vec{0, 1, 0}, vec{0, -1, 0}
	east, west   = vec{1, 0, 0}, vec{-1, 0, 0}
	north, south = vec{0, 0, -1}, vec{0, 0, 1}
	allRound     = []vec{east, west, north, south, up}
)

// bothSides is for things that are mirrored in X.
var bothSides = [...]float32{-1, 1}

func ball(radius float32) *assets.Geometry { return assets.Sphere(radius, 14) }

// sheet returns a grid over a surface, whose parameters run from 0 to 1: rightwards and upwards, seen from its front.
func sheet(columns, rows int, surface func(u, v float32) vec) *assets.Geometry {
	const nudge = 1e-3
	g := new(assets.Geometry)
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float32(column)/float32(columns), float32(row)/float32(rows)
			across := surface(u+nudge, v).Sub(surface(u-nudge, v))
			along := surface(u, v+nudge).Sub(surface(u, v-nudge))
			g.Positions = append(g.Positions, surface(u, v))
			g.Normals = append(g.Normals, across.Normalize().Cross(along.Normalize()))
			g.UVs[0] = append(g.UVs[0], mgl32.Vec2{u * across.Len(), v * along.Len()}.Mul(0.5/nudge))
			if last := uint32(len(g.Positions) - 1); row > 0 && column > 0 {
				below := last - uint32(columns+1)
				g.Indices = append(g.Indices, below-1, below, last, below-1, last, last-1)
			}
		}
	}
	return g
}

// cloth is a sheet with a back.
func cloth(columns, rows int, surface func(u, v float32) vec) *assets.Geometry {
	var b builder
	b.add(sheet(columns, rows, surface), plain, at(0, 0, 0))
	return b.add(sheet(columns, rows, func(u, v float32) vec { return surface(1-u, v) }), plain, at(0, 0, -0.006))
}

// A profile is the outline of a round thing from the bottom up, as pairs of a radius and a height.
type profile []mgl32.Vec2

// lathe turns a profile about the Y axis.
func lathe(sides int, outline profile) *assets.Geometry {
	spans := len(outline) - 1
	return sheet(sides, spans, func(u, v float32) vec {
		along := v * float32(spans)
		i := min(max(int(along), 0), spans-1)
		p := sl.Mix(outline[i], outline[i+1], along-float32(i))
		radius := max(p[0], 1e-3) // a point has no normal
		return vec{radius * sl.Sin(2*math.Pi*u), p[1], radius * sl.Cos(2*math.Pi*u)}
	})
}

// pillow is the face of a stone: a quad, counter-clockwise, whose middle stands out by a bevel. Its rim is darker.
func pillow(corners [4]vec, bevel, rimShade float32) *assets.Geometry {
	g := &assets.Geometry{Indices: []uint32{1, 3, 5, 1, 5, 7}}
	normal := corners[2].Sub(corners[0]).Cross(corners[3].Sub(corners[1])).Normalize()
	across := corners[1].Sub(corners[0]).Normalize()
	for i, corner := range corners {
		next, previous := corners[(i+1)%4], corners[(i+3)%4]
		inward := next.Sub(corner).Normalize().Add(previous.Sub(corner).Normalize())
		g.Positions = append(g.Positions, corner, corner.Add(inward.Add(normal).Mul(bevel)))
		g.Normals = append(g.Normals, normal.Sub(inward).Normalize(), normal)
		g.Colors = append(g.Colors, mgl32.Vec4{rimShade, rimShade, rimShade, 1}, mgl32.Vec4{1, 1, 1, 1})
		rim, nextRim := uint32(2*i), uint32(2*(i+1)%8)
		g.Indices = append(g.Indices, rim, nextRim, nextRim+1, rim, nextRim+1, rim+1)
	}
	for _, p := range g.Positions {
		p = p.Sub(corners[0])
		g.UVs[0] = append(g.UVs[0], mgl32.Vec2{p.Dot(across), p.Dot(normal.Cross(across))})
	}
	return g
}

// face returns the bottom left corner of one side of a box at the origin, and the edges that run right and up from there.
func face(size, normal vec) (corner, right, top vec) {
	top = up
	if normal[1] != 0 {
		top = north
	}
	right = sl.Mul(top.Cross(normal), size)
	top = sl.Mul(top, size)
	return sl.Mul(normal, size).Sub(right).Sub(top).Mul(0.5), right, top
}

// slab is a box with bevelled edges.
func slab(width, height, depth float32) *assets.Geometry {
	bevel := min(0.04, min(width, height, depth)/5)
	var b builder
	for _, normal := range append(allRound, down) {
		corner, right, top := face(sl.Offset(vec{width, height, depth}, -2*bevel), normal)
		corners := [4]vec{corner, corner.Add(right), corner.Add(right).Add(top), corner.Add(top)}
		b.add(pillow(corners, bevel, 0.85), paint{finish: rock, color: vec{1, 1, 1}}, at(0, 0, 0))
	}
	return &b.parts[rock]
}
