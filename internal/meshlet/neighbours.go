package meshlet

import "math"

const neighbourCount = 4

type neighbour struct {
	index           int32
	distanceSquared float64
}

func allOthers(point, other int32) bool { return point != other }

// nearestNeighbours returns the nearest few others for each point, nearest first, of those that are eligible.
// An index of none fills any gap.
func nearestNeighbours(points []vec, eligible func(point, other int32) bool) [][neighbourCount]neighbour {
	tree := newPointBVH(points)
	all := make([][neighbourCount]neighbour, len(points))
	for i, p := range points {
		nearest := &all[i]
		for k := range nearest {
			nearest[k] = neighbour{index: none, distanceSquared: math.Inf(1)}
		}
		tree.search(p, int32(i), func(other int32) float64 {
			if !eligible(int32(i), other) {
				return nearest[neighbourCount-1].distanceSquared
			}
			found := neighbour{index: other, distanceSquared: points[other].sub(p).lengthSquared()}
			for k := range nearest {
				if found.distanceSquared < nearest[k].distanceSquared {
					nearest[k], found = found, nearest[k]
				}
			}
			return nearest[neighbourCount-1].distanceSquared
		})
	}
	return all
}

func newPointBVH(points []vec) *bvh {
	boxes := make([]box, len(points))
	keys := make([]bvhKey, len(points))
	for i, p := range points {
		boxes[i] = boxAt(p.vec3())
		keys[i] = bvhKey{point: p.vec3(), item: int32(i)}
	}
	return newBVH(boxes, keys)
}
