package meshlet

import (
	"cmp"
	"maps"
	"slices"
)

// A clusterLink says how much two clusters, or two groups, gain by being simplified together.
type clusterLink struct {
	a, b   int32
	weight float64
}

// linkClusters weighs each pair of clusters by the points that they share. A border that was locked at the last level
// has kept all its points, and so is the first to go inside a group. Nearness counts for less than one point.
func (b *builder) linkClusters(clusters []pendingCluster) []clusterLink {
	var links []clusterLink
	shared := map[int32]int{}
	b.clearOwners(clusters)
	for i, cluster := range clusters {
		clear(shared)
		for t := range cluster.triangles {
			if cluster.triangles[t].loose {
				continue
			}
			for _, point := range b.mesh.points(&cluster.triangles[t]) {
				owner := b.owners[point]
				if owner != none && owner != int32(i) {
					shared[owner]++
				}
				b.owners[point] = int32(i)
			}
		}
		for _, other := range slices.Sorted(maps.Keys(shared)) {
			links = append(links, clusterLink{a: other, b: int32(i), weight: float64(shared[other])})
		}
	}

	centres := make([]vec, len(clusters))
	for i, cluster := range clusters {
		centres[i] = vecOf(b.hierarchy.Clusters[cluster.index].Bounds.Vec3())
	}
	for i, nearest := range nearestNeighbours(centres, allOthers) {
		for rank, n := range nearest {
			if n.index != none {
				links = append(links, clusterLink{a: int32(i), b: n.index, weight: 0.5 / float64(1+rank)})
			}
		}
	}
	return links
}

// groupClusters makes groups of about size clusters by heavy-edge matching: in each round, every group that is too
// small joins the one with which it has the strongest link.
func groupClusters(clusters []pendingCluster, links []clusterLink, size int) [][]pendingCluster {
	sets := newDisjointSets(len(clusters))
	sizes := slices.Repeat([]int{1}, len(clusters))
	for joined := true; joined; {
		joined = false
		links = contractLinks(links, sets)
		strength := func(l clusterLink) float64 { return l.weight / float64(min(sizes[l.a], sizes[l.b])) }
		slices.SortFunc(links, func(x, y clusterLink) int { return cmp.Compare(strength(y), strength(x)) })
		matched := make([]bool, len(clusters))
		for _, l := range links {
			sum := sizes[l.a] + sizes[l.b]
			limit := size + size/4
			if min(sizes[l.a], sizes[l.b]) <= size/2 {
				// A small group would be mostly border.
				limit = 2 * size
			}
			if matched[l.a] || matched[l.b] || sum > limit {
				continue
			}
			sets.join(l.a, l.b)
			sizes[sets.find(l.a)] = sum
			matched[l.a], matched[l.b] = true, true
			joined = true
		}
	}

	groups := make([][]pendingCluster, len(clusters))
	for i, cluster := range clusters {
		set := sets.find(int32(i))
		groups[set] = append(groups[set], cluster)
	}
	return slices.DeleteFunc(groups, func(group []pendingCluster) bool { return group == nil })
}

// contractLinks returns one link for each pair of sets that have any, in the memory of links.
func contractLinks(links []clusterLink, sets disjointSets) []clusterLink {
	contracted := links[:0]
	indices := map[[2]int32]int{}
	for _, l := range links {
		a, b := sets.find(l.a), sets.find(l.b)
		if a == b {
			continue
		}
		pair := [2]int32{min(a, b), max(a, b)}
		index, found := indices[pair]
		if !found {
			index = len(contracted)
			indices[pair] = index
			contracted = append(contracted, clusterLink{a: pair[0], b: pair[1]})
		}
		contracted[index].weight += l.weight
	}
	return contracted
}

// clearOwners also unlocks the points.
func (b *builder) clearOwners(clusters []pendingCluster) {
	for _, cluster := range clusters {
		for t := range cluster.triangles {
			for _, point := range b.mesh.points(&cluster.triangles[t]) {
				b.owners[point] = none
				b.locked[point] = false
			}
		}
	}
}

// lockBorders locks the points that two groups share.
func (b *builder) lockBorders(groups [][]pendingCluster) {
	for _, group := range groups {
		b.clearOwners(group)
	}
	for i, group := range groups {
		for _, cluster := range group {
			for t := range cluster.triangles {
				if cluster.triangles[t].loose {
					continue
				}
				for _, point := range b.mesh.points(&cluster.triangles[t]) {
					if b.owners[point] != none && b.owners[point] != int32(i) {
						b.locked[point] = true
					}
					b.owners[point] = int32(i)
				}
			}
		}
	}
}
