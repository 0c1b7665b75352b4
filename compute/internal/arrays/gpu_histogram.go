package arrays

import "github.com/scoria/scoria/shaders/sl"

const (
	radix           = 256
	passes          = 4
	digitsPerThread = max(radix/threads, 1)
	tileKeys        = threads * items
	// tilesPerHistogram is what one workgroup counts, so that few atomics meet on the same totals.
	tilesPerHistogram = 8
	floatKeys         = false
)

// A sort's table is one buffer, since a device may bind only four. Its parts start where any device can bind them.
const (
	lengthAt   = 0                       // the number of keys
	startsAt   = 64                      // the scan of every pass's count of every digit
	carryAt    = startsAt + passes*radix // the statuses of the previous chunk's last tile, as tile -1
	statusesAt = carryAt + radix         // each tile's status for each digit, in this pass and chunk
)

// A digit's status is zero until it is ready, and then one more than the tile's count. With this bit,
// the count includes all the tiles before. So a later status is greater, and atomic max can publish it.
const prefixFlag = 1 << 31

func digitStatus(table sl.Buffer[uint32], tile, digit int) *uint32 {
	return table.At(int(min(uint32(statusesAt+tile*radix+digit), uint32(table.Len()-1))))
}

// A keyOrder turns keys into unsigned numbers that sort as they should.
type keyOrder struct {
	Flip uint32
	Pass int
}

func (o keyOrder) encode(key uint32) uint32 {
	if floatKeys { // the greater a negative one's other bits, the less it is
		key ^= uint32(int32(key)>>31) >> 1
	}
	return key ^ o.Flip
}

func (o keyOrder) decode(x uint32) uint32 { return o.encode(x^o.Flip) ^ o.Flip }
func (o keyOrder) digit(x uint32) int     { return int(x >> (uint32(8*o.Pass) & 31) & (radix - 1)) }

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
func (in histogramInputs) eachKey(t sl.Thread, tile int, visit func(key uint32)) {
	first := tile * tileKeys / 4
	end := min(in.remaining(), 4*in.Keys.Len(), (tile+1)*tileKeys)
	var own [(items + 3) / 4]vector
	for k := range own {
		own[k] = loadClamped(in.Keys, first+min(k*threads+t.Index, tileKeys/4-1))
	}
	for k := range own {
		for c, key := range own[k] {
			if 4*(first+k*threads+t.Index)+c < end {
				visit(in.encode(key))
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
	if t.Group.X*tilesPerHistogram*tileKeys >= in.remaining() {
		return
	}
	counts := sl.Shared[[passes][radix]uint32](t)
	for tile := range tilesPerHistogram {
		in.eachKey(t, t.Group.X*tilesPerHistogram+tile, func(key uint32) {
			for pass := range passes {
				sl.AtomicAdd(&counts[pass][keyOrder{Pass: pass}.digit(key)], 1)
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
	in.eachKey(t, t.Group.X, func(key uint32) { sl.AtomicAdd(&counts[in.digit(key)], 1) })
	t.Barrier()
	eachDigit(t, func(digit int) { *digitStatus(in.Table, t.Group.X, digit) = counts[digit] + 1 })
}
