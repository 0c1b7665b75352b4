package arrays

import "github.com/scoria/scoria/shaders/sl"

const (
	digits     = 256
	passes     = 4
	digitsEach = max(digits/threads, 1)
	tileKeys   = threads * items
	// tilesCounted is what one workgroup counts, so that few add to the same totals.
	tilesCounted = 8
	floatKeys    = false
)

// A sort's table is one buffer, since a device may bind only four. Its parts start where any device can bind them.
const (
	lengthAt = 0                        // the number of keys
	startsAt = 64                       // the scan of every pass's count of every digit
	carryAt  = startsAt + passes*digits // the posts of the last tile of the window before, as tile -1
	postsAt  = carryAt + digits         // each tile's post for each digit, in this pass and window
)

// A digit's post is zero while it is missing, and then one more than the tile's count.
// With this bit, the count includes all the tiles before. So a later post is greater.
const includesEarlier = 1 << 31

func postOf(table sl.Buffer[uint32], tile, digit int) *uint32 {
	return table.At(int(min(uint(postsAt+tile*digits+digit), uint(table.Len()-1))))
}

// An order turns keys into unsigned numbers that sort as they should.
type order struct {
	Flip uint32
	Pass int
}

func (o order) encode(key uint32) uint32 {
	if floatKeys { // the greater a negative one's other bits, the less it is
		key ^= uint32(int32(key)>>31) >> 1
	}
	return key ^ o.Flip
}

func (o order) decode(x uint32) uint32 { return o.encode(x^o.Flip) ^ o.Flip }
func (o order) digit(x uint32) int     { return int(x >> (uint32(8*o.Pass) & 31) & (digits - 1)) }

// eachDigit shares the digits among a workgroup.
func eachDigit(t sl.Thread, visit func(digit int)) {
	for d := 0; d < digitsEach && d*threads+t.Index < digits; d++ {
		visit((d*threads + t.Index) & (digits - 1))
	}
}

type counting struct {
	window
	order
	Keys          sl.Buffer[vector]
	Table, Counts sl.Buffer[uint32]
}

// eachKey shares a tile's encoded keys among a workgroup.
func (in counting) eachKey(t sl.Thread, tile int, visit func(key uint32)) {
	first, end := tile*tileKeys/4, min(in.left(), 4*in.Keys.Len(), (tile+1)*tileKeys)
	var own [(items + 3) / 4]vector
	for k := range own {
		own[k] = clamped(in.Keys, first+min(k*threads+t.Index, tileKeys/4-1))
	}
	for k := range own {
		for c, key := range own[k] {
			if 4*(first+k*threads+t.Index)+c < end {
				visit(in.encode(key))
			}
		}
	}
}

// countDigits counts for all the passes at once, since none of them changes which keys there are.
//
//scoria:group threads
func countDigits(t sl.Thread, in counting) {
	if t.X == 0 {
		*in.Table.At(lengthAt) = uint32(in.total())
	}
	if t.Group.X*tilesCounted*tileKeys >= in.left() {
		return
	}
	counts := sl.Shared[[passes][digits]uint32](t)
	for tile := range tilesCounted {
		in.eachKey(t, t.Group.X*tilesCounted+tile, func(key uint32) {
			for pass := range passes {
				sl.AtomicAdd(&counts[pass][order{Pass: pass}.digit(key)], 1)
			}
		})
	}
	t.Barrier()
	eachDigit(t, func(digit int) {
		for pass := range passes {
			sl.AtomicAdd(in.Counts.At(pass*digits+digit), counts[pass][digit])
		}
	})
}

// postCounts goes before a pass whose tiles must never wait for each other.
//
//scoria:group threads
func postCounts(t sl.Thread, in counting) {
	if t.Group.X*tileKeys >= in.left() {
		return
	}
	counts := sl.Shared[[digits]uint32](t)
	in.eachKey(t, t.Group.X, func(key uint32) { sl.AtomicAdd(&counts[in.digit(key)], 1) })
	t.Barrier()
	eachDigit(t, func(digit int) { *postOf(in.Table, t.Group.X, digit) = counts[digit] + 1 })
}
