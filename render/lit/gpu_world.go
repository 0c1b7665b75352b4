package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A Node is a place within its parent: scaled, then rotated, then moved.
type Node struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
	// Parent is another node's index, or -1.
	Parent int32
	// Hidden, if it is not zero, hides the node and all below it.
	Hidden uint32
}

// An affine is the top three rows of a matrix.
type affine [3]mgl32.Vec4

// affine makes a zero rotation no rotation, since that gives no term but the ones.
func (n *Node) affine() affine {
	x, y, z, w, s := n.Rotation.V[0], n.Rotation.V[1], n.Rotation.V[2], n.Rotation.W, n.Scale
	return affine{
		{(1 - 2*(y*y+z*z)) * s[0], 2 * (x*y - w*z) * s[1], 2 * (x*z + w*y) * s[2], n.Position[0]},
		{2 * (x*y + w*z) * s[0], (1 - 2*(x*x+z*z)) * s[1], 2 * (y*z - w*x) * s[2], n.Position[1]},
		{2 * (x*z - w*y) * s[0], 2 * (y*z + w*x) * s[1], (1 - 2*(x*x+y*y)) * s[2], n.Position[2]},
	}
}

func (a affine) times(b affine) affine {
	row := func(r mgl32.Vec4) mgl32.Vec4 {
		return b[0].Mul(r[0]).Add(b[1].Mul(r[1])).Add(b[2].Mul(r[2])).Add(mgl32.Vec4{3: r[3]})
	}
	return affine{row(a[0]), row(a[1]), row(a[2])}
}

func (a affine) apply(v mgl32.Vec4) mgl32.Vec3 {
	return mgl32.Vec3{a[0].Dot(v), a[1].Dot(v), a[2].Dot(v)}
}

// handedness is 1, or -1 for a mirror image.
func (a affine) handedness() float32 {
	if a[0].Vec3().Cross(a[1].Vec3()).Dot(a[2].Vec3()) < 0 {
		return -1
	}
	return 1
}

// normal uses the cofactors, which are right under any scale.
func (a affine) normal(n mgl32.Vec3) mgl32.Vec3 {
	x, y, z := a[0].Vec3(), a[1].Vec3(), a[2].Vec3()
	return unit(mgl32.Vec3{y.Cross(z).Dot(n), z.Cross(x).Dot(n), x.Cross(y).Dot(n)}).Mul(a.handedness())
}

// unit leaves a zero vector as it is.
func unit(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(sl.InvSqrt(sl.Max(v.Dot(v), 1e-37))) }

// A placement is where a node is in the world.
type placement struct {
	matrix affine
	hidden uint32
	_      [3]uint32 // so that rows load as whole vectors
}

// within takes a placement out of its parent's space.
func (p placement) within(parent affine, hidden uint32) placement {
	return placement{matrix: parent.times(p.matrix), hidden: p.hidden | hidden}
}

// longestWalk is the most ancestors that a thread goes through. The host places the nodes that have more.
const longestWalk = 32

// A deepNode is one that the host has placed.
type deepNode struct {
	placement placement
	index     int32
	_         [3]uint32
}

type placing struct {
	nodes      sl.Buffer[Node]
	deepNodes  sl.Buffer[deepNode]
	placements sl.Buffer[placement]
	nodeCount  int
}

// place has a thread for each node, and then one for each deep node. Walking up from every
// node repeats some work, but needs no order among the threads.
func place(t sl.Thread, in placing) {
	if t.X >= in.nodeCount {
		deep := in.deepNodes.At(t.X - in.nodeCount)
		*in.placements.At(int(deep.index)) = deep.placement
		return
	}
	n := in.nodes.At(t.X)
	p := placement{matrix: n.affine(), hidden: n.Hidden}
	for steps := int32(0); n.Parent >= 0 && steps < longestWalk; steps++ {
		n = in.nodes.At(int(n.Parent))
		p = p.within(n.affine(), n.Hidden)
	}
	if n.Parent < 0 {
		*in.placements.At(t.X) = p
	}
}
