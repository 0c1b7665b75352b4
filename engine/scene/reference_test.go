package scene_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
)

// A triangle is a triangle in the world, for answers by brute force that share no method with the engine's.
type triangle struct {
	node    scene.Node
	a, b, c mgl64.Vec3
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// appendTriangles carries each corner up through the node's parents, with no matrix.
func appendTriangles(all []triangle, n scene.Node, g *assets.Geometry, weight float32) []triangle {
	corner := func(i uint32) mgl64.Vec3 {
		p := wide(g.Positions[i])
		if g.Targets != nil {
			p = p.Add(wide(g.Targets[0].Positions[i]).Mul(float64(weight)))
		}
		for at := n; at.Exists(); at = at.Parent() {
			scale := wide(at.Scale())
			turn := mgl64.Quat{W: float64(at.Rotation().W), V: wide(at.Rotation().V)}
			p = turn.Rotate(mgl64.Vec3{p[0] * scale[0], p[1] * scale[1], p[2] * scale[2]}).Add(wide(at.Position()))
		}
		return p
	}
	for i := 0; i < len(g.Indices); i += 3 {
		all = append(all, triangle{n, corner(g.Indices[i]), corner(g.Indices[i+1]), corner(g.Indices[i+2])})
	}
	return all
}

// solve returns the weights of the two edges from a, and of a third vector, that add up to a point.
func (f *triangle) solve(p, third mgl64.Vec3) (along float64, inside bool) {
	u := f.b.Sub(f.a)
	v := f.c.Sub(f.a)
	to := p.Sub(f.a)
	det := func(x, y, z mgl64.Vec3) float64 { return mgl64.Mat3FromCols(x, y, z).Det() }
	whole := det(u, v, third)
	s, t := det(to, v, third)/whole, det(u, to, third)/whole
	return det(u, v, to) / whole, math.Abs(whole) > 1e-12 && s >= 0 && t >= 0 && s+t <= 1
}

func (f *triangle) normal() mgl64.Vec3 { return f.b.Sub(f.a).Cross(f.c.Sub(f.a)).Normalize() }

func (f *triangle) distance(p mgl64.Vec3) float64 {
	if height, inside := f.solve(p, f.normal()); inside {
		return math.Abs(height)
	}
	toEdge := func(from, to mgl64.Vec3) float64 {
		edge := to.Sub(from)
		return from.Add(edge.Mul(mgl64.Clamp(p.Sub(from).Dot(edge)/max(edge.LenSqr(), 1e-300), 0, 1))).Sub(p).Len()
	}
	return min(toEdge(f.a, f.b), toEdge(f.b, f.c), toEdge(f.c, f.a))
}

func castByBruteForce(all []triangle, origin, direction mgl64.Vec3) float64 {
	least := math.Inf(1)
	for _, f := range all {
		if along, inside := f.solve(origin, direction.Mul(-1)); inside && along >= 0 {
			least = min(least, along)
		}
	}
	return least
}

// sweepByBruteForce creeps up on each triangle by as much as it is clear of it.
func sweepByBruteForce(all []triangle, centre, motion mgl64.Vec3, radius float64) float64 {
	least := math.Inf(1)
	direction := motion.Normalize()
	for _, f := range all {
		for along := 0.0; along <= min(least, motion.Len()); {
			gap := f.distance(centre.Add(direction.Mul(along))) - radius
			if gap < 1e-6 {
				least = along
				break
			}
			along += gap
		}
	}
	return least
}

func distancesByBruteForce(all []triangle, p mgl64.Vec3) map[scene.Node]float64 {
	least := map[scene.Node]float64{}
	for _, f := range all {
		if known, ok := least[f.node]; !ok || f.distance(p) < known {
			least[f.node] = f.distance(p)
		}
	}
	return least
}
