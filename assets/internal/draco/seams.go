package draco

import (
	"slices"

	"github.com/scoria/scoria/assets/internal/loader"
)

// cutSeams makes the corner table of each attribute that can change across an edge, as texture coordinates do.
func (d *decoder) cutSeams(seams []*flagDecoder) error {
	d.seamed = make([]*cornerTable, len(seams))
	return loader.Parallel(len(seams), func(i int) (err error) {
		d.seamed[i], err = d.cutAlong(seams[i])
		return err
	})
}

// cutAlong reads a flag for each inner edge, and makes boundaries of those that are seams.
func (d *decoder) cutAlong(isSeam *flagDecoder) (*cornerTable, error) {
	whole := d.corners
	cut := whole
	seams := 0
	for c, across := range whole.opposite {
		if across == none || across.face() < corner(c).face() || !isSeam.next() {
			continue
		}
		if cut == whole {
			if err := d.reserveScratch(len(whole.vertex), 8); err != nil {
				return nil, err
			}
			cut = &cornerTable{vertex: make([]int32, len(whole.vertex)), opposite: slices.Clone(whole.opposite)}
		}
		cut.opposite[c], cut.opposite[across] = none, none
		seams++
	}
	if cut == whole {
		return whole, nil
	}
	// A seam splits at most the vertices at its two ends.
	vertices := len(whole.leftmost) + 2*seams
	if err := d.reserveScratch(vertices, 4); err != nil {
		return nil, err
	}
	cut.leftmost = make([]corner, 0, vertices)
	for _, leftmost := range whole.leftmost {
		if leftmost != none {
			cut.splitVertex(whole, leftmost)
		}
	}
	return cut, nil
}

// splitVertex adds a vertex for each part of a fan of the whole mesh that lies between two seams.
func (t *cornerTable) splitVertex(whole *cornerTable, leftmost corner) {
	first := leftmost
	for c := range whole.rightFrom(leftmost) {
		if t.rightFace(c) == none {
			first = c
			break
		}
	}
	for c := range whole.rightFrom(first) {
		if c == first || t.rightFace(c) == none {
			t.leftmost = append(t.leftmost, c)
		}
		t.vertex[c] = int32(len(t.leftmost) - 1)
	}
}

// assignPoints gives corners the same point where they are neighbours and share all their attributes' vertices.
func (d *decoder) assignPoints() error {
	whole := d.corners
	if err := d.allocateIndices(len(whole.vertex)); err != nil {
		return err
	}
	tables := slices.DeleteFunc(slices.Clone(d.seamed), func(t *cornerTable) bool { return t == whole })
	mostPoints := len(whole.leftmost)
	for _, t := range tables {
		mostPoints = min(mostPoints+len(t.leftmost), len(whole.vertex))
	}
	if err := d.reserveScratch(mostPoints, 4); err != nil {
		return err
	}
	d.pointCorners = make([]corner, 0, mostPoints)
	for vertex, first := range whole.leftmost {
		if first != none && !whole.isOnBoundary(int32(vertex)) {
			first = whole.firstAfterSeam(first, tables)
		}
		previous := none
		for c := range whole.rightFrom(first) {
			if previous == none || differ(tables, previous, c) {
				d.pointCorners = append(d.pointCorners, c)
			}
			d.mesh.Indices[c] = uint32(len(d.pointCorners) - 1)
			previous = c
		}
	}
	d.mesh.Points = len(d.pointCorners)
	return nil
}

// firstAfterSeam returns where to start on a closed fan, so that no point straddles the start.
func (t *cornerTable) firstAfterSeam(start corner, seamed []*cornerTable) corner {
	for _, cut := range seamed {
		if !cut.isOnBoundary(cut.vertex[start]) {
			continue
		}
		for c := range t.rightFrom(start) {
			if cut.vertex[c] != cut.vertex[start] {
				return c
			}
		}
	}
	return start
}

func differ(tables []*cornerTable, a, b corner) bool {
	for _, t := range tables {
		if t.vertex[a] != t.vertex[b] {
			return true
		}
	}
	return false
}
