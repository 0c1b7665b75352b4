package arrays

import "github.com/scoria/scoria/shaders/sl"

// These kernels wrap a program's own operator. It need not commute, so they combine only neighbours, and
// always the earlier on the left. A scan first reduces each tile, then scans those totals, and then each tile.
//
// A tile belongs to minLanes lanes of one subgroup, which exchange elements by shuffles. So no
// workgroup memory limits an element's size. Each of its rows has an element for each lane, so that loads coalesce.

const (
	operatorTile = minLanes * items
	// These are the logarithms of minLanes and items, which are set with them.
	laneBits = 2
	itemBits = 1
	// totalsAlignment is a number of elements from whose multiples any device can bind a buffer.
	totalsAlignment = 256
)

type operatorInputs[T any] struct {
	chunk
	From, To sl.Buffer[T]
	// Totals has an element for each tile, from the multiple of totalsAlignment at or before the chunk's first.
	// A reduction writes the tile's own total there. A scan reads that of all before it, if it HasTotals.
	Totals               sl.Buffer[T]
	Identity             T
	HasTotals, Inclusive bool
}

// A tileLane is a thread's part in its tile.
type tileLane struct {
	sl.Thread
	tile, lane int
}

func tileLaneOf(t sl.Thread) tileLane {
	inv := invocationOf(t)
	index := t.Group.X*threads + inv.subgroup*inv.lanes + inv.lane
	return tileLane{Thread: t, tile: index / minLanes, lane: inv.lane % minLanes}
}

func (l tileLane) element(row int) int { return narrow(l.tile*operatorTile + row*minLanes + l.lane) }

// fromLane returns the x of another of the tile's lanes.
func fromLane[T any](l tileLane, lane int, x T) T {
	if minLanes == 1 {
		return x
	}
	return sl.SubgroupShuffle(l.Thread, x, l.Lane()&(maxLanes-minLanes)|lane&(minLanes-1))
}

func (in operatorInputs[T]) end() int { return narrow(min(in.remaining(), in.From.Len())) }

func (in operatorInputs[T]) totalAt(tile int) int {
	return narrow(int(uint32(in.First)/operatorTile%totalsAlignment) + tile)
}

// loadRows gives the identity for elements past the end.
func (in operatorInputs[T]) loadRows(l tileLane) (rows [items]T) {
	end := in.end()
	for row := range rows {
		rows[row] = in.Identity
	}
	if l.Group.X*threads*items >= end {
		return rows
	}
	for row := range rows {
		if x := loadClamped(in.From, l.element(row)); l.element(row) < end {
			rows[row] = x
		}
	}
	return rows
}

// scanRows combines each element with those before it in its row: Hillis and Steele's scan.
func scanRows[T any](l tileLane, rows *[items]T, combine func(a, b T) T) {
	for step := range laneBits {
		for row := range rows {
			if earlier := fromLane(l, l.lane-1<<step, rows[row]); l.lane >= 1<<step {
				rows[row] = combine(earlier, rows[row])
			}
		}
	}
}

// trade combines what a lane keeps with what its partner sends, the lower lane's first. Their distance is a power of two.
func trade[T any](l tileLane, distance int, kept, sent T, combine func(a, b T) T) T {
	earlier, later := kept, fromLane(l, l.lane^distance, sent)
	if l.lane&distance != 0 {
		earlier, later = later, earlier
	}
	return combine(earlier, later)
}

// reduceTiles writes one element for each tile.
//
//scoria:group threads
func reduceTiles[T any](t sl.Thread, in operatorInputs[T], combine func(a, b T) T) {
	l := tileLaneOf(t)
	rows := in.loadRows(l)
	// This is a butterfly reduction that also transposes: of each two rows, one lane of a pair takes the first and
	// the other the second. So the rows halve at each step, and the whole takes about one shuffle for each.
	const halvings = min(laneBits, itemBits)
	for step := range halvings {
		for row := range items / 2 {
			if row < items/2>>step {
				kept, sent := rows[2*row], rows[2*row+1]
				if l.lane&(1<<step) != 0 {
					kept, sent = sent, kept
				}
				rows[row] = trade(l, 1<<step, kept, sent, combine)
			}
		}
	}
	// Now a lane's low bits say which row it has, and any others which part of that. The parts are combined first.
	total := in.Identity
	for row := range items >> halvings {
		x := rows[row]
		for step := range laneBits {
			x = trade(l, 1<<((halvings+step)%max(laneBits, 1)), x, x, combine)
		}
		total = combine(total, x)
	}
	if i := in.totalAt(l.tile); l.lane == 0 && i < in.Totals.Len() {
		*in.Totals.At(i) = total
	}
}

//scoria:group threads
func scanTiles[T any](t sl.Thread, in operatorInputs[T], combine func(a, b T) T) {
	l := tileLaneOf(t)
	end := in.end()
	if t.Group.X*threads*items >= end {
		return
	}
	rows := in.loadRows(l)
	before := in.Identity
	if in.HasTotals {
		before = loadClamped(in.Totals, in.totalAt(l.tile))
	}
	scanRows(l, &rows, combine)
	for row := range rows {
		inclusive := combine(before, rows[row])
		result := inclusive
		if !in.Inclusive {
			result = fromLane(l, l.lane-1, inclusive)
			if l.lane == 0 {
				result = before
			}
		}
		before = fromLane(l, minLanes-1, inclusive)
		if i := l.element(row); i < end {
			*in.To.At(i) = result
		}
	}
}
