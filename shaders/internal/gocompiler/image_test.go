package gocompiler_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type gallery struct {
	trial
	Flat              [3]sl.Image
	Stack, Cube, Room sl.Image
	Numbers, Depths   sl.Image
	Mirrored          sl.Sampler
}

func readImages(t sl.Thread, a gallery) {
	s, r := a.begin(t)
	// Odd quarters of a texel, so that the products of a GPU's 8-bit weights are exact.
	uvw := sl.Offset(sl.Floor(s.vec4(0).Vec3().Mul(8)), 0.5).Mul(1.0 / 8)
	uv, x, y, flat := uvw.Vec2(), int(s.A&3), int(s.B&3), a.Flat[t.X%3]
	r.vec4(flat.Load(x, y), flat.Sample(uv), flat.SampleLevel(uv, 0), flat.SampleGrad(uv, mgl32.Vec2{}, mgl32.Vec2{}), flat.Mip(0).Sample(uv))
	r.vec4(flat.WithSampler(a.Mirrored).Sample(uv), a.Flat[0].Gather(uv), a.Stack.Layer(t.X%4).Load(x, y), a.Stack.Layer(t.X%4).Sample(uv))
	r.vec4(a.Room.Load3D(x, y, t.X%4), a.Room.Sample3D(uvw), a.Cube.SampleCube(uvw.Add(mgl32.Vec3{1e-3, 3e-3, 7e-3})), a.Cube.SampleCubeLevel(mgl32.Vec3{1, 0.1, 0.1}, 0))
	r.vec3(flat.Load(x+4, -y).Vec3())
	r.floats(a.Depths.SampleShadow(uv, 0.5))
	gathered := a.Numbers.GatherUint(uv)
	put(r, a.Numbers.LoadUint(x, y), gathered[0], gathered[1], gathered[2], gathered[3])
	width, height := a.Stack.Layer(1).Size()
	put(r, width, height, a.Room.Depth(), a.Stack.Layers(), a.Stack.Layer(2).Layers(), flat.Mips(), int(flat.Format()))
}

// TestSamplingAgreesWithTheCPU holds two separate makers of one picture against each other: sl's Go code, and the driver.
func TestSamplingAgreesWithTheCPU(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	floats, bytes, numbers := make([]float32, 4*4*4*6), make([]uint8, 4*4*4), make([]uint32, 4*4)
	for i := range floats {
		floats[i], bytes[i%len(bytes)], numbers[i%len(numbers)] = random.Float32(), uint8(random.Uint32()), random.Uint32()
	}
	nearest := sl.Sampler{Filter: sl.Nearest, MipFilter: sl.Nearest}
	of := func(first, pictures int) sl.Image {
		return Must(sl.ImageOf(floats[first:][:64*pictures], sl.RGBA32F, 4, 4))(t)
	}
	inputs := func() gallery {
		return gallery{
			trial: newTrial(),
			Flat: [3]sl.Image{
				of(0, 1), Must(sl.ImageOf(bytes, sl.RGBA8, 4, 4))(t).WithSampler(nearest), of(64, 1).WithSampler(sl.Sampler{WrapU: sl.ClampToEdge, WrapV: sl.Border}),
			},
			Stack: of(4, 4), Room: of(8, 4), Cube: of(0, 6).WithSampler(nearest), Mirrored: sl.Sampler{Filter: sl.Nearest, WrapU: sl.Mirror},
			Numbers: Must(sl.ImageOf(numbers, sl.R32U, 4, 4))(t), Depths: Must(sl.ImageOf(floats[1:17], sl.Depth32F, 4, 4))(t).WithSampler(nearest),
		}
	}
	got, want, program := inputs(), inputs(), valid(t, shaders.Compute(readImages))
	Check(t, program.RunOnCPU(want, len(want.Rows)))
	Check(t, compute.Run(Open(t), program, got, len(got.Rows)))
	wantSameRows(t, got.trial, want.trial)
}

type canvases struct{ Photo, Halves, Room, Numbers sl.Image }

