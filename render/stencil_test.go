package render_test

import (
	"cmp"
	"embed"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed stencil_test.go
var stencilSource embed.FS

func init() { shaders.Register(stencilSource) }

// onBothStencilFormats runs a test on the device as it is, and with its format of 32-bit depth and stencil hidden.
func onBothStencilFormats(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Run("preferred", func(t *testing.T) { test(t, Open(t)) })
	t.Run("24 bits", func(t *testing.T) {
		test(t, OpenEdited(t, func(table *vk.Table) {
			features, create := table.GetPhysicalDeviceFormatProperties, table.CreateImage
			table.GetPhysicalDeviceFormatProperties = func(d vk.PhysicalDevice, f vk.Format, p *vk.FormatProperties) {
				features(d, f, p)
				if f == vk.FormatD32SfloatS8Uint {
					p.OptimalTilingFeatures = 0
				}
			}
			table.CreateImage = func(d vk.Device, info *vk.ImageCreateInfo, out *vk.Image) vk.Result {
				if info.Format == vk.FormatD32SfloatS8Uint {
					return vk.ErrorFormatNotSupported
				}
				return create(d, info, out)
			}
		}))
	})
}

type depthReadInputs struct {
	Depth  gpu.Image
	Depths gpu.Buffer[float32]
}

func readDepth(t sl.Thread, in depthReadInputs) { *in.Depths.At(t.X) = in.Depth.Load(t.X%4, t.X/4)[0] }

// wantDepths submits the list and compares each row of a 4x4 image's depths.
func wantDepths(t *testing.T, d *gpu.Device, c *gpu.Commands, m gpu.Image, row ...float32) {
	t.Helper()
	Check(t, c.Submit())
	depths := Zeros[float32](t, d, 16)
	Check(t, compute.Run(d, shaders.Compute(readDepth), depthReadInputs{Depth: m, Depths: depths}, 16))
	for i, got := range Must(gpu.Read(d, depths))(t) {
		if math.Abs(float64(got-row[i%4])) > 1e-6 {
			t.Fatalf("depth %d is %v, want %v", i, got, row[i%4])
		}
	}
}

// stencilReader returns a function that submits a list and finds a 4x4 image's stencil values, by drawing each value where it is stored.
func stencilReader(t *testing.T, d *gpu.Device) func(*gpu.Commands, gpu.Image) []uint8 {
	config := render.PipelineConfig{Depth: render.DepthOff, Stencil: render.Stencil{Compare: gpu.Equal}}
	where := Must(render.NewPipeline(d, meshProgram(t), config))(t)
	var quads []vertex
	for value := range 256 {
		quads = append(quads, quad(0, 4, 0, color.NRGBA{R: uint8(value)})...)
	}
	vertices, values := BufferOf(t, d, quads...), target(t, d, gpu.R8, 1)
	return func(c *gpu.Commands, m gpu.Image) []uint8 {
		pass := render.Begin(c, values, render.PassConfig{Depth: m, KeepDepth: true, KeepStencil: true})
		for value := range 256 {
			pass.SetStencilReference(uint8(value))
			where.Draw(pass, 6, mesh{Vertices: vertices.Slice(6*value, 6*value+6)})
		}
		pass.End()
		Check(t, c.Submit())
		return Must(gpu.ReadPixels[uint8](d, values))(t)
	}
}

// applyStencil is the stencil test as Vulkan's specification describes it.
func applyStencil(s render.Stencil, reference, stored uint8, passesDepth bool) (result uint8, drawn bool) {
	readMask, writeMask := cmp.Or(s.ReadMask, 255), cmp.Or(s.WriteMask, 255)
	a, b := reference&readMask, stored&readMask
	passes := map[gpu.Compare]bool{
		0: true, gpu.Always: true, gpu.Equal: a == b, gpu.NotEqual: a != b,
		gpu.Less: a < b, gpu.LessOrEqual: a <= b, gpu.Greater: a > b, gpu.GreaterOrEqual: a >= b,
	}[s.Compare]
	op := s.Pass
	if !passes {
		op = s.Fail
	} else if !passesDepth {
		op = s.DepthFail
	}
	changed := map[render.StencilOp]uint8{
		render.StencilKeep: stored, render.StencilZero: 0, render.StencilReplace: reference, render.StencilInvert: ^stored,
		render.StencilIncrement: min(stored, 254) + 1, render.StencilDecrement: max(stored, 1) - 1,
		render.StencilIncrementWrap: stored + 1, render.StencilDecrementWrap: stored - 1,
	}[op]
	return stored&^writeMask | changed&writeMask, passes && passesDepth
}

// variedStencil goes through every comparison, and every operation in each role, as i counts to 8.
func variedStencil(random *rand.Rand, i int) render.Stencil {
	masks := []uint8{0, 0, 0x0f, 0xc3}
	return render.Stencil{
		Compare:   gpu.Compare(i % 8),
		Fail:      render.StencilOp((i + i/8 + 1) % 8),
		DepthFail: render.StencilOp((i + i/8 + 3) % 8),
		Pass:      render.StencilOp((i + i/8 + 6) % 8),
		ReadMask:  masks[random.IntN(len(masks))],
		WriteMask: masks[random.IntN(len(masks))],
	}
}

func TestStencilAgainstTheSpecification(t *testing.T) {
	onBothStencilFormats(t, func(t *testing.T, d *gpu.Device) {
		// The columns are a front face and a back face that pass the depth test, and then two that fail it.
		var faces []vertex
		for x, depth := range []float32{0.75, 0.75, 0.25, 0.25} {
			face := quad(float32(x), float32(x+1), depth, red)
			if x%2 == 1 {
				slices.Reverse(face)
			}
			faces = append(faces, face...)
		}
		tested, backdrop := mesh{Vertices: BufferOf(t, d, faces...)}, mesh{Vertices: BufferOf(t, d, quad(0, 4, 0.5, green)...)}
		fill := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{Stencil: render.Stencil{Pass: render.StencilReplace}}))(t)
		m, depth, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.DepthStencil, 1), Commands(d)
		readStencil, random := stencilReader(t, d), rand.New(rand.NewPCG(1, 2))
		const reference = 0x5a
		rows := []uint8{0, reference, 0x9a, 255}
		for i := range 16 {
			config := render.PipelineConfig{Stencil: variedStencil(random, i)}
			if i%3 != 0 {
				config.BackStencil = variedStencil(random, i+19)
			}
			pass := render.Begin(c, m, render.PassConfig{Depth: depth})
			for y, stored := range rows {
				pass.SetClip(image.Rect(0, y, 4, y+1))
				pass.SetStencilReference(stored)
				fill.Draw(pass, 6, backdrop)
			}
			pass.SetClip(image.Rect(0, 0, 4, 4))
			pass.SetStencilReference(reference)
			Must(render.NewPipeline(d, meshProgram(t), config))(t).Draw(pass, len(faces), tested)
			pass.End()
			values := readStencil(c, depth)
			for at, pixel := range Must(gpu.ReadPixels[color.NRGBA](d, m))(t) {
				face := []render.Stencil{config.Stencil, cmp.Or(config.BackStencil, config.Stencil)}[at%2]
				want, drawn := applyStencil(face, reference, rows[at/4], at%4 < 2)
				if values[at] != want || (pixel == red) != drawn {
					t.Fatalf("%+v: pixel %d is %v with stencil %#x, want %#x and drawn %v", face, at, pixel, values[at], want, drawn)
				}
			}
		}
	})
}

