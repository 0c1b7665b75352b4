// Package meshlet splits a mesh into clusters of triangles, and builds their levels of detail as Nanite does.
//
// Neighbouring clusters are merged into a group, which is simplified to half its triangles with its border locked,
// and split into new clusters. Those are grouped afresh, so that old borders are simplified in turn. The result is a
// directed acyclic graph in which errors and their bounds only grow. Each cluster can thus decide alone whether it is
// in a view's cut, and no cut has cracks.
//
// Simplification is by half-edge collapse, so all levels share the mesh's own vertices. Small separate parts, such as
// leaves, are instead thinned as an aggregate that keeps its area. A surface's error is measured, by sampling, against
// the original and its attributes. An aggregate's follows the size of its triangles: it keeps its coverage and colour
// over a few pixels, but not the place of each leaf.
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
	// Clusters are sorted by ParentError, so the roots come last. There is at least one.
	Clusters []Cluster
	// Indices refer to the geometry's own vertices.
	Indices []uint32
	// LODBounds is a sphere that holds all the spheres of all the clusters.
	LODBounds mgl32.Vec4
}

// Build makes the hierarchy of a triangle list, whose indices must be in range. The result does not depend on the
// number of cores. It fails only if ctx is cancelled.
func Build(ctx context.Context, g *assets.Geometry) (*Hierarchy, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	indices := g.Indices[:len(g.Indices)/3*3]
	if len(indices) <= 3*MaxTriangles {
		return singleCluster(g.Positions, slices.Clone(indices)), nil
	}
	triangles := drawableTriangles(g.Positions, indices)
	if len(triangles) <= MaxTriangles {
		return singleCluster(g.Positions, appendIndices(nil, triangles)), nil
	}
	return buildLevels(ctx, newMesh(g, triangles))
}

func singleCluster(positions []mgl32.Vec3, indices []uint32) *Hierarchy {
	cluster := newCluster(positions, indices)
	return &Hierarchy{Clusters: []Cluster{cluster}, Indices: indices, LODBounds: cluster.Bounds}
}
