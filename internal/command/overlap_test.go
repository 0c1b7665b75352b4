package command_test

import (
	"embed"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed overlap_test.go
var overlapSource embed.FS

func init() { shaders.Register(overlapSource) }

type rowInputs struct {
	Layers gpu.Image
	// Words starts with a constant, and then has a sum.
	Words gpu.Buffer[uint32]
	Row   int32
}

// storeRow fills a row of both layers of a 4x4 image. It is GLSL, since a Go shader takes one layer at a time.
const storeRow = `layout(local_size_x = 4, local_size_y = 2) in;
	layout(r32f) writeonly uniform image2DArray layers; buffer Words { uint words[]; }; uniform P { int row; };
	void main() {
		uint value = words[0] + row;
		imageStore(layers, ivec3(gl_GlobalInvocationID.x, row, gl_GlobalInvocationID.y), vec4(value));
		atomicAdd(words[1], value);
	}`

// addRow uses the buffer by atomics alone.
func addRow(_ sl.Thread, in rowInputs) { sl.AtomicAdd(in.Words.At(1), 1000*uint32(in.Row)) }

// sumRow loads and stores in a buffer.
func sumRow(_ sl.Thread, in rowInputs) { *in.Words.At(2 + int(in.Row)) = *in.Words.At(0) + 1 }

func TestOverlappingDispatchesShareABarrier(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		store := Kernel[rowInputs](t, d, storeRow)
		add := Must(compute.NewKernel(d, shaders.Compute(addRow)))(t)
		sum := Must(compute.NewKernel(d, shaders.Compute(sumRow)))(t)
		layers := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Layers: 2, Format: gpu.R32F}))(t)
		buffer, groups := Zeros[uint32](t, d, bindable+4), Zeros[compute.Groups](t, d, 1)
		words, sums := buffer.Slice(0, 2), buffer.Slice(bindable, bindable+4)
		row := func(y int32) rowInputs { return rowInputs{Layers: layers, Words: words, Row: y} }
		c := Commands(d)
		l := (*command.List)(c)
		gpu.Write(c, words, []uint32{10})
		gpu.Write(c, sums, []uint32{20})
		gpu.Write(c, groups, []compute.Groups{{X: 1, Y: 1, Z: 1}})
		Check(t, c.Submit())

		calls := WatchCalls(t, d)
		c.BeginGroup("rows")
		l.BeginOverlap()
		store.Dispatch2D(c, 4, 2, row(0))
		add.Dispatch(c, 1, row(1))
		sum.Dispatch(c, 1, rowInputs{Words: sums, Row: 0})
		sum.Dispatch(c, 1, rowInputs{Words: sums, Row: 1})
		store.DispatchIndirect(c, groups, row(1))
		store.Dispatch2D(c, 4, 2, row(2))
		l.EndOverlap()
		l.BeginOverlap()
		store.Dispatch2D(c, 4, 2, row(3))
		add.Dispatch(c, 1, row(2))
		l.EndOverlap()
		c.EndGroup()
		add.Dispatch(c, 1, row(3))
		Check(t, c.Submit())
		WantEqual(t, *calls, strings.Fields("barrier dispatch dispatch dispatch dispatch dispatch dispatch barrier dispatch dispatch barrier dispatch"))

		WantEqual(t, Must(gpu.Read(d, words))(t), []uint32{10, 6000 + 8*(10+11+12+13)})
		WantEqual(t, Must(gpu.Read(d, sums))(t), []uint32{20, 0, 21, 21})
		layer := []float32{10, 10, 10, 10, 11, 11, 11, 11, 12, 12, 12, 12, 13, 13, 13, 13}
		WantEqual(t, Must(gpu.ReadPixels[float32](d, layers))(t), slices.Repeat(layer, 2))
	})
}

func TestOnlyDispatchesOverlap(t *testing.T) {
	d := Open(t)
	words, m := Zeros[uint32](t, d, 4), Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4}))(t)
	c := Commands(d)
	l := (*command.List)(c)
	for want, mistake := range map[string]func(){
		"clear: only dispatches":    func() { gpu.Clear(c, words) },
		"render: only dispatches":   func() { render.Begin(c, m, render.PassConfig{}).End() },
		"group: only dispatches":    func() { c.BeginGroup("group") },
		"the last BeginOverlap has": l.BeginOverlap,
		"no overlap has begun":      l.EndOverlap,
	} {
		l.BeginOverlap()
		mistake()
		l.EndOverlap()
		WantError(t, c.Submit(), want)
	}
	l.BeginOverlap()
	WantError(t, c.Submit(), "a BeginOverlap has no EndOverlap")
	gpu.Clear(c, words)
	Check(t, c.Submit())
}

func TestIndependentCommandsShareABarrier(t *testing.T) {
	d := Open(t)
	sum := Must(compute.NewKernel(d, shaders.Compute(sumRow)))(t)
	a, b := BufferOf[uint32](t, d, 10, 0, 0, 0), BufferOf[uint32](t, d, 20, 0, 0, 0)
	Check(t, d.Wait())
	calls := WatchCalls(t, d)
	c := Commands(d)
	for row := range int32(2) {
		sum.Dispatch(c, 1, rowInputs{Words: a, Row: row})
		c.BeginGroup("a group does not part them")
		sum.Dispatch(c, 1, rowInputs{Words: b, Row: row})
		c.EndGroup()
	}
	Check(t, c.Submit())
	WantEqual(t, *calls, strings.Fields("barrier dispatch dispatch barrier dispatch dispatch"))
	WantEqual(t, Must(gpu.Read(d, a))(t), []uint32{10, 0, 11, 11})
	WantEqual(t, Must(gpu.Read(d, b))(t), []uint32{20, 0, 21, 21})
}
