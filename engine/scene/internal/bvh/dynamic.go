package bvh

import "github.com/scoria/scoria/engine/scene/internal/geom"

// A Dynamic AABB tree takes one change at a time, and reshapes only the path to it. The zero value is empty.
type Dynamic struct {
	nodes []node // the first is not used, so that zero can mean none
	links []link
	free  []int32
	root  int32
}

type link struct{ parent, height int32 }

// A Leaf is an item's place in a tree. The zero value is none.
type Leaf int32

// Search visits every item whose box the probe hits, and some beside them.
func (t *Dynamic) Search(p *Probe, visit func(item int32)) {
	if t.root != 0 && p.Hits(&t.nodes[t.root].box) {
		p.search(t.nodes, t.root, visit)
	}
}

// Put inserts an item, or moves the one that has the leaf already.
func (t *Dynamic) Put(leaf *Leaf, item int32, box Box) {
	if *leaf != 0 {
		// What has moved once is likely to move again, so it gets a fat box, within which it can move for free.
		center, half := box.CenterAndHalf()
		fat := PaddedBox(center, half.Add(geom.Splat(half.Len()/4)))
		if old := &t.nodes[*leaf].box; old.contains(&box) && old.area() <= 2*fat.area() {
			return
		}
		t.Remove(leaf)
		if fat.Valid() {
			box = fat
		}
	}
	added := t.allocate(node{box: box, children: [2]int32{item, -1}})
	*leaf = Leaf(added)
	if t.root == 0 {
		t.root = added
		return
	}
	sibling := t.siblingFor(&box)
	parent := t.allocate(node{children: [2]int32{sibling, added}})
	t.replace(sibling, parent)
	t.links[sibling].parent = parent
	t.links[added].parent = parent
	t.refitAncestors(parent)
}

// Remove takes a leaf out, if it is one, and zeroes it.
func (t *Dynamic) Remove(leaf *Leaf) {
	at := int32(*leaf)
	if at == 0 {
		return
	}
	*leaf = 0
	t.free = append(t.free, at)
	if at == t.root {
		t.root = 0
		return
	}
	parent := t.links[at].parent
	t.replace(parent, t.nodes[parent].children[1-t.sideOf(at)])
	t.free = append(t.free, parent)
	t.refitAncestors(t.links[parent].parent)
}

func (t *Dynamic) allocate(n node) (at int32) {
	if len(t.nodes) == 0 {
		t.nodes = make([]node, 1)
		t.links = make([]link, 1)
	}
	if last := len(t.free) - 1; last >= 0 {
		at = t.free[last]
		t.free = t.free[:last]
		t.nodes[at] = n
		t.links[at] = link{}
		return at
	}
	t.nodes = append(t.nodes, n)
	t.links = append(t.links, link{})
	return int32(len(t.nodes) - 1)
}

func (t *Dynamic) sideOf(at int32) int {
	if t.nodes[t.links[at].parent].children[0] == at {
		return 0
	}
	return 1
}

// replace makes a node the child of another's parent, in its place.
func (t *Dynamic) replace(old, with int32) {
	parent := t.links[old].parent
	t.links[with].parent = parent
	if parent == 0 {
		t.root = with
	} else {
		t.nodes[parent].children[t.sideOf(old)] = with
	}
}

// siblingFor greedily goes down the side whose surface area a box enlarges least, until the box is as large as what is there.
func (t *Dynamic) siblingFor(box *Box) int32 {
	growth := func(at int32) float32 { return unionArea(&t.nodes[at].box, box) - t.nodes[at].box.area() }
	area := box.area()
	at := t.root
	for n := &t.nodes[at]; !n.isLeaf() && unionArea(&n.box, box) < 4*n.box.area()+area; n = &t.nodes[at] {
		a, b := n.children[0], n.children[1]
		growthA, growthB := growth(a), growth(b)
		at = a
		if growthB < growthA || growthB == growthA && t.links[b].height < t.links[a].height {
			at = b
		}
	}
	return at
}

// refitAncestors refits a node and those above it, as far up as that changes anything.
func (t *Dynamic) refitAncestors(at int32) {
	for ; at != 0; at = t.links[at].parent {
		box, height := t.nodes[at].box, t.links[at].height
		t.rotate(at)
		t.refit(at)
		if box == t.nodes[at].box && height == t.links[at].height {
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

// maxImbalance is by how many levels one child may outgrow the other. Things nested in one another would make a list without it.
const maxImbalance = 8

// rotate swaps a child with one of the other's children, if that lowers the other's surface area, or restores the balance.
// Such tree rotations keep it close to a freshly built tree, whatever the order of insertion.
func (t *Dynamic) rotate(at int32) {
	var down, up int32
	var bestGain float32
	for side, child := range t.nodes[at].children {
		otherIndex := t.nodes[at].children[1-side]
		other := &t.nodes[otherIndex]
		if other.isLeaf() {
			continue
		}
		imbalance := t.links[otherIndex].height - t.links[child].height
		for i, rises := range other.children {
			stays := other.children[1-i]
			if imbalance > maxImbalance && t.links[rises].height >= t.links[stays].height {
				t.swap(child, rises)
				return
			}
			gain := other.box.area() - unionArea(&t.nodes[child].box, &t.nodes[stays].box)
			if gain > bestGain && t.links[child].height-t.links[rises].height < maxImbalance {
				down, up = child, rises
				bestGain = gain
			}
		}
	}
	if down != 0 {
		t.swap(down, up)
	}
}

func (t *Dynamic) swap(down, up int32) {
	lower := t.links[up].parent
	side := t.sideOf(up)
	t.replace(down, up)
	t.nodes[lower].children[side] = down
	t.links[down].parent = lower
	t.refit(lower)
}
