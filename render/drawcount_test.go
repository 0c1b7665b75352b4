package render_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
)

// openWithDrawLimit opens a device that has drawIndirectCount, but for two draws at most.
func openWithDrawLimit(t *testing.T) *gpu.Device {
	return OpenEdited(t, func(table *vk.Table) {
		properties := table.GetPhysicalDeviceProperties
		table.GetPhysicalDeviceProperties = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
			properties(d, p)
			p.Limits.MaxDrawIndirectCount = min(p.Limits.MaxDrawIndirectCount, 2)
		}
	})
}

// columns returns a red quad for each of the target's four columns, and the draws of each.
func columns(t *testing.T, d *gpu.Device) (in mesh, draws []render.DrawArgs, indexedDraws []render.IndexedDrawArgs) {
	var vertices []vertex
	for x := range 4 {
		vertices = append(vertices, quad(float32(x), float32(x+1), 0, red)...)
		draws = append(draws, render.DrawArgs{Vertices: 6, Instances: 1, FirstVertex: uint32(6 * x)})
		indexedDraws = append(indexedDraws, render.IndexedDrawArgs{Indices: 6, Instances: 1, BaseVertex: int32(6 * x)})
	}
	return mesh{Vertices: BufferOf(t, d, vertices...)}, draws, indexedDraws
}

func TestAKernelSetsTheDrawCount(t *testing.T) {
	test := func(t *testing.T, d *gpu.Device) {
		type countInputs struct {
			Counts gpu.Buffer[uint32]
			Count  uint32
		}
		setCount := Kernel[countInputs](t, d, `buffer Counts { uint counts[]; }; uniform P { uint count; }; void main() { counts[67] = count; }`)
		p := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t)
		plain, draws, indexedDraws := columns(t, d)
		indexed := plain
		indexed.Indices = BufferOf[uint16](t, d, 0, 1, 2, 3, 4, 5)
		// The slices start at offsets that no shader can be given, and the last column's draw lies just past them.
		args := Zeros[render.DrawArgs](t, d, 23).Slice(19, 23)
		indexedArgs := Zeros[render.IndexedDrawArgs](t, d, 23).Slice(19, 23)
		counts := Zeros[uint32](t, d, 69)
		m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
		for count, want := range map[uint32]string{0: "....", 1: "R...", 2: "RR..", 3: "RRR.", 4: "RRR.", 1 << 31: "RRR.", math.MaxUint32: "RRR."} {
			gpu.Write(c, args, draws)
			gpu.Write(c, indexedArgs, indexedDraws)
			setCount.Dispatch(c, 1, countInputs{Counts: counts, Count: count})
			pass := render.Begin(c, m, render.PassConfig{})
			pass.SetClip(image.Rect(0, 0, 4, 1))
			p.DrawIndirectCount(pass, args.Slice(0, 3), counts.Slice(67, 69), plain)
			pass.SetClip(image.Rect(0, 1, 4, 2))
			p.DrawIndexedIndirectCount(pass, indexedArgs.Slice(0, 3), counts.Slice(67, 68), indexed)
			pass.SetClip(image.Rect(0, 2, 4, 3))
			p.DrawIndirectCount(pass, args, counts.Slice(66, 69), plain)
			pass.End()
			wantPicture(t, d, c, m, want, want, "....", "....")
		}
	}
	OnBothDevices(t, test)
	t.Run("low limit", func(t *testing.T) { test(t, openWithDrawLimit(t)) })
}

func TestACountDoesNotLimitLaterDraws(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		p := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t)
		in, draws, _ := columns(t, d)
		args := BufferOf(t, d, draws...)
		m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
		pass := render.Begin(c, m, render.PassConfig{})
		pass.SetClip(image.Rect(0, 0, 4, 1))
		p.DrawIndirectCount(pass, args, BufferOf[uint32](t, d, 1), in)
		pass.SetClip(image.Rect(0, 1, 4, 2))
		p.DrawIndirect(pass, args, in)
		pass.End()
		pass = render.Begin(c, m, render.PassConfig{Keep: true})
		pass.SetClip(image.Rect(0, 2, 4, 3))
		p.DrawIndirect(pass, args.Slice(1, 4), in)
		pass.End()
		wantPicture(t, d, c, m, "R...", "RRRR", ".RRR", "....")
	})
}

