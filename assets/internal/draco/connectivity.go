package draco

import (
	"errors"
	"slices"
)

var errConnectivity = errors.New("the Draco data is damaged: its triangles do not fit together")

// A builder adds a face to a corner table for each symbol. Its methods report whether the face fits.
type builder struct {
	cornerTable
	symbols symbolSource
	// active is a stack with a corner of each piece. The piece's next face goes on the edge opposite it.
	active []corner
	// splitCorners holds the corner that a topology split has left for an S, by the index of that symbol.
	splitCorners map[int]corner
	// mergedInto is a union-find forest. Relabelling corners at each merge could take quadratic time.
	mergedInto []int32
	dropped    []int32
}

func buildConnectivity(h edgebreakerHeader, symbols symbolSource, splits []topologySplit, closed *flagDecoder) (*cornerTable, error) {
	b := &builder{
		cornerTable: cornerTable{
			vertex:   make([]int32, 0, 3*h.faces),
			opposite: slices.Repeat([]corner{none}, 3*h.faces),
			leftmost: make([]corner, 0, h.maxVertices()),
		},
		symbols:      symbols,
		splitCorners: map[int]corner{},
		mergedInto:   make([]int32, 0, h.maxVertices()),
	}
	for i := range h.symbols {
		if !b.addFace(i) {
			return nil, errConnectivity
		}
		tip := corner(3 * i)
		symbols.added(b.vertex[tip], b.vertex[tip+1], b.vertex[tip+2])
		for ; len(splits) > 0 && splits[len(splits)-1].source == i; splits = splits[:len(splits)-1] {
			split := splits[len(splits)-1]
			b.splitCorners[split.split] = tip.previous()
			if split.rightEdge {
				b.splitCorners[split.split] = tip.next()
			}
		}
	}
	for _, a := range slices.Backward(b.active) {
		if closed.next() && !b.addClosingFace(a) {
			return nil, errConnectivity
		}
	}
	if len(b.vertex) != 3*h.faces {
		return nil, errConnectivity
	}
	for c := range b.vertex {
		b.vertex[c] = b.vertexAt(corner(c))
	}
	if !b.isManifold() {
		return nil, errConnectivity
	}
	if h.seamedAttributes == 0 {
		b.fillGaps()
	}
	return new(b.cornerTable), nil
}

func (b *builder) addFace(index int) bool {
	symbol := b.symbols.next()
	tip := corner(len(b.vertex))
	if symbol == symbolE {
		b.active = append(b.active, tip)
		return b.addE(tip)
	}
	if len(b.active) == 0 {
		return false
	}
	a := b.active[len(b.active)-1]
	b.active[len(b.active)-1] = tip
	switch symbol {
	case symbolC:
		return b.addC(tip, a)
	case symbolL:
		return b.addEar(tip+1, a)
	case symbolR:
		return b.addEar(tip+2, a)
	case symbolS:
		if other, isSplit := b.splitCorners[index]; isSplit {
			return b.addS(tip, other, a)
		}
		if len(b.active) < 2 {
			return false
		}
		b.active = b.active[:len(b.active)-1]
		other := b.active[len(b.active)-1]
		b.active[len(b.active)-1] = tip
		return b.addS(tip, other, a)
	}
	return false
}

// vertexAt follows merges, and halves the path as it goes.
func (b *builder) vertexAt(c corner) int32 {
	v := b.vertex[c]
	for b.mergedInto[v] != v {
		b.mergedInto[v] = b.mergedInto[b.mergedInto[v]]
		v = b.mergedInto[v]
	}
	return v
}

func (b *builder) hasRoomFor(vertices int) bool { return len(b.leftmost)+vertices <= cap(b.leftmost) }

func (b *builder) newVertex(c corner) int32 {
	v := int32(len(b.leftmost))
	b.leftmost = append(b.leftmost, c)
	b.mergedInto = append(b.mergedInto, v)
	return v
}

// join makes a new corner the opposite of an old one, if the edge of that is open.
func (b *builder) join(added, old corner) bool {
	if b.opposite[old] != none {
		return false
	}
	b.opposite[added], b.opposite[old] = old, added
	return true
}

// nextOpenEdge returns the corner opposite the open edge that follows that of a, along the piece's boundary.
func (b *builder) nextOpenEdge(a corner) corner { return b.leftmost[b.vertexAt(a.next())].next() }

func (b *builder) addE(tip corner) bool {
	if !b.hasRoomFor(3) {
		return false
	}
	b.vertex = append(b.vertex, b.newVertex(tip), b.newVertex(tip+1), b.newVertex(tip+2))
	return true
}

// addEar adds the face of an L or R, which has a new vertex at the corner far.
func (b *builder) addEar(far, a corner) bool {
	if !b.hasRoomFor(1) {
		return false
	}
	right := b.vertexAt(a.previous())
	b.vertex = b.vertex[:len(b.vertex)+3]
	b.vertex[far] = b.newVertex(far)
	b.vertex[far.next()] = right
	b.vertex[far.previous()] = b.vertexAt(a.next())
	b.leftmost[right] = far.next()
	return b.join(far, a)
}

func (b *builder) addC(tip, a corner) bool {
	other := b.nextOpenEdge(a)
	previous := b.vertexAt(a.previous())
	b.vertex = append(b.vertex, b.vertexAt(a.next()), b.vertexAt(other.next()), previous)
	b.leftmost[previous] = tip + 2
	return b.join(tip+1, a) && b.join(tip+2, other)
}

// addS adds a face between the open edges of two corners, and merges the two vertices at its tip.
func (b *builder) addS(tip, left, right corner) bool {
	kept, dropped := b.vertexAt(left.previous()), b.vertexAt(right.next())
	previous := b.vertexAt(right.previous())
	if kept == dropped || previous == dropped {
		return false
	}
	b.vertex = append(b.vertex, kept, b.vertexAt(left.next()), previous)
	b.leftmost[previous] = tip + 2
	b.leftmost[kept] = b.leftmost[dropped]
	b.leftmost[dropped] = none
	b.mergedInto[dropped] = kept
	b.dropped = append(b.dropped, dropped)
	b.symbols.merged(kept, dropped)
	return b.join(tip+2, left) && b.join(tip+1, right)
}

// addClosingFace fills the triangular hole where the encoder started on a closed piece.
func (b *builder) addClosingFace(first corner) bool {
	tip := corner(len(b.vertex))
	if int(tip) == len(b.opposite) {
		return false
	}
	second := b.nextOpenEdge(first)
	third := b.nextOpenEdge(second)
	b.vertex = append(b.vertex, b.vertexAt(second.next()), b.vertexAt(third.next()), b.vertexAt(first.next()))
	return b.join(tip, first) && b.join(tip+1, second) && b.join(tip+2, third)
}

// fillGaps moves the last vertices to the indices of those that were merged away. Google's decoder numbers points
// that way in a mesh without seams, and a glTF's uncompressed morph targets count on it.
func (b *builder) fillGaps() {
	last := int32(len(b.leftmost) - 1)
	for _, gap := range b.dropped {
		for b.leftmost[last] == none {
			last--
		}
		if last < gap {
			continue
		}
		for c := range b.rightFrom(b.leftmost[last]) {
			b.vertex[c] = gap
		}
		b.leftmost[gap], b.leftmost[last] = b.leftmost[last], none
	}
}
