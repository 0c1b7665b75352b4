package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// matte is the share of light that white, fully rough paint sends straight back: glTF's 0.96/π, and 0.04/(4π) of gloss.
const matte = 0.97 / math.Pi

func TestAWhiteFurnaceLosesAndMakesNoLight(t *testing.T) {
	s := newStudio(t)
	white := grey(1)
	s.Look.Environment = Must(lit.NewSky(s.device, lit.Sky{Zenith: white, Horizon: white, Ground: white}))(t)
	s.Look.SkyBrightness = 1
	m := new(lit.Material)
	s.Root().AddMesh(s.mesh(assets.Sphere(3, 0)), m)
	for i := range 6 {
		m.Metallic = float32(i % 2)
		m.Gloss = float32(i/2) / 2
		for _, x := range []float32{0, 1.5, 2.7} {
			s.render().want("any white material", x, 0, white)
		}
	}
}

func TestHundredsOfClusteredLightsMatchTheInverseSquareLaw(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	places := make([]mgl32.Vec3, 400)
	for i := range places {
		r := sl.NewRand(i, 0)
		places[i] = mgl32.Vec3{r.Between(-5, 5), r.Between(0.7, 1), r.Between(-5, 5)}
		s.Root().AddLight(&lit.Light{Intensity: 0.1, Range: 1.3}).SetPosition(places[i])
	}
	for _, lens := range []lit.Camera{{Height: 8}, {FieldOfView: 2 * float32(math.Atan(0.4))}} {
		s.Camera.Height = lens.Height
		s.Camera.FieldOfView = lens.FieldOfView
		s.render()
		for i := range 200 {
			x, z := float32(i*7%side)/8-4, float32(i*13%61)/8-4
			var sum float32
			for _, p := range places {
				distance := p.Sub(mgl32.Vec3{x + 1.0/16, 0, z + 1.0/16}).Len()
				sum += 0.1 * max(1-sl.Pow(distance/1.3, 4), 0) * p[1] / (distance * distance * distance)
			}
			s.want("the inverse squares", x, z, grey(matte*sum))
		}
	}
}

func TestSpotsDirectionalLightsAndFog(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	spot := s.Root().AddLight(&lit.Light{Kind: assets.SpotLight, Color: mgl32.Vec3{1, 0, 0}, Intensity: 16, InnerAngle: 0.2, OuterAngle: 0.3})
	spot.SetPosition(mgl32.Vec3{2, 4, 0}).LookAt(mgl32.Vec3{2, 0, 0})
	s.Root().AddLight(&lit.Light{Kind: assets.DirectionalLight, Color: mgl32.Vec3{0, 0, 2}}).LookAt(mgl32.Vec3{0, -1, 0})
	s.render().want("in the cone", 2, 0, mgl32.Vec3{matte, 0, 2 * matte})
	s.want("outside it", 0.5, 0, mgl32.Vec3{0, 0, 2 * matte})
	spot.SetHidden(true)
	s.Look.FogDensity = math.Ln2 / 10
	s.Look.FogColor = mgl32.Vec3{0, 1, 0}
	s.render().want("through ten metres of fog", 2, 0, mgl32.Vec3{0, 0.5, matte})
}

func TestShadowsFallWhereTheSunIsBlocked(t *testing.T) {
	s := newStudio(t)
	s.Look.NoSun = false
	s.Look.ToSun = mgl32.Vec3{1, 1, 0}
	s.Look.Sunlight = grey(math.Sqrt2)
	s.Root().AddMesh(s.floor, nil)
	near := s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{2, 2, 0})
	s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{500, 500, 2.5}) // far outside every view
	s.Root().AddMesh(s.box, &lit.Material{Color: mgl32.Vec4{1, 1, 1, 0.2}, Alpha: assets.Cutout}).SetPosition(mgl32.Vec3{2, 2, -2.5})
	s.render().want("under the near box", 0, 0, grey(0))
	s.want("under the far one", 0, 2.5, grey(0))
	s.want("under a hole", 0, -2.5, grey(matte))
	s.want("on top of the box", 2, 0, grey(matte))
	for i := range side {
		s.want("on open ground, which must not shade itself", -3, float32(i)/8-4, grey(matte))
	}
	s.Root().AddLight(&lit.Light{Range: 0.1}) // which the cutout's shadow must not look for
	near.SetHidden(true)
	s.render().want("under a hidden box", 0, 0, grey(matte))
	s.Root().AddMesh(s.floor, nil).SetScale(grey(100)).SetPosition(mgl32.Vec3{0, 11, 0})
	s.render().want("under a roof of two huge triangles", -2, 1, grey(0))
}

