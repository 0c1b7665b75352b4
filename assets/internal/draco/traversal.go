package draco

import "slices"

// The traversal methods.
const (
	depthFirst = iota
	predictionDegree
)

const unvisited = -1

// A traversal is the order in which a table's vertices have their values stored. An entry is a place in that order.
type traversal struct {
	*cornerTable
	// entries is indexed by vertex.
	entries []int32
	// corners has the corner at which each entry was reached.
	corners      []corner
	visitedFaces []bool
}

func (t *traversal) entryAt(c corner) int32 { return t.entries[t.vertex[c]] }

func (d *decoder) traverse(table *cornerTable, method byte) (*traversal, error) {
	faces, vertices := len(table.vertex)/3, len(table.leftmost)
	if err := d.reserveScratch(9*vertices+9*faces, 1); err != nil { // with stacks of up to two corners a face
		return nil, err
	}
	t := &traversal{
		cornerTable:  table,
		entries:      slices.Repeat([]int32{unvisited}, vertices),
		corners:      make([]corner, 0, vertices),
		visitedFaces: make([]bool, faces),
	}
	var stack []corner
	var queue degreeQueue
	if method == predictionDegree {
		queue.offered = make([]bool, vertices)
	}
	for start := corner(0); int(start) < len(table.vertex); start += 3 {
		if !t.isOpen(start) {
			continue
		}
		t.visitVertex(start.next())
		t.visitVertex(start.previous())
		if method == predictionDegree {
			t.byPredictionDegree(start, &queue)
		} else {
			stack = t.depthFirst(append(stack, start))
		}
	}
	return t, nil
}

// isOpen reports whether there is a face at a corner, and it has not been visited.
func (t *traversal) isOpen(c corner) bool { return c != none && !t.visitedFaces[c.face()] }

// visitVertex reports whether the vertex is new.
func (t *traversal) visitVertex(c corner) bool {
	if t.entryAt(c) != unvisited {
		return false
	}
	t.entries[t.vertex[c]] = int32(len(t.corners))
	t.corners = append(t.corners, c)
	return true
}

// depthFirst spirals over the faces as edgebreaker does. It returns the emptied stack, for reuse.
func (t *traversal) depthFirst(stack []corner) []corner {
	for len(stack) > 0 {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for t.isOpen(c) {
			t.visitedFaces[c.face()] = true
			left, right := t.leftFace(c), t.rightFace(c)
			isNew := t.visitVertex(c)
			switch {
			case isNew && !t.isOnBoundary(t.vertex[c]):
				c = right
			case !t.isOpen(right):
				c = left
			default:
				if t.isOpen(left) {
					stack = append(stack, left)
				}
				c = right
			}
		}
	}
	return stack
}

// A degreeQueue holds corners by priority: first those whose vertex is visited, then those whose vertex
// can be predicted from two faces or more, and then the rest.
type degreeQueue struct {
	stacks [3][]corner
	best   int
	// offered marks the vertices that one face can already predict.
	offered []bool
}

func (q *degreeQueue) push(c corner, priority int) {
	q.stacks[priority] = append(q.stacks[priority], c)
	q.best = min(q.best, priority)
}

func (q *degreeQueue) pop() corner {
	for ; q.best < len(q.stacks); q.best++ {
		if stack := q.stacks[q.best]; len(stack) > 0 {
			q.stacks[q.best] = stack[:len(stack)-1]
			return stack[len(stack)-1]
		}
	}
	return none
}

// offer counts one more face that predicts a corner's vertex, and returns the corner's priority.
func (q *degreeQueue) offer(t *traversal, c corner) int {
	vertex := t.vertex[c]
	switch {
	case t.entries[vertex] != unvisited:
		return 0
	case q.offered[vertex]:
		return 1
	}
	q.offered[vertex] = true
	return 2
}

func (t *traversal) byPredictionDegree(start corner, q *degreeQueue) {
	q.push(start, 0)
	for c := q.pop(); c != none; c = q.pop() {
		for t.isOpen(c) {
			t.visitedFaces[c.face()] = true
			t.visitVertex(c)
			c = t.stepByDegree(c, q)
		}
	}
}

// stepByDegree returns the neighbour to go on to, or none, and queues the others.
func (t *traversal) stepByDegree(c corner, q *degreeQueue) corner {
	left, right := t.leftFace(c), t.rightFace(c)
	if t.isOpen(left) {
		priority := q.offer(t, left)
		if !t.isOpen(right) && priority <= q.best {
			return left
		}
		q.push(left, priority)
	}
	if t.isOpen(right) {
		priority := q.offer(t, right)
		if priority <= q.best {
			return right
		}
		q.push(right, priority)
	}
	return none
}
