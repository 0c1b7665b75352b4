package arrays

import "github.com/scoria/scoria/shaders/sl"

const (
	digitsPerThread = (radix + threads - 1) / threads
	tileKeys        = threads * items
	// tilesPerHistogram is what one workgroup counts, so that few atomics meet on the same totals.
	tilesPerHistogram = 8
)

// A sort's table is one buffer, since a device may bind only four. Its parts start where any device can bind them.
const (
	lengthAt   = 0                                          // the number of keys
	startsAt   = 64                                         // the scan of every pass's count of every digit
	carryAt    = startsAt + maxKeyWords*passesPerWord*radix // the statuses of the previous chunk's last tile, as tile -1
	statusesAt = carryAt + radix                            // each tile's status for each digit, in this pass and chunk
)

// A digit's status is zero until it is ready, and then one more than the tile's count. With this bit,
// the count includes all the tiles before. So a later status is greater, and atomic max can publish it.
const prefixFlag = 1 << 31

// tableAt is for atomics alone. A plain load would have each barrier order the table's memory too.
func tableAt(table sl.Buffer[uint32], i int) *uint32 {
	return table.At(int(min(uint32(i), uint32(table.Len()-1))))
}

func digitStatus(table sl.Buffer[uint32], tile, digit int) *uint32 {
	return tableAt(table, statusesAt+tile*radix+digit)
}

// eachDigit divides the digits among the threads of a workgroup.
func eachDigit(t sl.Thread, visit func(digit int)) {
	for d := 0; d < digitsPerThread && d*threads+t.Index < radix; d++ {
		visit((d*threads + t.Index) & (radix - 1))
	}
}

type histogramInputs struct {
	chunk
	keyOrder
	Keys          sl.Buffer[vector]
	Table, Counts sl.Buffer[uint32]
}

// eachKey divides a tile's encoded keys among the threads of a workgroup.
func (in histogramInputs) eachKey(t sl.Thread, tile int, visit func(k key)) {
	const keysPerVector = 4 / keyWords
	const vectors = tileKeys / keysPerVector
	first := tile * vectors
	end := min(in.remaining(), keysPerVector*in.Keys.Len(), (tile+1)*tileKeys)
	var own [(items + keysPerVector - 1) / keysPerVector]vector
	for i := range own {
		own[i] = loadClamped(in.Keys, first+min(i*threads+t.Index, vectors-1))
	}
	for i, v := range own {
		for c := range keysPerVector {
			var k key
			for w := range k {
				k[w] = v[c*keyWords+w]
			}
			if keysPerVector*(first+i*threads+t.Index)+c < end {
				visit(in.encode(k))
			}
		}
	}
}

// histogram counts the digits for all the passes at once, since none of them changes which keys there are.
//
//scoria:group threads
func histogram(t sl.Thread, in histogramInputs) {
	if t.X == 0 {
		*in.Table.At(lengthAt) = uint32(in.total())
	}
	firstTile := t.Group.X * tilesPerHistogram
	if firstTile*tileKeys >= in.remaining() {
		return
	}
	counts := sl.Shared[[passes][radix]uint32](t)
	for i := range tilesPerHistogram {
		tile := firstTile + i
		if tile*tileKeys >= in.remaining() {
			break
		}
		in.eachKey(t, tile, func(k key) {
			for pass := range passes {
				sl.AtomicAdd(&counts[pass][keyOrder{Pass: pass}.digit(k)], 1)
			}
		})
	}
	t.Barrier()
	eachDigit(t, func(digit int) {
		for pass := range passes {
			sl.AtomicAdd(in.Counts.At(pass*radix+digit), counts[pass][digit])
		}
	})
}

// publishCounts publishes each tile's own counts, before a pass whose tiles must never wait for each other.
//
//scoria:group threads
func publishCounts(t sl.Thread, in histogramInputs) {
	if t.Group.X*tileKeys >= in.remaining() {
		return
	}
	counts := sl.Shared[[radix]uint32](t)
	in.eachKey(t, t.Group.X, func(k key) { sl.AtomicAdd(&counts[in.digit(k)], 1) })
	t.Barrier()
	eachDigit(t, func(digit int) { *digitStatus(in.Table, t.Group.X, digit) = counts[digit] + 1 })
}
