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
	// The sorted tile passes through shared memory in portions. So a tile
	// can be larger than that memory, which spreads its waits over more keys.
	portions     = 1
	portionItems = (items + portions - 1) / portions
	portionKeys  = threads * portionItems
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
	// Zero is always zero, which the driver cannot know. Adding it to a word hides that the word is the same as before. Otherwise
	// NVIDIA's compiler keeps all that it has unpacked from it in registers, and only one workgroup fits a multiprocessor.
	Zero uint32
}

// tileRanks has the rank in the tile of each of a thread's keys. Two share a word, which spares registers.
type tileRanks [(items + 1) / 2]uint32

func (p *tileRanks) add(k int, n uint32) { p[k/2] += n << (16 * (k & 1)) }
func (p *tileRanks) of(k int) uint32     { return p[k/2] >> (16 * (k & 1)) & 0xffff }

// conceal has later code unpack the ranks again; see scatterInputs.Zero.
func (p *tileRanks) conceal(zero uint32) {
	for i := range p {
		p[i] += zero
	}
}

// send writes each of a thread's words whose rank is in a portion to its place in shared memory.
func (p *tileRanks) send(t sl.Thread, portion int, words [items]uint32) {
	for i := range words {
		if place := p.of(i) - uint32(portion*portionKeys); place < portionKeys {
			sl.Shared[sortMemory](t).words[place] = words[i]
		}
	}
}

// tileDigits has the digit at each of a thread's places in the sorted tile, four to a word.
type tileDigits [(items + 3) / 4]uint32

func (p *tileDigits) set(i, digit int) { p[i/4] |= uint32(digit) << (8 * (i & 3)) }
func (p *tileDigits) of(i int) int     { return int(p[i/4] >> (8 * (i & 3)) & (radix - 1)) }

func (p *tileDigits) conceal(zero uint32) {
	for i := range p {
		p[i] += zero
	}
}

type sortMemory struct {
	// words holds each subgroup's count of each digit, and later a portion of the sorted tile.
	words [max(maxSubgroups*radix, portionKeys)]uint32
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
		total = int(int32(sl.AtomicLoad(tableAt(in.Table, lengthAt))))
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
		memory.outputOffsets[digit] = sl.AtomicLoad(tableAt(in.Table, startsAt+in.Pass*radix+digit)) - uint32(in.Pass*total+in.ToFirst)
	})
	keys, ranks, counts := inv.rankInTile(in, tile, n, keys)

	// The keys pass through shared memory a word at a time, and are stored in order.
	var values [items]uint32
	var digits tileDigits
	var sorted [portions][portionItems]key
	for portion := range sorted {
		for w := range keyWords {
			t.Barrier()
			ranks.send(t, portion, wordOfEach(keys, w))
			ranks.conceal(in.Zero)
			if movesValues && portion == portions-1 && w == highWord { // the keys' registers are free now
				values = inv.loadValues(in, first)
			}
			if portion == 0 && w == 0 { // as late as it can be, so that earlier tiles are ready
				inv.addEarlierTiles(in, tile, counts)
			}
			t.Barrier()
			for j := range portionItems {
				sorted[portion][j][w] = memory.words[j*threads+t.Index]
			}
		}
		for j := range portionItems {
			if i, k := portion*portionItems+j, sorted[portion][j]; i < items {
				digits.set(i, in.digit(k))
				if movesKeys {
					in.ToKeys.storeWithin(total-in.ToFirst, outputIndex(t, i, in.digit(k)), in.decode(k))
				}
			}
		}
	}
	if movesValues {
		in.storeValues(t, total, values, ranks, digits)
	}
}

// rankInTile encodes a thread's keys, of which the tile has n, and finds their places in the sorted tile. It also returns what scanDigits does.
func (inv invocation) rankInTile(in scatterInputs, tile, n int, keys [items]key) (encoded [items]key, ranks tileRanks, counts [digitsPerThread]uint32) {
	for i := range keys {
		keys[i] = in.encode(keys[i])
		if inv.item(i) >= n { // the padding sorts last of all, and so past the end
			keys[i][0], keys[i][highWord] = math.MaxUint32, math.MaxUint32
		}
		ranks.add(i, inv.rank(in.digit(keys[i])))
	}
	inv.Barrier()
	counts = inv.scanDigits(in, tile)
	inv.Barrier()
	concealed := keyOrder{Pass: int(uint32(in.Pass) ^ in.Zero)}
	for i := range keys {
		ranks.add(i, sl.Shared[sortMemory](inv.Thread).words[inv.subgroup*radix+concealed.digit(keys[i])])
	}
	ranks.conceal(in.Zero)
	return keys, ranks, counts
}

func wordOfEach(keys [items]key, w int) (words [items]uint32) {
	for i := range words {
		words[i] = keys[i][w]
	}
	return words
}

// outputIndex returns where the thread's ith item of the sorted tile goes.
func outputIndex(t sl.Thread, i, digit int) uint32 {
	return sl.Shared[sortMemory](t).outputOffsets[digit] + uint32(i*threads+t.Index)
}

func (inv invocation) loadValues(in scatterInputs, first int) (values [items]uint32) {
	for i := range values {
		values[i] = loadClamped(in.Values, first+inv.item(i))
	}
	return values
}

// storeValues has each value follow its key.
func (in scatterInputs) storeValues(t sl.Thread, total int, values [items]uint32, ranks tileRanks, digits tileDigits) {
	digits.conceal(in.Zero)
	var sorted [portions][portionItems]uint32
	for portion := range sorted {
		t.Barrier()
		ranks.send(t, portion, values)
		ranks.conceal(in.Zero)
		t.Barrier()
		for j := range portionItems {
			if i := portion*portionItems + j; i < items {
				sorted[portion][j] = sl.Shared[sortMemory](t).words[j*threads+t.Index]
				storeWithin(in.ToValues, total-in.ToFirst, outputIndex(t, i, digits.of(i)), sorted[portion][j])
			}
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

// scanDigits turns each subgroup's count of each digit into where those keys start in the tile, and publishes the tile's counts.
// It returns those of the thread's own digits.
func (inv invocation) scanDigits(in scatterInputs, tile int) (counts [digitsPerThread]uint32) {
	memory := sl.Shared[sortMemory](inv.Thread)
	first := (inv.subgroup*inv.lanes + inv.lane) * digitsPerThread
	subgroups := min(threads/inv.lanes, maxSubgroups)
	var sum uint32
	for d := 0; d < digitsPerThread && first+d < radix; d++ {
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
	for d := 0; d < digitsPerThread && first+d < radix; d++ {
		digit := (first + d) & (radix - 1)
		start := next
		for subgroup := range subgroups {
			count := &memory.words[subgroup*radix+digit]
			*count, next = next, next+*count
		}
		counts[d] = next - start
		memory.outputOffsets[digit] -= start
	}
	return counts
}

// addEarlierTiles finishes the output offsets of a thread's digits, and publishes their inclusive prefixes.
func (inv invocation) addEarlierTiles(in scatterInputs, tile int, counts [digitsPerThread]uint32) {
	first := (inv.subgroup*inv.lanes + inv.lane) * digitsPerThread
	for d := 0; d < digitsPerThread && first+d < radix; d++ {
		digit := (first + d) & (radix - 1)
		earlier := in.lookBack(tile, digit)
		sl.AtomicMax(digitStatus(in.Table, tile, digit), prefixFlag|(earlier+counts[d]+1))
		sl.Shared[sortMemory](inv.Thread).outputOffsets[digit] += earlier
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
