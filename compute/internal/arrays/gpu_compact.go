package arrays

import (
	"math"
	"math/bits"

	"github.com/scoria/scoria/shaders/sl"
)

// Stream compaction is a scan of the flags that moves the elements itself, so it reads both only once.

// Each variant of the kernel sets these.
const (
	elementWords = 1
	bindsKept    = true
)

// compactInputs has the flags as its scan's From. A device may bind only four buffers, so the last of the Statuses
// is no tile's: it holds the Count if there is one and, unless the kernel bindsKept, stands in for KeptCount.
type compactInputs struct {
	scanInputs
	Elements, Kept, KeptCount sl.Buffer[uint32]
	// KeptFirst is the element that Kept starts with. One that goes elsewhere is left to another dispatch.
	KeptFirst int
}

const countAt, keptAt = 0, 1

// elementsEach is what a thread takes. It has a bit for each in one word.
const elementsEach = 4 * items

//scoria:group threads
func compact(t sl.Thread, in compactInputs) {
	inv, tile := invocationOf(t), tileOf(t)
	counts := in.Statuses.At(in.Statuses.Len() - 1)
	total := in.Total
	if in.Counted {
		total = int(min(sl.AtomicLoad(&counts[countAt]), uint32(in.Total)))
	}
	n := narrow(total - in.First)
	if 4*tileVectors*tile >= n {
		return
	}
	// Neighbouring lanes take neighbouring elements, so that their stores coalesce too.
	element := func(k int) int { return 4*tileVectors*tile + (inv.subgroup*elementsEach+k)*inv.lanes + inv.lane }
	var keeps uint32
	var words [elementsEach]uint32
	for k := range elementsEach {
		flag := in.From.At(int(min(uint32(element(k)/4), uint32(in.From.Len()-1))))[element(k)&3]
		if flag != 0 && element(k) < n {
			keeps |= 1 << k
		}
	}
	for k := range words { // early, so that they arrive during the look-back
		if elementWords == 1 {
			words[k] = loadClamped(in.Elements, element(k))
		}
	}

	next := inv.deviceScan(in.scanInputs, tile, n, inv.subgroupReduce(uint32(bits.OnesCount32(keeps))))
	for k := range elementsEach {
		isKept := keeps>>k&1 != 0
		below, all := inv.countLanes(isKept)
		to := next + below - uint32(in.KeptFirst)
		if !isKept {
			to = math.MaxUint32
		}
		if elementWords == 1 {
			storeWithin(in.Kept, in.Kept.Len(), to, words[k])
		} else {
			inv.move(in, element(k)-inv.lane, to)
		}
		next += all
	}
	if isLast := 4*tileVectors*(tile+1) >= n; isLast && inv.subgroup*inv.lanes+inv.lane == threads-1 {
		if bindsKept {
			*in.KeptCount.At(0) = next
		} else {
			counts[keptAt] = next
		}
	}
}

// move has a subgroup copy its lanes' elements together, a word for each lane. Each lane says where its own goes.
func (inv invocation) move(in compactInputs, first int, to uint32) {
	for step := range int32(elementWords) {
		word := int(step)*inv.lanes + inv.lane
		if place := inv.shuffle(word/elementWords, to); place < uint32(in.Kept.Len()/elementWords) {
			*in.Kept.At(narrow(int(place)*elementWords + word%elementWords)) = *in.Elements.At(narrow(first*elementWords + word))
		}
	}
}
