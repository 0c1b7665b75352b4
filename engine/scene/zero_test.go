package scene_test

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

func TestALookFadesToZero(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	if fresh := Must(scene.New(s.device, lit.Config{ShadowSize: 16}))(t); fresh.Look.Exposure != 1 || fresh.Look.Bloom != 0.04 || fresh.Camera.Near != 0.1 {
		t.Errorf("a new scene's look is %+v", fresh.Look)
	}
	floor := s.Root().AddMesh(s.floor, nil)
	s.Look = lit.Look{NoBloom: true, NoToneMapping: true}
	if s.render().at(0, 0)[1] < 0.5 || s.Look.SkyBrightness != 1 {
		t.Errorf("a replaced look shows %v, and is %+v", s.at(0, 0), s.Look)
	}
	s.Look.Sunlight = grey(0)
	s.Look.SkyBrightness = 0
	s.render().want("without sun or sky", 0, 0, grey(0))

	floor.SetMaterial(red)
	s.Look.FogColor = grey(0)
	s.Look.FogDensity = math.Ln2 / 10
	s.render().want("in black fog", 0, 0, mgl32.Vec3{0.5, 0, 0})

	s.Look = lit.Look{NoToneMapping: true}
	s.Look.FillDefaults()
	s.Look.Exposure = 0
	s.DrawLine(mgl32.Vec3{-3, 1, 0.06}, mgl32.Vec3{3, 1, 0.06}, grey(1).Vec4(1))
	s.render().want("starting at no exposure", 0, 0, grey(0))
}

func TestLightsFadeToZero(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	light := new(lit.Light)
	s.Root().AddLight(light).SetPosition(mgl32.Vec3{0, 1, 0}).LookAt(grey(0))
	for field, fade := range map[string]func(){
		"Intensity":  func() { light.Intensity = 0 },
		"Color":      func() { light.Color = grey(0) },
		"Range":      func() { light.Range = 0 },
		"OuterAngle": func() { light.OuterAngle = 0 },
	} {
		*light = lit.Light{Kind: assets.SpotLight}
		if s.render().at(0.25, 0)[0] < 0.1 {
			t.Errorf("a light overwritten with a literal gives %v", s.at(0.25, 0))
		}
		fade()
		s.render().want("with no "+field, 0.25, 0, grey(0))
	}
}

func TestMaterialsFadeToZero(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, red)
	cover := &lit.Material{Alpha: assets.Blended, Unlit: true}
	box := s.Root().AddMesh(s.box, cover)
	cover.Color = mgl32.Vec4{}
	s.render().want("under clear black", 0, 0, red.Color.Vec3())
	box.Remove()
	s.Root().AddMesh(s.box, cover)
	s.render().want("with the material added again", 0, 0, red.Color.Vec3())

	*cover = lit.Material{Color: mgl32.Vec4{0, 1, 0, 0.25}, Alpha: assets.Cutout, Unlit: true}
	s.render().want("under the default cutoff", 0, 0, red.Color.Vec3())
	cover.Cutoff = 0
	s.render().want("with a cutoff of zero", 0, 0, green.Color.Vec3())
}

func TestAModelsZerosAreZeros(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	glass := &assets.Mesh{Parts: []assets.Part{{Geometry: assets.Box(1, 1, 1), Material: &assets.Material{Alpha: assets.Blended, Unlit: true}}}}
	off := &assets.Light{Color: grey(1)}
	above := assets.Transform{Position: mgl32.Vec3{0, 1, 0}, Scale: grey(1)}
	data := &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Transform: above, Mesh: glass, Light: off}}}
	s.Root().AddModel(Must(scene.NewModel(s.device, data))(t))
	s.render().want("a clear box in the dark", 0, 0, grey(0))
	if *off != (assets.Light{Color: grey(1)}) {
		t.Errorf("the model's light has become %+v", *off)
	}
}

// Under the race detector, this shows that scenes on several goroutines can be given the same values.
func TestDefaultsCanBeFilledInConcurrently(t *testing.T) {
	material := new(lit.Material)
	light := new(lit.Light)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			material.FillDefaults()
			light.FillDefaults()
			if material.Color[3] != 1 || light.Intensity != 1 {
				t.Error("a default is missing")
			}
		})
	}
	group.Wait()
}

func TestSpeedsAndDistancesReachZero(t *testing.T) {
	s := newStudio(t)
	arm := s.Root().AddModel(Must(scene.NewModel(s.device, newArm()))(t))
	wantTime := func(what string, config scene.PlayConfig, want float32) {
		t.Helper()
		Check(t, arm.Play("bend", config))
		s.Update(0.125)
		if time, going := arm.Playing("bend"); time != want || !going {
			t.Errorf("%s, the clip is at %v, want %v; going: %v", what, time, want, going)
		}
	}
	wantTime("at first", scene.PlayConfig{}, 0.125)
	Check(t, arm.SetSpeed("bend", 0))
	wantTime("at a speed of zero", scene.PlayConfig{}, 0.125)
	wantTime("given a Speed", scene.PlayConfig{Speed: 2}, 0.375)
	wantTime("without it", scene.PlayConfig{}, 0.5)
	WantError(t, arm.SetSpeed("fly", 1), `no clip "fly"`)

	target := s.Root().Add("")
	follow := scene.Follow{Camera: &s.Camera}
	follow.Update(target, 0)
	follow.Offset = grey(0)
	follow.Lag = 0
	follow.Update(target.SetPosition(grey(3)), 0.01)
	wantNear(t, "a camera with no offset or lag", s.Camera.Position, grey(3))

	fly := scene.Fly{Camera: &s.Camera}
	fly.Steer(mgl32.Vec2{}, mgl32.Vec2{}, 0, grey(0))
	fly.Speed = 0
	fly.Steer(mgl32.Vec2{}, mgl32.Vec2{}, 0, grey(1))
	wantNear(t, "a camera that flies at no speed", s.Camera.Position, grey(3))

	s.Root().AddMesh(s.floor, nil)
	if hit, found := s.Cast(lit.Ray{Origin: grey(1), Direction: down}, scene.CastConfig{Limited: true}); found {
		t.Errorf("a cast of no length finds %+v", hit)
	}
}

