package wavefront

import "math"

// grouping is what decides where an element goes.
type grouping struct {
	object, group string
	// objectIndex is None until the object has an element.
	objectIndex int
	material    Reference
	smoothing   uint32
	// run takes the next element of its kind. Any change to the above makes it nil.
	run     *Run
	kind    Kind
	groups  map[groupKey]int
	batches map[batchKey]*Batch
}

type groupKey struct {
	object int
	name   string
}

type batchKey struct {
	group    int
	kind     Kind
	material string
}

func (p *objParser) element(kind Kind, least int) error {
	if p.run == nil || p.kind != kind {
		if err := p.startRun(kind); err != nil {
			return err
		}
	}
	first := len(p.corners)
	for p.more() {
		c, err := p.corner(p.field())
		if err != nil {
			return err
		}
		if kind != Faces {
			c.Normal = None
		}
		p.corners = append(p.corners, c)
	}
	size := len(p.corners) - first
	if size < least {
		return p.errorf("the element has %d vertices, and needs at least %d", size, least)
	}
	p.sizes = append(p.sizes, int32(size))
	p.run.Sizes = p.sizes[len(p.sizes)-len(p.run.Sizes)-1:]
	p.run.Corners = p.corners[first-len(p.run.Corners):]
	return nil
}

// corner reads v, v/vt, v//vn or v/vt/vn.
func (p *objParser) corner(field []byte) (Corner, error) {
	names := [3]string{"vertex", "texture coordinate", "normal"}
	read := [3]int{len(p.Positions), len(p.UVs), len(p.Normals)}
	all := [3]int{cap(p.Positions), cap(p.UVs), cap(p.Normals)}
	indices := [3]int32{None, None, None}
	rest := field
	for i := 0; i < 3 && len(rest) > 0; i++ {
		if i > 0 && rest[0] == '/' {
			rest = rest[1:]
			continue
		}
		index, after, ok := cutIndex(rest)
		switch {
		case !ok:
			return Corner{}, p.errorf("%.40q is not a corner such as 1, 1/2, 1//3 or 1/2/3", field)
		case index > 0 && index <= all[i]:
			indices[i] = int32(index - 1)
		case index < 0 && -index <= read[i]:
			indices[i] = int32(read[i] + index)
		case i > 0 && (index == 0 || all[i] == 0):
			// Some exporters write all three indices, whatever they have.
			p.warnOnce("a " + names[i] + " that the file does not have is passed over")
		case index < 0:
			return Corner{}, p.errorf("the %s index in %.40q is out of range: %d come before it", names[i], field, read[i])
		default:
			return Corner{}, p.errorf("the %s index in %.40q is out of range: there are %d, counted from 1", names[i], field, all[i])
		}
		rest = after
	}
	if len(rest) > 0 {
		return Corner{}, p.errorf("the corner %.40q has more than three indices", field)
	}
	return Corner{indices[0], indices[1], indices[2]}, nil
}

// cutIndex reads a whole number, and the slash after it if there is one.
func cutIndex(text []byte) (index int, rest []byte, ok bool) {
	sign, n, value := 1, 0, int64(0)
	switch text[0] {
	case '-':
		sign, text = -1, text[1:]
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

func (p *objParser) startRun(kind Kind) error {
	key := batchKey{p.currentGroup(), kind, p.material.Name}
	batch, cost := p.batches[key], 128
	if batch == nil {
		// This covers the nodes, mesh and geometry that are made of it, too.
		batch, cost = &Batch{Kind: kind, Material: p.material}, 2048
		p.batches[key] = batch
		p.Groups[key.group].Batches = append(p.Groups[key.group].Batches, batch)
	}
	batch.Runs = append(batch.Runs, Run{Line: p.line, Smoothing: p.smoothing})
	p.run, p.kind = &batch.Runs[len(batch.Runs)-1], kind
	return p.reserve(1, cost)
}

// currentGroup makes groups only as they are needed, since exporters name many that hold no elements.
func (p *objParser) currentGroup() int {
	if p.object != "" && p.objectIndex == None {
		p.objectIndex = len(p.Groups)
		p.Groups = append(p.Groups, &Group{Name: p.object, Parent: None})
	}
	if p.object != "" && (p.group == "" || p.group == p.object) {
		return p.objectIndex
	}
	key := groupKey{p.objectIndex, p.group}
	if _, ok := p.groups[key]; !ok {
		p.groups[key] = len(p.Groups)
		p.Groups = append(p.Groups, &Group{Name: p.group, Parent: p.objectIndex})
	}
	return p.groups[key]
}

// cloud makes a point of every vertex.
func (p *objParser) cloud() error {
	if err := p.startRun(Points); err != nil {
		return err
	}
	if err := p.reserve(len(p.Positions), 12); err != nil {
		return err
	}
	p.run.Sizes, p.run.Corners = []int32{int32(len(p.Positions))}, make([]Corner, len(p.Positions))
	for i := range p.run.Corners {
		p.run.Corners[i] = Corner{int32(i), None, None}
	}
	return nil
}
