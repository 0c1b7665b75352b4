package particles_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

const (
	// large is the least capacity of a system that sorts.
	large = 1 << 20
	// crowd is enough particles to be sorted.
	crowd       = 70_000
	burstLength = 10
	// sortPeriod is the steps in which every particle is sorted.
	sortPeriod = 64
)

// openAsGPU opens a device that does not say if it is a software one, so that it has the kernels of large systems.
func openAsGPU(t *testing.T) *gpu.Device {
	d := Open(t)
	(*device.Device)(d).Store().DeviceType = vk.PhysicalDeviceTypeDiscreteGpu
	return d
}

// addCrowd scatters particles over the picture and beyond its edges, in small bursts that each lie well inside a pixel.
func (r rig) addCrowd(count int) {
	random := rand.New(rand.NewPCG(1, 2))
	e := &particles.Emitter{
		Shape:      particles.Sphere,
		Radius:     0.4,
		Life:       particles.Range{1, 30},
		Size:       particles.Range{0.1, 0.2},
		Color:      mgl32.Vec4{1, 0, 0.5, 1},
		OtherColor: mgl32.Vec4{0, 1, 1, 1},
	}
	for range count / burstLength {
		r.Burst(e, mgl32.Vec3{float32(random.IntN(columns+2)) - 0.5, float32(random.IntN(rows+2)) - 0.5, -5}, burstLength)
	}
}

// drawAndHold takes steps of no time, which can only change the order of the slots.
func (r rig) drawAndHold(view particles.View, steps int) {
	c := Commands(r.device)
	for range steps {
		r.StepAndDraw(c, 0, view)
	}
	Check(r, c.Run())
}

// neighbourShare returns the share of the particles that lie in the same column as the one a burst before.
func (r rig) neighbourShare() float64 {
	all := Must(r.Read())(r)
	neighbours := 0
	for i := burstLength; i < len(all); i++ {
		if math.Floor(float64(all[i].Position[0])) == math.Floor(float64(all[i-burstLength].Position[0])) {
			neighbours++
		}
	}
	return float64(neighbours) / float64(len(all))
}

func lightOf(all []particles.Particle) map[[2]int]mgl32.Vec3 {
	light := map[[2]int]mgl32.Vec3{}
	for _, p := range all {
		at := [2]int{int(math.Floor(float64(p.Position[0]))), int(math.Floor(float64(p.Position[1])))}
		light[at] = light[at].Add(p.Color.Vec3().Mul(p.Color[3] * p.Size * p.Size))
	}
	return light
}

func TestLargeSystems(t *testing.T) {
	Slow(t)
	d := openAsGPU(t)
	(*device.Device)(d).Store().Limits.MaxComputeWorkGroupCount[0] = large / 2 / 128 // which makes two parts
	(*device.Device)(d).Store().Limits.MaxComputeSharedMemorySize = 16 << 10
	t.Run("sorting changes only the order", func(t *testing.T) { testSorting(newRig(t, d, large)) })
	t.Run("and so for compact particles", func(t *testing.T) { testSorting(newCompactRig(t, d, large, 64)) })
	t.Run("a coast is the same as steps", func(t *testing.T) { testCoasting(newCompactRig(t, d, large, 64)) })
	t.Run("depth in large tiles", func(t *testing.T) { testDepthInLargeTiles(newRig(t, d, large)) })
	t.Run("points are drawn without memory for sorting", func(t *testing.T) { testSortingOutOfMemory(newRig(t, d, large)) })
	t.Run("bright points do not overflow", func(t *testing.T) { testBrightCrowd(newRig(t, d, 2*large)) })
	t.Run("a step of one's own", func(t *testing.T) { testLargeCustomStep(newRig(t, d, large)) })
	if Full() {
		t.Run("curl", func(t *testing.T) { testLargeCurl(newRig(t, d, 1000), newRig(t, d, large)) })
	}
}

func testSorting(r rig) {
	r.noise = 0.002
	view := r.view()
	r.addCrowd(crowd + 10_000)
	before := r.after(1, 2) // in which some die, and leave holes
	if share := r.neighbourShare(); share > 0.1 {
		r.Fatalf("%.2f are neighbours from the start", share)
	}
	steps := 2 // the first gives the view, and the second sorts the first slab, which is most of the crowd
	if Full() {
		steps += sortPeriod
	}
	r.drawAndHold(view, steps)
	if share := r.neighbourShare(); share < 0.7 {
		r.Errorf("%.2f are neighbours after sorting", share)
	}
	after := r.after(1, 0)
	same := func(a, b particles.Particle) bool {
		aged := mgl32.Abs(a.Age-b.Age) > 0.01
		a.Age = b.Age // which a compact one may round again
		return a == b && !aged
	}
	bySeed := func(a, b particles.Particle) int {
		return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Position[0], b.Position[0]))
	}
	slices.SortFunc(before, bySeed)
	slices.SortFunc(after, bySeed)
	if !slices.EqualFunc(after, before, same) || r.Counts().Live != len(before) {
		r.Errorf("%d particles became %d or other ones, and it counts %d", len(before), len(after), r.Counts().Live)
	}
	r.wantLight(view, lightOf(before), func(c *gpu.Commands) { r.StepAndDraw(c, 0, view) })
	r.wantLight(view, lightOf(before), func(c *gpu.Commands) { r.Draw(c, view) })
}