func TestADrawSetsTheCountOfTheNext(t *testing.T) {
	test := func(t *testing.T, d *gpu.Device) {
		type tallyInputs struct{ Tally gpu.Buffer[uint32] }
		tally := Pipeline[tallyInputs](t, d, FullScreen, `buffer Tally { uint tally[]; }; layout(location = 0) out vec4 pixel;
			void main() { atomicAdd(tally[0], 1); pixel = vec4(0, 1, 0, 1); }`, render.PipelineConfig{})
		p := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t)
		in, draws, _ := columns(t, d)
		args, count := BufferOf(t, d, draws...), BufferOf[uint32](t, d, 1)
		m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
		pass := render.Begin(c, m, render.PassConfig{})
		pass.SetClip(image.Rect(0, 0, 4, 1))
		p.DrawIndirectCount(pass, args, count, in)
		pass.SetClip(image.Rect(0, 1, 2, 2))
		tally.Draw(pass, 3, tallyInputs{Tally: count})
		pass.SetClip(image.Rect(0, 2, 4, 3))
		p.DrawIndirectCount(pass, args, count, in)
		pass.End()
		wantPicture(t, d, c, m, "R...", "GG..", "RRR.", "....")
	}
	t.Run("full", func(t *testing.T) { test(t, Open(t)) })
	t.Run("low limit", func(t *testing.T) { test(t, openWithDrawLimit(t)) })
}

func TestCountedDrawsShareOnePassAndAllocateNothing(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		p := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t)
		in, draws, _ := columns(t, d)
		args, count := BufferOf(t, d, draws...), BufferOf[uint32](t, d, 1)
		m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
		frame := func() {
			pass := render.Begin(c, m, render.PassConfig{})
			for i := range 4 {
				p.DrawIndirectCount(pass, args.Slice(i, 4), count, in)
			}
			pass.End()
			if err := c.Run(); err != nil {
				t.Fatal(err)
			}
		}
		for range 4 {
			frame()
		}
		if n := testing.AllocsPerRun(10, frame); n > 0 && !RaceDetector() {
			t.Errorf("%v allocations in a frame", n)
		}
		calls := WatchCalls(t, d)
		frame()
		got := strings.Join(*calls, " ")
		if got != "barrier dispatch dispatch dispatch dispatch barrier render" {
			t.Errorf("the calls are %s", got)
		}
		WantEqual(t, Must(gpu.ReadPixels[color.NRGBA](d, m))(t)[:4], []color.NRGBA{red, red, red, red})
	})
}

func TestCountedDrawsNeedTheirBuffers(t *testing.T) {
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		p := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{}))(t)
		in, draws, indexedDraws := columns(t, d)
		args, count, closed := BufferOf(t, d, draws...), BufferOf[uint32](t, d, 1), BufferOf[uint32](t, d, 1)
		Check(t, closed.Close())
		m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
		for want, mistake := range map[string]func(render.Pass){
			"buffer of arguments is empty":      func(pass render.Pass) { p.DrawIndirectCount(pass, args.Slice(0, 0), count, in) },
			"buffer of the count is empty":      func(pass render.Pass) { p.DrawIndirectCount(pass, args, gpu.Buffer[uint32]{}, in) },
			"used after Close":                  func(pass render.Pass) { p.DrawIndirectCount(pass, args, closed, in) },
			`needs a buffer tagged gpu:"index"`: func(pass render.Pass) { p.DrawIndexedIndirectCount(pass, BufferOf(t, d, indexedDraws...), count, in) },
		} {
			pass := render.Begin(c, m, render.PassConfig{})
			mistake(pass)
			pass.End()
			WantError(t, c.Submit(), want)
		}
	})
}
