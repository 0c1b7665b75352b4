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
		j.reduce(dst, src, j.Count, by)
	}, dst, src)
}

func (j *Job) variant(entry entryPoint, a Algorithm, kind Kind, by Op) variant {
	v := variant{entry: entry, Shape: j.shape(a), kind: kind, op: by, adversarial: j.adversarial}
	if by == Sum && kind == Signed { // the same bits
		v.kind = Unsigned
	}
	return v
}

// reduce writes a total for each tile, and then reduces those in turn until one is left.
func (j *Job) reduce(dst, src, count resource.Span, by Op) {
	v := j.variant(reduceKernel, ReduceAlgorithm, j.Kind, by)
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
			chunk: chunkOf(src, count, first),
			From:  bufferOf[vector](src, first, size),
			To:    bufferOf[uint32](totals, 0, max(tileCount(n, tile), 1)),
		}
		in.Total = n
		j.dispatch(v, v.Threads*max(tileCount(min(n-first, size), tile), 1), unsafe.Pointer(&in))
	}
	if n > tile {
		j.reduce(dst, totals, uncounted, by)
	}
}

// Scan writes the prefix sums of src to dst, which may be the same.
func (j *Job) Scan(dst, src resource.Span, inclusive bool) {
	j.run("scan", func() {
		j.checkScan(dst, src)
		j.scan(dst, src, j.Count, j.Kind, inclusive)
	}, dst, src)
}

func (j *Job) checkScan(dst, src resource.Span) {
	j.checkFits(dst, src.Length)
	if dst.Start != src.Start {
		j.checkDisjoint(dst, src)
	}
	j.checkDisjoint(dst, j.Count)
}

func (j *Job) scan(dst, src, count resource.Span, kind Kind, inclusive bool) {
	v := j.variant(scanKernel, ScanAlgorithm, kind, Sum)
	n := length(src)
	if n == 0 {
		return
	}
	tile := 4 * v.Threads * v.Items
	size := j.chunkSize(tile, 1)
	statuses := j.scratch(2 * tileCount(n, tile))
	if n > tile { // the first tile looks back at none
		j.List.Clear(statuses)
	}
	eachChunk := func(entry entryPoint) {
		v.entry = entry
		for first := 0; first < n; first += size {
			in := scanInputs{
				chunk:     chunkOf(src, count, first),
				From:      bufferOf[vector](src, first, size),
				To:        bufferOf[vector](dst, first, min(size, n-first)),
				Statuses:  resource.SpanHandle[status](statuses),
				Inclusive: inclusive,
			}
			j.dispatch(v, v.Threads*tileCount(min(n-first, size), tile), unsafe.Pointer(&in))
		}
	}
	// In place, the fallback would read input that has been overwritten, so every aggregate is published first.
	if n > tile && (dst.Overlaps(src) || j.publishesFirst()) {
		eachChunk(aggregatesKernel)
	}
	eachChunk(scanKernel)
}