func TestPointsAndLinesWithoutNormalsAddTheirEmission(t *testing.T) {
	s := newStudio(t)
	line := s.mesh(&assets.Geometry{Primitive: assets.Lines, Positions: []mgl32.Vec3{{-3, 0, 1.0 / 16}, {3, 0, 1.0 / 16}}, Indices: []uint32{0, 1}})
	material := &lit.Material{Color: mgl32.Vec4{0.5, 0, 0, 1}, Emission: mgl32.Vec3{0.25, 1, 0}}
	s.Root().AddMesh(line, material)
	s.render().want("the line", 0, 0, mgl32.Vec3{0.75, 1, 0})
	material.Unlit = true
	s.render().want("with an unlit material", 0, 0, mgl32.Vec3{0.5, 0, 0})
}

func TestDebugLinesFadeToZero(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, red)
	for _, opacity := range []float32{1, 0.5, 0} {
		s.DrawLine(mgl32.Vec3{-3, 1, 1.0 / 16}, mgl32.Vec3{3, 1, 1.0 / 16}, mgl32.Vec4{3: opacity})
		s.render().want(fmt.Sprint("under a black line of opacity ", opacity), 0, 0, mgl32.Vec3{1 - opacity, 0, 0})
	}
}

func TestASkyFadesToBlack(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	s.Look.SkyBrightness = 1
	s.Look.Environment = Must(lit.NewSky(s.device, lit.Sky{NoDefaults: true}))(t)
	s.render().want("under a black sky", 0, 0, grey(0))
	s.Look.Environment = nil
	if day := s.render().at(0, 0); day[2] < 0.4 {
		t.Errorf("under the default sky the floor is %v", day)
	}
}

func TestShadowDistanceFadesToZero(t *testing.T) {
	s := newStudio(t)
	s.Look = lit.Look{ToSun: mgl32.Vec3{1, 1, 0}, Sunlight: grey(math.Sqrt2), NoBloom: true, NoToneMapping: true}
	s.Look.FillDefaults()
	s.Look.SkyBrightness = 0
	s.Root().AddMesh(s.floor, nil)
	s.Root().AddMesh(s.box, &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}}).SetPosition(mgl32.Vec3{2, 2, 0})
	// The floor is ten metres from the camera.
	for _, c := range []struct{ distance, near, light float32 }{
		{distance: s.Look.ShadowDistance, near: 0.1, light: 0},
		{distance: s.Look.ShadowDistance, near: 0.01, light: 0},
		{distance: s.Look.ShadowDistance, near: 0, light: 0},
		{distance: 80, near: 0.01, light: 0},
		{distance: 1e-3, near: 0.1, light: matte},
		{distance: 0, near: 0.1, light: matte},
		{distance: -1, near: 0.1, light: matte},
	} {
		s.Look.ShadowDistance = c.distance
		s.Camera.Near = c.near
		s.Camera.FillDefaults()
		s.render().want(fmt.Sprintf("%+v", c), 0, 0, grey(c.light))
	}
}

func TestTheSunKeepsItsDirectionAtZero(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	s.Look.NoSun = false
	s.Look.Sunlight = grey(1)
	for _, length := range []float32{1, 1e-3, 0} {
		s.Look.ToSun = mgl32.Vec3{0, length, 0}
		s.render().want(fmt.Sprint("with a ToSun of length ", length), 0, 0, grey(matte))
	}
}

func TestTheLensFadesToZero(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	s.Root().AddLight(&lit.Light{Range: 100}).SetPosition(mgl32.Vec3{2, 1, 2})
	// One tile is 5 cm in front of the camera, and the other is under it on the floor.
	tile := s.mesh(assets.Plane(0.02, 0.02, 1))
	near := s.Root().AddMesh(tile, red).SetPosition(mgl32.Vec3{0, 9.95, 0}).SetScale(grey(100))
	s.Root().AddMesh(tile, green).SetPosition(mgl32.Vec3{0, 0.1, 0})
	s.render().want("with the default Near", 0.5, 0.5, grey(matte/float32(math.Pow(5.13, 1.5))))
	s.Camera.Near = 0
	s.render().want("with a Near of zero", 0.5, 0.5, red.Color.Vec3())
	s.want("the lit floor with it", 2, 2, grey(matte))
	s.Camera.Far = 0
	s.render().want("with a Far of zero", 0.5, 0.5, grey(0))

	s.Camera.Height = 0
	s.render().want("in perspective, with a Near of zero", 0.5, 0.5, red.Color.Vec3())
	near.Remove()
	s.Camera.Near = 0.1
	for _, angle := range []float32{1e-3, 0} {
		s.Camera.FieldOfView = angle
		s.render().want(fmt.Sprint("with a FieldOfView of ", angle), 3, -3, green.Color.Vec3())
	}
}

func TestAModelsOrthographicCameraCanStartAtZero(t *testing.T) {
	s := newStudio(t)
	data := &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Name: "eye", Camera: &assets.Camera{Height: 2, Far: 5}}}}
	placed := s.Root().AddModel(Must(scene.NewModel(s.device, data))(t))
	s.Camera = Must(placed.Find("eye"))(t).Camera()
	s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{0, 0, -0.55})
	s.render().want("a face 5 cm away", 0, 0, red.Color.Vec3())
}
