package lit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A Mesh is geometry on a device, for any number of objects to share.
type Mesh struct {
	// Vertices can be written, by a kernel or with gpu.Write.
	Vertices gpu.Buffer[Vertex]
	// Margin is how far a kernel or a custom shader may move a vertex from the geometry's bounds,
	// in the mesh's own units. Without it the mesh could be culled while still in view.
	Margin float32

	geometry      *assets.Geometry
	least, most   mgl32.Vec3
	indices       gpu.Buffer[uint32]
	influences    gpu.Buffer[influence]
	steps         gpu.Buffer[morphStep]
	greatestJoint int
	// borrowed is set if all but the indices belong to another mesh.
	borrowed bool
}

// NewMesh uploads a geometry, such as assets.Box(1, 1, 1). It keeps that for queries, so do not change it afterwards.
func NewMesh(d *gpu.Device, g *assets.Geometry) (*Mesh, error) {
	if err := checkGeometry(g); err != nil {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	m := &Mesh{geometry: g, least: sl.Splat[mgl32.Vec3](math.MaxFloat32), most: sl.Splat[mgl32.Vec3](-math.MaxFloat32)}
	for _, p := range g.Positions {
		m.include(p)
	}
	var errs [4]error
	m.Vertices, errs[0] = uploadVertices(d, g)
	m.indices, errs[1] = gpu.NewBufferFrom(d, g.Indices, gpu.BufferConfig{Name: "indices"})
	if g.Joints != nil || g.Targets != nil {
		m.influences, errs[2] = gpu.NewBufferFrom(d, m.listInfluences(), gpu.BufferConfig{Name: "joint weights"})
		m.steps, errs[3] = gpu.NewBufferFrom(d, listSteps(g), gpu.BufferConfig{Name: "morph targets"})
	}
	if err := errors.Join(errs[:]...); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

// uploadVertices sends a large mesh in pieces, and waits for each, so that it is never in memory three times.
func uploadVertices(d *gpu.Device, g *assets.Geometry) (gpu.Buffer[Vertex], error) {
	const mostAtOnce = 1 << 19
	count := len(g.Positions)
	piece := make([]Vertex, min(count, mostAtOnce))
	interleave := func(first int) []Vertex {
		vertices := piece[:min(len(piece), count-first)]
		for k := range vertices {
			i := first + k
			vertices[k] = Vertex{
				Position: g.Positions[i], Normal: at(g.Normals, i), Tangent: at(g.Tangents, i),
				UV: at(g.UVs[0], i), UV2: at(g.UVs[1], i), Color: at(g.Colors, i),
			}
		}
		return vertices
	}
	config := gpu.BufferConfig{Name: "vertices"}
	if count <= mostAtOnce {
		return gpu.NewBufferFrom(d, interleave(0), config)
	}
	buffer, err := gpu.NewBuffer[Vertex](d, count, config)
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	for first := 0; first < count && err == nil; first += mostAtOnce {
		gpu.Write(c, buffer.Slice(first, count), interleave(first))
		err = c.Run()
	}
	return buffer, err
}

// WithIndices returns a mesh that draws other primitives from the same vertices, which are not uploaded again.
// It can be drawn for as long as this one is open. Its bounds are those of the vertices that it uses.
func (m *Mesh) WithIndices(d *gpu.Device, primitive assets.Primitive, indices []uint32) (*Mesh, error) {
	g := *m.geometry
	g.Primitive, g.Indices = primitive, indices
	if err := checkIndices(&g); err != nil {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	buffer, err := gpu.NewBufferFrom(d, indices, gpu.BufferConfig{Name: "indices"})
	if err != nil {
		return nil, err
	}
	part := *m
	part.geometry = &g
	part.indices = buffer
	part.borrowed = true
	part.least, part.most = g.Positions[indices[0]], g.Positions[indices[0]]
	for _, i := range indices {
		part.include(g.Positions[i])
	}
	return &part, nil
}

func (m *Mesh) include(p mgl32.Vec3) {
	for axis, x := range p {
		m.least[axis], m.most[axis] = min(m.least[axis], x), max(m.most[axis], x)
	}
}

// at is zero for a slice that is nil.
func at[T any](all []T, i int) (x T) {
	if all != nil {
		x = all[i]
	}
	return x
}

func checkGeometry(g *assets.Geometry) error {
	if err := checkIndices(g); err != nil {
		return err
	}
	n := len(g.Positions)
	fits := func(length int, isNil bool) bool { return isNil || length == n }
	fit := fits(len(g.Normals), g.Normals == nil) && fits(len(g.Tangents), g.Tangents == nil) && fits(len(g.Colors), g.Colors == nil) &&
		fits(len(g.UVs[0]), g.UVs[0] == nil) && fits(len(g.UVs[1]), g.UVs[1] == nil) && fits(len(g.Joints), g.Joints == nil) && len(g.Joints) == len(g.JointWeights)
	for _, t := range g.Targets {
		for _, steps := range [][]mgl32.Vec3{t.Positions, t.Normals, t.Tangents} {
			fit = fit && fits(len(steps), steps == nil)
		}
	}
	if !fit {
		return fmt.Errorf("each slice of the geometry must be nil, or as long as its %d positions", n)
	}
	return nil
}

func checkIndices(g *assets.Geometry) error {
	if g == nil || len(g.Indices) == 0 {
		return errors.New("the geometry has no indices")
	}
	switch greatest := slices.Max(g.Indices); {
	case int(greatest) >= len(g.Positions):
		return fmt.Errorf("index %d is past the geometry's %d vertices", greatest, len(g.Positions))
	case g.Primitive > assets.Points:
		return fmt.Errorf("%d is not a primitive", g.Primitive)
	}
	return nil
}

// listInfluences has at least one, as listSteps does, since a buffer cannot be empty.
func (m *Mesh) listInfluences() []influence {
	g := m.geometry
	all := make([]influence, max(len(g.Joints), 1))
	for i, joints := range g.Joints {
		for k, joint := range joints {
			if all[i].weights[k] = g.JointWeights[i][k]; all[i].weights[k] != 0 {
				all[i].joints[k], m.greatestJoint = int32(joint), max(m.greatestJoint, int(joint))
			}
		}
	}
	return all
}

func listSteps(g *assets.Geometry) []morphStep {
	all := make([]morphStep, 0, max(len(g.Targets)*len(g.Positions), 1))
	for _, t := range g.Targets {
		for i := range g.Positions {
			all = append(all, morphStep{at(t.Positions, i), at(t.Normals, i), at(t.Tangents, i)})
		}
	}
	return all[:cap(all)]
}

// Geometry returns what the mesh was made from.
func (m *Mesh) Geometry() *assets.Geometry { return m.geometry }

// Bounds returns the corners of the box around the geometry's positions.
func (m *Mesh) Bounds() (low, high mgl32.Vec3) { return m.least, m.most }

func (m *Mesh) sphere() mgl32.Vec4 {
	return m.least.Add(m.most).Mul(0.5).Vec4(m.most.Sub(m.least).Len()/2 + m.Margin)
}

// Close frees the mesh once no recorded or running work uses it. Drawing it afterwards is an error.
func (m *Mesh) Close() error {
	if m.borrowed {
		return m.indices.Close()
	}
	return errors.Join(m.Vertices.Close(), m.indices.Close(), m.influences.Close(), m.steps.Close())
}