// A shadow map of 32 texels makes the edge of a shadow wide enough to measure.
func TestHardShadowsHaveNarrowerEdges(t *testing.T) {
	Slow(t)
	edge := func(hard bool) (pixels int) {
		s := studioWith(t, lit.Config{ShadowSize: 32, HardShadows: hard})
		s.Look.NoSun = false
		s.Look.ToSun = mgl32.Vec3{0, 1, 0}
		s.Look.Sunlight = grey(1)
		s.Root().AddMesh(s.floor, nil)
		s.Root().AddMesh(s.box, nil).SetScale(mgl32.Vec3{20, 1, 20}).SetPosition(mgl32.Vec3{10, 12, 0})
		s.render().want("in the shadow", 3.8, 0, grey(0))
		s.want("in the sun", -3.8, 0, grey(matte))
		for i := range side {
			if light := s.at(float32(i)/8-4, 0)[0] / matte; light > 0.05 && light < 0.95 {
				pixels++
			}
		}
		return pixels
	}
	if hard, soft := edge(true), edge(false); soft < 4 || 2*hard > soft {
		t.Errorf("a hard edge is %d pixels wide, and a soft one %d", hard, soft)
	}
}

func TestALowResolutionIsStretchedOverTheTarget(t *testing.T) {
	Slow(t)
	s := studioWith(t, lit.Config{Resolution: 0.25, Samples: 1, ShadowSize: 32})
	s.Root().AddMesh(s.floor, red)
	s.Root().AddMesh(s.floor, green).SetPosition(mgl32.Vec3{4, 1, 0})
	s.render().want("at the left", -4, -4, mgl32.Vec3{1, 0, 0})
	s.want("at the right", 3.9, 3.9, mgl32.Vec3{0, 1, 0})
	s.want("half a pixel past the edge, in a blend four pixels wide", 0, 0, mgl32.Vec3{0.375, 0.625, 0})
	_, err := scene.New(s.device, lit.Config{Resolution: 2})
	WantError(t, err, "Resolution")
}

func TestShadowsDoNotShimmer(t *testing.T) {
	s := newStudio(t)
	s.Look.NoSun = false
	s.Look.ToSun = mgl32.Vec3{1, 1.3, 0.4}
	s.Look.ShadowDistance = 200
	s.Root().AddMesh(s.floor, nil).SetScale(grey(4))
	s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{9, 12, 3}).SetScale(grey(2))
	before := s.render().pixels
	if !slices.ContainsFunc(before, func(p mgl32.Vec4) bool { return p[0] > 0.1 && p[0] < 0.6 }) {
		t.Fatal("no shadow's edge is in view")
	}
	for shift := 1; shift < 6; shift++ { // whole pixels, which are no whole number of texels
		s.Camera.Position[0] += 1.0 / 8
		for i, p := range s.render().pixels {
			if i%side+shift < side && sl.Abs(p[0]-before[i+shift][0]) > 0.03 {
				t.Fatalf("after moving %d pixels, pixel %d is %v, and was %v", shift, i, p, before[i+shift])
			}
		}
	}
}

