package hazard_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
)

type words = gpu.Buffer[uint32]

type inputs struct {
	Src, Dst        words
	Texture, Canvas gpu.Image
}

type meshInputs struct {
	Corner  words
	Indices words `gpu:"index"`
}

// No declaration says readonly or writeonly: the engine has to find the stores. All values
// stay zero, so that any buffer is safe as indices or indirect arguments.
const declarations = `buffer Src { uint src[]; }; buffer Dst { uint dst[]; };
	uniform sampler2DArray texture_; layout(r32f) uniform image2D canvas;
`

// A fixture is resources, and shaders that tell the model what they do.
type fixture struct {
	*model
	device                *gpu.Device
	buffers               []words
	images                []gpu.Image
	depth                 gpu.Image
	move, count, resample *compute.Kernel[inputs]
	shade, tally          *render.Pipeline[inputs]
	mesh                  *render.Pipeline[meshInputs]
}

func newFixture(t *testing.T, d *gpu.Device) *fixture {
	s := &fixture{model: watch(t, d), device: d}
	for range 3 {
		s.buffers = append(s.buffers, Zeros[uint32](t, d, 8))
	}
	for i := range 2 {
		ShareImages(d, i == 0)
		s.images = append(s.images, Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Mips: 3, Layers: 2, Format: gpu.R32F}))(t))
	}
	s.depth = Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Mips: 3, Format: gpu.Depth32F}))(t)
	const out = "layout(location = 0) out float pixel;\n"
	s.move = Kernel[inputs](t, d, declarations+`void put(uint v) { dst[0] = v; } void main() { put(src[1]); }`)
	s.count = Kernel[inputs](t, d, declarations+`void main() { atomicAdd(dst[0], 0); }`)
	s.resample = Kernel[inputs](t, d, declarations+`void main() { imageStore(canvas, ivec2(0), texelFetch(texture_, ivec3(0), 0)); }`)
	s.shade = Pipeline[inputs](t, d, declarations+`void main() { gl_Position = vec4(src[0]); }`,
		declarations+out+`void main() { pixel = texelFetch(texture_, ivec3(0), 0).x; }`, render.PipelineConfig{})
	s.tally = Pipeline[inputs](t, d, FullScreen, declarations+out+`void main() { pixel = atomicAdd(dst[0], 0); }`, render.PipelineConfig{})
	s.mesh = Pipeline[meshInputs](t, d, `layout(location = 0) in uint corner; void main() { gl_Position = vec4(corner); }`,
		out+`void main() { pixel = 0; }`, render.PipelineConfig{})
	return s
}

const (
	computeStage, vertexStage, fragmentStage = vk.PipelineStage2ComputeShaderBit, vk.PipelineStage2VertexShaderBit, vk.PipelineStage2FragmentShaderBit
	load, store, sample                      = vk.Access2ShaderStorageReadBit, vk.Access2ShaderStorageWriteBit, vk.Access2ShaderSampledReadBit
)

func onBuffer(b words, stage vk.PipelineStageFlags2, access vk.AccessFlags2) []memoryAccess {
	return []memoryAccess{{bufferAt(resource.SpanOf(b).Handle), scope{stage, access}, access&store != 0}}
}

func onImage(m gpu.Image, stage vk.PipelineStageFlags2, access vk.AccessFlags2) (accesses []memoryAccess) {
	part := resource.SubresourceOf(m)
	for _, p := range subresourcesOf(part.Handle, part.Vulkan(0)) {
		accesses = append(accesses, memoryAccess{p, scope{stage, access}, access&store != 0})
	}
	return accesses
}

func (s *fixture) expect(accesses ...[]memoryAccess) {
	s.shaders = append(s.shaders, slices.Concat(accesses...))
}

func (s *fixture) moveWord(c *gpu.Commands, dst, src words) {
	s.expect(onBuffer(src, computeStage, load), onBuffer(dst, computeStage, store))
	s.move.Dispatch(c, 1, inputs{Src: src, Dst: dst})
}