func TestDepthAndStencilAreClearedKeptAndCopied(t *testing.T) {
	onBothStencilFormats(t, func(t *testing.T, d *gpu.Device) {
		layers := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 8, Height: 8, Mips: 2, Layers: 2, Format: gpu.DepthStencil}))(t)
		depth, copied, c := layers.Mip(1).Layer(1), target(t, d, gpu.DepthStencil, 1), Commands(d)
		readStencil := stencilReader(t, d)
		WantEqual(t, readStencil(c, depth), make([]uint8, 16))
		for _, test := range []struct {
			config  render.PassConfig
			depth   float32
			stencil uint8
		}{
			{},
			{config: render.PassConfig{ClearStencil: 200}, stencil: 200},
			{config: render.PassConfig{KeepDepth: true, ClearStencil: 3}, depth: 0.25, stencil: 3},
			{config: render.PassConfig{KeepStencil: true}, stencil: 77},
			{config: render.PassConfig{KeepDepth: true, KeepStencil: true}, depth: 0.25, stencil: 77},
		} {
			gpu.ClearImage(c, layers, mgl32.Vec4{0.25, 77})
			test.config.Depth = depth
			render.Begin(c, gpu.Image{}, test.config).End()
			gpu.CopyImage(c, copied, depth)
			wantDepths(t, d, c, copied, test.depth, test.depth, test.depth, test.depth)
			WantEqual(t, readStencil(c, copied), slices.Repeat([]uint8{test.stencil}, 16))
		}
	})
}

func TestDepthAndStencilAreResolved(t *testing.T) {
	onBothStencilFormats(t, func(t *testing.T, d *gpu.Device) {
		resolved, c := target(t, d, gpu.DepthStencil, 1), Commands(d)
		pass := render.PassConfig{Depth: target(t, d, gpu.DepthStencil, 4), ResolveDepth: resolved, ClearStencil: 8}
		config := render.PipelineConfig{Stencil: render.Stencil{Pass: render.StencilIncrement}}
		drawMesh(t, d, c, target(t, d, gpu.RGBA8, 4), pass, config, quad(1, 3, 0.5, red)...)
		wantDepths(t, d, c, resolved, 0, 0.5, 0.5, 0)
		WantEqual(t, stencilReader(t, d)(c, resolved), slices.Repeat([]uint8{8, 9, 9, 8}, 4))
	})
}