func TestASunPastHalfFloatsKeepsItsLight(t *testing.T) {
	const width, height, sun = 256, 128, 4e6
	s := newStudio(t)
	panorama := &assets.HDR{Width: width, Height: height, Pix: make([]mgl32.Vec3, width*height)}
	panorama.Pix[20*width+70] = grey(sun)
	panorama.Pix[100*width] = mgl32.Vec3{float32(math.NaN()), -1, 0}
	s.Look.Environment = Must(lit.NewEnvironment(s.device, panorama))(t)
	s.Look.SkyBrightness = 1
	s.Root().AddMesh(s.floor, nil)
	s.Root().AddMesh(s.mesh(assets.Sphere(1, 0)), &lit.Material{Metallic: 1, Gloss: 1})
	sin, cos := math.Sincos(math.Pi * 20.5 / height)
	want := float32(sun * sin * (math.Pi / height) * (2 * math.Pi / width) * cos / math.Pi)
	if got := s.render().at(3, 3)[0]; !(sl.Abs(got/want-1) < 0.1) {
		t.Errorf("white paint shows %v, want %v", got, want)
	}
	s.Look.NoBloom = false
	s.Look.NoToneMapping = false
	s.Look.HideSky = false
	s.Look.SkyBrightness = 1e6
	if i := slices.IndexFunc(s.render().pixels, func(p mgl32.Vec4) bool { return !(p[0] > 0.5 && p[0] < 1.01) }); i >= 0 {
		t.Errorf("pixel %d is %v", i, s.pixels[i])
	}
}

func TestBloomSpreadsLightWithoutMakingAny(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, &lit.Material{Color: mgl32.Vec4{3: 1}, Unlit: true})
	s.Root().AddMesh(s.box, &lit.Material{Emission: grey(100)})
	s.Look.NoBloom = false
	s.Look.Bloom = 0.5
	var sum float32
	for _, p := range s.render().pixels {
		sum += p[0]
	}
	if near, far := s.at(0.75, 0)[0], s.at(2, 0)[0]; sl.Abs(sum/(64*100)-1) > 0.03 || near < 1 || far > near/2 {
		t.Errorf("the light adds up to %v, and is %v near the light and %v farther off", sum, near, far)
	}
}

func TestBlendedObjectsAreSortedAndMirroredOnesKeepTheirWinding(t *testing.T) {
	s := newStudio(t)
	glass := func(color mgl32.Vec4, y float32) {
		s.Root().AddMesh(s.floor, &lit.Material{Color: color, Alpha: assets.Blended, Unlit: true}).SetPosition(mgl32.Vec3{-4, y, 0})
	}
	glass(mgl32.Vec4{1, 0, 0, 0.5}, 2)
	glass(mgl32.Vec4{0, 0, 1, 0.5}, 1)
	glass(mgl32.Vec4{0, 1, 0, 0.5}, 3)
	s.Root().AddMesh(s.floor, &lit.Material{Color: mgl32.Vec4{3: 1}, Unlit: true}).SetPosition(mgl32.Vec3{0, -1, 0})
	s.Root().AddLight(&lit.Light{Kind: assets.DirectionalLight}).LookAt(mgl32.Vec3{0, -1, 0})
	tile := s.mesh(assets.Plane(1, 1, 1))
	over := mgl32.QuatRotate(math.Pi, mgl32.Vec3{1, 0, 0})
	s.Root().AddMesh(tile, nil).SetPosition(mgl32.Vec3{2, 0, -3})
	s.Root().Add("").SetScale(mgl32.Vec3{-1, 1, 1}).AddMesh(tile, nil).SetPosition(mgl32.Vec3{-2, 0, -1.5})
	s.Root().AddMesh(tile, nil).SetPosition(mgl32.Vec3{2, 0, 0}).SetRotation(over)
	s.Root().AddMesh(tile, &lit.Material{DoubleSided: true}).SetPosition(mgl32.Vec3{2, 0, 1.5}).SetRotation(over).SetScale(mgl32.Vec3{1, 1, -1})
	s.render().want("three sheets of glass", -2, 0, mgl32.Vec3{0.25, 0.5, 0.125})
	s.want("a front", 2, -3, grey(matte))
	s.want("a mirrored front", 2, -1.5, grey(matte))
	s.want("a back", 2, 0, grey(0))
	s.want("a mirrored back that is double sided", 2, 1.5, grey(matte))
}
