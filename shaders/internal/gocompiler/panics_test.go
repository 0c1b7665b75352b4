package gocompiler_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type faultInputs struct {
	Out    gpu.Buffer[uint32]
	Guard  gpu.Buffer[uint32]
	Which  int
	Amount int32
}

// thisLine is a place in the source, for the host.
func thisLine() int {
	_, _, line, _ := runtime.Caller(1)
	return line
}

var firstCase = thisLine() + 13

func misbehave(t sl.Thread, a faultInputs) {
	var around struct {
		before uint32
		array  [3]uint32
		after  uint32
	}
	var p *uint32
	shared, n, result := sl.Shared[[2][2]uint32](t), a.Amount, uint32(0)
	around.before, around.array[0], around.after, shared[1][0] = 1, 2, 3, 4
	switch a.Which {
	case 0:
		around.array[n], result = 9, around.array[n]
	case 1:
		*a.Guard.At(int(n)), result = 9, *a.Guard.At(int(n))+sl.AtomicAdd(a.Guard.At(int(n)), 1)
	case 2:
		shared[0][n], result = 9, shared[0][n]
	case 3:
		result = uint32(primes[int64(n)<<32+1])
	case 4:
		result = total(around.array[1:n])
	case 5:
		*p, result = 9, *p
	case 6:
		result = uint32(7/(n&^a.Amount) + 7%(n&^a.Amount))
	case 7:
		result = 1 << (n | -1<<31)
	case 8:
		result = uint32(mgl32.Ident4().At(3, int(n)))
	case 9:
		result = mustBeSmall(n)
	}
	copy(a.Out.Elements(), []uint32{result, around.before, around.array[0], around.after, shared[1][0]})
}

func mustBeSmall(n int32) uint32 {
	if uint32(n) > 1 {
		panic(fmt.Sprint(n, " is too much"))
	}
	return 5
}

// lineOfCase returns the start of the error for one of misbehave's cases.
func lineOfCase(which int) string {
	line := firstCase + 2*which
	if which == 9 {
		line += 7 // in mustBeSmall
	}
	return fmt.Sprintf("misbehave: panics_test.go:%d: ", line)
}

func TestAThreadThatPanicsIsReportedAndStoresNothingMore(t *testing.T) {
	t.Parallel()
	d := openUnchecked(t)
	kernel := Must(compute.NewKernel(d, valid(t, shaders.Compute(misbehave))))(t)
	whole, out := BufferOf(t, d, slices.Repeat([]uint32{7}, 192)...), Zeros[uint32](t, d, 5)
	for which := range 10 {
		for _, amount := range []int32{4, 64, -1, 1 << 30} { // in 32 bits, the last would wrap around to the first byte
			a := faultInputs{Out: out, Guard: whole.Slice(64, 68), Which: which, Amount: amount}
			WantError(t, kernel.Run(a, 1), lineOfCase(which), "thread [0 0 0]")
		}
	}
	WantEqual(t, Must(gpu.Read(d, whole))(t), slices.Repeat([]uint32{7}, 192))
	WantEqual(t, Must(gpu.Read(d, out))(t), make([]uint32, 5))

	Check(t, kernel.Run(faultInputs{Out: out, Guard: whole, Which: 9, Amount: 1}, 1))
	WantEqual(t, Must(gpu.Read(d, out))(t), []uint32{5, 1, 2, 3, 4})
}

func TestUnderValidationAPanicGivesItsNumbers(t *testing.T) {
	t.Parallel()
	d := Open(t)
	kernel := Must(compute.NewKernel(d, shaders.Compute(misbehave)))(t)
	for which, want := range []string{
		"index 5 is out of range for length 3", "index 5 is out of range for length 4", "index 5 is out of range for length 2",
		"index 21474836481 is out of range for length 8", "slice bound 5 is out of range; it can be at most 3", "the pointer is nil", "division by zero",
		"count -2147483643 is negative", "index 23 is out of range for length 16", "is too much",
	} {
		a := faultInputs{Out: Zeros[uint32](t, d, 5), Guard: Zeros[uint32](t, d, 4), Which: which, Amount: 5}
		WantError(t, kernel.Run(a, 1), lineOfCase(which), want)
	}
}

