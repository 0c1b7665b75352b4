// Package meshlet splits a mesh into clusters of triangles, and builds their levels of detail.
package meshlet

import (
	"context"
	"embed"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// MaxIndexGrowth is the most indices that a Hierarchy has for each index of its geometry.
const MaxIndexGrowth = 2.5

// A Hierarchy is the clusters of all of a mesh's levels of detail.
type Hierarchy struct {
	// Clusters are sorted by ParentError, so the roots come last.
	Clusters []Cluster
	// Indices refer to the geometry's own vertices.
	Indices []uint32
	// LODBounds is a sphere that holds all the spheres of all the clusters.
	LODBounds mgl32.Vec4
}

// Build makes the hierarchy of a triangle list. It fails only if ctx is cancelled.
func Build(ctx context.Context, g *assets.Geometry) (*Hierarchy, error) {
	var boxes []box
	var keys []bvhKey
	for i := 0; i+2 < len(g.Indices); i += 3 {
		if !isFinite(g.Positions, [3]uint32(g.Indices[i:])) {
			continue
		}
		bounds := boxAt(g.Positions[g.Indices[i]])
		bounds.include(&g.Positions[g.Indices[i+1]])
		bounds.include(&g.Positions[g.Indices[i+2]])
		keys = append(keys, bvhKey{point: bounds.centre().vec3(), item: int32(i / 3)})
		boxes = append(boxes, bounds)
	}
	var firsts []int32
	for i := range keys {
		firsts = append(firsts, 3*keys[i].item)
		keys[i].item = int32(i)
	}
	h := &Hierarchy{}
	var spheres []mgl32.Vec4
	for run := range slices.Chunk(newBVH(boxes, keys).order, MaxTriangles) {
		if len(keys) <= MaxTriangles {
			slices.Sort(run)
		}
		first := len(h.Indices)
		for _, t := range run {
			h.Indices = append(h.Indices, g.Indices[firsts[t]:][:3]...)
		}
		cluster := newCluster(g.Positions, h.Indices[first:])
		cluster.FirstIndex = uint32(first)
		h.Clusters = append(h.Clusters, cluster)
		spheres = append(spheres, cluster.Bounds)
	}
	h.LODBounds = enclose(spheres)
	return h, ctx.Err()
}
