package meshlet

// partition returns a tree over some triangles, whose order splits them into clusters and keeps small components whole.
func (m *mesh) partition(triangles []triangle) *bvh {
	type component struct {
		bounds box
		size   int32
	}
	components := map[int32]*component{}
	componentOf := make([]*component, len(triangles))
	boxes := make([]box, len(triangles))
	for i := range triangles {
		t := &triangles[i]
		boxes[i] = boxAt(m.Positions[t.corners[0]])
		boxes[i].include(&m.Positions[t.corners[1]])
		boxes[i].include(&m.Positions[t.corners[2]])
		if t.loose {
			continue
		}
		p := components[t.component]
		if p == nil {
			p = &component{bounds: boxes[i]}
			components[t.component] = p
		}
		p.bounds.merge(&boxes[i])
		p.size++
		componentOf[i] = p
	}

	keys := make([]bvhKey, len(triangles))
	for i, p := range componentOf {
		if p == nil {
			keys[i] = bvhKey{point: boxes[i].centre().vec3(), item: int32(i)}
		} else {
			keys[i] = bvhKey{point: p.bounds.centre().vec3(), item: int32(i), componentSize: p.size}
		}
	}
	return newBVH(boxes, keys)
}

func inTreeOrder(triangles []triangle, tree *bvh) []triangle {
	ordered := make([]triangle, len(triangles))
	for i, item := range tree.order {
		ordered[i] = triangles[item]
	}
	return ordered
}