// One pixel's sums wrap in the workgroups' caches. The other is a cache's width away, so one of the two misses it.
func testBrightCrowd(r rig) {
	const count = 20_000
	r.Colors = []mgl32.Vec4{{120, 0.3, 90, 1}}
	e := &particles.Emitter{Size: particles.Range{2}}
	r.Burst(e, mgl32.Vec3{3.5, 4.5, -5}, count)
	for range 500 {
		r.Burst(e, mgl32.Vec3{35.5, 4.5, -5}, 3)
		r.Burst(e, mgl32.Vec3{3.5, 4.5, -5}, 3)
	}
	view, color := r.view(), r.Colors[0].Vec3()
	want := map[[2]int]mgl32.Vec3{{3, 4}: color.Mul(count + 1500), {35, 4}: color.Mul(1500)}
	r.wantLight(view, want, func(c *gpu.Commands) { r.StepAndDraw(c, 0.1, view) })
	r.wantLight(view, want, func(c *gpu.Commands) { r.Draw(c, view) })
}

// The picture takes tiles of 32 pixels. Each point has its own, with a post in the far corner that hides every other one.
func testDepthInLargeTiles(r rig) {
	const side, tile = 416, 32
	newImage := func(format gpu.Format) gpu.Image {
		return Must(gpu.NewImage(r.device, gpu.ImageConfig{Width: side, Height: side, Format: format}))(r)
	}
	view := particles.View{ToClip: render.Orthographic(0, side, 0, side, 0, 10), Light: newImage(gpu.RGBA32F), Depth: newImage(gpu.Depth32F), Clear: true}
	depths, want := make([]float32, side*side), make([]bool, side*side)
	for i := range side / tile * side / tile {
		x, y := i%(side/tile)*tile+tile-1, i/(side/tile)*tile+tile-1
		r.Burst(&particles.Emitter{Size: particles.Range{2}}, mgl32.Vec3{float32(x) + 0.5, side - float32(y) - 0.5, -5}, 1)
		want[y*side+x] = i%2 == 0
		if i%2 == 1 {
			depths[y*side+x] = 0.6
		}
	}
	c := Commands(r.device)
	gpu.WritePixels(c, view.Depth, depths)
	r.StepAndDraw(c, 0.1, view)
	Check(r, c.Submit())
	for i, pixel := range Must(gpu.ReadPixels[mgl32.Vec4](r.device, view.Light))(r) {
		if pixel[0] > 0.5 != want[i] {
			r.Fatalf("pixel %d, %d is %v", i%side, i/side, pixel)
		}
	}
}

func testLargeCustomStep(r rig) {
	r.Use(Must(particles.NewKernel(r.device, shaders.Compute(hoard)))(r))
	r.Burst(&particles.Emitter{Life: particles.Range{9}}, mgl32.Vec3{}, 5000)
	all := r.after(1, 1)
	wantShare(r.T, "moved", all, 1, func(p particles.Particle) bool { return p.Position[0] == 1 })
	if len(all) != 5000 {
		r.Errorf("%d particles", len(all))
	}
}

func testLargeCurl(small, big rig) {
	for _, strength := range []float32{2, 0} {
		var all [2][]particles.Particle
		for i, r := range []rig{small, big} {
			r.Forces = particles.Forces{Curl: particles.Curl{Strength: strength}, Attractors: []particles.Attractor{{Strength: 1}}}
			r.throw(mgl32.Vec3{1.3, 0.4, 0.2}, mgl32.Vec3{})
			all[i] = r.after(1, 0.5)
		}
		for i, p := range all[1] {
			wantNear(big.T, "the velocity", p.Velocity, all[0][i].Velocity, 1e-4)
		}
	}
}

func testSortingOutOfMemory(r rig) {
	r.noise = 0.002
	view := r.view()
	r.addCrowd(crowd)
	want := lightOf(r.after(1, 0))
	r.wantLight(view, want, func(c *gpu.Commands) { r.Draw(c, view) })

	table := VulkanOf(r.device)
	create := table.CreateBuffer
	refused := 0
	Replace(r, &table.CreateBuffer, func(d vk.Device, info *vk.BufferCreateInfo, out *vk.Buffer) vk.Result {
		if info.Size == 16<<16 { // the spare positions
			refused++
			return vk.ErrorOutOfDeviceMemory
		}
		return create(d, info, out)
	})
	r.wantLight(view, want, func(c *gpu.Commands) { r.StepAndDraw(c, 0, view) })
	atFirst := refused
	r.wantLight(view, want, func(c *gpu.Commands) { r.StepAndDraw(c, 0, view) })
	if atFirst == 0 || refused != atFirst {
		r.Errorf("%d buffers were refused in the first step, and %d in all", atFirst, refused)
	}
}
