package arrays

import (
	"math"
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
)

// pairs is keys, and their values if there are any.
type pairs struct{ keys, values resource.Span }

// Sort puts keys in order.
func (j *Job) Sort(keys resource.Span, descending bool) {
	j.run("sort", func() { j.sort(pairs{keys: keys}, descending) }, keys)
}

// SortPairs is Sort, with each value following its key.
func (j *Job) SortPairs(keys, values resource.Span, descending bool) {
	j.run("sort", func() {
		if values.Length != keys.Length {
			j.refuse("%s has %d keys, but %s has %d values", keys.Name, length(keys), values.Name, length(values))
		}
		j.apart(values, keys, j.Count)
		j.sort(pairs{keys, values}, descending)
	}, keys, values)
}

func orderOf(k Kind, descending bool) (o order) {
	if k != Unsigned {
		o.Flip = signBit
	}
	if descending {
		o.Flip ^= math.MaxUint32
	}
	return o
}

func (j *Job) sort(from pairs, descending bool) {
	n, shape := length(from.keys), j.shape(Sorting)
	if j.apart(from.keys, j.Count); n < 2 {
		return
	}
	entries := digits * tiles(n, shape.Threads*shape.Items)
	to, counts, table := pairs{keys: j.scratch(n)}, j.scratch(entries), j.scratch(headerWords+entries)
	if from.values.Buffer != nil {
		to.values = j.scratch(n)
	}
	header, starts := resource.Span{Buffer: table.Buffer, Length: 4 * headerWords}, resource.Span{Buffer: table.Buffer, Start: 4 * headerWords, Length: 4 * entries}
	scanner := *j
	scanner.Kind, scanner.Count = Unsigned, header
	for o := orderOf(j.Kind, descending); o.Shift < 32; o.Shift += 8 {
		j.countDigits(shape, header, counts, from.keys, o)
		scanner.scan(starts, counts, Sum, false)
		j.scatter(shape, to, from, table, o)
		from, to = to, from
	}
}

func (j *Job) sortVariant(entry entryPoint, shape Shape, keys, values bool) variant {
	return variant{entry: entry, Shape: shape, keys: keys, values: values, floatKeys: j.Kind == Float}
}

func (j *Job) countDigits(shape Shape, header, counts, keys resource.Span, o order) {
	tile := shape.Threads * shape.Items
	for first, size := 0, j.windowSize(tile, 1); first < length(keys); first += size {
		in := counting{j.window(first, keys), o, part[vector](keys, first, size), resource.SpanHandle[uint32](header), resource.SpanHandle[uint32](counts)}
		j.dispatch(j.sortVariant(countKernel, shape, false, false), shape.Threads*tiles(min(length(keys)-first, size), tile), unsafe.Pointer(&in))
	}
}

func (j *Job) scatter(shape Shape, to, from pairs, table resource.Span, o order) {
	n, tile, hasValues := length(from.keys), shape.Threads*shape.Items, from.values.Buffer != nil
	size, together := j.windowSize(tile, 1), j.store().Limits.MaxPerStageDescriptorStorageBuffers > 4
	for first := 0; first < n; first += size {
		for toFirst := 0; toFirst < n; toFirst += size {
			in := scattering{
				o, part[uint32](from.keys, first, size), part[uint32](from.values, first, size),
				part[uint32](to.keys, toFirst, size), part[uint32](to.values, toFirst, size), resource.SpanHandle[uint32](table), first, toFirst,
			}
			threads := shape.Threads * tiles(in.Keys.Len(), tile)
			j.dispatch(j.sortVariant(scatterKernel, shape, true, hasValues && together), threads, unsafe.Pointer(&in))
			if hasValues && !together {
				j.dispatch(j.sortVariant(scatterKernel, shape, false, true), threads, unsafe.Pointer(&in))
			}
		}
	}
}
