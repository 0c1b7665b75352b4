package arrays

import (
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
)

// Reduce combines src into the first element of dst.
func (j *Job) Reduce(dst, src resource.Span, by Op) {
	j.run("reduce", func() {
		j.needRoom(dst, 4)
		j.apart(dst, src, j.Count)
		j.reduce(dst, src, by)
	}, dst, src)
}

func (j *Job) variant(entry entryPoint, t Task, by Op) variant {
	v := variant{entry: entry, Shape: j.shape(t), kind: j.Kind, op: by, adversarial: j.adversarial}
	if by == Sum && j.Kind == Signed { // the same bits
		v.kind = Unsigned
	}
	return v
}

func (j *Job) reduce(dst, src resource.Span, by Op) {
	v, n := j.variant(reduceKernel, Reducing, by), length(src)
	tile, to := 4*v.Threads*v.Items, dst
	if n > tile {
		to = j.scratch(tiles(n, tile))
	} else if n == 0 {
		src = j.scratch(1)
	}
	for first, size := 0, j.windowSize(tile, 1); first < max(n, 1); first += size {
		in := reducing{j.window(first, src), part[vector](src, first, size), part[uint32](to, 0, max(tiles(n, tile), 1))}
		in.Total = n
		j.dispatch(v, v.Threads*max(tiles(min(n-first, size), tile), 1), unsafe.Pointer(&in))
	}
	if n > tile {
		if by == tally {
			by = Sum
		}
		totals := *j
		totals.Count = resource.Span{}
		totals.reduce(dst, to, by)
	}
}

// Scan writes the running sums of src to dst, which may be the same.
func (j *Job) Scan(dst, src resource.Span, inclusive bool) {
	j.run("scan", func() {
		if j.needRoom(dst, src.Length); dst.Start != src.Start {
			j.apart(dst, src)
		}
		j.apart(dst, j.Count)
		j.scan(dst, src, Sum, inclusive)
	}, dst, src)
}

func (j *Job) scan(dst, src resource.Span, by Op, inclusive bool) {
	v, n := j.variant(scanKernel, Scanning, by), length(src)
	if n == 0 {
		return
	}
	tile := 4 * v.Threads * v.Items
	posts, size := j.scratch(2*tiles(n, tile)), j.windowSize(tile, 1)
	j.List.Clear(posts)
	eachWindow := func(entry entryPoint) {
		v.entry = entry
		for first := 0; first < n; first += size {
			in := scanning{j.window(first, src), part[vector](src, first, size), part[vector](dst, first, min(size, n-first)), resource.SpanHandle[post](posts), inclusive}
			j.dispatch(v, v.Threads*tiles(min(n-first, size), tile), unsafe.Pointer(&in))
		}
	}
	if n > tile && (overlap(dst, src) || j.postsFirst()) {
		eachWindow(postKernel)
	}
	eachWindow(scanKernel)
}

// Compact copies to dst the elements of src whose flags are not zero, and writes how many they are to kept.
func (j *Job) Compact(dst, kept, src, flags resource.Span, elementSize int) {
	j.run("compact", func() {
		if elementSize%4 != 0 || elementSize == 0 {
			j.refuse("the elements of %s have %d bytes, and must be made of whole 32-bit words", src.Name, elementSize)
			return
		}
		if n := src.Length / elementSize; n != length(flags) {
			j.refuse("%s has %d elements, but %s has %d flags", src.Name, n, flags.Name, length(flags))
		}
		j.needRoom(dst, src.Length)
		j.needRoom(kept, 4)
		j.apart(dst, src, flags, kept, j.Count)
		j.apart(kept, src, flags, j.Count)
		j.reduce(kept, flags, tally)
		if length(flags) > 0 {
			j.moveKept(dst, src, flags, elementSize/4)
		}
	}, dst, kept, src, flags)
}

func (j *Job) moveKept(dst, src, flags resource.Span, words int) {
	n, size := length(flags), j.windowSize(threads, words)
	places, v := j.scratch(n), variant{entry: moveKernel, Shape: Shape{threads, 1}}
	j.scan(places, flags, tally, false)
	for first := 0; first < n; first += size {
		for to := 0; to <= first; to += size { // nothing moves later
			in := compacting{j.window(first, flags), part[uint32](places, first, size), part[uint32](src, first*words, size*words), part[uint32](dst, to*words, size*words), words, to}
			j.dispatch(v, in.From.Len(), unsafe.Pointer(&in))
		}
	}
}
