package arrays

import (
	"math"
	"math/bits"

	"github.com/scoria/scoria/shaders/sl"
)

// A sort takes the keys a byte at a time, from the lowest. It counts each tile's digits into a table, scans
// that, and then has each tile put its keys in order in workgroup memory, so that they go out in long runs.

const (
	digits     = 256
	digitsEach = max(digits/threads, 1)
	tileKeys   = threads * items
	// A table starts with a header, in a part of its own that can be bound: the table's length, and then the keys'.
	headerWords = 64
	// A device that binds only four buffers moves keys and values in a dispatch each.
	movesKeys   = true
	movesValues = true
	floatKeys   = false
)

// An order turns keys into unsigned numbers that sort as they should.
type order struct {
	Flip, Shift uint32
}

func (o order) encode(key uint32) uint32 {
	if floatKeys { // the greater a negative one's other bits, the less it is
		key ^= uint32(int32(key)>>31) >> 1
	}
	return key ^ o.Flip
}

func (o order) decode(x uint32) uint32 { return o.encode(x^o.Flip) ^ o.Flip }
func (o order) digit(x uint32) int     { return int(x >> (o.Shift & 31) & (digits - 1)) }

// entry is where the table has a digit of a tile, in an array of n keys.
func entry(digit, tile, n int) int { return digit*((n+tileKeys-1)/tileKeys) + tile }

type counting struct {
	window
	order
	Keys          sl.Buffer[vector]
	Header, Table sl.Buffer[uint32]
}

//scoria:group threads
func countDigits(t sl.Thread, in counting) {
	n, first := in.left(), t.Group.X*tileKeys/4
	if t.X == 0 {
		*in.Header.At(0), *in.Header.At(1) = uint32(entry(digits, 0, in.total())), uint32(in.total())
	}
	if 4*first >= n {
		return
	}
	n = min(n, 4*first+tileKeys)
	var own [(items + 3) / 4]vector
	for k := range own {
		own[k] = clamped(in.Keys, first+min(k*threads+t.Index, tileKeys/4-1))
	}
	counts := sl.Shared[[digits]uint32](t)
	for k := range own {
		for c, key := range own[k] {
			if 4*(first+k*threads+t.Index)+c < n {
				sl.AtomicAdd(&counts[in.digit(in.encode(key))], 1)
			}
		}
	}
	t.Barrier()
	for d := 0; d < digitsEach && d*threads+t.Index < digits; d++ {
		digit := d*threads + t.Index
		*in.Table.At(entry(digit, in.First/tileKeys+t.Group.X, in.total())) = counts[digit]
	}
}

type scattering struct {
	order
	Keys, Values, ToKeys, ToValues sl.Buffer[uint32]
	Table                          sl.Buffer[uint32] // scanned, after its header
	// First is the place in the array of Keys and Values, and ToFirst that of the other two.
	First, ToFirst int
}

type sortMemory struct {
	// words holds each team's count of each digit, and later the tile in order.
	words [max(mostTeams*digits, tileKeys)]uint32
	// jumps takes a key of each digit from its place in the tile to its place in the output.
	jumps [digits]uint32
}

//scoria:group threads
func scatter(t sl.Thread, in scattering) {
	w, memory, total, first := workerOf(t), sl.Shared[sortMemory](t), int(*in.Table.At(1)), t.Group.X*tileKeys
	n := total - in.First - first
	if n <= 0 {
		return
	}
	var own, places, targets [items]uint32
	for k := range own {
		own[k] = clamped(in.Keys, first+w.item(k))
	}
	for d := 0; d < digitsEach && d*threads+t.Index < digits; d++ {
		digit := (d*threads + t.Index) & (digits - 1)
		memory.jumps[digit] = clamped(in.Table, headerWords+entry(digit, in.First/tileKeys+t.Group.X, total)) - uint32(in.ToFirst)
	}
	for k := range own {
		if own[k] = in.encode(own[k]); w.item(k) >= n { // the surplus sorts last of all, and so past the end
			own[k] = math.MaxUint32
		}
		places[k] = w.rank(in.digit(own[k]))
	}
	t.Barrier()
	w.placeDigits()
	t.Barrier()
	for k := range own {
		places[k] += memory.words[w.team*digits+in.digit(own[k])]
	}
	putInOrder := func() {
		t.Barrier()
		for k := range own {
			memory.words[min(places[k], tileKeys-1)] = own[k]
		}
		t.Barrier()
	}
	putInOrder()
	for k := range own {
		if movesValues {
			own[k] = clamped(in.Values, first+w.item(k))
		}
	}
	for k := range targets {
		key := memory.words[k*threads+t.Index]
		if targets[k] = memory.jumps[in.digit(key)] + uint32(k*threads+t.Index); movesKeys {
			storeWithin(in.ToKeys, total-in.ToFirst, targets[k], in.decode(key))
		}
	}
	if movesValues {
		putInOrder()
		for k, target := range targets {
			storeWithin(in.ToValues, total-in.ToFirst, target, memory.words[k*threads+t.Index])
		}
	}
}

func storeWithin(to sl.Buffer[uint32], n int, i, x uint32) {
	if i < uint32(min(max(n, 0), to.Len())) {
		*to.At(int(min(uint(i), uint(to.Len()-1)))) = x
	}
}

// rank counts a key, and returns how many with its digit its team has had before it.
func (w worker) rank(digit int) uint32 {
	below, same, leader := w.match(digit)
	var before uint32
	if below == 0 {
		before = sl.AtomicAdd(&sl.Shared[sortMemory](w.Thread).words[w.team*digits+digit], uint32(same))
	}
	return w.from(leader, before) + uint32(below)
}

// match finds the lanes with the same digit: how many are below this one, how many in all, and the lowest.
func (w worker) match(digit int) (below, same, leader int) {
	lowest := func(n, word int) uint32 { return 1<<uint32(max(n-32*word, 0)) - 1 }
	var peers [ballotWords]uint32
	for i := range peers {
		peers[i] = lowest(w.lanes, i)
	}
	for bit := range 8 {
		set := digit&(1<<bit) != 0
		votes := w.ballot(set)
		for i := range peers {
			if !set {
				votes[i] = ^votes[i]
			}
			peers[i] &= votes[i]
		}
	}
	for i, word := range peers {
		if same == 0 {
			leader = 32*i + bits.TrailingZeros32(word)
		}
		below, same = below+bits.OnesCount32(word&lowest(w.lane, i)), same+bits.OnesCount32(word)
	}
	return below, same, leader
}

// placeDigits turns each team's count of each digit into where those keys start in the tile, and takes the first of those off its jump.
func (w worker) placeDigits() {
	memory, first := sl.Shared[sortMemory](w.Thread), (w.team*w.lanes+w.lane)*digitsEach
	teams := min(threads/w.lanes, mostTeams)
	var sum uint32
	for d := 0; d < digitsEach && first < digits; d++ {
		digit := (first + d) & (digits - 1)
		for team := range teams {
			sum += memory.words[team*digits+digit]
		}
	}
	inTeam, teamSum := w.teamPrefix(sum)
	start, _ := w.acrossTeams(teamSum)
	start += inTeam
	for d := 0; d < digitsEach && first < digits; d++ {
		digit := (first + d) & (digits - 1)
		memory.jumps[digit] -= start
		for team := range teams {
			count := &memory.words[team*digits+digit]
			*count, start = start, start+*count
		}
	}
}
