package arrays

import (
	"math"
	"math/bits"

	"github.com/scoria/scoria/shaders/sl"
)

// A sort takes the keys a byte at a time, from the lowest. In each pass, a tile puts its keys in order in workgroup memory,
// so that they go out in long runs. It learns where each digit's run goes as a scan does, from the posts of the tiles before it.

const (
	// reach is how many posts a thread reads at once.
	reach = 4
	// A device that binds only four buffers moves keys and values in a dispatch each.
	movesKeys   = true
	movesValues = true
)

type scattering struct {
	order
	Keys, Values, ToKeys, ToValues, Table sl.Buffer[uint32]
	// First is the place in the array of Keys and Values, and ToFirst that of the other two.
	First, ToFirst int
	// Total is the array's length, unless it is Counted. Knowing it spares a tile a wait before its first load.
	Total   int
	Counted bool
}

// tilePlaces has the place in the tile of each of a thread's keys. Two share a word, which spares registers.
type tilePlaces [(items + 1) / 2]uint32

func (p *tilePlaces) add(k int, n uint32) { p[k/2] += n << (16 * (k & 1)) }
func (p *tilePlaces) of(k int) uint32     { return min(p[k/2]>>(16*(k&1))&0xffff, tileKeys-1) }

type sortMemory struct {
	// words holds each team's count of each digit, and later the tile in order.
	words [max(mostTeams*digits, tileKeys)]uint32
	// jumps takes a key of each digit from its place in the tile to its place in the output.
	jumps [digits]uint32
}

//scoria:group threads
func scatter(t sl.Thread, in scattering) {
	w, memory, total, tile := workerOf(t), sl.Shared[sortMemory](t), in.Total, tileOf(t)
	if in.Counted {
		total = int(*in.Table.At(lengthAt))
	}
	first := tile * tileKeys
	n := total - in.First - first
	if n <= 0 {
		return
	}
	var keys, values, targets [items]uint32
	var places tilePlaces
	for k := range keys {
		keys[k] = clamped(in.Keys, first+w.item(k))
	}
	eachDigit(t, func(digit int) {
		memory.jumps[digit] = clamped(in.Table, startsAt+in.Pass*digits+digit) - uint32(in.Pass*total+in.ToFirst)
	})
	for k := range keys {
		if keys[k] = in.encode(keys[k]); w.item(k) >= n { // the surplus sorts last of all, and so past the end
			keys[k] = math.MaxUint32
		}
		places.add(k, w.rank(in.digit(keys[k])))
	}
	for k := range values { // early, so that they arrive during the look back
		if movesValues {
			values[k] = clamped(in.Values, first+w.item(k))
		}
	}
	t.Barrier()
	w.placeDigits(in, tile)
	t.Barrier()
	for k := range keys {
		places.add(k, memory.words[w.team*digits+in.digit(keys[k])])
	}
	putInOrder := func(own [items]uint32) {
		t.Barrier()
		for k := range own {
			memory.words[places.of(k)] = own[k]
		}
		t.Barrier()
	}
	putInOrder(keys)
	for k := range targets {
		key := memory.words[k*threads+t.Index]
		if targets[k] = memory.jumps[in.digit(key)] + uint32(k*threads+t.Index); movesKeys {
			storeWithin(in.ToKeys, total-in.ToFirst, targets[k], in.decode(key))
		}
	}
	if movesValues {
		putInOrder(values)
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

// placeDigits turns each team's count of each digit into where those keys start in the tile, and finishes the digit's jump.
func (w worker) placeDigits(in scattering, tile int) {
	memory, first := sl.Shared[sortMemory](w.Thread), (w.team*w.lanes+w.lane)*digitsEach
	teams := min(threads/w.lanes, mostTeams)
	var sum uint32
	for d := 0; d < digitsEach && first < digits; d++ {
		digit, before := (first+d)&(digits-1), sum
		for team := range teams {
			sum += memory.words[team*digits+digit]
		}
		sl.AtomicMax(postOf(in.Table, tile, digit), sum-before+1)
	}
	inTeam, teamSum := w.teamPrefix(sum)
	next, _ := w.acrossTeams(teamSum)
	next += inTeam
	for d := 0; d < digitsEach && first < digits; d++ {
		digit, start := (first+d)&(digits-1), next
		for team := range teams {
			count := &memory.words[team*digits+digit]
			*count, next = next, next+*count
		}
		earlier := in.lookBack(tile, digit)
		sl.AtomicMax(postOf(in.Table, tile, digit), includesEarlier|(earlier+next-start+1))
		memory.jumps[digit] += earlier - start
	}
}

// lookBack returns how many keys before a tile have a digit. If a post is too late, it makes that itself.
func (in scattering) lookBack(tile, digit int) (sum uint32) {
	oldest := -min(in.First, 1)
	for next, looks := tile-1, 0; next >= oldest; looks++ {
		if looks == patience {
			sl.AtomicMax(postOf(in.Table, next, digit), in.count(next, digit)+1)
		}
		var posts [reach]uint32
		for r := range posts {
			posts[r] = sl.AtomicLoad(postOf(in.Table, max(next-r, oldest), digit))
		}
		unbroken := true
		for _, post := range posts {
			if unbroken = unbroken && post != missing && next >= oldest; unbroken {
				if sum, next, looks = sum+post&^includesEarlier-1, next-1, 0; post >= includesEarlier {
					next = oldest - 1
				}
			}
		}
	}
	return sum
}

func (in scattering) count(tile, digit int) (n uint32) {
	for i := range tileKeys {
		if in.digit(in.encode(clamped(in.Keys, tile*tileKeys+i))) == digit {
			n++
		}
	}
	return n
}
