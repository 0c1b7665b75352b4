package renderer

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/visibility"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// Package scene tests that the pictures are right. They would be so with no culling at all, so these count what is drawn.

func openForKernels(t *testing.T) *gpu.Device {
	d := Open(t)
	if !visibility.IsSupported(d) || !d.HasInt64Atomics() {
		t.Skip("the device cannot rasterise with kernels")
	}
	return d
}

// A tally counts triangles.
type tally struct{ byHardware, byKernel int }

func (n tally) all() int { return n.byHardware + n.byKernel }

// drawn reads back the lists of the last frame's camera.
func (r *renderer) drawn(t *testing.T) (n tally) {
	plan := r.planner.Plan(&r.frame)
	table := Must(gpu.Read(r.device, plan.Clusters))(t)
	for _, lists := range r.opaque.Phases() {
		clusters := Must(gpu.Read(r.device, lists.Visible.Clusters))(t)
		for i, work := range Must(gpu.Read(r.device, lists.KernelRanges))(t) {
			for _, cluster := range clusters[work.First:][:work.Count] {
				n.byKernel += int(table[cluster].Triangles)
			}
			args, count := lists.Draws(&plan.Batches[i], false)
			for _, draw := range Must(gpu.Read(r.device, args))(t)[:Must(gpu.Read(r.device, count))(t)[0]] {
				n.byHardware += int(draw.Indices / 3 * draw.Instances)
			}
		}
	}
	return n
}

func TestCullingLeavesLittleToDraw(t *testing.T) {
	Slow(t)
	d := openForKernels(t)
	r := Must(newRenderer(d, lit.Config{Samples: 1}, method{visibilityBuffer: true, kernelEdge: safeKernelEdge}))(t)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 128, Height: 128}))(t)
	ball := Must(lit.NewMesh(d, assets.Sphere(1, 128)))(t)
	wall := Must(lit.NewMesh(d, assets.Box(40, 40, 0.1)))(t)
	full := len(ball.Geometry().Indices) / 3

	// draw looks from the origin along -Z, twice, since occlusion starts from the frame before.
	draw := func(material *lit.Material, places map[*lit.Mesh]float32) tally {
		w := world.New(world.LimitsOf(d))
		for mesh, z := range places {
			node := w.AddNode(world.Node{Position: mgl32.Vec3{0, 0, z}, Scale: mgl32.Vec3{1, 1, 1}, Parent: -1})
			Must(w.Add(world.Object{Node: node, Mesh: mesh, Material: material}))(t)
		}
		for range 2 {
			c := Commands(d)
			r.Render(c, w, target, frame.View{Look: lit.Look{NoSun: true, NoBounce: true, NoBloom: true}})
			Check(t, c.Run())
		}
		return r.drawn(t)
	}
	solid := &lit.Material{Unlit: true}
	near := draw(solid, map[*lit.Mesh]float32{ball: -2.5})
	if near.all() == 0 || near.all() > full/3 {
		t.Errorf("a ball of %d triangles that fills 128x128 pixels draws %+v", full, near)
	}
	if far := draw(solid, map[*lit.Mesh]float32{ball: -60}); far.byKernel == 0 || far.byKernel > 128 || far.byHardware > 0 {
		t.Errorf("a ball five pixels wide draws %+v, want at most one cluster, by the kernel", far)
	}
	if behind := draw(solid, map[*lit.Mesh]float32{ball: 2.5}); behind.all() > 0 {
		t.Errorf("a ball behind the camera draws %+v", behind)
	}
	if hidden := draw(solid, map[*lit.Mesh]float32{wall: -1, ball: -2.5}); hidden != (tally{byHardware: 12}) {
		t.Errorf("a ball behind a wall draws %+v, want only the wall, by the hardware", hidden)
	}
	if inside := draw(solid, map[*lit.Mesh]float32{ball: 0}); inside.all() > 0 {
		t.Errorf("from inside, where every triangle faces away, a ball draws %+v", inside)
	}
	if inside := draw(&lit.Material{Unlit: true, DoubleSided: true}, map[*lit.Mesh]float32{ball: 0}); inside.all() == 0 {
		t.Error("from inside, a double-sided ball draws nothing")
	}
}
