package arrays

import "github.com/scoria/scoria/shaders/sl"

// A scan reads its input once. Each tile posts its own total, looks back over the posts of the tiles
// before it until one has a running total, and posts its running total in turn.
//
// Vulkan does not promise that those tiles are running, or will while this one waits. So
// the wait is bounded, and after it a team adds the missing tile up for itself.

const (
	patience = 1 << 12 // looks at one post
	// backwards starts each tile before those that it waits for, as the worst device would. Tests set it.
	backwards = false
)

func tileOf(t sl.Thread) int {
	if backwards {
		return t.Groups.X - 1 - t.Group.X
	}
	return t.Group.X
}

// A post is 32 bits in two halves, each under its state. So it needs neither 64-bit atomics nor an order among writes.
type post [2]uint32

// The states. A later one is greater.
const (
	missing = iota
	ownTotal
	runningTotal
)

func (p *post) write(state, value uint32) {
	sl.AtomicMax(&p[0], state<<16|value&0xffff)
	sl.AtomicMax(&p[1], state<<16|value>>16)
}

func (p *post) read() (state, value uint32) {
	low, high := sl.AtomicLoad(&p[0]), sl.AtomicLoad(&p[1])
	if low>>16 == high>>16 {
		state = low >> 16
	}
	return state, high<<16 | low&0xffff
}

// dropped is a tally's result for an element that is zero.
const dropped = 1<<32 - 1

type scanning struct {
	window
	From, To  sl.Buffer[vector]
	Posts     sl.Buffer[post]
	Inclusive bool
}

func (in scanning) post(tile int) *post { return in.Posts.At(in.First/(4*tileVectors) + tile) }

// readPost gives a running total of zero for a tile before the array's first. It reads a post even then, so that no lane branches.
func (in scanning) readPost(tile int) (state, value uint32) {
	i := in.First/(4*tileVectors) + tile
	state, value = in.Posts.At(max(i, 0)).read()
	exists := ^uint32(int32(i) >> 31)
	return state&exists | runningTotal&^exists, value & exists
}

// postTotals goes before a scan whose tiles must never read each other's input.
//
//scoria:group threads
func postTotals(t sl.Thread, in scanning) {
	if total := workerOf(t).tileTotal(in.From, in.left()); t.Index == 0 {
		in.post(t.Group.X).write(ownTotal, total)
	}
}

type tileStart uint32

//scoria:group threads
func scan(t sl.Thread, in scanning) {
	w, tile, n := workerOf(t), tileOf(t), in.left()
	if 4*tileVectors*tile >= n {
		return
	}
	own := w.fetchTile(in.From, tile, n)
	var starts [items]uint32
	var teamSum uint32
	for k, v := range own {
		before, total := w.teamPrefix(fold(v))
		starts[k], teamSum = combine(teamSum, before), combine(teamSum, total)
	}
	teamStart, tileSum := w.acrossTeams(teamSum)
	// Every device joins lanes up after a branch that the whole workgroup reaches. Within the next one, some need not.
	if w.team == 0 && w.lane == 0 {
		in.post(tile).write(ownTotal, tileSum)
	}
	if w.team == 0 {
		before := w.lookBack(in, tile, n)
		if w.lane == 0 {
			in.post(tile).write(runningTotal, combine(before, tileSum))
			*sl.Shared[tileStart](t) = tileStart(before)
		}
	}
	t.Barrier()
	teamStart = combine(uint32(*sl.Shared[tileStart](t)), teamStart)
	for k, v := range own {
		in.store(tile*tileVectors+w.item(k), n, in.runOn(combine(teamStart, starts[k]), v))
	}
}

func (in scanning) runOn(sum uint32, v vector) (out vector) {
	for c, x := range v {
		out[c], sum = sum, combine(sum, x)
		if in.Inclusive {
			out[c] = sum
		}
		if op == tally && x == 0 {
			out[c] = dropped
		}
	}
	return out
}

func (in scanning) store(i, n int, v vector) {
	if 4*i+3 < n {
		*in.To.At(i) = v
	} else if 4*i < n {
		for c := 0; c < 3 && 4*i+c < n; c++ {
			in.To.At(i)[c] = v[c]
		}
	}
}

// lookBack returns the sum of all before a tile. Each lane of a team takes one post at a time.
// They all take every loop together, since lanes that have waited apart need not join up again.
func (w worker) lookBack(in scanning, tile, n int) (sum uint32) {
	for next := tile - 1; ; next -= w.lanes {
		var state, value uint32
		var nearest, late int
		for range patience {
			state, value = in.readPost(next - w.lane)
			if nearest, late = w.firstLane(state == runningTotal), w.firstLane(state == missing); late >= nearest {
				break
			}
		}
		if w.lane > nearest || state == missing {
			value = 0
		}
		for ; late < nearest; late = w.firstLane(state == missing && w.lane > late) {
			for i := (next-late)*tileVectors + w.lane; i-w.lane < (next-late+1)*tileVectors; i += w.lanes {
				value = combine(value, fold(operands(clamped(in.From, i), i, n)))
			}
		}
		if sum = combine(w.teamTotal(value), sum); nearest < w.lanes {
			return sum
		}
	}
}

type compacting struct {
	window
	Places, From, To sl.Buffer[uint32]
	// Words is an element's size, and ToFirst the element that To starts with.
	Words, ToFirst int
}

// moveKept has a thread for each word.
//
//scoria:group threads
func moveKept(t sl.Thread, in compacting) {
	element := t.X / in.Words
	if element >= in.left() {
		return
	}
	if to := *in.Places.At(element) - uint32(in.ToFirst); to < uint32(in.To.Len()/in.Words) {
		*in.To.At(t.X + (int(to)-element)*in.Words) = *in.From.At(t.X)
	}
}
