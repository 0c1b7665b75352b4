package scene_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// wantLit checks the floor against the inverse square law, for a white lamp of 10 candela.
func (s *studio) wantLit(what string, x, z float32, lamp mgl32.Vec3) {
	s.Helper()
	center := sl.Offset(sl.Floor(mgl32.Vec2{x + 4, z + 4}.Mul(side/8)), 0.5).Mul(8.0 / side)
	offset := lamp.Sub(mgl32.Vec3{center[0] - 4, 0, center[1] - 4})
	want := matte * 10 * offset[1] / (offset.Len() * offset.LenSqr())
	if got := s.at(x, z)[0]; !(mgl32.Abs(got/want-1) < 0.1) {
		s.Errorf("%s: the light at (%v, %v) is %v, want %v", what, x, z, got, want)
	}
}

func TestALampCastsShadowsEveryWay(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		lamp := mgl32.Vec3{0, 1, 0}
		s.Root().AddMesh(s.floor, nil)
		s.Root().AddLight(&lit.Light{Intensity: 10}).SetPosition(lamp)
		post := s.Root().AddMesh(s.box, red).SetScale(mgl32.Vec3{0.4, 2, 0.4})
		for eighth := range 8 {
			way := sl.Rotate(mgl32.Vec2{1, 0}, math.Pi/4*float32(eighth))
			post.SetPosition(mgl32.Vec3{1.5 * way[0], 1, 1.5 * way[1]})
			s.render().want("behind the post", 3*way[0], 3*way[1], grey(0))
			s.wantLit("before it", 0.8*way[0], 0.8*way[1], lamp)
			s.wantLit("to its side", -3*way[1], 3*way[0], lamp)
		}
	})
}

func TestEveryKindOfMeshShadowsEveryKindOfLamp(t *testing.T) {
	Slow(t)
	lamp := mgl32.Vec3{-2, 4, 0}
	for name, light := range map[string]*lit.Light{
		"point":       {Intensity: 10},
		"narrow spot": {Intensity: 10, Kind: assets.SpotLight, InnerAngle: 0.95, OuterAngle: 1},
		"wide spot":   {Intensity: 10, Kind: assets.SpotLight, InnerAngle: 1.3, OuterAngle: 1.4},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			s.Root().AddMesh(s.floor, nil)
			s.Root().AddLight(light).SetPosition(lamp).LookAt(mgl32.Vec3{})
			// A tile half way down has a shadow twice its size, from x = 1 to 3.
			tile := s.mesh(assets.Plane(1, 1, 1))
			shader := Must(lit.NewShader(s.device, shaders.Stages(stayPut, dissolve)))(t)
			caster := s.Root().AddMesh(tile, red).SetPosition(mgl32.Vec3{0, 2, 0})
			s.render().want("its shadow", 1.5, 0, grey(0))
			s.want("its shadow", 2.5, 0.5, grey(0))
			s.wantLit("beside that", 2, 1.5, lamp)

			caster.SetMaterial(&lit.Material{Shader: shader}).SetValues(mgl32.Vec4{0.5})
			s.render().wantLit("where a shader has cut it away", 1.5, 0, lamp)
			s.want("the rest", 2.5, 0, grey(0))

			cutout := &lit.Material{Alpha: assets.Cutout}
			caster.SetMaterial(cutout)
			s.render().want("under a cut-out", 1.5, 0, grey(0))
			cutout.Color[3] = 0
			s.render().wantLit("once that has faded", 1.5, 0, lamp)

			solid := &lit.Material{}
			caster.SetMaterial(solid)
			s.render().want("under a solid again", 1.5, 0, grey(0))
			solid.NoShadow = true
			s.render().wantLit("once it opts out", 1.5, 0, lamp)
			solid.NoShadow = false
			light.NoShadow = true
			s.render().wantLit("once the lamp opts out", 1.5, 0, lamp)
		})
	}
}

