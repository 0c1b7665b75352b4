package arrays

import (
	"math"
	"math/bits"

	"github.com/scoria/scoria/shaders/sl"
)

// The sort is a least-significant-digit radix sort in the Onesweep style: one histogram for all the bytes, and then
// a single pass over the keys for each. A tile sorts its keys in shared memory first, so that its stores coalesce.
// It learns where each digit's run goes by decoupled look-back, as the scan does, which saves a pass for each byte.

const (
	// lookBackWidth is how many statuses a thread reads at once.
	lookBackWidth = 4
	// A device that binds only four buffers moves keys and values in a dispatch each.
	movesKeys   = true
	movesValues = true
)

type scatterInputs struct {
	keyOrder
	Keys, ToKeys            keyBuffer
	Values, ToValues, Table sl.Buffer[uint32]
	// First is the offset in the array of Keys and Values, and ToFirst that of the other two.
	First, ToFirst int
	// Total is the array's length, unless it is Counted. Knowing it spares a tile a wait before its first load.
	Total   int
	Counted bool
}

// tileRanks has the rank in the tile of each of a thread's keys. Two share a word, which spares registers.
type tileRanks [(items + 1) / 2]uint32

func (p *tileRanks) add(k int, n uint32) { p[k/2] += n << (16 * (k & 1)) }
func (p *tileRanks) of(k int) uint32     { return min(p[k/2]>>(16*(k&1))&0xffff, tileKeys-1) }

// reorder sends each of a thread's words to its rank, and returns those that it then has of the sorted tile, a workgroup apart.
func (p *tileRanks) reorder(t sl.Thread, words [items]uint32) [items]uint32 {
	memory := sl.Shared[sortMemory](t)
	t.Barrier()
	for i, word := range words {
		memory.words[p.of(i)] = word
	}
	t.Barrier()
	for i := range words {
		words[i] = memory.words[i*threads+t.Index]
	}
	return words
}

type sortMemory struct {
	// words holds each subgroup's count of each digit, and later the tile in order.
	words [max(maxSubgroups*radix, tileKeys)]uint32
	// outputOffsets takes a key of each digit from its index in the tile to its index in the output.
	outputOffsets [radix]uint32
}

//scoria:group threads
func scatter(t sl.Thread, in scatterInputs) {
	inv := invocationOf(t)
	memory := sl.Shared[sortMemory](t)
	total := in.Total
	tile := tileOf(t)
	if in.Counted {
		total = int(int32(*in.Table.At(lengthAt)))
	}
	first := tile * tileKeys
	n := narrow(total - in.First - first)
	if n <= 0 {
		return
	}
	var keys [items]key
	for i := range keys {
		keys[i] = in.Keys.load(first + inv.item(i))
	}
	eachDigit(t, func(digit int) {
		memory.outputOffsets[digit] = loadClamped(in.Table, startsAt+in.Pass*radix+digit) - uint32(in.Pass*total+in.ToFirst)
	})
	var ranks tileRanks
	for i := range keys {
		keys[i] = in.encode(keys[i])
		if inv.item(i) >= n { // the padding sorts last of all, and so past the end
			keys[i][0], keys[i][highWord] = math.MaxUint32, math.MaxUint32
		}
		ranks.add(i, inv.rank(in.digit(keys[i])))
	}
	var values [items]uint32
	for i := range values { // early, so that they arrive during the look-back
		if movesValues {
			values[i] = loadClamped(in.Values, first+inv.item(i))
		}
	}
	t.Barrier()
	inv.scanDigits(in, tile)
	t.Barrier()
	for i := range keys {
		ranks.add(i, memory.words[inv.subgroup*radix+in.digit(keys[i])])
	}
	for w := range keyWords {
		var words [items]uint32
		for i, k := range keys {
			words[i] = k[w]
		}
		for i, word := range ranks.reorder(t, words) {
			keys[i][w] = word
		}
	}
	var targets [items]uint32
	for i, k := range keys {
		targets[i] = memory.outputOffsets[in.digit(k)] + uint32(i*threads+t.Index)
		if movesKeys {
			in.ToKeys.storeWithin(total-in.ToFirst, targets[i], in.decode(k))
		}
	}
	if movesValues {
		values = ranks.reorder(t, values)
		for i, target := range targets {
			storeWithin(in.ToValues, total-in.ToFirst, target, values[i])
		}
	}
}

