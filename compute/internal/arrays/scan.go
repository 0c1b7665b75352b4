package arrays

import (
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
)

// Reduce combines src into the first element of dst.
func (j *Job) Reduce(dst, src resource.Span, by Op) {
	j.run("reduce", func() {
		j.checkFits(dst, 4)
		j.checkDisjoint(dst, src, j.Count)
		j.reduce(dst, src, by)
	}, dst, src)
}

func (j *Job) variant(entry entryPoint, a Algorithm, by Op) variant {
	v := variant{entry: entry, Shape: j.shape(a), kind: j.Kind, op: by, adversarial: j.adversarial}
	if by == Sum && j.Kind == Signed { // the same bits
		v.kind = Unsigned
	}
	return v
}

// reduce writes a total for each tile, and then reduces those in turn until one is left.
func (j *Job) reduce(dst, src resource.Span, by Op) {
	v := j.variant(reduceKernel, ReduceAlgorithm, by)
	n := length(src)
	tile := 4 * v.Threads * v.Items
	totals := dst
	if n > tile {
		totals = j.scratch(tileCount(n, tile))
	} else if n == 0 { // one workgroup still runs, to write the identity
		src = j.scratch(1)
	}
	size := j.chunkSize(tile, 1)
	for first := 0; first < max(n, 1); first += size {
		in := reduceInputs{
			chunk: j.chunk(first, src),
			From:  bufferOf[vector](src, first, size),
			To:    bufferOf[uint32](totals, 0, max(tileCount(n, tile), 1)),
		}
		in.Total = n
		j.dispatch(v, v.Threads*max(tileCount(min(n-first, size), tile), 1), unsafe.Pointer(&in))
	}
	if n > tile {
		if by == countNonZero {
			by = Sum
		}
		nextLevel := *j
		nextLevel.Count = resource.Span{}
		nextLevel.reduce(dst, totals, by)
	}
}

// Scan writes the prefix sums of src to dst, which may be the same.
func (j *Job) Scan(dst, src resource.Span, inclusive bool) {
	j.run("scan", func() {
		j.checkFits(dst, src.Length)
		if dst.Start != src.Start {
			j.checkDisjoint(dst, src)
		}
		j.checkDisjoint(dst, j.Count)
		j.scan(dst, src, Sum, inclusive)
	}, dst, src)
}

func (j *Job) scan(dst, src resource.Span, by Op, inclusive bool) {
	v := j.variant(scanKernel, ScanAlgorithm, by)
	n := length(src)
	if n == 0 {
		return
	}
	tile := 4 * v.Threads * v.Items
	size := j.chunkSize(tile, 1)
	statuses := j.scratch(2 * tileCount(n, tile))
	j.List.Clear(statuses)
	eachChunk := func(entry entryPoint) {
		v.entry = entry
		for first := 0; first < n; first += size {
			in := scanInputs{
				chunk:     j.chunk(first, src),
				From:      bufferOf[vector](src, first, size),
				To:        bufferOf[vector](dst, first, min(size, n-first)),
				Statuses:  resource.SpanHandle[status](statuses),
				Inclusive: inclusive,
			}
			j.dispatch(v, v.Threads*tileCount(min(n-first, size), tile), unsafe.Pointer(&in))
		}
	}
	// In place, the fallback would read input that has been overwritten, so every aggregate is published first.
	if n > tile && (overlap(dst, src) || j.publishesFirst()) {
		eachChunk(aggregatesKernel)
	}
	eachChunk(scanKernel)
}

// Compact copies to dst the elements of src whose flags are not zero, and writes how many they are to kept.
func (j *Job) Compact(dst, kept, src, flags resource.Span, elementSize int) {
	j.run("compact", func() {
		if elementSize%4 != 0 || elementSize == 0 {
			j.failf("the elements of %s have %d bytes, and must be made of whole 32-bit words", src.Name, elementSize)
			return
		}
		if n := src.Length / elementSize; n != length(flags) {
			j.failf("%s has %d elements, but %s has %d flags", src.Name, n, flags.Name, length(flags))
		}
		j.checkFits(dst, src.Length)
		j.checkFits(kept, 4)
		j.checkDisjoint(dst, src, flags, kept, j.Count)
		j.checkDisjoint(kept, src, flags, j.Count)
		j.reduce(kept, flags, countNonZero)
		if length(flags) > 0 {
			j.moveKept(dst, src, flags, elementSize/4)
		}
	}, dst, kept, src, flags)
}

func (j *Job) moveKept(dst, src, flags resource.Span, words int) {
	n := length(flags)
	size := j.chunkSize(threads, words)
	v := variant{entry: moveKernel, Shape: Shape{Threads: threads, Items: 1}}
	destinations := j.scratch(n)
	j.scan(destinations, flags, countNonZero, false)
	for first := 0; first < n; first += size {
		for to := 0; to <= first; to += size { // no element moves to a later chunk
			in := compactInputs{
				chunk:        j.chunk(first, flags),
				Destinations: bufferOf[uint32](destinations, first, size),
				From:         bufferOf[uint32](src, first*words, size*words),
				To:           bufferOf[uint32](dst, to*words, size*words),
				Words:        words,
				ToFirst:      to,
			}
			j.dispatch(v, in.From.Len(), unsafe.Pointer(&in))
		}
	}
}