// Nothing on the host changes here, so a map that was wrongly kept would show.
func TestALampsShadowFollowsWhatTheDeviceMoves(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	lamp := mgl32.Vec3{-2, 4, 0}
	tile := s.mesh(assets.Plane(1, 1, 1))
	s.Root().AddMesh(s.floor, nil)
	s.Root().AddLight(&lit.Light{Intensity: 10}).SetPosition(lamp)
	instances := Zeros[lit.Instance](t, s.device, 1)
	s.Root().AddInstances(tile, red, instances)
	for _, z := range []float32{-1, -1, 1} {
		c := Commands(s.device)
		gpu.Write(c, instances, []lit.Instance{lit.NewInstance(mgl32.Vec3{0, 2, z})})
		Check(t, c.Run())
		s.render().want("an instance's shadow", 2, 2*z, grey(0))
		s.wantLit("the other side", 2, -2*z, lamp)
	}

	shader := Must(lit.NewShader(s.device, shaders.Stages(drift, tint)))(t)
	s.Root().AddMesh(tile, &lit.Material{Shader: shader}).SetPosition(mgl32.Vec3{0, 2, -1})
	s.render().want("a drifting tile's shadow", 2, -2, grey(0))
	s.Update(1)
	s.render().want("a second later", 2, 0, grey(0))
	s.wantLit("where it was", 2, -2, lamp)
}

func TestASkinnedMeshShadowsALampAsItIsPosed(t *testing.T) {
	s := newStudio(t)
	lamp := mgl32.Vec3{-2, 4, 0}
	s.Root().AddMesh(s.floor, nil)
	s.Root().AddLight(&lit.Light{Intensity: 10}).SetPosition(lamp)
	g := assets.Plane(1, 1, 1)
	for range g.Positions {
		g.Joints = append(g.Joints, [4]uint16{})
		g.JointWeights = append(g.JointWeights, mgl32.Vec4{1})
	}
	file := modelOf(g, nil)
	file.Nodes[0].Skin = &assets.Skin{Joints: []int{1}, InverseBinds: []mgl32.Mat4{mgl32.Ident4()}}
	file.Nodes = append(file.Nodes, assets.Node{Name: "bone"})
	file.Roots = append(file.Roots, 1)
	bone, _ := s.Root().AddModel(Must(scene.NewModel(s.device, file))(t)).Find("bone")
	for _, z := range []float32{-1, 1} {
		bone.SetPosition(mgl32.Vec3{0, 2, z})
		s.render().want("its shadow", 2, 2*z, grey(0))
		s.wantLit("the other side", 2, -2*z, lamp)
	}
}

func TestABulbNeitherShadowsItsLampNorDoublesIt(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	s.Look.NoBounce = false
	lamp := mgl32.Vec3{0, 1.5, 0}
	s.Root().AddMesh(s.floor, nil)
	bulb := s.Root().AddMesh(s.mesh(assets.Sphere(0.3, 0)), &lit.Material{Emission: grey(35), DoubleSided: true}).SetPosition(lamp)
	bulb.AddLight(&lit.Light{Intensity: 10})
	s.render().wantLit("the floor", 1, 0, lamp)
}

func TestHundredsOfLampsDoNotShineThroughAWall(t *testing.T) {
	Slow(t)
	for _, lamps := range []int{300, 2000} {
		t.Run(fmt.Sprint(lamps), func(t *testing.T) {
			s := newStudio(t)
			s.Root().AddMesh(s.floor, nil)
			s.Root().AddMesh(s.box, nil).SetScale(mgl32.Vec3{0.2, 3, 20}).SetPosition(mgl32.Vec3{0, 1.5, 0})
			random := sl.NewRand(0, 3)
			for range lamps {
				place := mgl32.Vec3{random.Between(-3, -0.3), random.Between(0.2, 2), random.Between(-4, 4)}
				s.Root().AddLight(&lit.Light{Intensity: 30 / float32(lamps), Range: 5}).SetPosition(place)
			}
			s.render()
			for z := float32(-3.5); z < 4; z++ {
				if near := s.at(-1, z)[0]; near < 0.3 {
					t.Errorf("among the lamps, the light is only %v", near)
				}
				for _, x := range []float32{0.25, 0.5, 1, 2} {
					s.want("behind the wall", x, z, grey(0))
				}
			}
		})
	}
}

