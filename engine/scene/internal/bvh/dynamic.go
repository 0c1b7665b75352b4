package bvh

import "github.com/scoria/scoria/engine/scene/internal/geom"

// A Dynamic tree takes one change at a time, and reshapes only the path to it. The zero value is empty.
type Dynamic struct {
	nodes []node // the first is not used, so that zero can mean none
	links []link
	free  []int32
	root  int32
}

type link struct{ parent, height int32 }

// A Leaf is an item's place in a tree. The zero value is none.
type Leaf int32

// Search visits every item whose box the probe meets, and some beside them.
func (t *Dynamic) Search(p *Probe, visit func(item int32)) {
	if t.root != 0 && p.Meets(&t.nodes[t.root].box) {
		p.search(t.nodes, t.root, visit)
	}
}

// Put adds an item, or moves the one that has the leaf already.
func (t *Dynamic) Put(leaf *Leaf, item int32, box Box) {
	if *leaf != 0 {
		centre, half := box.Middle()
		roomy := Around(centre, half.Add(geom.Splat(half.Len()/4))) // what has moved once is likely to move again
		if old := &t.nodes[*leaf].box; old.holds(&box) && old.area() <= 2*roomy.area() {
			return
		}
		if t.Remove(leaf); roomy.Valid() {
			box = roomy
		}
	}
	added := t.allocate(node{box, [2]int32{item, -1}})
	if *leaf = Leaf(added); t.root == 0 {
		t.root = added
		return
	}
	sibling := t.siblingFor(&box)
	parent := t.allocate(node{children: [2]int32{sibling, added}})
	t.replace(sibling, parent)
	t.links[sibling].parent, t.links[added].parent = parent, parent
	t.mend(parent)
}

// Remove takes a leaf out, if it is one, and zeroes it.
func (t *Dynamic) Remove(leaf *Leaf) {
	at := int32(*leaf)
	if *leaf = 0; at == 0 {
		return
	}
	if t.free = append(t.free, at); at == t.root {
		t.root = 0
		return
	}
	parent := t.links[at].parent
	t.replace(parent, t.nodes[parent].children[1-t.sideOf(at)])
	t.free = append(t.free, parent)
	t.mend(t.links[parent].parent)
}

func (t *Dynamic) allocate(n node) (at int32) {
	if len(t.nodes) == 0 {
		t.nodes, t.links = make([]node, 1), make([]link, 1)
	}
	if last := len(t.free) - 1; last >= 0 {
		at, t.free = t.free[last], t.free[:last]
		t.nodes[at], t.links[at] = n, link{}
		return at
	}
	t.nodes, t.links = append(t.nodes, n), append(t.links, link{})
	return int32(len(t.nodes) - 1)
}

func (t *Dynamic) sideOf(at int32) int {
	if t.nodes[t.links[at].parent].children[0] == at {
		return 0
	}
	return 1
}

// replace hangs a node where another hangs.
func (t *Dynamic) replace(old, with int32) {
	parent := t.links[old].parent
	if t.links[with].parent = parent; parent == 0 {
		t.root = with
	} else {
		t.nodes[parent].children[t.sideOf(old)] = with
	}
}

// siblingFor goes down the side that a box enlarges least, until the box is as large as what is there.
func (t *Dynamic) siblingFor(box *Box) int32 {
	at, area := t.root, box.area()
	for n := &t.nodes[at]; !n.isLeaf() && areaOfBoth(&n.box, box) < 4*n.box.area()+area; n = &t.nodes[at] {
		a, b := n.children[0], n.children[1]
		growA, growB := areaOfBoth(&t.nodes[a].box, box)-t.nodes[a].box.area(), areaOfBoth(&t.nodes[b].box, box)-t.nodes[b].box.area()
		if at = a; growB < growA || growB == growA && t.links[b].height < t.links[a].height {
			at = b
		}
	}
	return at
}

// mend refits a node and those above it, as far up as that changes anything.
func (t *Dynamic) mend(at int32) {
	for ; at != 0; at = t.links[at].parent {
		box, height := t.nodes[at].box, t.links[at].height
		t.rotate(at)
		if t.refit(at); box == t.nodes[at].box && height == t.links[at].height {
			return
		}
	}
}

func (t *Dynamic) refit(at int32) {
	n := &t.nodes[at]
	n.box = t.nodes[n.children[0]].box
	n.box.Add(&t.nodes[n.children[1]].box)
	t.links[at].height = 1 + max(t.links[n.children[0]].height, t.links[n.children[1]].height)
}

// mostLean is by how many levels one child may outgrow the other. Things nested in one another would make a list without it.
const mostLean = 8

// rotate swaps a child with one of the other's children, if that makes the other smaller, or the node lean less where it leans too far.
func (t *Dynamic) rotate(at int32) {
	var down, up int32
	var best float32
	for side, child := range t.nodes[at].children {
		other := t.nodes[at].children[1-side]
		lean, o := t.links[other].height-t.links[child].height, &t.nodes[other]
		for i := 0; i < 2 && !o.isLeaf(); i++ {
			rises, stays := o.children[i], o.children[1-i]
			if lean > mostLean && t.links[rises].height >= t.links[stays].height {
				t.swap(child, rises)
				return
			}
			if gain := o.box.area() - areaOfBoth(&t.nodes[child].box, &t.nodes[stays].box); gain > best && t.links[child].height-t.links[rises].height < mostLean {
				down, up, best = child, rises, gain
			}
		}
	}
	if down != 0 {
		t.swap(down, up)
	}
}

func (t *Dynamic) swap(down, up int32) {
	lower, side := t.links[up].parent, t.sideOf(up)
	t.replace(down, up)
	t.nodes[lower].children[side], t.links[down].parent = down, lower
	t.refit(lower)
}
