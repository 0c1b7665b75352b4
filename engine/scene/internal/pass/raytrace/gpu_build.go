package raytrace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type buildInputs struct {
	Tree
	keys, order sl.Buffer[uint32]
	// first is the first node of the level that is being built.
	first uint32
}

// bounds returns a triangle's box, relative to the tree's origin.
func (in buildInputs) bounds(index uint32) (low, high mgl32.Vec3) {
	t := in.triangles.At(int(index))
	a := t.A.Sub(in.origin)
	return a.Add(sl.Min(sl.Min(t.ToB, t.ToC), mgl32.Vec3{})), a.Add(sl.Max(sl.Max(t.ToB, t.ToC), mgl32.Vec3{}))
}

const curveBits = 9

// keyTriangles sorts by size first, so that a floor does not swell the boxes of all that stands on it.
func keyTriangles(t sl.Thread, in buildInputs) {
	if uint32(t.X) >= *in.count.At(0) {
		return
	}
	low, high := in.bounds(uint32(t.X))
	center := sl.Mix(low, high, 0.5)
	distance := 1e-6 + center.Len()
	isSmall := oneIf(4*sl.Distance(low, high) < distance+8)
	// Distances shrink to their logarithms, so the curve is fine near the camera and still reaches kilometres.
	const reach = 12
	cell := sl.Clamp(sl.Offset(center.Mul(sl.Log2(1+distance)/(2*reach*distance)), 0.5), 0, 0.9999).Mul(1 << curveBits)
	*in.keys.At(t.X) = isSmall<<(3*curveBits) | hilbertIndex([3]uint32{uint32(cell[0]), uint32(cell[1]), uint32(cell[2])})
	*in.order.At(t.X) = uint32(t.X)
}

// hilbertIndex is Skilling's transform. Unlike the Z-order curve, Hilbert's never jumps, so any run of it has a tight box.
func hilbertIndex(p [3]uint32) (index uint32) {
	for bit := uint32(1 << (curveBits - 1)); bit > 1; bit >>= 1 {
		below := bit - 1
		for axis := range p {
			differing := (p[0] ^ p[axis]) & below
			if p[axis]&bit != 0 {
				p[0] ^= below
			} else {
				p[0] ^= differing
				p[axis] ^= differing
			}
		}
	}
	// The bits, interleaved, are now the index's Gray code.
	for bit := curveBits - 1; bit >= 0; bit-- {
		for axis := range p {
			index = index<<1 | (index^p[axis]>>bit)&1
		}
	}
	return index
}

// These are the least normal half float, and the greatest.
const minHalf, maxHalf = 1.0 / (1 << 14), 65504

// boxLeaves widens each box by more than rounding to half floats can take off it. One with no triangle is inside out.
func boxLeaves(t sl.Thread, in buildInputs) {
	low, high := sl.Splat[mgl32.Vec3](maxHalf), sl.Splat[mgl32.Vec3](-maxHalf)
	if uint32(t.X) < *in.count.At(0) {
		index := *in.order.At(t.X)
		in.storeLeaf(uint32(t.X), index)
		low, high = in.bounds(index)
		low = sl.Clamp(low.Sub(sl.Offset(sl.Abs(low).Mul(1.0/900), 1e-4)), -maxHalf, maxHalf)
		high = sl.Clamp(high.Add(sl.Offset(sl.Abs(high).Mul(1.0/900), 1e-4)), -maxHalf, maxHalf)
	}
	in.storeBox(in.leaves+uint32(t.X), box{low: low, high: high})
}

func (in buildInputs) storeLeaf(leaf, index uint32) {
	triangle := in.triangles.At(int(index))
	opacity := sl.UnpackBytes(triangle.Albedo)[3]
	x, y := in.texelOf(in.leaves + leaf)
	in.nodes.Store(x, y, triangle.A.Vec4(float32(index)))
	in.nodes.Store(x+1, y, triangle.ToB.Vec4(opacity))
	in.nodes.Store(x+2, y, triangle.ToC.Vec4(opacity*float32(oneIf(!triangle.Has(shading.NoShadow)))))
}

// storeBox gives it to the node's parent.
func (in buildInputs) storeBox(node uint32, b box) {
	var texel mgl32.Vec4
	for axis := range b.low {
		high := b.high[axis]
		if sl.Abs(high) < minHalf { // or the two would make a subnormal float, which a device may flush to zero
			high = minHalf
		}
		texel[axis] = math.Float32frombits(sl.PackHalves(mgl32.Vec2{b.low[axis], high}))
	}
	x, y := in.texelOf(node / children)
	in.nodes.Store(x+int(node%children), y, texel)
}

func boxParents(t sl.Thread, in buildInputs) {
	node := in.first + uint32(t.X)
	all := box{low: sl.Splat[mgl32.Vec3](maxHalf), high: sl.Splat[mgl32.Vec3](-maxHalf)}
	for _, texel := range in.load(node) {
		child := unpackBox(texel)
		all = box{low: sl.Min(all.low, child.low), high: sl.Max(all.high, child.high)}
	}
	in.storeBox(node, all)
}
