package meshlet

// findComponents joins the triangles that share an edge, with a disjoint-set forest.
func (m *mesh) findComponents() {
	valence := make([]int32, len(m.Positions))
	for i := range m.triangles {
		for _, p := range m.points(&m.triangles[i]) {
			valence[p]++
		}
	}

	// An edge is listed at its end of lower valence, so that the hub of a fan has no long list. Link 0 ends a list.
	type edge struct {
		to             uint32
		triangle, next int32
	}
	edges := make([]edge, 1, 2*len(m.triangles))
	first := make([]int32, len(m.Positions))
	components := newDisjointSets(len(m.triangles))
	for i := range m.triangles {
		points := m.points(&m.triangles[i])
		for k, from := range points {
			to := points[(k+1)%3]
			if valence[to] < valence[from] || valence[to] == valence[from] && to < from {
				from, to = to, from
			}
			link := first[from]
			for link != 0 && edges[link].to != to {
				link = edges[link].next
			}
			if link != 0 {
				components.join(edges[link].triangle, int32(i))
				continue
			}
			edges = append(edges, edge{to: to, triangle: int32(i), next: first[from]})
			first[from] = int32(len(edges) - 1)
		}
	}
	for i := range m.triangles {
		m.triangles[i].component = components.find(int32(i))
	}
}

// disjointSets holds each element's parent. A set is named by its least element.
type disjointSets []int32

func newDisjointSets(n int) disjointSets {
	sets := make(disjointSets, n)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

func (s disjointSets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}
