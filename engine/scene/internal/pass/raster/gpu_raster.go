package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A target is a visibility buffer, or else the bits of a depth for each texel of a shadow map.
// Depth is never negative, so its bits sort as it does, and an atomic maximum is the depth test.
type target struct {
	size        mgl32.Vec2
	samples     sl.Buffer[uint64]
	quadsPerRow uint32
	depths      sl.Buffer[uint32]
}

func (t target) writeSample(f fragment) {
	grid := shading.SampleGrid{QuadsPerRow: t.quadsPerRow, SamplesPerPixel: samplesPerPixel()}
	sl.AtomicMax(t.samples.At(int(grid.Index(f.x, f.y)+f.sample)), uint64(math.Float32bits(f.depth))<<32|uint64(f.id))
}

func (t target) writeDepth(f fragment) {
	sl.AtomicMax(t.depths.At(int(f.y*uint32(t.size[0])+f.x)), math.Float32bits(f.depth))
}

type inputs struct {
	target
	// large is drawn by so many teams.
	large queue
	teams uint32

	// Each kind of view uses its own of these.
	toClip     mgl32.Mat4
	toSunSpace mgl32.Mat3
	cascades   sl.Buffer[shading.Cascade]
	lights     sl.Buffer[shading.Light]

	objects sl.Buffer[shading.Object]
	visible shading.VisibleList

	layouts  sl.Buffer[layout]
	bundle   bundle
	isCamera bool
}

const groupSize = shading.RasterGroupSize

//scoria:group groupSize
func rasterizeForCamera(t sl.Thread, in inputs) {
	if source, exists := in.fetch(t); exists {
		toClip := func(p mgl32.Vec3) mgl32.Vec4 { return in.toClip.Mul4x1(p.Vec4(1)) }
		in.rasterize(source, viewport{size: in.size}, toClip, in.writeSample)
	}
}

//scoria:group groupSize
func rasterizeForSun(t sl.Thread, in inputs) {
	if source, exists := in.fetch(t); exists {
		index := in.visible.Face(source.id.Entry()).Cascade()
		cascade := *in.cascades.At(index)
		toClip := func(p mgl32.Vec3) mgl32.Vec4 { return cascade.ToClip(in.toSunSpace.Mul3x1(p)) }
		size := in.size.Mul(0.5)
		in.rasterize(source, viewport{corner: sl.Mul(shading.CascadeCorner(index), size), size: size}, toClip, in.writeDepth)
	}
}

//scoria:group groupSize
func rasterizeForLamps(t sl.Thread, in inputs) {
	if source, exists := in.fetch(t); exists {
		face := in.visible.Face(source.id.Entry())
		light := *in.lights.At(face.Lamp())
		toClip := func(p mgl32.Vec3) mgl32.Vec4 { return light.ToClip(face.Side(), p) }
		view := viewport{corner: light.FaceCorner(face.Side()), size: mgl32.Vec2{light.TileSize, light.TileSize}}
		in.rasterize(source, view, toClip, in.writeDepth)
	}
}

//scoria:group groupSize
func rasterizeLargeSamples(t sl.Thread, in inputs) { in.large.rasterize(t, in.teams, in.writeSample) }

//scoria:group groupSize
func rasterizeLargeDepths(t sl.Thread, in inputs) { in.large.rasterize(t, in.teams, in.writeDepth) }

// A worldTriangle is one of an object's.
type worldTriangle struct {
	corners    [3]mgl32.Vec3
	handedness float32
	cullsBack  bool
	id         shading.TriangleID
}

// fetch returns a thread's triangle.
func (in inputs) fetch(t sl.Thread) (tri worldTriangle, exists bool) {
	l := in.layouts.At(int(in.bundle.index))
	place, group := l.find(uint32(t.Group.Y)*uint32(t.Groups.X) + uint32(t.Group.X)) // a long dispatch has several rows
	m := l.meshes[place]
	thread := group*groupSize + uint32(t.Index)
	perEntry := max(m.clusterTriangles, 1)
	entry, number := m.firstEntry+thread/perEntry, thread%perEntry
	if entry >= m.endEntry {
		return tri, false
	}
	cluster := in.visible.Cluster(int(entry))
	if number >= cluster.Triangles {
		return tri, false
	}
	object := in.objects.At(in.visible.Object(int(entry)))
	var firstVertex uint32
	if m.isDeformed {
		firstVertex = uint32(object.FirstDeformed)
	}
	// One branch for each mesh, and not one for each load.
	for i := range uint32(bundleSize) {
		if i == place {
			tri.corners, exists = loadCorners(in.bundle.indices[i], in.bundle.positions[i], cluster.FirstIndex+3*number, firstVertex, m.stride)
		}
	}
	if !m.isDeformed {
		matrix := object.Matrix
		for i, position := range tri.corners {
			tri.corners[i] = matrix.Apply(position.Vec4(1))
		}
	}
	tri.handedness = object.Handedness
	tri.cullsBack = in.isCamera && m.isOneSided
	tri.id = shading.NewTriangleID(entry, number)
	return tri, exists
}

// loadCorners takes vertices of so many floats, each of which starts with its position.
func loadCorners(indices sl.Buffer[uint32], vertices sl.Buffer[float32], firstIndex, firstVertex, stride uint32) (corners [3]mgl32.Vec3, exist bool) {
	if int(firstIndex+2) >= indices.Len() {
		return corners, false
	}
	for i := range corners {
		vertex := firstVertex + *indices.At(int(firstIndex + uint32(i)))
		for axis := range corners[i] {
			corners[i][axis] = *vertices.At(int(vertex*stride + uint32(axis)))
		}
	}
	return corners, true
}

// rasterize draws a small triangle, and queues a large one.
func (in inputs) rasterize(source worldTriangle, view viewport, toClip func(mgl32.Vec3) mgl32.Vec4, write func(fragment)) {
	var corners [3]mgl32.Vec4
	for i := range corners {
		corners[i] = view.project(toClip(source.corners[i]))
	}
	tri, winding := view.setUp(corners)
	tri.id = source.id
	// Rows run downwards, so a front face has a negative area. A NaN fails both tests.
	isFront, isBack := winding*source.handedness < 0, winding*source.handedness > 0
	if isDrawn := isFront || isBack && !source.cullsBack; !isDrawn {
		return
	}
	isQueued := tri.width*tri.height*samplesPerPixel() > maxSamplesPerThread() && in.large.add(tri)
	if !isQueued {
		tri.rasterize(write)
	}
}
