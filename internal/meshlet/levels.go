package meshlet

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// groupSize is in clusters. Larger groups have less of their area locked, and smaller ones follow the view better.
	groupSize = 8
	// rootTriangles is few enough not to simplify further.
	rootTriangles = 16
	// maxWorkers bounds memory, since each has tables as long as the mesh's vertices.
	maxWorkers = 8
)

// A pendingCluster has no parent yet.
type pendingCluster struct {
	// index is its place in the hierarchy.
	index     int
	error     float32
	triangles []triangle
}

type builder struct {
	mesh      *mesh
	hierarchy Hierarchy
	workers   []*simplifier
	// owners has, for each point, the last cluster or group that was seen to use it. If two groups do, it is locked.
	owners []int32
	locked []bool
}

// buildLevels groups and simplifies the pending clusters, level by level, until they are small or stuck.
func buildLevels(ctx context.Context, m *mesh) (*Hierarchy, error) {
	b := &builder{mesh: m, owners: make([]int32, len(m.Positions)), locked: make([]bool, len(m.Positions))}
	b.hierarchy.Indices = make([]uint32, 0, 2*3*len(m.triangles)+3*MaxTriangles)
	pending := b.addClusters(nil, inTreeOrder(m.triangles, m.tree))

	size := groupSize
	for before := countTriangles(pending); before > rootTriangles; {
		groups := [][]pendingCluster{pending}
		if len(pending) > size {
			groups = groupClusters(pending, b.linkClusters(pending), size)
		}
		b.lockBorders(groups)
		results := b.simplifyGroups(ctx, groups)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		postponeOutliers(results)
		pending = nil
		for i, group := range groups {
			pending = b.addParents(pending, group, results[i])
		}

		after := countTriangles(pending)
		if after == before && len(groups) == 1 {
			break
		}
		if 4*after > 3*before {
			// Too much was locked, and larger groups have less border.
			size *= 2
		}
		before = after
	}
	return b.finish(), nil
}

// postponeOutliers discards, at a level that is mostly foliage, the results whose error is far above the median.
// A group of branches would pass its error on to all the leaves round it, so it waits until theirs has caught up.
func postponeOutliers(results []simplifiedGroup) {
	const outlierRatio = 1.4
	var foliageErrors []float64
	for _, result := range results {
		if slices.ContainsFunc(result.triangles, isLoose) {
			foliageErrors = append(foliageErrors, result.error)
		}
	}
	if 2*len(foliageErrors) <= len(results) {
		return
	}
	slices.Sort(foliageErrors)
	limit := outlierRatio * foliageErrors[len(foliageErrors)/2]
	for i := range results {
		if results[i].error > limit {
			results[i] = simplifiedGroup{}
		}
	}
}

func countTriangles(clusters []pendingCluster) (count int) {
	for _, cluster := range clusters {
		count += len(cluster.triangles)
	}
	return count
}

// simplifyGroups works in parallel. If ctx is cancelled, the results are incomplete.
func (b *builder) simplifyGroups(ctx context.Context, groups [][]pendingCluster) []simplifiedGroup {
	workers := min(runtime.GOMAXPROCS(0), maxWorkers, len(groups))
	for len(b.workers) < workers {
		b.workers = append(b.workers, newSimplifier(b.mesh))
	}
	results := make([]simplifiedGroup, len(groups))
	var taken atomic.Int64
	var wait sync.WaitGroup
	for _, worker := range b.workers[:workers] {
		wait.Go(func() {
			for ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(groups) {
					return
				}
				results[i] = worker.simplify(groups[i], b.locked)
			}
		})
	}
	wait.Wait()
	return results
}

// addClusters adds runs of triangles to the hierarchy as roots with no error, and appends them to pending.
func (b *builder) addClusters(pending []pendingCluster, triangles []triangle) []pendingCluster {
	h := &b.hierarchy
	for run := range slices.Chunk(triangles, MaxTriangles) {
		first := len(h.Indices)
		h.Indices = appendIndices(h.Indices, run)
		cluster := newCluster(b.mesh.Positions, h.Indices[first:])
		cluster.FirstIndex = uint32(first)
		pending = append(pending, pendingCluster{index: len(h.Clusters), triangles: run})
		h.Clusters = append(h.Clusters, cluster)
	}
	return pending
}

// addParents appends to pending the clusters that replace a group or, if there are none, the group itself.
func (b *builder) addParents(pending, group []pendingCluster, result simplifiedGroup) []pendingCluster {
	if len(result.triangles) == 0 {
		return append(pending, group...)
	}
	first := len(pending)
	pending = b.addClusters(pending, result.triangles)
	parents := pending[first:]
	clusters := b.hierarchy.Clusters

	var spheres []mgl32.Vec4
	for _, cluster := range slices.Concat(group, parents) {
		spheres = append(spheres, clusters[cluster.index].LODBounds)
	}
	bounds := enclose(spheres)
	lodError := parentError(group, result.error, bounds)

	for _, child := range group {
		clusters[child.index].ParentBounds = bounds
		clusters[child.index].ParentError = lodError
	}
	for i := range parents {
		parents[i].error = lodError
		cluster := &clusters[parents[i].index]
		cluster.LODBounds, cluster.ParentBounds = bounds, bounds
		cluster.Error = lodError
	}
	return pending
}

// parentError makes a measured error more than any child's, and more than float32 positions can resolve.
func parentError(children []pendingCluster, measured float64, bounds mgl32.Vec4) float32 {
	// Zero means the original, and MaxFloat32 a root.
	const least, most = 1e-30, math.MaxFloat32 / 2
	resolution := 1e-6 * float64(bounds[3])
	result := min(roundUp(max(measured, resolution, least)), most)
	for _, child := range children {
		result = max(result, math.Nextafter32(child.error, math.MaxFloat32))
	}
	return result
}

func (b *builder) finish() *Hierarchy {
	h := b.hierarchy
	slices.SortStableFunc(h.Clusters, func(x, y Cluster) int { return cmp.Compare(x.ParentError, y.ParentError) })
	var roots []mgl32.Vec4
	for i := range h.Clusters {
		if h.Clusters[i].ParentError == math.MaxFloat32 {
			roots = append(roots, h.Clusters[i].LODBounds)
		}
	}
	h.LODBounds = enclose(roots)
	return &h
}
