package scene_test

import (
	"cmp"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// byEachBlender runs a test with the rasteriser, and with kernels.
func byEachBlender(t *testing.T, test func(*studio)) {
	for _, method := range []string{"forward", "compute"} {
		t.Run(method, func(t *testing.T) { test(studioBy(t, method)) })
	}
}

// show gives some particles a small system, and a node.
func (s *studio) show(p *lit.Particles) *particles.System {
	p.System = Must(particles.New(s.device, particles.Config{Capacity: 512}))(s)
	s.Root().AddParticles(p)
	return p.System
}

var soot = &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}, Unlit: true}

// over blends a colour whose alpha is not premultiplied.
func over(behind mgl32.Vec3, c mgl32.Vec4) mgl32.Vec3 {
	return behind.Mul(1 - c[3]).Add(c.Vec3().Mul(c[3]))
}

// wantPicture compares each pixel with what a function gives for its centre, in metres.
func (s *studio) wantPicture(what string, want func(x, z float32) mgl32.Vec3) {
	s.Helper()
	width, height := s.target.Size()
	perPixel := 8 / float32(height)
	for i, got := range s.pixels {
		x, z := (float32(i%width)+0.5-float32(width)/2)*perPixel, (float32(i/width)+0.5)*perPixel-4
		if light := want(x, z); !(got.Vec3().Sub(light).Len() <= 0.01+0.02*light.Len()) {
			s.Fatalf("%s: the light at (%v, %v) is %v, want %v", what, x, z, got.Vec3(), light)
		}
	}
}

func TestBillboardsOfAllSystemsBlendInOneOrder(t *testing.T) {
	Slow(t)
	byEachBlender(t, func(s *studio) { s.wantBlobs(1, 255) })
}

// These need more entries than the finest bins have room for, and make several runs in each. They are faint, so that every run shows.
func TestKernelsBlendManyLargeBillboards(t *testing.T) { studioBy(t, "compute").wantBlobs(40, 3) }

// wantBlobs draws random round billboards, up to a size and an opacity in 255ths, and compares the picture with the host's blending.
func (s *studio) wantBlobs(largest float32, mostOpaque int) {
	type blob struct {
		at    mgl32.Vec3
		size  float32
		color mgl32.Vec4
		style lit.Style
	}
	s.resize(130, 83)
	s.Root().AddMesh(s.floor, green).SetScale(grey(2))
	random := rand.New(rand.NewPCG(1, 2))
	var blobs []blob
	for _, style := range []lit.Style{lit.Covering, lit.Glowing, lit.Covering} {
		system := s.show(&lit.Particles{Style: style})
		for range 500 {
			height := 12*random.Float32() - 1
			b := blob{
				at:    mgl32.Vec3{14*random.Float32() - 7, height, 10*random.Float32() - 5},
				size:  sl.Ceil(16*(0.25+largest*random.Float32())) / 16, // which a half float holds
				color: sl.Ceil(mgl32.Vec4{20 * (height + 1), 255 * random.Float32(), 20 * (11 - height), float32(mostOpaque) * random.Float32()}).Mul(1.0 / 255),
				style: style,
			}
			system.Burst(puff(b.size, b.color), b.at, 1)
			if height > 0 && height < 9.9 { // between the floor and the near plane
				blobs = append(blobs, b)
			}
		}
	}
	slices.SortFunc(blobs, func(a, b blob) int { return cmp.Compare(a.at[1], b.at[1]) })
	s.after(0.1).wantPicture("the blobs", func(x, z float32) mgl32.Vec3 {
		light := mgl32.Vec3{0, 1, 0}
		for i := range blobs {
			b := &blobs[i]
			dx, dz := x-b.at[0], z-b.at[2]
			falloff := 1 - 4*(dx*dx+dz*dz)/(b.size*b.size)
			if falloff <= 0 {
				continue
			}
			alpha := b.color[3] * falloff * falloff
			if b.style == lit.Covering {
				light = light.Mul(1 - alpha)
			}
			light = light.Add(b.color.Vec3().Mul(alpha))
		}
		return light
	})
}

