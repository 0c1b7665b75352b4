package particles

import (
	"errors"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
)

const (
	// sortPeriod is the steps from one sort of a slab to the next. Its particles drift apart meanwhile, and births fill its holes.
	sortPeriod = 64
	// slabPointsPerPixel sets the length of a slab. A longer one sums better, but takes more memory, and more of one frame.
	slabPointsPerPixel = 8
	// With fewer particles than these, sorting does not pay.
	minSortedPerPixel = 4
	minSorted         = 1 << 16
	// Bins are narrow, and lie in strips of this many pixels, so that a run of them is about square.
	stripHeight = 24
	maxStrips   = 128
)

// A sorter keeps a system's slots in the order of the last view that drew it as points. gpu_sort.go describes the method.
type sorter struct {
	// view is that of a draw since the last step, or zero.
	view projection
	// scope owns the buffers in inputs. It is nil while there are none.
	scope  *gpu.Device
	inputs sortInputs
	// outOfMemory ends the sorting, which only makes drawing faster.
	outOfMemory bool
	// turn counts the steps of a period.
	turn int
}

// beginSorting reports whether this step sorts, and readies the sorter if so.
func (s *System) beginSorting() (bool, error) {
	view := s.sorter.view
	s.sorter.view = projection{}
	pixels := int(view.width * view.height)
	if !s.variant.large || pixels == 0 || s.sorter.outOfMemory || s.Counts().Live < max(minSortedPerPixel*pixels, minSorted) {
		return false, nil
	}
	if err := s.reserveSlab(s.slabLength(pixels)); err != nil {
		s.sorter.outOfMemory = errors.Is(err, gpu.ErrOutOfMemory)
		if s.sorter.outOfMemory {
			return false, nil
		}
		return false, err
	}
	strips := min((int(view.height)+stripHeight-1)/stripHeight, maxStrips)
	in := &s.sorter.inputs
	in.projection = view
	in.binsAcross = uint32((binCount - 1) / strips)
	in.binsPerPixel = float32(in.binsAcross) / view.width
	in.stripsPerPixel = float32(strips) / view.height
	s.sorter.turn = (s.sorter.turn + 1) % sortPeriod
	return true, nil
}

// slabLength divides a pool evenly, and by a power of two, so that resizing a window seldom changes it.
func (s *System) slabLength(pixels int) int {
	length := s.parts[0].Capacity()
	for length > 3*max(slabPointsPerPixel*pixels, s.capacity/sortPeriod, minSorted)/2 {
		length = (length + 1) / 2
	}
	return length
}

func (s *System) reserveSlab(length int) error {
	if s.sorter.inputs.ranks.Len() == length {
		return nil
	}
	if err := s.sorter.freeSlab(); err != nil {
		return err
	}
	s.sorter.scope = s.scope.Scope()
	a := allocator{device: s.sorter.scope, name: s.name + ": sorting"}
	chunks := (length + sortChunk - 1) / sortChunk
	in := sortInputs{spare: s.newStorage(&a, 0, length), chunks: uint32(chunks)}
	newBuffer(&a, &in.counts, chunks*binCount, "counts")
	newBuffer(&a, &in.starts, chunks*binCount, "starts")
	newBuffer(&a, &in.ranks, length, "ranks")
	if a.err != nil {
		return errors.Join(a.err, s.sorter.freeSlab())
	}
	s.sorter.inputs = in
	return nil
}

func (s *sorter) freeSlab() error {
	scope := s.scope
	s.scope = nil
	s.inputs = sortInputs{}
	if scope == nil {
		return nil
	}
	return scope.Close()
}

// sortPool records sorting those of a pool's slabs whose turn it is. The turns of all slabs are spread over the period.
func (s *System) sortPool(c *gpu.Commands, index int) {
	in := s.sorter.inputs
	in.pool = s.pools[index]
	length := in.ranks.Len()
	slabsPerPool := (s.parts[0].Capacity() + length - 1) / length
	slabs := slabsPerPool * len(s.pools)
	for i := 0; i*length < s.parts[index].Capacity(); i++ {
		// The first slab goes in the first step that sorts, whose turn is 1.
		if ((index*slabsPerPool+i)*sortPeriod/slabs+1)%sortPeriod != s.sorter.turn {
			continue
		}
		in.firstSlot = uint32(i * length)
		s.variantKernels.countBins.DispatchGroups(c, int(in.chunks), 1, 1, in)
		compute.Scan(c, in.starts, in.counts, compute.ScanConfig{})
		s.variantKernels.scatterToBins.Dispatch(c, length, in)
	}
}
