// Package batch decides, for each frame, how each of the world's batches is bounded, culled and drawn.
package batch

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render/lit"
)

// A Batch is one of the world's, and the plan for it. The world's is nil where one has emptied.
type Batch struct {
	*world.Batch
	// Index is its place in the plan, and in the world.
	Index int
	// Objects counts its objects or instances.
	Objects int
	// Shader is its material's own, or the standard one.
	Shader      lit.MaterialShader
	Traits      spirv.Traits
	Route       Route
	Bounds      Bounds
	CastsShadow bool
	// IsTraced is set if light bounces off it.
	IsTraced bool
	// Rasterizers are those that may draw its clusters.
	Rasterizers Rasterizers
	Geometry    Geometry
	isAllHidden bool

	// Later passes fill these in. FirstInstance is the object of an instanced batch's first instance, and Deformed a deformed batch's posed vertices.
	FirstInstance int
	Deformed      gpu.Buffer[shading.VertexFrame]
}

// Rasterizers is a set of the two.
type Rasterizers struct{ Kernel, Hardware bool }

func (r Rasterizers) with(other Rasterizers) Rasterizers {
	return Rasterizers{Kernel: r.Kernel || other.Kernel, Hardware: r.Hardware || other.Hardware}
}

// OrClearing gives an empty set one, since something has to clear the target. A kernel is the faster, if the frame has any.
func (r Rasterizers) OrClearing(f *frame.Frame) Rasterizers {
	if r != (Rasterizers{}) {
		return r
	}
	hasKernel := f.Settings.KernelEdge > 0
	return Rasterizers{Kernel: hasKernel, Hardware: !hasKernel}
}

// A Route is the pass in which the camera sees a batch.
type Route uint8

const (
	// NotDrawn is for a gap in the plan, or a batch with no objects.
	NotDrawn Route = iota
	// Opaque batches go in the opaque pass, and hide others from culling.
	Opaque
	// Forward batches are opaque too, but need a pipeline of their own: points, lines, and shaders that no kernel can run.
	Forward
	// Blended batches, and those of glass, are sorted, and drawn whole.
	Blended
)

// Bounds is what is known of where a batch's vertices are.
type Bounds uint8

const (
	// AtRest vertices are where the geometry has them. Only these can be judged by their clusters, and have levels of detail.
	AtRest Bounds = iota
	// Posed vertices are moved only by a skin and morph targets, whose kernel bounds each object.
	Posed
	// Promised vertices are within the mesh's Margin of one of those two.
	Promised
	// Measured vertices are bounded, in each frame, by a kernel that runs the material's vertex function.
	Measured
	// Unknown vertices could be anywhere.
	Unknown
)

// Sphere bounds the mesh and its margin, in its own space.
func (b *Batch) Sphere() mgl32.Vec4 {
	low, high := b.Mesh.Bounds()
	return low.Add(high).Mul(0.5).Vec4(high.Sub(low).Len()/2 + b.Mesh.Margin)
}

// IsCulled reports that the batch is culled on the device.
func (b *Batch) IsCulled() bool { return b.Route == Opaque || b.Route == Forward }

// IsOneSided reports that its back faces are not drawn. Points and lines have none.
func (b *Batch) IsOneSided() bool {
	return !b.Material.DoubleSided && b.Mesh.Geometry().Primitive == assets.Triangles
}

// Transmits reports that its material shows the opaque picture through it.
func (b *Batch) Transmits() bool { return b.Material.Transmission.Strength > 0 && !b.Material.Unlit }

// Discards reports that the fragment function decides which samples the batch covers.
func (b *Batch) Discards() bool { return b.Material.Alpha == assets.Cutout || b.Traits.Discards }

// IsShadedByPixel reports that no shader of the program's own may take derivatives in it, for which it would need quads.
func (b *Batch) IsShadedByPixel() bool { return b.Route == Opaque && b.Material.Shader == nil }

// A Planner keeps a plan's memory from frame to frame.
type Planner struct {
	standard     lit.MaterialShader
	maxVertices  int
	maxIndices   int
	batches      []Batch
	clusterTable clusterTable
}

// A Plan is what the passes of one frame draw.
type Plan struct {
	Batches []Batch
	// Clusters has those of all the batches that are culled on the device.
	Clusters gpu.Buffer[meshlet.Cluster]
}

// Shown yields the batches that may have something to draw. One whose objects are all hidden
// is left out here alone: it keeps its route and its memory, so that showing it again allocates nothing.
func (p Plan) Shown() iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		for i := range p.Batches {
			if b := &p.Batches[i]; b.Route != NotDrawn && !b.isAllHidden && !yield(b) {
				return
			}
		}
	}
}