// On low, most of these maps are a few frames old. One that was read from where its lamp is now would move the wall with it.
func TestLampsThatTakeTurnsKeepTheirShadowsInPlace(t *testing.T) {
	s := newStudio(t)
	Check(t, s.SetConfig(lit.Config{Quality: lit.Low, Resolution: 1}))
	s.Root().AddMesh(s.floor, nil)
	wall := s.Root().AddMesh(s.box, nil).SetScale(mgl32.Vec3{0.2, 3, 20}).SetPosition(mgl32.Vec3{0, 1.5, 0})
	swarm := s.Root().Add("swarm")
	for i := range 64 {
		swarm.AddLight(&lit.Light{Intensity: 0.1, Range: 6}).SetPosition(mgl32.Vec3{0, 0.8, float32(i)/8 - 4})
	}
	// The last step is a jump through the wall, which no map can wait out.
	for _, x := range []float32{-1.4, -1.2, -1, -0.8, -0.6, -0.4, 0.5} {
		swarm.SetPosition(mgl32.Vec3{x, 0, 0})
		s.render()
		for _, distance := range []float32{0.25, 0.5, 1} {
			s.want(fmt.Sprint("behind the wall from lamps at ", x), -sl.Sign(x)*distance, 0, grey(0))
		}
	}
	wall.SetPosition(mgl32.Vec3{0, -9, 0})
	for range 4 {
		s.render()
	}
	if left, right := s.at(-0.5, 0)[0], s.at(1.5, 0)[0]; !(left > 0.8*right && right > 0) {
		t.Errorf("four frames after the wall has gone, the light is %v where its shadow was, and %v opposite", left, right)
	}
}

// toon gives all of a light's colour wherever some of it arrives.
func toon(f sl.Fragment, v lit.Varyings, in lit.Inputs) mgl32.Vec4 {
	return lit.ShadeLights(f, v, in, nil, func(s lit.Surface, light lit.Incident) mgl32.Vec3 {
		return light.Color.Mul(sl.Step(0.1, s.Normal.Dot(light.ToLight)*light.Visibility) / 2)
	})
}

func TestACustomMaterialShapesTheLight(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		s.sunFromTheEast()
		s.Look.Sunlight = mgl32.Vec3{1, 0, 0}
		s.Root().AddLight(&lit.Light{Kind: assets.DirectionalLight, Color: mgl32.Vec3{0, 0.5, 0}}).LookAt(mgl32.Vec3{0, -1, 2})
		s.Root().AddMesh(s.floor, &lit.Material{Shader: Must(lit.NewShader(s.device, shaders.Stages(stayPut, toon)))(s)})
		s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{2, 2, 0})
		s.render().want("in the sun", -2, 2, mgl32.Vec3{0.5, 0.25, 0})
		s.want("in the shadow", 0, 0, mgl32.Vec3{0, 0.25, 0})
	})
}

func TestLosingTheLastLampCompilesNothing(t *testing.T) {
	Slow(t)
	s := studioWith(t, lit.Config{ShadowSize: 512})
	s.Root().AddMesh(s.floor, nil)
	lamp := s.Root().AddLight(&lit.Light{Range: 4}).SetPosition(mgl32.Vec3{0, 1, 0})
	s.render()
	if s.at(0, 0).Vec3() == grey(0) {
		t.Fatal("the lamp gives no light")
	}
	table := VulkanOf(s.device)
	createModule := table.CreateShaderModule
	Replace(t, &table.CreateShaderModule, func(d vk.Device, info *vk.ShaderModuleCreateInfo, out *vk.ShaderModule) vk.Result {
		t.Error("a shader was compiled")
		return createModule(d, info, out)
	})
	lamp.SetHidden(true)
	s.render().want("the floor", 0, 0, grey(0))
}
