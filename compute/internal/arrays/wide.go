package arrays

import (
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
)

// sortWide sorts keys of 64 bits by their low halves, and then by their high ones. The sorts are stable, so that orders them whole.
func (j *Job) sortWide(from pairs, descending bool) {
	n := length(from.keys) / 2
	if n < 2 {
		return
	}
	lows, highs := j.scratch(n), j.scratch(n)
	j.convert(splitKernel, from.keys, lows, highs)

	var spare resource.Span
	if from.values.Buffer != nil {
		spare = j.scratch(n)
	}
	// A sort moves one word with each key, so the values follow a copy of the keys.
	sortBy := func(kind Kind, half, otherHalf resource.Span) {
		sorter := *j
		sorter.Kind = kind
		if spare.Buffer != nil {
			j.List.Copy(spare, half)
			sorter.sortNarrow(pairs{keys: spare, values: from.values}, descending)
		}
		sorter.sortNarrow(pairs{keys: half, values: otherHalf}, descending)
	}
	sortBy(Unsigned, lows, highs)
	sortBy(j.Kind, highs, lows)
	j.convert(joinKernel, from.keys, lows, highs)
}

// convert runs splitKeys or joinKeys on every key.
func (j *Job) convert(entry entryPoint, keys, lows, highs resource.Span) {
	v := variant{entry: entry, Shape: Shape{Threads: threads, Items: 1}, kind: j.Kind}
	size := j.chunkSize(threads, 2)
	for first := 0; first < length(lows); first += size {
		in := wideInputs{Keys: bufferOf[[2]uint32](keys, 2*first, 2*size), Lows: bufferOf[uint32](lows, first, size), Highs: bufferOf[uint32](highs, first, size)}
		j.dispatch(v, in.Lows.Len(), unsafe.Pointer(&in))
	}
}