func (s *fixture) countIn(c *gpu.Commands, dst words) {
	s.expect(onBuffer(dst, computeStage, load|store))
	s.count.Dispatch(c, 1, inputs{Dst: dst})
}

func (s *fixture) countIndirect(c *gpu.Commands, dst, groups words) {
	s.expect(onBuffer(dst, computeStage, load|store))
	s.count.DispatchIndirect(c, resource.BufferHandle[compute.Groups](resource.SpanOf(groups).Buffer, 1), inputs{Dst: dst})
}

func (s *fixture) resampleTo(c *gpu.Commands, canvas, texture gpu.Image) {
	s.expect(onImage(texture, computeStage, sample), onImage(canvas, computeStage, store))
	s.resample.Dispatch(c, 1, inputs{Texture: texture, Canvas: canvas})
}

func (s *fixture) buffer(t *rapid.T) words { return s.buffers[rapid.IntRange(0, 2).Draw(t, "buffer")] }

// some picks any levels and layers of an image, and one picks one of each.
func (s *fixture) some(t *rapid.T, image int) gpu.Image {
	m := s.images[image]
	if mip := rapid.IntRange(-1, 2).Draw(t, "mip"); mip >= 0 {
		m = m.Mip(mip)
	}
	if layer := rapid.IntRange(-1, 1).Draw(t, "layer"); layer >= 0 {
		m = m.Layer(layer)
	}
	return m
}

func (s *fixture) one(t *rapid.T, image int) gpu.Image { return s.some(t, image).Mip(0).Layer(0) }

func either(t *rapid.T) int { return rapid.IntRange(0, 1).Draw(t, "either") }

func (s *fixture) randomPass(t *rapid.T, c *gpu.Commands) {
	target := s.one(t, either(t))
	config, depth := render.PassConfig{Keep: either(t) == 1}, s.depth.Mip(int(resource.SubresourceOf(target).FirstMip))
	textures := []gpu.Image{s.some(t, 0), s.some(t, 1), depth}
	if either(t) == 1 {
		config.Depth, textures = depth, textures[:2]
	}
	textures = slices.DeleteFunc(textures, func(m gpu.Image) bool {
		a, b := resource.SubresourceOf(m), resource.SubresourceOf(target)
		return a.Image == b.Image && a.Overlaps(b.Range)
	})
	pass := render.Begin(c, target, config)
	for range rapid.IntRange(0, 4).Draw(t, "draws") {
		switch b := s.buffer(t); rapid.IntRange(0, 2).Draw(t, "pipeline") {
		case 0:
			texture := textures[rapid.IntRange(0, len(textures)-1).Draw(t, "texture")]
			s.expect(onBuffer(b, vertexStage, load), onImage(texture, fragmentStage, sample))
			s.shade.Draw(pass, 3, inputs{Src: b, Texture: texture})
		case 1:
			s.expect(onBuffer(b, fragmentStage, load|store))
			s.tally.Draw(pass, 3, inputs{Dst: b})
		default:
			s.expect()
			s.mesh.DrawIndexedIndirect(pass, resource.BufferHandle[render.IndexedDrawArgs](resource.SpanOf(b).Buffer, 1), meshInputs{s.buffer(t), s.buffer(t)})
		}
	}
	pass.End()
}

func background(d *gpu.Device) *gpu.Commands {
	return gpu.NewCommands(d, gpu.CommandsConfig{Background: true})
}

// openWithQueues opens the device with its own queues if it is a GPU, and with fake ones otherwise.
func openWithQueues(t *testing.T) *gpu.Device {
	if d := Open(t); !d.Info().Software {
		return d
	}
	d, _ := OpenWithFakeQueues(t)
	return d
}

