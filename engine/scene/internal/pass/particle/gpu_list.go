package particle

import (
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

// Sprites are listed by a stream compaction, in the order of their slots, so that those at one depth never swap places.
// One kernel marks the slots that are in view, a scan numbers them, and a second kernel writes their sprites.

const (
	groupThreads = 128
	wordBits     = 32
	groupWords   = groupThreads / wordBits
	quadVertices = 6
)

// marks has a bit for each slot of every source.
type marks struct {
	// counts has the bits that are set in each word of masks.
	masks, counts sl.Buffer[uint32]
	// firstWord is the source's.
	firstWord int
}

// mark must be called by every thread of a workgroup.
func (m marks) mark(t sl.Thread, inView bool) {
	masks := sl.Shared[[groupWords]uint32](t)
	if inView {
		sl.AtomicOr(&masks[t.Index/wordBits%groupWords], 1<<(t.Index%wordBits))
	}
	t.Barrier()
	if t.Index < groupWords && masks[t.Index] != 0 {
		word := m.firstWord + t.Group.X*groupWords + t.Index
		*m.masks.At(word) = masks[t.Index]
		*m.counts.At(word) = uint32(bits.OnesCount32(masks[t.Index]))
	}
}

// A window is the marked slots that one list takes: of those from firstWord up to endWord, as many as fit after the skipped ones.
type window struct {
	// starts is the scan of the marks' counts.
	starts             sl.Buffer[uint32]
	firstWord, endWord int
	skipped, capacity  uint32
}

// listInputs is where the sprites of one source go.
type listInputs struct {
	window     window
	masks      sl.Buffer[uint32]
	firstWord  int
	sprites    sl.Buffer[sprite]
	viewDepths sl.Buffer[float32]
	order      sl.Buffer[uint32]
}

// indexOf returns a slot's place in the list, if it has one.
func (in listInputs) indexOf(slot int) (index uint32, isListed bool) {
	w := in.window
	word, bit := in.firstWord+slot/wordBits, uint32(1)<<(slot%wordBits)
	mask := *in.masks.At(word)
	index = *w.starts.At(word) + uint32(bits.OnesCount32(mask&(bit-1))) - *w.starts.At(w.firstWord) - w.skipped
	return index, mask&bit != 0 && index < w.capacity
}

func (in listInputs) store(index uint32, s sprite, viewDepth float32) {
	*in.sprites.At(int(index)) = s
	*in.viewDepths.At(int(index)) = viewDepth
	*in.order.At(int(index)) = index
}

type sizeInputs struct {
	window   window
	count    sl.Buffer[uint32]
	groups   sl.Buffer[compute.Groups]
	drawArgs sl.Buffer[render.DrawArgs]
}

// sizeList writes a list's length, and the arguments of the work that goes through it.
//
//scoria:group 1
func sizeList(_ sl.Thread, in sizeInputs) {
	w := in.window
	marked := *w.starts.At(w.endWord) - *w.starts.At(w.firstWord)
	count := min(marked-min(marked, w.skipped), w.capacity)
	*in.count.At(0) = count
	*in.groups.At(0) = compute.Groups{X: (count + binGroupSprites - 1) / binGroupSprites, Y: 1, Z: 1}
	*in.drawArgs.At(0) = render.DrawArgs{Vertices: quadVertices * count, Instances: 1}
}