//scoria:group 4, 4
func editImages(t sl.Thread, a canvases) {
	before := a.Photo.Load(t.X, t.Y)
	a.Photo.Store(t.X, t.Y, before.Vec3().Mul(0.5).Vec4(before[3]))
	a.Photo.Store(t.X-100, t.Y+100, before)
	a.Halves.Layer(1).Store(t.X, t.Y, mgl32.Vec4{float32(t.X), float32(t.Y)})
	a.Room.Store3D(t.X, t.Y, 1, a.Room.Load3D(t.X, t.Y, 0).Mul(2))
	a.Numbers.StoreUint(t.X, t.Y, a.Numbers.LoadUint(t.X, t.Y)+uint32(t.X))
}

func TestStoringIsInLinearColourWhateverTheFormat(t *testing.T) {
	check := func(t *testing.T, run func(canvases, ...int)) {
		photo := image.NewNRGBA(image.Rect(0, 0, 3, 2))
		photo.SetNRGBA(2, 1, color.NRGBA{255, 100, 0, 77})
		halves, room, numbers := make([]uint16, 2*6*2), []float32{1, 2, 3, 4, 5, 6, 11: 0}, []uint32{1 << 31, 5: 9}
		run(canvases{
			Must(sl.ImageOf(photo.Pix, sl.SRGB8, 3, 2))(t), Must(sl.ImageOf(halves, sl.RG16F, 3, 2))(t),
			Must(sl.ImageOf(room, sl.R32F, 3, 2))(t), Must(sl.ImageOf(numbers, sl.R32U, 3, 2))(t),
		}, 3, 2)
		if got, want := photo.NRGBAAt(2, 1), (color.NRGBA{188, uint8(math.Round(255 * Encode(Decode(100.0/255)/2))), 0, 77}); got != want {
			t.Errorf("half the light is %v, want %v", got, want)
		}
		const one, two = 0x3c00, 0x4000
		WantEqual(t, halves, []uint16{14: one, 16: two, 19: one, one, one, two, one})
		WantEqual(t, room, []float32{1, 2, 3, 4, 5, 6, 2, 4, 6, 8, 10, 12})
		WantEqual(t, numbers, []uint32{1 << 31, 1, 2, 0, 1, 11})
	}
	onBothSides(t, editImages, check)
	t.Run("a device that must know the formats", func(t *testing.T) {
		d := OpenMinimal(t)
		check(t, func(in canvases, size ...int) { Check(t, compute.Run(d, shaders.Compute(editImages), in, size...)) })
	})
}

type pyramid struct {
	Image sl.Image
	Out   []mgl32.Vec4
}

func readLevels(t sl.Thread, a pyramid) {
	level, middle := a.Image.Mip(t.X), mgl32.Vec2{0.5, 0.5}
	width, _ := level.Size()
	a.Out[t.X] = mgl32.Vec4{level.Load(0, 0)[0], level.Sample(middle)[0], a.Image.SampleLevel(middle, float32(t.X)-0.5)[0], float32(width)}
}

func TestLevelsOfADeviceImage(t *testing.T) {
	d := Open(t)
	m, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Mips: gpu.AllMips, Format: gpu.RGBA16F}))(t), Commands(d)
	for level := range m.Mips() {
		gpu.ClearImage(c, m.Mip(level), mgl32.Vec4{float32(2 + 2*level)})
	}
	Check(t, c.Submit())
	a := pyramid{m, make([]mgl32.Vec4, 3)}
	Check(t, compute.Run(d, valid(t, shaders.Compute(readLevels)), a, 3))
	WantEqual(t, a.Out, []mgl32.Vec4{{2, 2, 2, 4}, {4, 4, 3, 2}, {6, 6, 5, 1}})
	WantError(t, shaders.Compute(readLevels).RunOnCPU(a, 1), "only an image from sl.ImageOf")
	WantError(t, Err(sl.ImageOf(make([]uint8, 15), sl.SRGB8, 2, 2)), "15 bytes are not one or more 2x2 pictures of SRGB8")
}
