package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

var black = mgl32.Vec4{0, 0, 0, 1}

// Straight on, a smooth black surface under an even sky shows its Fresnel reflectance.
func TestExtensionsReflectWhatFresnelSays(t *testing.T) {
	Slow(t)
	s := newStudio(t).evenSky()
	s.Look.NoBounce = true
	floor := s.Root().AddMesh(s.floor, nil)
	for name, c := range map[string]struct {
		material lit.Material
		want     mgl32.Vec3
	}{
		"plain":          {lit.Material{}, grey(0.04)},
		"diamond":        {lit.Material{IOR: 2.42}, grey(1.42 * 1.42 / (3.42 * 3.42))},
		"tinted":         {lit.Material{IOR: 3, Specular: lit.Specular{Strength: 0.5, Color: mgl32.Vec3{2, 1, 0}}}, mgl32.Vec3{0.25, 0.125, 0}},
		"varnished":      {lit.Material{Clearcoat: lit.Clearcoat{Strength: 1}}, grey(0.04 + 0.96*0.04)},
		"half varnished": {lit.Material{Clearcoat: lit.Clearcoat{Strength: 0.5}}, grey(0.02 + 0.98*0.04)},
	} {
		c.material.Color = black
		c.material.Gloss = 1
		floor.SetMaterial(&c.material)
		s.render().want(name, 0, 0, c.want)
	}
}

func TestExtensionsNeitherMakeNorLoseLight(t *testing.T) {
	Slow(t)
	s := newStudio(t).evenSky()
	s.Look.NoBounce = true
	ball := s.Root().AddMesh(s.mesh(assets.Sphere(3, 0)), nil)
	for name, material := range map[string]*lit.Material{
		"sheen":      {Sheen: lit.Sheen{Color: grey(1), Roughness: 0.5}},
		"clearcoat":  {Clearcoat: lit.Clearcoat{Strength: 1, Roughness: 0.2}},
		"anisotropy": {Metallic: 1, Gloss: 0.7, Anisotropy: lit.Anisotropy{Strength: 1}},
		"glass":      {Gloss: 0.7, Transmission: lit.Transmission{Strength: 1, Thickness: 1}},
	} {
		ball.SetMaterial(material)
		s.render()
		for x := float32(0); x < 2.8; x += 0.25 {
			s.want(name, x, 0, grey(1))
		}
	}
}

func TestSheenIsBrightestAtTheEdge(t *testing.T) {
	s := newStudio(t).evenSky()
	s.Look.NoBounce = true
	velvet := &lit.Material{Color: black, Sheen: lit.Sheen{Color: mgl32.Vec3{1, 0, 0}, Roughness: 0.4}}
	s.Root().AddMesh(s.mesh(assets.Sphere(3, 0)), velvet)
	s.render()
	middle, edge := s.at(0, 0), s.at(2.8, 0)
	if inMiddle, atEdge := middle[0]-middle[1], edge[0]-edge[1]; !(inMiddle > 0 && atEdge > 4*inMiddle) {
		t.Errorf("the sheen is %v in the middle, and %v at the edge", inMiddle, atEdge)
	}
}

func TestAnisotropyDrawsAHighlightOutAlongTheTangent(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		steel := &lit.Material{Metallic: 1, Gloss: 0.7, Anisotropy: lit.Anisotropy{Strength: 0.8}}
		s.Root().AddMesh(s.floor, steel)
		s.Root().AddLight(&lit.Light{}).SetPosition(mgl32.Vec3{0, 3, 0})
		// The floor's u runs along X, and its v along Z.
		for rotation, along := range map[float32]mgl32.Vec2{0: {2, 0}, math.Pi / 2: {0, 2}, math.Pi / 4: {1.4, -1.4}} {
			steel.Anisotropy.Rotation = rotation
			s.render()
			if bright, dim := s.at(along[0], along[1])[0], s.at(along[1], -along[0])[0]; !(bright > 10*dim) {
				s.Errorf("turned by %v, it is %v along the grain and %v across it", rotation, bright, dim)
			}
		}
	})
}

func TestGlassBendsAbsorbsAndBlurs(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		// The floor is white to the west of x = 0, and red to the east.
		s.Root().AddMesh(s.floor, &lit.Material{Unlit: true})
		s.Root().AddMesh(s.floor, red).SetPosition(mgl32.Vec3{4, 0.01, 0})
		glass := &lit.Material{Gloss: 1, Transmission: lit.Transmission{Strength: 1}}
		pane := s.Root().AddMesh(s.mesh(assets.Plane(3, 3, 1)), glass).SetPosition(mgl32.Vec3{0, 4, 0}).SetScale(grey(2))
		s.render().want("through a thin pane", -0.25, 0, grey(0.96))
		s.want("through a thin pane", 0.25, 0, mgl32.Vec3{0.96})

		// With its scale, it is two metres thick.
		glass.Transmission = lit.Transmission{Strength: 1, Thickness: 1, AttenuationColor: mgl32.Vec3{1, 0.5, 0.1}, AttenuationDistance: 1}
		s.render().want("through tinted glass", -1, 0, mgl32.Vec3{1, 0.25, 0.01}.Mul(0.96))

		// Tilted by 45 degrees, it turns a ray 17 degrees to the east, by Snell's law: 58 cm over two metres.
		glass.Transmission.AttenuationDistance = 0
		pane.SetRotation(mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 0, 1}))
		s.render().want("short of the bent edge", -0.85, 0, grey(0.95))
		s.want("past it", -0.45, 0, mgl32.Vec3{0.95})

		pane.SetRotation(mgl32.QuatIdent())
		glass.Gloss = 0.4
		if green := s.render().at(0.25, 0)[1]; !(green > 0.2 && green < 0.5) {
			s.Errorf("just past the edge, rough glass shows %v of the white", green)
		}
	})
}

func TestVariantsSwapOneInstancesMaterials(t *testing.T) {
	s := newStudio(t)
	file := modelOf(assets.Plane(1, 1, 1), nil)
	file.Variants = []string{"unchanged", "green"}
	file.Nodes[0].Mesh.Variants = []assets.VariantMaterial{{Variant: 1, Material: &assets.Material{Color: green.Color, Unlit: true}}}
	model := Must(scene.NewModel(s.device, file))(t)
	WantEqual(t, model.Variants(), file.Variants)
	tile := s.Root().AddModel(model)
	s.Root().AddModel(model).SetPosition(mgl32.Vec3{2})
	for _, step := range []struct {
		name string
		want *lit.Material
	}{{"green", green}, {"unchanged", red}, {"green", green}, {"", red}} {
		Check(t, tile.SetVariant(step.name))
		s.render().want(step.name, 0, 0, step.want.Color.Vec3())
		s.want("the other instance", 2, 0, red.Color.Vec3())
	}
	WantError(t, tile.SetVariant("blue"), `no variant "blue"`, "green")
	WantError(t, s.Root().SetVariant("green"), "AddModel")
}
