package lit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A Mesh is geometry on a device, for any number of objects to share.
type Mesh struct {
	// Vertices can be written, by a kernel or with gpu.Write. From then on the mesh is drawn in full detail.
	Vertices gpu.Buffer[Vertex]
	// Margin, if it is set, promises how far a kernel or a custom shader can move a vertex from the geometry's
	// bounds, in the mesh's own units. That spares the scene from measuring every object's vertices in each frame.
	Margin float32

	privateBuffers
	geometry             *assets.Geometry
	boundsMin, boundsMax mgl32.Vec3
	// sharesVertices is set if all but the indices belong to another mesh.
	sharesVertices bool
}

type privateBuffers = shading.Private[shading.MeshBuffers]

func (m *Mesh) buffers() *shading.MeshBuffers { return shading.PrivateOf(&m.privateBuffers) }

// NewMesh uploads a geometry, such as assets.Box(1, 1, 1). It keeps that for queries, so do not change it afterwards.
func NewMesh(d *gpu.Device, g *assets.Geometry) (*Mesh, error) {
	if err := checkGeometry(g); err != nil {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	m := &Mesh{geometry: g}
	m.clearBounds()
	for _, p := range g.Positions {
		m.growBounds(p)
	}
	buffers := m.buffers()
	buffers.Levels = &levelBuilder{device: d, geometry: g}
	var errs [4]error
	m.Vertices, errs[0] = uploadVertices(d, g)
	buffers.Indices, errs[1] = gpu.NewBufferFrom(d, g.Indices, gpu.BufferConfig{Name: "indices"})
	if g.Joints != nil || g.Targets != nil {
		weights, maxJoint := packSkinWeights(g)
		buffers.MaxJoint = maxJoint
		buffers.SkinWeights, errs[2] = gpu.NewBufferFrom(d, weights, gpu.BufferConfig{Name: "joint weights"})
		buffers.MorphDeltas, errs[3] = gpu.NewBufferFrom(d, packMorphDeltas(g), gpu.BufferConfig{Name: "morph targets"})
	}
	if err := errors.Join(errs[:]...); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	buffers.VertexUploads = resource.SpanOf(m.Vertices).Writes()
	return m, nil
}

// uploadVertices sends a large mesh in chunks, and waits for each, so that it is never in memory three times.
func uploadVertices(d *gpu.Device, g *assets.Geometry) (gpu.Buffer[Vertex], error) {
	const chunkSize = 1 << 19
	count := len(g.Positions)
	chunk := make([]Vertex, min(count, chunkSize))
	interleave := func(first int) []Vertex {
		vertices := chunk[:min(len(chunk), count-first)]
		for k := range vertices {
			i := first + k
			vertices[k] = Vertex{
				Position: g.Positions[i],
				Normal:   optional(g.Normals, i),
				Tangent:  optional(g.Tangents, i),
				UV:       optional(g.UVs[0], i),
				UV2:      optional(g.UVs[1], i),
				Color:    optional(g.Colors, i),
			}
		}
		return vertices
	}
	config := gpu.BufferConfig{Name: "vertices"}
	if count <= chunkSize {
		return gpu.NewBufferFrom(d, interleave(0), config)
	}
	buffer, err := gpu.NewBuffer[Vertex](d, count, config)
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	for first := 0; first < count && err == nil; first += chunkSize {
		gpu.Write(c, buffer.Slice(first, count), interleave(first))
		err = c.Run()
	}
	return buffer, err
}

// WithIndices returns a mesh that draws other primitives from the same vertices, which are not uploaded again.
// It can be drawn for as long as this one is open. Its bounds are those of the vertices that it uses.
func (m *Mesh) WithIndices(d *gpu.Device, primitive assets.Primitive, indices []uint32) (*Mesh, error) {
	g := *m.geometry
	g.Primitive = primitive
	g.Indices = indices
	if err := checkIndices(&g); err != nil {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	buffer, err := gpu.NewBufferFrom(d, indices, gpu.BufferConfig{Name: "indices"})
	if err != nil {
		return nil, err
	}
	part := *m
	part.geometry = &g
	part.buffers().Indices = buffer
	part.buffers().Levels = &levelBuilder{device: d, geometry: &g}
	part.sharesVertices = true
	part.clearBounds()
	for _, i := range indices {
		part.growBounds(g.Positions[i])
	}
	return &part, nil
}

func (m *Mesh) clearBounds() {
	m.boundsMin = sl.Splat[mgl32.Vec3](math.MaxFloat32)
	m.boundsMax = sl.Splat[mgl32.Vec3](-math.MaxFloat32)
}

func (m *Mesh) growBounds(p mgl32.Vec3) {
	for axis, x := range p {
		m.boundsMin[axis] = min(m.boundsMin[axis], x)
		m.boundsMax[axis] = max(m.boundsMax[axis], x)
	}
}

// optional reads an attribute that a geometry may lack, and is then zero.
func optional[T any](attribute []T, i int) (value T) {
	if attribute != nil {
		value = attribute[i]
	}
	return value
}

func nilOrOfLength[T any](attribute []T, length int) bool {
	return attribute == nil || len(attribute) == length
}

func checkGeometry(g *assets.Geometry) error {
	if err := checkIndices(g); err != nil {
		return err
	}
	n := len(g.Positions)
	valid := nilOrOfLength(g.Normals, n) && nilOrOfLength(g.Tangents, n) && nilOrOfLength(g.Colors, n) &&
		nilOrOfLength(g.UVs[0], n) && nilOrOfLength(g.UVs[1], n) &&
		nilOrOfLength(g.Joints, n) && len(g.Joints) == len(g.JointWeights)
	for _, t := range g.Targets {
		valid = valid && nilOrOfLength(t.Positions, n) && nilOrOfLength(t.Normals, n) && nilOrOfLength(t.Tangents, n)
	}
	if !valid {
		return fmt.Errorf("each vertex attribute of the geometry must be nil, or as long as its %d positions", n)
	}
	return nil
}

func checkIndices(g *assets.Geometry) error {
	if g == nil || len(g.Indices) == 0 {
		return errors.New("the geometry has no indices")
	}
	if highest := slices.Max(g.Indices); int(highest) >= len(g.Positions) {
		return fmt.Errorf("index %d is past the geometry's %d vertices", highest, len(g.Positions))
	}
	if g.Primitive > assets.Points {
		return fmt.Errorf("%d is not a primitive", g.Primitive)
	}
	return nil
}

// packSkinWeights returns at least one element, since a buffer cannot be empty. A joint without weight becomes joint 0.
func packSkinWeights(g *assets.Geometry) (packed []shading.SkinWeights, maxJoint int) {
	packed = make([]shading.SkinWeights, max(len(g.Joints), 1))
	for i, joints := range g.Joints {
		packed[i].Weights = g.JointWeights[i]
		for k, joint := range joints {
			if g.JointWeights[i][k] != 0 {
				packed[i].Joints[k] = int32(joint)
				maxJoint = max(maxJoint, int(joint))
			}
		}
	}
	return packed, maxJoint
}

// packMorphDeltas returns one target after another, and at least one element.
func packMorphDeltas(g *assets.Geometry) []shading.MorphDelta {
	count := len(g.Positions)
	packed := make([]shading.MorphDelta, max(len(g.Targets)*count, 1))
	for t, target := range g.Targets {
		for i := range count {
			packed[t*count+i] = shading.MorphDelta{
				Position: optional(target.Positions, i),
				Normal:   optional(target.Normals, i),
				Tangent:  optional(target.Tangents, i),
			}
		}
	}
	return packed
}

// Geometry returns what the mesh was made from.
func (m *Mesh) Geometry() *assets.Geometry { return m.geometry }

// Bounds returns the corners of the axis-aligned box around the geometry's positions.
func (m *Mesh) Bounds() (low, high mgl32.Vec3) { return m.boundsMin, m.boundsMax }

// Close frees the mesh once no recorded or running work uses it. Drawing it afterwards is an error.
func (m *Mesh) Close() error {
	buffers := m.buffers()
	if buffers.Levels == nil { // a zero value
		return nil
	}
	own := errors.Join(buffers.Indices.Close(), buffers.Levels.Close())
	if m.sharesVertices {
		return own
	}
	return errors.Join(own, m.Vertices.Close(), buffers.SkinWeights.Close(), buffers.MorphDeltas.Close())
}