type relay struct {
	Steps, Done gpu.Buffer[uint32]
	Culprit     int
}

const relayLength = 1500 // more than the iterations after which threads compare notes on panics

// passBaton takes all the workgroup memory that the least device has. Its loop ends only when thread 5 says so.
//
//scoria:group 16
func passBaton(t sl.Thread, a relay) {
	memory := sl.Shared[[4096]float32](t)
	for memory[0] < relayLength {
		t.Barrier()
		if t.Index == 5 {
			memory[0] += float32(*a.Steps.At(max(t.X-a.Culprit+1, 0)))
		}
		t.Barrier()
	}
	*a.Done.At(t.X) = uint32(memory[0])
}

func TestAPanicEndsALoopWithBarriersForItsWorkgroupAlone(t *testing.T) {
	t.Parallel()
	d := OpenMinimal(t)
	a := relay{Steps: BufferOf[uint32](t, d, 1), Done: Zeros[uint32](t, d, 32), Culprit: 21}
	WantError(t, compute.Run(d, valid(t, shaders.Compute(passBaton)), a, 32), "panics_test.go:", "out of range", "thread [21 0 0]")
	WantEqual(t, Must(gpu.Read(d, a.Done))(t), append(slices.Repeat([]uint32{relayLength}, 16), make([]uint32, 16)...))
}

type palette struct{ Reds gpu.Buffer[float32] }

func coverPalette(v sl.Vertex, _ palette) (mgl32.Vec4, mgl32.Vec2) { return v.FullScreen() }

func lookUpRed(f sl.Fragment, _ mgl32.Vec2, a palette) float32 {
	red := *a.Reds.At(int(f.Pixel[0]))
	return red + sl.Dx(f.Pixel[0]) // which needs the neighbour that has panicked
}

func TestAFragmentThatPanicsIsNotDrawn(t *testing.T) {
	t.Parallel()
	d := Open(t)
	to := target(t, d, gpu.R32F)
	pipeline := Must(render.NewPipeline(d, valid(t, shaders.Stages(coverPalette, lookUpRed)), render.PipelineConfig{}))(t)
	drawWith := func(reds ...float32) error {
		c := Commands(d)
		pass := render.Begin(c, to, render.PassConfig{})
		pipeline.Draw(pass, 3, palette{Reds: BufferOf(t, d, reds...)})
		pass.End()
		return c.Run()
	}
	WantError(t, drawWith(1, 2, 3), "panics_test.go:", "index 3 is out of range for length 3", "in pixel [3 ")
	WantEqual(t, Must(gpu.ReadPixels[float32](d, to))(t)[:4], []float32{2, 3, 4, 0})
	Check(t, drawWith(1, 2, 3, 4))
}

func coverNearer(v sl.Vertex, _ palette) (mgl32.Vec4, mgl32.Vec2) {
	position, uv := v.FullScreen()
	position[2] = 0.5
	return position, uv
}

func cutOutZeros(f sl.Fragment, _ mgl32.Vec2, a palette) float32 {
	red := *a.Reds.At(int(f.Pixel[0]))
	if red == 0 {
		f.Discard()
	}
	return red
}

// Such a shader is drawn twice, to keep its early depth test.
func TestACutOutReportsAndWritesOnlyTheDepthOfWhatItKeeps(t *testing.T) {
	t.Parallel()
	d := Open(t)
	to, depth, c := target(t, d, gpu.R32F), target(t, d, gpu.Depth32F), Commands(d)
	pipeline := Must(render.NewPipeline(d, shaders.Stages(coverNearer, cutOutZeros), render.PipelineConfig{}))(t)
	pass := render.Begin(c, to, render.PassConfig{Depth: depth})
	pipeline.Draw(pass, 3, palette{Reds: BufferOf[float32](t, d, 1, 0, 3)})
	pass.End()
	WantError(t, c.Run(), "panics_test.go:", "in pixel [3 ")
	WantEqual(t, Must(gpu.ReadPixels[float32](d, to))(t)[:4], []float32{1, 0, 3, 0})
	WantEqual(t, Must(gpu.ReadPixels[float32](d, depth))(t)[:4], []float32{0.5, 0, 0.5, 0})
}
