package assets

import (
	"slices"

	"github.com/scoria/scoria/assets/internal/gltf"
)

// The primitive modes.
const (
	gltfPoints gltf.Int = iota
	gltfLines
	gltfLineLoop
	gltfLineStrip
	gltfTriangles
	gltfTriangleStrip
	gltfTriangleFan
)

var gltfPrimitives = [...]Primitive{Points, Lines, Lines, Lines, Triangles, Triangles, Triangles}

type gltfIndicesKey struct {
	accessor gltf.Ref
	vertices int // only if there is no accessor
	mode     gltf.Int
}

type gltfIndices struct {
	list    []uint32
	highest uint32
}

// primitives returns a primitive's indices as a list.
func (r *gltfReader) primitives(at string, p *gltf.Primitive, vertices int) (Primitive, []uint32) {
	key := gltfIndicesKey{accessor: p.Indices, mode: gltfOr(p.Mode, gltfTriangles)}
	if key.mode > gltfTriangleFan {
		r.fail(at+".mode", "%d is not from 0 to 6", key.mode)
	}
	if r.err != nil {
		return 0, nil
	}
	if !p.Indices.Set {
		key.vertices = vertices
	}
	indices := gltfOnce(&r.indices, key, func() gltfIndices {
		order := r.vertexOrder(at, key)
		if r.err != nil {
			return gltfIndices{}
		}
		return gltfIndices{r.asList(at, key.mode, order), slices.Max(order)}
	})
	if int64(indices.highest) >= int64(vertices) {
		r.fail(at+".indices", "index %d is out of range, as there are %d vertices", indices.highest, vertices)
	}
	return gltfPrimitives[key.mode], indices.list
}

func (r *gltfReader) vertexOrder(at string, key gltfIndicesKey) []uint32 {
	if key.accessor.Set {
		order, err := r.file.Uints(at+".indices", key.accessor, "SCALAR")
		r.ok(err)
		return order
	}
	if !r.reserve(at, key.vertices, 4) {
		return nil
	}
	order := make([]uint32, key.vertices)
	for i := range order {
		order[i] = uint32(i)
	}
	return order
}

func (r *gltfReader) asList(at string, mode gltf.Int, order []uint32) []uint32 {
	corners, n := [...]int{Triangles: 3, Lines: 2, Points: 1}[gltfPrimitives[mode]], len(order)
	isList := mode == gltfPoints || mode == gltfLines || mode == gltfTriangles
	if whole := n - n%corners; isList || n < corners {
		if whole < n {
			r.warn(at, "its last %d vertices make no whole primitive, and are left out", n-whole)
		}
		return order[:whole:whole]
	}
	count := n - corners + 1
	if mode == gltfLineLoop {
		count = n
	}
	if !r.reserve(at, count*corners, 4) {
		return nil
	}
	list := make([]uint32, 0, count*corners)
	for i := range count {
		switch mode {
		case gltfTriangleStrip:
			list = append(list, order[i], order[i+1+i%2], order[i+2-i%2])
		case gltfTriangleFan:
			list = append(list, order[i+1], order[i+2], order[0])
		default:
			list = append(list, order[i], order[(i+1)%n])
		}
	}
	return list
}