func TestEachSystemShowsItsOwnTexture(t *testing.T) {
	Slow(t)
	const systems = 10 // more than one list has textures for
	byEachBlender(t, func(s *studio) {
		s.Root().AddMesh(s.floor, soot)
		place := func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(i%4*2 - 3), 1, float32(i/4*2 - 3)} }
		texel := func(i int) color.NRGBA { return color.NRGBA{R: 255, A: uint8(25 * (i + 1))} }
		for i := range systems {
			s.show(&lit.Particles{Style: lit.Covering, Texture: s.texture(1, texel(i))}).Burst(puff(1, mgl32.Vec4{}), place(i), 1)
		}
		s.after(0.1)
		for i := range systems {
			s.want("a system", place(i)[0], place(i)[2], mgl32.Vec3{float32(texel(i).A) / 255, 0, 0})
		}
	})
}

func TestBillboardsAreSortedAcrossParts(t *testing.T) {
	NeedFull(t)
	s := newStudio(t)
	s.Root().AddMesh(s.floor, soot)
	var system *particles.System
	for capacity := 1 << 23; system == nil || len(system.Parts()) < 2; capacity *= 2 {
		if system != nil {
			Check(t, system.Close())
		}
		system = Must(particles.New(s.device, particles.Config{Capacity: capacity + 8}))(t)
	}
	s.Root().AddParticles(&lit.Particles{System: system, Style: lit.Covering, Texture: s.texture(1, whiteTexel)})
	colors := [...]mgl32.Vec4{{1, 0, 0, 0.6}, {0, 1, 0, 0.6}, {0, 0, 1, 0.6}}
	system.Burst(puff(1, colors[0]), mgl32.Vec3{0, 1, 0}, 1)
	system.Burst(puff(1, colors[2]), mgl32.Vec3{0, 3, 0}, 1)
	system.Burst(puff(1, colors[0]), mgl32.Vec3{100, 0, 0}, system.Parts()[0].Capacity())
	system.Burst(puff(1, colors[1]), mgl32.Vec3{0, 2, 0}, 1)
	s.after(0.1).want("one of the second part between two of the first", 0, 0, over(over(over(grey(0), colors[0]), colors[1]), colors[2]))
}

func TestBillboardsTakeTheirPlaceAmongBlendedMeshes(t *testing.T) {
	Slow(t)
	byEachBlender(t, func(s *studio) {
		s.Root().AddMesh(s.floor, soot)
		low, high, smoke := mgl32.Vec4{1, 0, 0, 0.5}, mgl32.Vec4{0, 1, 0, 0.5}, mgl32.Vec4{0, 0, 1, 0.6}
		pane := func(c mgl32.Vec4) *lit.Material { return &lit.Material{Color: c, Alpha: assets.Blended, Unlit: true} }
		s.Root().AddMesh(s.floor, pane(low)).SetPosition(mgl32.Vec3{0, 1, 0})
		// This one rises by a metre for each towards +X, from a height of 5 in the middle.
		s.Root().AddMesh(s.floor, pane(high)).SetPosition(mgl32.Vec3{0, 5, 0}).SetRotation(mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 0, 1}))
		system := s.show(&lit.Particles{Style: lit.Covering, Texture: s.texture(1, whiteTexel)})
		for row, height := range []float32{0.5, 1.5, 5, 9} {
			system.Burst(puff(1.5, smoke), mgl32.Vec3{0, height, float32(2*row - 3)}, 1)
		}
		layers := func(colors ...mgl32.Vec4) (light mgl32.Vec3) {
			for _, c := range colors {
				light = over(light, c)
			}
			return light
		}
		s.after(0.1).want("under both", 0, -3, layers(smoke, low, high))
		s.want("between them", 0, -1, layers(low, smoke, high))
		s.want("where the slope passes over it", 0.5, 1, layers(low, smoke, high))
		s.want("where the slope passes under it", -0.5, 1, layers(low, high, smoke))
		s.want("over both", 0, 3, layers(low, high, smoke))
		s.want("beside it", 2, 0, layers(low, high))
	})
}

