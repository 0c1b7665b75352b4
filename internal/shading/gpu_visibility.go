package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/shaders/sl"
)

// A visibility buffer holds, for each MSAA sample, only which triangle is nearest. Shading then runs once for each triangle in
// a pixel, however many were drawn there, and in a kernel.

// MaxVisibleClusters bounds the clusters that pass culling in one view and phase.
const MaxVisibleClusters = 1 << 22

// A TriangleID names a triangle of an entry of the [VisibleList]. Zero is none.
type TriangleID uint32

// NewTriangleID takes the triangle's index within its cluster.
func NewTriangleID(entry, triangle uint32) TriangleID {
	return TriangleID(1 + entry*meshlet.MaxTriangles + triangle)
}

// Entry returns the index in the visible list.
func (id TriangleID) Entry() int { return int(uint32(id-1) / meshlet.MaxTriangles) }

// Triangle returns the index within the cluster.
func (id TriangleID) Triangle() uint32 { return uint32(id-1) % meshlet.MaxTriangles }

// A Sample is an element of the visibility buffer. Read as one 64-bit integer, the nearer of two is the greater.
type Sample struct {
	ID    TriangleID
	Depth float32
}

// A SampleGrid is the visibility buffer's layout: rows of 2x2 pixel quads, each with all the samples of its pixels together.
type SampleGrid struct{ QuadsPerRow, SamplesPerPixel uint32 }

// MaxSamples is the most in a pixel of the visibility buffer.
const MaxSamples = 4

// Index returns that of a pixel's first sample.
func (g SampleGrid) Index(x, y uint32) uint32 {
	quad := y/2*g.QuadsPerRow + x/2
	return (4*quad + y%2*2 + x%2) * g.SamplesPerPixel
}

// Pixel returns the one that a sample is in.
func (g SampleGrid) Pixel(index uint32) (x, y uint32) {
	pixel := index / max(g.SamplesPerPixel, 1)
	quad, perRow := pixel/4, max(g.QuadsPerRow, 1)
	return quad%perRow*2 + pixel%2, quad/perRow*2 + pixel/2%2
}

// RasterGroupSize is the threads in a workgroup that goes through the triangles of a [VisibleList].
const RasterGroupSize = 128

// ShadeGroupSize is the threads in a workgroup that shades the visibility buffer.
const ShadeGroupSize = 64

// VisibilityInputs is what a kernel needs to shade one batch's part of the visibility buffer.
type VisibilityInputs struct {
	Samples sl.Buffer[Sample]
	Grid    SampleGrid
	// Work has, for each triangle in each quad or pixel, the index of one of its samples. Ranges says which of them each batch has.
	Work   sl.Buffer[uint32]
	Ranges sl.Buffer[Range]
	Batch  int
	// Colors has a layer for each sample.
	Colors, Normals sl.Image
	WritesNormals   bool
}

// Item returns an element of Work.
func (v VisibilityInputs) Item(i uint32) (id TriangleID, x, y uint32) {
	sample := *v.Work.At(int(i))
	x, y = v.Grid.Pixel(sample)
	return v.Samples.At(int(sample)).ID, x, y
}

// Coverage returns a bit for each of a pixel's samples that has a triangle.
func (v VisibilityInputs) Coverage(x, y uint32, id TriangleID) (mask uint32) {
	for s := range uint32(MaxSamples) {
		if s < v.Grid.SamplesPerPixel && v.Samples.At(int(v.Grid.Index(x, y)+s)).ID == id {
			mask |= 1 << s
		}
	}
	return mask
}

// Store writes a fragment to the samples that it covers. The first also has the pixel's normal.
func (v VisibilityInputs) Store(x, y, coverage uint32, color, normal mgl32.Vec4) {
	for s := range MaxSamples {
		if coverage>>s&1 != 0 {
			v.Colors.Layer(s).Store(int(x), int(y), color)
		}
	}
	if v.WritesNormals && coverage&1 != 0 {
		v.Normals.Store(int(x), int(y), normal)
	}
}

// A Range is a part of a list, and the size of an indirect dispatch over it.
type Range struct {
	Groups       [3]uint32
	First, Count uint32
	_            uint32 // so that Groups is at a multiple of its size
}

// maxGroups is the most along an axis that every device allows.
const maxGroups = 65535

// NewRange takes the threads that each element needs, and those in a workgroup.
func NewRange(first, count, threadsEach, groupSize uint32) Range {
	groups := (count*threadsEach + groupSize - 1) / max(groupSize, 1)
	rows := groups/maxGroups + 1
	return Range{Groups: [3]uint32{(groups + rows - 1) / max(rows, 1), rows, 1}, First: first, Count: count}
}

// GroupIndex numbers the workgroups of the range's dispatch.
func (r Range) GroupIndex(t sl.Thread) uint32 {
	return uint32(t.Group.Y)*r.Groups[0] + uint32(t.Group.X)
}
