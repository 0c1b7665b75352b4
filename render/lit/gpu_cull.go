package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

// The camera is view 0, and the sun's cascades follow.
const (
	cascades = 4
	views    = 1 + cascades
)

// A member is an object as the device has it. Its rank is its place among those of its batch, which is -1 for a free slot.
type member struct {
	node, batch, rank int32
	// Facing is the node that says whether it is mirrored: its own, or its first joint, whose bind matrix may mirror it too.
	facing int32
	bound  float32
}

func (m member) handedness(facing affine) float32 { return m.bound * facing.handedness() }

// A batchRecord says where a batch's visible objects go, in each view's list. Those
// that are mirrored fill its room from the other end, and have their own draw.
type batchRecord struct {
	sphere       mgl32.Vec4
	first, count int32
	// firstExtent is -1 unless the batch is posed. Views has a bit for each that draws the batch.
	firstExtent int32
	views       uint32
}

// A frustum is planes that face inwards.
type frustum [6]mgl32.Vec4

func (f *frustum) touches(sphere mgl32.Vec4) bool {
	centre, inside := sphere.Vec3().Vec4(1), true
	for i := range f {
		inside = inside && f[i].Dot(centre) >= -sphere[3]
	}
	return inside
}

// around returns a sphere that holds the moved one. Under shear a matrix can stretch more than its longest column does.
func (a affine) around(sphere mgl32.Vec4) mgl32.Vec4 {
	x, y, z := a.apply(mgl32.Vec4{0: 1}), a.apply(mgl32.Vec4{1: 1}), a.apply(mgl32.Vec4{2: 1})
	xy, yz, zx := sl.Abs(x.Dot(y)), sl.Abs(y.Dot(z)), sl.Abs(z.Dot(x))
	stretch := sl.Sqrt(sl.Max(sl.Max(x.Dot(x)+xy+zx, y.Dot(y)+xy+yz), z.Dot(z)+yz+zx))
	return a.apply(sphere.Vec3().Vec4(1)).Vec4(sphere[3] * stretch)
}

func drawIndex(batch, view, mirrored int) int { return (batch*views+view)*2 + mirrored }

type culling struct {
	members    sl.Buffer[member]
	batches    sl.Buffer[batchRecord]
	placements sl.Buffer[placement]
	extents    sl.Buffer[extent]
	constants  sl.Buffer[constants]
	draws      sl.Buffer[render.IndexedDrawArgs]
	visible    sl.Buffer[member]
	// listLength is the room for each view in visible.
	listLength int
}

func cull(t sl.Thread, in culling) {
	m := *in.members.At(t.X)
	if m.batch < 0 || in.placements.At(int(m.node)).hidden != 0 {
		return
	}
	batch, matrix := *in.batches.At(int(m.batch)), in.placements.At(int(m.node)).matrix
	sphere := matrix.around(batch.sphere)
	if batch.firstExtent >= 0 {
		sphere = in.extents.At(int(batch.firstExtent + m.rank)).sphere().Add(mgl32.Vec4{3: batch.sphere[3]})
	}
	mirrored := int(int32(1-m.handedness(in.placements.At(int(int32(m.facing))).matrix))) / 2
	for view := range views {
		if batch.views>>view&1 == 0 || !in.constants.At(0).frusta[view].touches(sphere) {
			continue
		}
		slot := int32(sl.AtomicAdd(&in.draws.At(drawIndex(int(m.batch), view, mirrored)).Instances, 1))
		if mirrored == 1 {
			slot = batch.count - 1 - slot
		}
		*in.visible.At(view*in.listLength + int(batch.first+slot)) = m
	}
}