func TestRandomProgramsHaveNoHazard(t *testing.T) {
	t.Parallel()
	s := newFixture(t, openWithQueues(t))
	frame, job := Commands(s.device), background(s.device)
	c := frame
	// submit ends the list that is being recorded, and starts another.
	submit := func(t *rapid.T, next *gpu.Commands) {
		Check(t, c.Submit())
		c = next
	}
	// Resources keep their history from one program to the next, as they do from frame to frame.
	rapid.Check(t, func(t *rapid.T) {
		c.Discard()
		s.shaders, s.faults = nil, nil
		var readback gpu.Readback[float32]
		defer readback.Close()
		t.Repeat(map[string]func(*rapid.T){
			"move":     func(t *rapid.T) { s.moveWord(c, s.buffer(t), s.buffer(t)) },
			"atomic":   func(t *rapid.T) { s.countIn(c, s.buffer(t)) },
			"indirect": func(t *rapid.T) { s.countIndirect(c, s.buffer(t), s.buffer(t)) },
			"resample": func(t *rapid.T) { s.resampleTo(c, s.one(t, either(t)), s.some(t, either(t))) },
			"pass": func(t *rapid.T) {
				if c == job {
					submit(t, frame)
				}
				s.randomPass(t, c)
			},
			"resample depth": func(t *rapid.T) { s.resampleTo(c, s.one(t, either(t)), s.depth) },
			"job":            func(t *rapid.T) { submit(t, job) },
			"transfer": func(t *rapid.T) {
				submit(t, job)
				gpu.Write(c, s.buffer(t), []uint32{0})
				gpu.WritePixels(c, s.images[either(t)].Mip(2), []float32{0, 0})
				submit(t, job)
			},
			"copy":   func(t *rapid.T) { gpu.Copy(c, s.buffer(t).Slice(0, 2), s.buffer(t).Slice(2, 4)) },
			"write":  func(t *rapid.T) { gpu.Write(c, s.buffer(t), []uint32{0}) },
			"clear":  func(t *rapid.T) { gpu.ClearImage(c, s.some(t, either(t)), [4]float32{}) },
			"upload": func(t *rapid.T) { gpu.WritePixels(c, s.images[either(t)].Mip(2), []float32{0, 0}) },
			"read":   func(t *rapid.T) { readback.RequestPixels(c, s.some(t, either(t))) },
			"submit": func(t *rapid.T) { submit(t, frame) },
		})
		Check(t, c.Submit())
		if len(s.faults)+len(s.shaders) > 0 {
			t.Fatalf("%d commands never came, and the model found:\n%s", len(s.shaders), strings.Join(s.faults, "\n"))
		}
	})
	t.Logf("%d queues, %d waits between them, %d ownership transfers", len(s.last), s.waits, s.transfers)
	if len(s.last) > 1 && min(s.waits, s.transfers) == 0 {
		t.Error("the programs never made one queue depend on another")
	}
}

func dropBarriers(t *testing.T, d *gpu.Device) {
	Replace(t, &VulkanOf(d).CmdPipelineBarrier2, func(vk.CommandBuffer, *vk.DependencyInfo) {})
}

func TestTheModelSeesWhatValidationMisses(t *testing.T) {
	t.Parallel()
	s := newFixture(t, OpenWith(t, gpu.DeviceConfig{CacheDir: "off"}))
	a, b, c, image := s.buffers[0], s.buffers[1], Commands(s.device), s.images[0].Layer(0)
	for _, hazard := range []struct {
		fault         string
		first, second func()
	}{
		{"read after write", func() { s.countIn(c, a) }, func() { s.moveWord(c, b, a) }},
		{"write after write", func() { s.countIn(c, a) }, func() { s.countIn(c, a) }},
		{"write after read", func() { s.moveWord(c, b, a) }, func() { s.countIn(c, a) }},
		{"read after write", func() { s.countIn(c, a) }, func() { s.countIndirect(c, b, a) }},
		{"read after write", func() { render.Begin(c, image.Mip(1), render.PassConfig{}).End() }, func() { s.resampleTo(c, image.Mip(2), image.Mip(1)) }},
	} {
		hazard.first()
		Check(t, c.Submit())
		s.faults = nil
		// The driver still gets its barriers; only the model is kept from them.
		s.ignoreBarriers = true
		hazard.second()
		Check(t, c.Submit())
		s.ignoreBarriers = false
		if !strings.Contains(strings.Join(s.faults, "\n"), hazard.fault) {
			t.Errorf("the model found %q, not a %s", s.faults, hazard.fault)
		}
	}
}