func TestStencilOutlastsASplitPassAndOtherPipelines(t *testing.T) {
	d := Open(t)
	type tallyInputs struct{ Tally gpu.Buffer[uint32] }
	tally := Pipeline[tallyInputs](t, d, FullScreen, `buffer Tally { uint tally[]; }; void main() { atomicAdd(tally[0], 1); }`,
		render.PipelineConfig{Depth: render.DepthOff})
	mark := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{Stencil: render.Stencil{Pass: render.StencilReplace}}))(t)
	in, depth, c := tallyInputs{Tally: Zeros[uint32](t, d, 1)}, target(t, d, gpu.DepthStencil, 1), Commands(d)
	pass := render.Begin(c, target(t, d, gpu.RGBA8, 1), render.PassConfig{Depth: depth, ClearStencil: 1})
	mark.Draw(pass, 6, mesh{Vertices: BufferOf(t, d, quad(0, 1, 0, red)...)})
	pass.SetStencilReference(5)
	for x := float32(1); x < 3; x++ {
		tally.Draw(pass, 3, in) // the second must wait for the first
		mark.Draw(pass, 6, mesh{Vertices: BufferOf(t, d, quad(x, x+1, 0, red)...)})
	}
	pass.End()
	WantEqual(t, stencilReader(t, d)(c, depth), slices.Repeat([]uint8{0, 5, 5, 1}, 4))
}

type cutOutInputs struct{ Keep gpu.Buffer[uint32] }

func cutOutVertex(v sl.Vertex, _ cutOutInputs) (position mgl32.Vec4, uv mgl32.Vec2) {
	return v.FullScreen()
}

// cutOutFragment has an index that must be checked, and a shader that can report a panic may have its tests run before it.
func cutOutFragment(f sl.Fragment, _ mgl32.Vec2, in cutOutInputs) mgl32.Vec4 {
	if *in.Keep.At(int(f.Pixel[0])) == 0 {
		f.Discard()
	}
	return mgl32.Vec4{1, 0, 0, 1}
}

func TestADiscardedFragmentLeavesTheStencil(t *testing.T) {
	d := Open(t)
	m, depth, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.DepthStencil, 1), Commands(d)
	keep, readStencil := BufferOf[uint32](t, d, 1, 0, 1, 0), stencilReader(t, d)
	for _, mode := range []render.Depth{render.DepthReadWrite, render.DepthReadOnly, render.DepthOff} {
		config := render.PipelineConfig{Depth: mode, Stencil: render.Stencil{Compare: gpu.Equal, Pass: render.StencilIncrement}}
		p := Must(render.NewPipeline(d, shaders.Stages(cutOutVertex, cutOutFragment), config))(t)
		draw := func(keep gpu.Buffer[uint32]) {
			pass := render.Begin(c, m, render.PassConfig{Depth: depth})
			p.Draw(pass, 3, cutOutInputs{Keep: keep})
			pass.End()
		}
		draw(keep)
		WantEqual(t, readStencil(c, depth), slices.Repeat([]uint8{1, 0}, 8))
		wantPicture(t, d, c, m, "R.R.")
		draw(keep.Slice(0, 3))
		WantError(t, c.Run(), "index 3 is out of range")
	}
}

func TestMisusesOfStencil(t *testing.T) {
	d := Open(t)
	m, plain, stencil, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.Depth32F, 1), target(t, d, gpu.DepthStencil, 1), Commands(d)
	const noStencil = "the pass has no stencil; give it a DepthStencil image"
	p := Must(render.NewPipeline(d, meshProgram(t), render.PipelineConfig{BackStencil: render.Stencil{Pass: render.StencilInvert}}))(t)
	for _, depth := range []gpu.Image{{}, plain} {
		WantError(t, p.Prepare(m, render.PassConfig{Depth: depth}), "the pipeline has a stencil test", noStencil)
		WantError(t, p.Prepare(m, render.PassConfig{Depth: depth, KeepStencil: true}), "KeepStencil", noStencil)
		WantError(t, p.Prepare(m, render.PassConfig{Depth: depth, ClearStencil: 1}), "ClearStencil", noStencil)

		pass := render.Begin(c, m, render.PassConfig{Depth: depth})
		p.Draw(pass, 3, mesh{Vertices: Zeros[vertex](t, d, 3)})
		pass.End()
		WantError(t, c.Submit(), "the pipeline has a stencil test", noStencil)

		pass = render.Begin(c, m, render.PassConfig{Depth: depth})
		pass.SetStencilReference(1)
		pass.End()
		WantError(t, c.Submit(), "SetStencilReference: "+noStencil)
	}
	WantError(t, p.Prepare(stencil, render.PassConfig{}), "(DepthStencil) cannot be a colour target")
	WantError(t, p.Prepare(gpu.Image{}, render.PassConfig{Depth: target(t, d, gpu.DepthStencil, 4), ResolveDepth: plain}), "size and format of")
	WantError(t, Err(gpu.ReadPixels[float32](d, stencil)), "cannot be read or written; sample its depth")
	WantError(t, Err(sl.ImageOf(make([]uint8, 5), gpu.DepthStencil, 1, 1)), "exist only on a device")
	gpu.WritePixels(c, stencil, make([]uint8, 80))
	WantError(t, c.Submit(), "cannot be read or written")
	gpu.CopyImage(c, plain, stencil)
	WantError(t, c.Submit(), "differ in size, layers, format or samples")
}
