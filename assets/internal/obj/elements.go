package obj

import (
	"math"
	"slices"
)

// grouping is the parser state that decides which batch the next element joins.
type grouping struct {
	object, group string
	// objectIndex is noIndex until the object has an element.
	objectIndex int
	material    nameRef
	smoothing   uint32
	// run takes the next element of its kind. Any change to the above makes it nil.
	run          *elementRun
	kind         elementKind
	groupIndices map[groupKey]int
	batches      map[batchKey]*elementBatch
}

type groupKey struct {
	object int
	name   string
}

type batchKey struct {
	group    int
	kind     elementKind
	material string
}

func (p *objParser) element(kind elementKind, minCount int) error {
	first := len(p.corners)
	for p.more() {
		c, err := p.corner(p.field())
		if err != nil {
			return err
		}
		p.corners = append(p.corners, c)
	}
	size := len(p.corners) - first
	if kind == faceElements && size == 2 { // a loose edge, as some exporters write it
		kind = lineElements
	} else if size < minCount {
		p.warnOnce("an element with too few vertices to draw is ignored")
		p.corners = p.corners[:first]
		return nil
	}
	if p.run == nil || p.kind != kind {
		if err := p.startRun(kind); err != nil {
			return err
		}
	}
	if kind != faceElements {
		for i := first; i < len(p.corners); i++ {
			p.corners[i].normal = noIndex
		}
	}
	p.sizes = append(p.sizes, int32(size))
	p.run.sizes = p.sizes[len(p.sizes)-len(p.run.sizes)-1:]
	p.run.corners = p.corners[first-len(p.run.corners):]
	return nil
}

// corner reads v, v/vt, v//vn or v/vt/vn.
func (p *objParser) corner(field []byte) (corner, error) {
	names := [3]string{"vertex", "texture coordinate", "normal"}
	read := [3]int{len(p.positions), len(p.uvs), len(p.normals)}
	all := [3]int{cap(p.positions), cap(p.uvs), cap(p.normals)}
	indices := [3]int32{noIndex, noIndex, noIndex}
	rest := field
	for i := 0; i < 3 && len(rest) > 0; i++ {
		if i > 0 && rest[0] == '/' {
			rest = rest[1:]
			continue
		}
		index, after, ok := cutIndex(rest)
		switch {
		case !ok:
			return corner{}, p.errorf("%.40q is not a corner such as 1, 1/2, 1//3 or 1/2/3", field)
		case index > 0 && index <= all[i]:
			indices[i] = int32(index - 1)
		case index < 0 && -index <= read[i]:
			indices[i] = int32(read[i] + index)
		case i > 0 && (index == 0 || all[i] == 0):
			// Some exporters write all three indices, whatever they have.
			p.warnOnce("a " + names[i] + " that the file does not have is ignored")
		case index < 0:
			return corner{}, p.errorf("the %s index in %.40q is out of range: %d come before it", names[i], field, read[i])
		default:
			return corner{}, p.errorf("the %s index in %.40q is out of range: there are %d, counted from 1", names[i], field, all[i])
		}
		rest = after
	}
	if len(rest) > 0 {
		return corner{}, p.errorf("the corner %.40q has more than three indices", field)
	}
	return corner{position: indices[0], uv: indices[1], normal: indices[2]}, nil
}

// cutIndex reads a whole number, and the slash after it if there is one.
func cutIndex(text []byte) (index int, rest []byte, ok bool) {
	sign := 1
	n := 0
	value := int64(0)
	switch text[0] {
	case '-':
		sign = -1
		text = text[1:]
	case '+':
		text = text[1:]
	}
	for ; n < len(text) && text[n]-'0' <= 9; n++ {
		value = min(10*value+int64(text[n]-'0'), math.MaxInt32)
	}
	if n == len(text) {
		return sign * int(value), nil, n > 0
	}
	return sign * int(value), text[n+1:], n > 0 && text[n] == '/'
}

func (p *objParser) startRun(kind elementKind) error {
	key := batchKey{group: p.currentGroup(), kind: kind, material: p.material.name}
	batch := p.batches[key]
	cost := 128
	if batch == nil {
		// This covers the nodes, mesh and geometry that are made of it, too.
		batch = &elementBatch{kind: kind, material: p.material}
		cost = 2048
		p.batches[key] = batch
		p.groups[key.group].batches = append(p.groups[key.group].batches, batch)
	}
	batch.runs = append(batch.runs, elementRun{line: p.line, smoothing: p.smoothing})
	p.run = &batch.runs[len(batch.runs)-1]
	p.kind = kind
	return p.reserve(1, cost)
}

// currentGroup makes groups only as they are needed, since exporters name many that hold no elements.
func (p *objParser) currentGroup() int {
	if p.object != "" && p.objectIndex == noIndex {
		p.objectIndex = len(p.groups)
		p.groups = append(p.groups, &objGroup{name: p.object, parent: noIndex})
	}
	if p.object != "" && (p.group == "" || p.group == p.object) {
		return p.objectIndex
	}
	key := groupKey{object: p.objectIndex, name: p.group}
	if _, ok := p.groupIndices[key]; !ok {
		p.groupIndices[key] = len(p.groups)
		p.groups = append(p.groups, &objGroup{name: p.group, parent: p.objectIndex})
	}
	return p.groupIndices[key]
}

// pointCloud makes a point of every vertex, for a file that has no elements.
func (p *objParser) pointCloud() error {
	if err := p.startRun(pointElements); err != nil {
		return err
	}
	if err := p.reserve(len(p.positions), 12+4); err != nil {
		return err
	}
	p.run.sizes = slices.Repeat([]int32{1}, len(p.positions))
	p.corners = make([]corner, len(p.positions))
	p.run.corners = p.corners
	for i := range p.run.corners {
		p.run.corners[i] = corner{position: int32(i), uv: noIndex, normal: noIndex}
	}
	return nil
}