func TestTheModelSeesFaultsBetweenQueues(t *testing.T) {
	t.Parallel()
	d, _ := OpenWithFakeQueues(t)
	m := watch(t, d)
	ShareImages(d, false)
	a, b, image := Zeros[uint32](t, d, 1), Zeros[uint32](t, d, 1), Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(t)
	frame, job := Commands(d), background(d)
	clearImage := func(c *gpu.Commands) { gpu.ClearImage(c, image, [4]float32{}) }
	clearA := func(c *gpu.Commands) { gpu.Clear(c, a) }
	readA := func(c *gpu.Commands) { gpu.Copy(c, b, a) }
	for _, hazard := range []struct {
		fault         string
		ignore        *bool
		first, second func(*gpu.Commands)
	}{
		{"read after write across queues", &m.ignoreWaits, clearA, readA},
		{"write after read across queues", &m.ignoreWaits, readA, clearA},
		{"write after write across queues", &m.ignoreWaits, clearA, clearA},
		{"not the owner", &m.ignoreOwnership, clearImage, clearImage},
	} {
		hazard.first(frame)
		Check(t, frame.Submit())
		m.faults = nil
		*hazard.ignore = true
		hazard.second(job)
		Check(t, job.Submit())
		*hazard.ignore = false
		if !strings.Contains(strings.Join(m.faults, "\n"), hazard.fault) {
			t.Errorf("the model found %q, not %q", m.faults, hazard.fault)
		}
	}
}

func TestValidationFailsWithoutBarriers(t *testing.T) {
	CaptureLog(t)
	for _, withBarriers := range []bool{true, false} {
		d := Must(gpu.Open(gpu.DeviceConfig{Validate: true, CacheDir: "off"}))(t)
		move := Kernel[inputs](t, d, `readonly buffer Src { uint src[]; }; writeonly buffer Dst { uint dst[]; }; void main() { dst[0] = src[0]; }`)
		a, b, last, c := Zeros[uint32](t, d, 1), Zeros[uint32](t, d, 1), Zeros[uint32](t, d, 1), Commands(d)
		Check(t, d.Wait())
		if !withBarriers {
			dropBarriers(t, d)
		}
		move.Dispatch(c, 1, inputs{Src: a, Dst: b})
		move.Dispatch(c, 1, inputs{Src: b, Dst: last})
		err := errors.Join(c.Run(), d.Close())
		if withBarriers {
			Check(t, err)
		} else if !errors.Is(err, gpu.ErrValidation) || !strings.Contains(err.Error(), "READ_AFTER_WRITE") {
			t.Errorf("got %v", err)
		}
	}
}

func TestPassesThatShareNoWriteGetNoBarrier(t *testing.T) {
	t.Parallel()
	d := Open(t)
	s := newFixture(t, d)
	type source struct{ Src words }
	look := Kernel[source](t, d, `buffer Src { uint src[]; }; shared uint seen; void main() { seen = src[0]; }`)
	c := Commands(d)
	barriers := func(buffers ...words) int {
		s.barriers = 0
		for _, b := range buffers {
			s.expect(onBuffer(b, computeStage, load))
			look.Dispatch(c, 1, source{b})
		}
		Check(t, c.Submit())
		return s.barriers
	}
	if n := barriers(s.buffers...); n != 1 {
		t.Errorf("%d barriers after the buffers were filled, want one for all", n)
	}
	if n := barriers(slices.Repeat(s.buffers, 2)...); n != 0 {
		t.Errorf("%d barriers between reads", n)
	}
}
