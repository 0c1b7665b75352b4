package gltf

import (
	"slices"

	"github.com/scoria/scoria/assets/internal/model"
)

// The primitive modes.
const (
	modePoints Int = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

var topologies = [...]model.Primitive{model.Points, model.Lines, model.Lines, model.Lines, model.Triangles, model.Triangles, model.Triangles}

var cornerCounts = [...]int{model.Triangles: 3, model.Lines: 2, model.Points: 1}

type indicesKey struct {
	accessor Ref
	vertices int // only if there is no accessor
	mode     Int
}

type indexList struct {
	list    []uint32
	highest uint32
}

// readIndices returns a primitive's topology, and its indices as a list.
func (r *reader) readIndices(path string, p *Primitive, vertices int) (model.Primitive, []uint32) {
	key := indicesKey{accessor: p.Indices, mode: valueOr(p.Mode, modeTriangles)}
	if key.mode > modeTriangleFan {
		r.fail(path+".mode", "%d is not from 0 to 6", key.mode)
	}
	if r.err != nil {
		return 0, nil
	}
	if !p.Indices.Set {
		key.vertices = vertices
	}
	indices := cached(&r.indices, key, func() indexList {
		order := r.vertexOrder(path, key)
		if r.err != nil {
			return indexList{}
		}
		return indexList{list: r.toList(path, key.mode, order), highest: slices.Max(order)}
	})
	if int64(indices.highest) >= int64(vertices) {
		r.fail(path+".indices", "index %d is out of range, as there are %d vertices", indices.highest, vertices)
	}
	return topologies[key.mode], indices.list
}

func (r *reader) vertexOrder(path string, key indicesKey) []uint32 {
	if key.accessor.Set {
		order, err := r.file.readUints(path+".indices", key.accessor, "SCALAR")
		r.ok(err)
		return order
	}
	if !r.reserve(path, key.vertices, 4) {
		return nil
	}
	order := make([]uint32, key.vertices)
	for i := range order {
		order[i] = uint32(i)
	}
	return order
}

// toList converts strips, fans and loops to lists, and drops the incomplete primitive at the end of a list.
func (r *reader) toList(path string, mode Int, order []uint32) []uint32 {
	corners := cornerCounts[topologies[mode]]
	n := len(order)
	isList := mode == modePoints || mode == modeLines || mode == modeTriangles
	if isList || n < corners {
		whole := n - n%corners
		if whole < n {
			r.warn(path, "its last %d vertices make no whole primitive, and are ignored", n-whole)
		}
		return order[:whole:whole]
	}
	count := n - corners + 1
	if mode == modeLineLoop {
		count = n
	}
	if !r.reserve(path, count*corners, 4) {
		return nil
	}
	list := make([]uint32, 0, count*corners)
	for i := range count {
		switch mode {
		case modeTriangleStrip:
			list = append(list, order[i], order[i+1+i%2], order[i+2-i%2])
		case modeTriangleFan:
			list = append(list, order[i+1], order[i+2], order[0])
		default:
			list = append(list, order[i], order[(i+1)%n])
		}
	}
	return list
}
