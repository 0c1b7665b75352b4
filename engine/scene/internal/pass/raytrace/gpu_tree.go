package raytrace

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A Tree is a BVH. Node 1 is the root, node n has the children 2n and 2n+1, and the last half of the nodes have a triangle each.
type Tree struct {
	triangles sl.Buffer[shading.Triangle]
	count     sl.Buffer[uint32]
	// boxes has two corners for each node, in half floats. corners has a leaf's A, ToB and ToC, with its triangle's
	// index, its opacity, and its opacity to shadow rays. They are images, which lavapipe reads much faster than buffers.
	boxes, corners sl.Image
	leaves         uint32
	// The boxes are relative to origin, near which half floats are finest.
	origin mgl32.Vec3
}

// rowBits is the logarithm of the nodes, or leaves, in a row of an image.
const rowBits = 9

func texelOf(i, texelsEach uint32) (x, y int) {
	return int(i & (1<<rowBits - 1) * texelsEach), int(i >> rowBits)
}

type box struct{ low, high mgl32.Vec3 }

func (t Tree) box(node uint32) box {
	x, y := texelOf(node, 2)
	return box{low: t.boxes.Load(x, y).Vec3(), high: t.boxes.Load(x+1, y).Vec3()}
}

// entry is the slab test. It returns how far along a ray the box starts, or NoHit.
func (b box) entry(from, inverse mgl32.Vec3, limit float32) float32 {
	low, high := b.low, b.high
	toLow, toHigh := sl.Mul(low.Sub(from), inverse), sl.Mul(high.Sub(from), inverse)
	near, far := sl.Min(toLow, toHigh), sl.Max(toLow, toHigh)
	enter := sl.Max(sl.Max(near[0], near[1]), sl.Max(near[2], 0))
	if low[0] <= high[0] && enter <= sl.Min(sl.Min(far[0], far[1]), sl.Min(far[2], limit)) {
		return enter
	}
	return NoHit
}

// NoHit is the distance of a ray that hits nothing.
const NoHit = 1e30

// A Ray has a unit Direction.
type Ray struct {
	Origin, Direction mgl32.Vec3
	// Chance, from 0 to 1, decides which cut-outs it passes through.
	Chance float32
	// IsShadow has it end at any triangle that casts a shadow, and not only at the nearest.
	IsShadow bool
}

// A Hit is how far along a ray a triangle is.
type Hit struct {
	Distance float32
	index    uint32
}

// Triangle returns the one that was hit.
func (t Tree) Triangle(h Hit) *shading.Triangle { return t.triangles.At(int(h.index)) }

// maxSteps bounds the nodes that a ray visits, so that no heap of triangles can stall the device.
const maxSteps = 1000

// Trace goes to the nearer child first. A bit of the trail for each level says that the other is still to be seen.
func (t Tree) Trace(r Ray) Hit {
	hit := Hit{Distance: NoHit}
	from := r.Origin.Sub(t.origin)
	inverse := sl.Div(sl.Offset(sl.Step(0, r.Direction).Mul(2), -1), sl.Offset(sl.Abs(r.Direction), 1e-12))
	// It starts at the lowest node that has all the triangles under it.
	node := t.leaves >> (bits.Len32(max(*t.count.At(0), 2)-1) & 31)
	var trail uint32
	for range int32(maxSteps) {
		if node < t.leaves {
			left := t.box(2*node).entry(from, inverse, hit.Distance)
			right := t.box(2*node+1).entry(from, inverse, hit.Distance)
			if sl.Min(left, right) < NoHit {
				node = 2*node + oneIf(right < left)
				trail = trail<<1 | oneIf(sl.Max(left, right) < NoHit)
				continue
			}
		} else {
			if leaf := t.hitLeaf(r, node-t.leaves); leaf.Distance < hit.Distance {
				hit = leaf
			}
		}
		if trail == 0 || r.IsShadow && hit.Distance < NoHit {
			break
		}
		up := uint32(bits.TrailingZeros32(trail)) & 31
		node = node>>up ^ 1
		trail = trail>>up ^ 1
	}
	return hit
}

func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}

// hitLeaf is Möller and Trumbore's test. Triangles overlap a little, so that no ray slips between two.
func (t Tree) hitLeaf(r Ray, leaf uint32) Hit {
	const overlap = 1e-4
	x, y := texelOf(leaf, 3)
	a, b, c := t.corners.Load(x, y), t.corners.Load(x+1, y), t.corners.Load(x+2, y)
	toB, toC, fromA := b.Vec3(), c.Vec3(), r.Origin.Sub(a.Vec3())
	p, q := r.Direction.Cross(toC), fromA.Cross(toB)
	scale := 1 / toB.Dot(p)
	u, v, distance := fromA.Dot(p)*scale, r.Direction.Dot(q)*scale, toC.Dot(q)*scale
	if scale < 0 { // of two faces back to back, the front one wins whatever their order
		distance *= 1 + 1e-5
	}
	opacity := b[3]
	if r.IsShadow {
		opacity = c[3]
	}
	if r.Chance < opacity && u >= -overlap && v >= -overlap && u+v <= 1+overlap && distance > 0 {
		return Hit{Distance: distance, index: uint32(a[3])}
	}
	return Hit{Distance: NoHit}
}
