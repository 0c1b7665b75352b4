package raytrace

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A Tree is a BVH. Node 1 is the root, node n has the four children from 4n on, and the last level has a triangle in each node.
type Tree struct {
	triangles sl.Buffer[shading.Triangle]
	count     sl.Buffer[uint32]
	// nodes has four texels for each. An inner one has its children's boxes. A leaf has its A, ToB and ToC, with its
	// triangle's index, its opacity, and its opacity to shadow rays. It is an image, which lavapipe reads much faster than a buffer.
	nodes sl.Image
	// leaves is a power of four, and also the first leaf's number.
	leaves uint32
	// The boxes are relative to origin, near which half floats are finest.
	origin mgl32.Vec3
}

const (
	children = 4
	// rowBits is the logarithm of the nodes in a row of the image.
	rowBits = 9
)

// texelOf returns a node's first. No number from half of leaves up to leaves is used, so the leaves move down.
func (t Tree) texelOf(node uint32) (x, y int) {
	if node >= t.leaves {
		node -= t.leaves / 2
	}
	return int(node & (1<<rowBits - 1) * children), int(node >> rowBits)
}

func (t Tree) load(node uint32) (texels [children]mgl32.Vec4) {
	x, y := t.texelOf(node)
	for i := range texels {
		texels[i] = t.nodes.Load(x+i, y)
	}
	return texels
}

// sample is load for a kernel that does not write the nodes. Mesa 22 samples a texel faster than it loads one.
func (t Tree) sample(node uint32) (texels [children]mgl32.Vec4) {
	x, y := t.texelOf(node)
	_, rows := t.nodes.Size()
	for i := range texels {
		texels[i] = t.nodes.SampleLevel(mgl32.Vec2{(float32(x+i) + 0.5) * (1.0 / (children << rowBits)), (float32(y) + 0.5) / float32(rows)}, 0)
	}
	return texels
}

type box struct{ low, high mgl32.Vec3 }

// unpackBox takes two half floats for each axis.
func unpackBox(texel mgl32.Vec4) (b box) {
	for axis := range b.low {
		b.low[axis], b.high[axis] = sl.UnpackHalves(math.Float32bits(texel[axis])).Elem()
	}
	return b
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
	// Length, unless it is zero, is how far it need be followed. A farther hit may still be returned.
	Length float32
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
const maxSteps = 600

// Trace goes to the nearest child first. The trail has a bit for each child of each level that is still to be seen.
func (t Tree) Trace(r Ray) Hit {
	hit := Hit{Distance: NoHit}
	from := r.Origin.Sub(t.origin)
	inverse := sl.Div(sl.Offset(sl.Step(0, r.Direction).Mul(2), -1), sl.Offset(sl.Abs(r.Direction), 1e-12))
	// It starts at the lowest node that has all the triangles under it.
	node := t.leaves >> ((bits.Len32(max(*t.count.At(0), 2)-1) + 1) & 30)
	var trail uint64
	length := float32(NoHit)
	if r.Length > 0 {
		length = r.Length
	}
	for range int32(maxSteps) {
		// One load serves both kinds of node, so a subgroup that has both waits only once.
		texels := t.sample(node)
		var entered, nearest uint32
		if node < t.leaves {
			entered, nearest = enterChildren(texels, from, inverse, sl.Min(hit.Distance, length))
		} else if leaf := hitLeaf(r, texels); leaf.Distance < hit.Distance {
			hit = leaf
		}
		if entered != 0 {
			node = children*node + nearest
			trail = trail<<children | uint64(entered&^(1<<(nearest&3)))
		} else {
			if trail == 0 || r.IsShadow && hit.Distance < NoHit {
				break
			}
			next := uint32(bits.TrailingZeros64(trail)) & 63
			node = node>>(next/children*2)&^(children-1) | next%children
			trail = (trail & (trail - 1)) >> (next &^ (children - 1))
		}
	}
	return hit
}

// enterChildren returns a bit for each box that a ray enters, and which it enters first.
func enterChildren(boxes [children]mgl32.Vec4, from, inverse mgl32.Vec3, limit float32) (entered, nearest uint32) {
	least := float32(NoHit)
	for i, texel := range boxes {
		distance := unpackBox(texel).entry(from, inverse, limit)
		entered |= oneIf(distance < NoHit) << i
		if distance < least {
			least = distance
			nearest = uint32(i)
		}
	}
	return entered, nearest
}

func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}

// hitLeaf is Möller and Trumbore's test. Triangles overlap a little, so that no ray slips between two.
func hitLeaf(r Ray, leaf [children]mgl32.Vec4) Hit {
	const overlap = 1e-4
	a, b, c := leaf[0], leaf[1], leaf[2]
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
