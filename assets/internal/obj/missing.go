package obj

import (
	"slices"

	"github.com/scoria/scoria/internal/finite"
)

// dropMissing removes the elements that have a position which is not finite, and the batches that are then empty.
// That waits for the end of the file, since an element may come before its vertices.
func (f *objFile) dropMissing() {
	for _, group := range f.groups {
		for _, batch := range group.batches {
			for i := range batch.runs {
				f.dropMissingFrom(&batch.runs[i])
			}
			batch.runs = slices.DeleteFunc(batch.runs, func(run elementRun) bool { return len(run.sizes) == 0 })
		}
		group.batches = slices.DeleteFunc(group.batches, func(batch *elementBatch) bool { return len(batch.runs) == 0 })
	}
}

func (f *objFile) dropMissingFrom(run *elementRun) {
	isMissing := func(c corner) bool { return !finite.All(f.positions[c.position][:]...) }
	sizes, corners := run.sizes[:0], run.corners[:0]
	for element := range run.elements {
		if !slices.ContainsFunc(element, isMissing) {
			sizes = append(sizes, int32(len(element)))
			corners = append(corners, element...)
		}
	}
	run.sizes, run.corners = sizes, corners
}
