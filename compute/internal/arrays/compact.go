package arrays

import (
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
)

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
		j.compact(dst, kept, src, flags, elementSize/4)
	}, dst, kept, src, flags)
}

func (j *Job) compact(dst, kept, src, flags resource.Span, words int) {
	v := variant{entry: compactKernel, Shape: compactionShape(j.store()), op: countNonZero, words: words, adversarial: j.adversarial}
	v.bindsKept = j.bindsFive()
	kept = subspan(kept, 0, 1)
	n, tile := length(flags), 4*v.Threads*v.Items
	size := j.chunkSize(tile, words)
	counts := 2 * tileCount(n, tile)
	statuses := j.scratch(counts + 2)
	j.List.Clear(statuses)
	if v.bindsKept {
		j.List.Clear(kept) // no tile writes it if there are no elements
	}
	if j.Count.Buffer != nil {
		j.List.Copy(subspan(statuses, counts+countAt, 1), subspan(j.Count, 0, 1))
	}
	for first := 0; first < n; first += size {
		threads := v.Threads * tileCount(min(n-first, size), tile)
		scan := scanInputs{chunk: chunkOf(flags, j.Count, first), From: bufferOf[vector](flags, first, size), Statuses: resource.SpanHandle[status](statuses)}
		if n > tile && j.publishesFirst() {
			j.dispatch(variant{entry: aggregatesKernel, Shape: v.Shape, op: v.op}, threads, unsafe.Pointer(&scan))
		}
		for to := 0; to <= first; to += size { // no element moves to a later chunk
			in := compactInputs{
				scanInputs: scan,
				Elements:   bufferOf[uint32](src, first*words, size*words),
				Kept:       bufferOf[uint32](dst, to*words, size*words),
				KeptCount:  resource.SpanHandle[uint32](kept),
				KeptFirst:  to,
			}
			j.dispatch(v, threads, unsafe.Pointer(&in))
		}
	}
	if !v.bindsKept {
		j.List.Copy(kept, subspan(statuses, counts+keptAt, 1))
	}
}
