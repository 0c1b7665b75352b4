package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A Box lies along the world's axes.
type Box struct{ Min, Max mgl32.Vec3 }

// Centre returns its middle.
func (b Box) Centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Radius returns half of its diagonal.
func (b Box) Radius() float32 { return b.Max.Sub(b.Min).Len() / 2 }

// eachShown visits the objects at and below a node that are not hidden, with their nodes' matrices.
func (n Node) eachShown(visit func(at Node, id int, matrix mgl32.Mat4)) {
	for each := range n.All() {
		if objects := each.record().objects; len(objects) > 0 {
			matrix, hidden := n.scene.world.Matrix(int(each.index))
			for i := 0; !hidden && i < len(objects); i++ {
				visit(each, objects[i], matrix)
			}
		}
	}
}

func isPosed(o lit.Object) bool { return o.Skin != nil || o.Mesh.Geometry().Targets != nil }

// Bounds returns a box around the meshes that show at and below the node, as they are posed now. Without any it is the node's own position.
func (n Node) Bounds() Box {
	box, empty := Box{n.WorldPosition(), n.WorldPosition()}, true
	include := func(p mgl32.Vec3) {
		if empty {
			box, empty = Box{p, p}, false
		}
		for axis, x := range p {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
		}
	}
	n.eachShown(func(_ Node, id int, matrix mgl32.Mat4) {
		s := n.scene
		if o := s.world.Object(id); !isPosed(o) {
			low, high := o.Mesh.Bounds()
			ends := [2]mgl32.Vec3{low, high}
			for corner := range 8 {
				include(matrix.Mul4x1(mgl32.Vec4{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2], 1}).Vec3())
			}
			return
		}
		s.posed = s.world.AppendPositions(s.posed[:0], id)
		for _, p := range s.posed {
			include(p)
		}
	})
	return box
}

// A Hit is where a ray meets a triangle.
type Hit struct {
	Node Node
	// Normal is the triangle's, on the ray's side.
	Position, Normal mgl32.Vec3
	Distance         float32
}

// Pick returns the nearest triangle that a ray meets, from either side, among the meshes that show at and below
// the node. It follows skins and morphs, but not what kernels or custom shaders do, and sees no holes in a cutout.
func (n Node) Pick(ray lit.Ray) (hit Hit, found bool) {
	hit.Distance = math.MaxFloat32
	n.eachShown(func(at Node, id int, matrix mgl32.Mat4) {
		s := n.scene
		o, local := s.world.Object(id), ray
		g := o.Mesh.Geometry()
		positions := g.Positions
		switch {
		case g.Primitive != assets.Triangles:
			return
		case isPosed(o) || matrix.Mat3().Det() == 0:
			s.posed = s.world.AppendPositions(s.posed[:0], id)
			positions, matrix = s.posed, mgl32.Ident4()
		default:
			// The direction is left as long as it comes out, so that distances stay the world's.
			local = within(matrix, ray)
			if low, high := o.Mesh.Bounds(); !crosses(local, Box{low, high}, hit.Distance) {
				return
			}
		}
		for i := 0; i+2 < len(g.Indices); i += 3 {
			a := positions[g.Indices[i]]
			u, v := positions[g.Indices[i+1]].Sub(a), positions[g.Indices[i+2]].Sub(a)
			if distance := meets(local, a, u, v); distance < hit.Distance {
				normal := mgl32.TransformNormal(u, matrix).Cross(mgl32.TransformNormal(v, matrix)).Normalize()
				hit, found = Hit{at, ray.Origin.Add(ray.Direction.Mul(distance)), normal.Mul(-sl.Sign(normal.Dot(ray.Direction))), distance}, true
			}
		}
	})
	if !found {
		hit = Hit{}
	}
	return hit, found
}

// within takes a ray into a matrix's own space. mgl32's inverse gives up on small scales, which models in millimetres have.
func within(m mgl32.Mat4, ray lit.Ray) lit.Ray {
	x, y, z := m.Mat3().Cols()
	inverse := mgl32.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / x.Cross(y).Dot(z))
	return lit.Ray{Origin: inverse.Mul3x1(ray.Origin.Sub(m.Col(3).Vec3())), Direction: inverse.Mul3x1(ray.Direction)}
}

func crosses(ray lit.Ray, box Box, reach float32) bool {
	enter := float32(0)
	for axis, d := range ray.Direction {
		low, high := box.Min[axis]-ray.Origin[axis], box.Max[axis]-ray.Origin[axis]
		if d != 0 {
			enter, reach = max(enter, min(low/d, high/d)), min(reach, max(low/d, high/d))
		} else if low > 0 || high < 0 {
			return false
		}
	}
	return enter <= reach*1.00001
}

// meets returns how far along a ray it meets the triangle at a corner with two edges, or infinity. Shared edges leave no crack.
func meets(ray lit.Ray, corner, u, v mgl32.Vec3) float32 {
	const overlap = 1e-6
	normal, offset := u.Cross(v), ray.Origin.Sub(corner)
	scale, across := -1/ray.Direction.Dot(normal), offset.Cross(ray.Direction)
	s, t, distance := v.Dot(across)*scale, -u.Dot(across)*scale, offset.Dot(normal)*scale
	if s >= -overlap && t >= -overlap && s+t <= 1+overlap && distance >= 0 {
		return distance
	}
	return float32(math.Inf(1))
}