func TestBillboardsShowThroughGlass(t *testing.T) {
	s := studioBy(t, "compute")
	s.Root().AddMesh(s.floor, green)
	glass := &lit.Material{Color: mgl32.Vec4{0.5, 0.5, 0.5, 1}, Gloss: 1, IOR: 1, Transmission: lit.Transmission{Strength: 1}}
	s.Root().AddMesh(s.floor, glass).SetPosition(mgl32.Vec3{0, 2, 0})
	system := s.show(&lit.Particles{Style: lit.Covering, Texture: s.texture(1, whiteTexel)})
	smoke := mgl32.Vec4{1, 0, 0, 0.6}
	system.Burst(puff(2, smoke), mgl32.Vec3{-2, 1, 0}, 1)
	system.Burst(puff(2, smoke), mgl32.Vec3{2, 3, 0}, 1)
	s.after(0.1).want("behind it", -2, 0, over(mgl32.Vec3{0, 1, 0}, smoke).Mul(0.5))
	s.want("before it", 2, 0, over(mgl32.Vec3{0, 0.5, 0}, smoke))
}

func TestSmokeIsLitAndShadowed(t *testing.T) {
	Slow(t)
	byEachBlender(t, func(s *studio) {
		s.show(&lit.Particles{Style: lit.Covering, Lit: true, Texture: s.texture(1, whiteTexel)}).
			Burst(puff(8, mgl32.Vec4{1, 0.6, 0.2, 1}), mgl32.Vec3{0, 1, 0}, 1)
		// reflected is the light of one source at the pixel whose corner is at x and z, where the smoke is shaped as a ball.
		reflected := func(x, z float32, incident func(at mgl32.Vec3) (toLight mgl32.Vec3, illuminance float32)) mgl32.Vec3 {
			at := mgl32.Vec3{x + 4.0/side, 1, z + 4.0/side}
			normal := mgl32.Vec3{at[0] / 4, float32(math.Sqrt(float64(1 - (at[0]*at[0]+at[2]*at[2])/16))), at[2] / 4}
			toLight, illuminance := incident(at)
			return mgl32.Vec3{1, 0.6, 0.2}.Mul(illuminance * (1 + normal.Dot(toLight)) / (2 * math.Pi))
		}
		s.after(0.1).want("in the dark", 0, 0, grey(0))

		s.sunFromTheEast()
		sun := func(mgl32.Vec3) (mgl32.Vec3, float32) { return mgl32.Vec3{1, 1, 0}.Normalize(), math.Sqrt2 }
		box := s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{1, 3, 2})
		s.render().want("facing the sun", 3, 0, reflected(3, 0, sun))
		s.want("facing away", -3, 0, reflected(-3, 0, sun))
		s.want("in its shadow", -1, 2, grey(0))

		s.Look.NoSun = true
		place := mgl32.Vec3{2, 5, 0}
		s.Root().AddLight(&lit.Light{Intensity: 30}).SetPosition(place)
		lamp := func(at mgl32.Vec3) (mgl32.Vec3, float32) {
			return place.Sub(at).Normalize(), 30 / place.Sub(at).LenSqr()
		}
		box.SetPosition(mgl32.Vec3{0, 3, 0})
		s.render().want("under a lamp", 2, 1, reflected(2, 1, lamp))
		s.want("in its shadow", -2, 0, grey(0))
	})
}

func TestSmokeTakesTheAmbientLightOfAMatteSurface(t *testing.T) {
	s := studioBy(t, "forward")
	s.Look.SkyBrightness = 1
	s.Root().AddMesh(s.floor, nil).SetPosition(mgl32.Vec3{4, 0, 0})
	s.show(&lit.Particles{Style: lit.Covering, Lit: true, Texture: s.texture(1, whiteTexel)}).Burst(puff(2, mgl32.Vec4{}), mgl32.Vec3{-2, 1, 0}, 1)
	open := s.after(0.1).at(2, 0).Vec3()
	if open.Len() < 0.1 {
		t.Fatalf("the sky gives the floor only %v", open)
	}
	s.want("under the sky", -2, 0, open)

	s.Look.NoBounce = false
	s.Root().AddMesh(s.box, &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}, DoubleSided: true}).SetScale(grey(24))
	if got := s.render().at(-2, 0).Vec3(); got.Len() > 0.02*open.Len() {
		t.Errorf("in a closed room it has %v, and under the sky %v", got, open)
	}
}
