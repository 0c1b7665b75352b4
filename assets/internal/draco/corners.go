package draco

import "iter"

// A corner is three times a face's index, plus 0, 1 or 2.
type corner int32

// none is the corner beyond a boundary, and that of a vertex which is not in use.
const none corner = -1

func (c corner) face() int32 { return int32(uint32(c) / 3) }

func (c corner) next() corner {
	if uint32(c)%3 == 2 {
		return c - 2
	}
	return c + 1
}

func (c corner) previous() corner {
	if uint32(c)%3 == 0 {
		return c + 2
	}
	return c - 1
}

// A cornerTable is the connectivity of a manifold mesh, which may have boundaries.
type cornerTable struct {
	// vertex and opposite are indexed by corner. Opposite corners face each other across an edge.
	vertex   []int32
	opposite []corner
	// leftmost is indexed by vertex. Swinging right from it reaches all of the vertex's corners.
	leftmost []corner
}

// leftFace and rightFace return the far corners of the two faces that share an edge with a corner.
func (t *cornerTable) leftFace(c corner) corner { return t.opposite[c.previous()] }

func (t *cornerTable) rightFace(c corner) corner { return t.opposite[c.next()] }

// swingLeft and swingRight return the neighbouring corners of the same vertex.
func (t *cornerTable) swingLeft(c corner) corner {
	across := t.opposite[c.next()]
	if across == none {
		return none
	}
	return across.next()
}

func (t *cornerTable) swingRight(c corner) corner {
	across := t.opposite[c.previous()]
	if across == none {
		return none
	}
	return across.previous()
}

func (t *cornerTable) isOnBoundary(vertex int32) bool { return t.rightFace(t.leftmost[vertex]) == none }

// rightFrom yields a corner and those to its right, up to a boundary or once around. It yields nothing for none.
func (t *cornerTable) rightFrom(start corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		for c := start; c != none && yield(c); {
			c = t.swingRight(c)
			if c == start {
				return
			}
		}
	}
}

// around yields all the corners of a corner's vertex: leftwards from it, and then, if that met a boundary, rightwards.
func (t *cornerTable) around(start corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		leftwards := true
		for c := start; c != none && yield(c); {
			if !leftwards {
				c = t.swingRight(c)
				continue
			}
			c = t.swingLeft(c)
			switch c {
			case start:
				return
			case none:
				leftwards = false
				c = t.swingRight(start)
			}
		}
	}
}

// isManifold reports whether the corners of each vertex make one fan. The later stages rely on that, and check nothing.
func (t *cornerTable) isManifold() bool {
	reached := 0
	for vertex, leftmost := range t.leftmost {
		for c := range t.rightFrom(leftmost) {
			if int(t.vertex[c]) != vertex {
				return false
			}
			reached++
		}
	}
	return reached == len(t.vertex)
}
