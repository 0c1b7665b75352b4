package batch

import (
	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/shading"
)

// A Geometry is the indices that a batch is drawn with, and the clusters that they are cut into.
type Geometry struct {
	Indices gpu.Buffer[uint32]
	// Levels is nil unless the clusters are levels of detail. Otherwise they are runs of the mesh's own indices, with no bounds.
	Levels *shading.Levels
	// FirstCluster is in Plan.Clusters. ClusterTriangles is the most that one has.
	FirstCluster, Clusters, ClusterTriangles int
}

// maxUnsimplified is the most triangles that a batch draws in full while its levels of detail are being made.
// Beyond it the frame waits for them, since it could otherwise take so long that the driver resets the device.
const maxUnsimplified = 1 << 25

func (b *Batch) triangles() int { return (len(b.Mesh.Geometry().Indices) + 2) / 3 }

func (b *Batch) wantsLevels() bool {
	return b.IsCulled() && b.Bounds == AtRest && b.Mesh.Geometry().Primitive == assets.Triangles && b.triangles() > meshlet.MaxTriangles
}

// chooseGeometry fills in that of each batch, and returns the table of their clusters.
func (p *Planner) chooseGeometry(f *frame.Frame) gpu.Buffer[meshlet.Cluster] {
	for _, mayWait := range [...]bool{false, true} { // so that all start before any is waited for
		for i := range p.batches {
			b := &p.batches[i]
			if b.Route == NotDrawn || b.Geometry.Levels != nil || !b.wantsLevels() {
				continue
			}
			wait := mayWait && (!f.Live || b.Objects*b.triangles() > maxUnsimplified)
			levels, err := shading.PrivateOf(b.Mesh).Levels.Get(wait)
			f.Fail(err)
			b.Geometry.Levels = levels
		}
	}

	p.clusterTable.beginFrame()
	for i := range p.batches {
		b := &p.batches[i]
		if b.Route == NotDrawn {
			continue
		}
		g := &b.Geometry
		g.Indices = shading.PrivateOf(b.Mesh).Indices
		g.ClusterTriangles = b.triangles()
		if g.Levels != nil {
			g.Indices = g.Levels.Indices
		}
		// A triangle's id has room for only so many in a cluster.
		if g.Levels != nil || b.Route == Opaque && f.Settings.VisibilityBuffer {
			g.ClusterTriangles = min(g.ClusterTriangles, meshlet.MaxTriangles)
		}
		if b.IsCulled() {
			g.FirstCluster, g.Clusters = p.clusterTable.find(geometryKey{levels: g.Levels, triangles: b.triangles(), run: g.ClusterTriangles})
		}
	}
	return p.clusterTable.endFrame(f)
}

// A geometryKey stands for levels of detail, or else for any mesh of so many triangles, cut into runs.
type geometryKey struct {
	levels         *shading.Levels
	triangles, run int
}

// A clusterTable has the clusters of all meshes in one buffer, so that one dispatch can cull them all. It only grows
// at its end, and starts afresh once most of it is out of use.
type clusterTable struct {
	clusters buffer.Paged[meshlet.Cluster]
	entries  map[geometryKey]*tableEntry
	// unused counts the clusters that no entry has.
	unused int
}

type tableEntry struct {
	first, count int
	isUsed       bool
}

func (t *clusterTable) beginFrame() {
	if t.unused > len(t.clusters.Items)/2 {
		clear(t.entries)
		t.clusters.Truncate(0)
		t.unused = 0
	}
}

// find returns the range of a geometry's clusters, which it adds if need be.
func (t *clusterTable) find(key geometryKey) (first, count int) {
	entry := t.entries[key]
	if entry == nil {
		entry = &tableEntry{first: len(t.clusters.Items)}
		t.add(key)
		entry.count = len(t.clusters.Items) - entry.first
		t.entries[key] = entry
	}
	entry.isUsed = true
	return entry.first, entry.count
}

func (t *clusterTable) add(key geometryKey) {
	if key.levels != nil {
		for _, cluster := range key.levels.Clusters {
			t.clusters.Add(cluster)
		}
		return
	}
	for first := 0; first < key.triangles; first += key.run {
		t.clusters.Add(meshlet.Cluster{FirstIndex: uint32(3 * first), Triangles: uint32(min(key.run, key.triangles-first))})
	}
}

func (t *clusterTable) endFrame(f *frame.Frame) gpu.Buffer[meshlet.Cluster] {
	for key, entry := range t.entries {
		if !entry.isUsed {
			t.unused += entry.count
			delete(t.entries, key)
		}
		entry.isUsed = false
	}
	t.clusters.Upload(f.Recorder, f.LostUploads)
	return t.clusters.Buffer
}