// ShownRasterizers returns those that the shown batches of a route need.
func (p Plan) ShownRasterizers(route Route) (all Rasterizers) {
	for b := range p.Shown() {
		if b.Route == route {
			all = all.with(b.Rasterizers)
		}
	}
	return all
}

// ShadowRasterizers returns those that the casters need. Hidden ones count, since a change has every lamp's map drawn again.
func (p Plan) ShadowRasterizers() (all Rasterizers) {
	for i := range p.Batches {
		if b := &p.Batches[i]; b.CastsShadow {
			all = all.with(b.Rasterizers)
		}
	}
	return all
}

// NewPlanner takes the shader of materials that have none.
func NewPlanner(d *gpu.Device, standard lit.MaterialShader) *Planner {
	bytes := d.Info().Limits.ShaderBufferBytes
	return &Planner{
		standard:     standard,
		maxVertices:  bytes / int(unsafe.Sizeof(lit.Vertex{})),
		maxIndices:   bytes / 4,
		clusterTable: clusterTable{entries: map[geometryKey]*tableEntry{}},
	}
}

// Plan does a bounded amount of work for each rigid batch, however many objects it has.
func (p *Planner) Plan(f *frame.Frame) Plan {
	clear(p.batches)
	p.batches = p.batches[:0]
	for index, source := range f.World.Batches {
		p.batches = append(p.batches, Batch{Batch: source, Index: index})
		if source != nil {
			p.classify(f, &p.batches[index])
		}
	}
	if f.Failed() {
		return Plan{}
	}
	return Plan{Batches: p.batches, Clusters: p.chooseGeometry(f)}
}

func (p *Planner) classify(f *frame.Frame, b *Batch) {
	b.Material.FillDefaults() // in case it has been overwritten with a literal
	b.Shader = cmp.Or(b.Material.Shader, p.standard)
	stages := *shading.PrivateOf(b.Shader)
	if stages == nil {
		f.Fail(errors.New("a material's Shader is a zero value; make one with lit.NewShader"))
		return
	}
	if b.Mesh.Vertices.Len() == 0 {
		f.Fail(errors.New("a mesh is a zero value; make one with lit.NewMesh"))
		return
	}
	b.Traits = stages.Traits()
	b.Objects = len(b.Slots)
	if b.IsInstanced {
		b.Objects = f.World.InSlot(b.Slots[0]).Instances.Len()
	}

	// Vertex attributes and indices have no limit of size, where a kernel's buffers do.
	geometry := b.Mesh.Geometry()
	fitsKernels := b.Mesh.Vertices.Len() <= p.maxVertices && len(geometry.Indices) <= p.maxIndices/3
	isTriangles := geometry.Primitive == assets.Triangles
	switch {
	case b.Objects == 0:
		b.Route = NotDrawn
	case b.Material.Alpha == assets.Blended || b.Transmits():
		b.Route = Blended
	case isTriangles && b.Traits.Wrappable && (fitsKernels || !f.Settings.VisibilityBuffer):
		b.Route = Opaque
	default:
		b.Route = Forward
	}
	b.Bounds = b.boundsKind(b.Traits.Wrappable && fitsKernels)
	b.choosePasses(f, isTriangles, fitsKernels)
	b.isAllHidden = b.allHidden(f.World)
}

// allHidden leaves a large batch to the device's culling, unless posing goes through its objects anyway.
func (b *Batch) allHidden(w *world.World) bool {
	const maxChecked = 256
	isShown := func(slot int32) bool { return w.Transform(w.InSlot(slot).Node).Hidden == 0 }
	return (len(b.Slots) <= maxChecked || b.IsDeformed) && !slices.ContainsFunc(b.Slots, isShown)
}

// choosePasses decides which others draw the batch, once its route and bounds are known.
func (b *Batch) choosePasses(f *frame.Frame, isTriangles, fitsKernels bool) {
	b.CastsShadow = b.IsCulled() && isTriangles && !b.Material.NoShadow && !f.View.Look.NoShadows
	b.IsTraced = b.IsCulled() && isTriangles && fitsKernels
	// The kernel knows nothing of materials.
	b.Rasterizers.Kernel = f.Settings.KernelEdge > 0 && b.Route == Opaque && b.Traits.PlainVertex && !b.Discards()
	b.Rasterizers.Hardware = !b.Rasterizers.Kernel || f.Settings.KernelEdge < frame.AnyEdge
}

func (b *Batch) boundsKind(canMeasure bool) Bounds {
	isWritten := resource.SpanOf(b.Mesh.Vertices).Writes() != shading.PrivateOf(b.Mesh).VertexUploads
	switch {
	case b.Traits.PlainVertex && b.IsDeformed:
		return Posed
	case b.Traits.PlainVertex && !isWritten:
		return AtRest
	case b.Mesh.Margin > 0:
		return Promised
	case canMeasure:
		return Measured
	}
	return Unknown
}