func storeWithin[T any](to sl.Buffer[T], n int, i uint32, x T) {
	if i < uint32(min(max(narrow(n), 0), to.Len())) {
		*to.At(int(min(i, uint32(to.Len()-1)))) = x
	}
}

// rank counts a key, and returns how many with its digit its subgroup has had before it.
// This is a warp-level multisplit: of the lanes with one digit, only the lowest makes an atomic addition.
func (inv invocation) rank(digit int) uint32 {
	below, same, leader := inv.match(digit)
	var before uint32
	if below == 0 {
		before = sl.AtomicAdd(&sl.Shared[sortMemory](inv.Thread).words[inv.subgroup*radix+digit], uint32(same))
	}
	return inv.shuffle(leader, before) + uint32(below)
}

// match finds the lanes with the same digit, with a ballot for each bit: how many are below this one, how many in all, and the lowest.
func (inv invocation) match(digit int) (below, same, leader int) {
	var peers [ballotWords]uint32
	for i := range peers {
		peers[i] = lowBits(inv.lanes, i)
	}
	for bit := range 8 {
		set := digit&(1<<bit) != 0
		votes := inv.ballot(set)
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
		below += bits.OnesCount32(word & lowBits(inv.lane, i))
		same += bits.OnesCount32(word)
	}
	return below, same, leader
}

// scanDigits turns each subgroup's count of each digit into where those keys start in the tile, and finishes the digit's output offset.
func (inv invocation) scanDigits(in scatterInputs, tile int) {
	memory := sl.Shared[sortMemory](inv.Thread)
	first := (inv.subgroup*inv.lanes + inv.lane) * digitsPerThread
	subgroups := min(threads/inv.lanes, maxSubgroups)
	var sum uint32
	for d := 0; d < digitsPerThread && first < radix; d++ {
		digit := (first + d) & (radix - 1)
		before := sum
		for subgroup := range subgroups {
			sum += memory.words[subgroup*radix+digit]
		}
		sl.AtomicMax(digitStatus(in.Table, tile, digit), sum-before+1)
	}
	inSubgroup, subgroupSum := inv.subgroupScan(sum)
	next, _ := inv.workgroupScan(subgroupSum)
	next += inSubgroup
	for d := 0; d < digitsPerThread && first < radix; d++ {
		digit := (first + d) & (radix - 1)
		start := next
		for subgroup := range subgroups {
			count := &memory.words[subgroup*radix+digit]
			*count, next = next, next+*count
		}
		earlier := in.lookBack(tile, digit)
		sl.AtomicMax(digitStatus(in.Table, tile, digit), prefixFlag|(earlier+next-start+1))
		memory.outputOffsets[digit] += earlier - start
	}
}

// lookBack returns how many keys before a tile have a digit. If a tile is too late with its count, it counts that tile itself.
func (in scatterInputs) lookBack(tile, digit int) (sum uint32) {
	oldest := -min(in.First, 1) // tile -1 stands for all earlier chunks
	for next, spins := tile-1, int32(0); next >= oldest; spins++ {
		if spins == maxSpins {
			sl.AtomicMax(digitStatus(in.Table, next, digit), in.count(next, digit)+1)
		}
		var statuses [lookBackWidth]uint32
		for r := range statuses {
			statuses[r] = sl.AtomicLoad(digitStatus(in.Table, max(narrow(next-r), oldest), digit))
		}
		allReady := true
		for _, status := range statuses {
			allReady = allReady && status != notReady && next >= oldest
			if allReady {
				sum = sum + status&^prefixFlag - 1
				next = narrow(next - 1)
				spins = 0
				if status >= prefixFlag {
					next = oldest - 1
				}
			}
		}
	}
	return sum
}

func (in scatterInputs) count(tile, digit int) (n uint32) {
	for i := range tileKeys {
		if in.digit(in.encode(in.Keys.load(tile*tileKeys+i))) == digit {
			n++
		}
	}
	return n
}
