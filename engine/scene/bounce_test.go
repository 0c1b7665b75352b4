package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// daylight is the default look, shown as it is.
func (s *studio) daylight() *studio {
	s.Look = lit.Look{NoBloom: true, NoToneMapping: true}
	s.Look.FillDefaults()
	return s
}

// night has no light but what a test adds.
func (s *studio) night() *studio {
	s.daylight().Look.NoSun = true
	s.Look.SkyBrightness = 0
	return s
}

// evenSky is as bright all round, and has no sun.
func (s *studio) evenSky() *studio {
	s.daylight().Look.NoSun = true
	s.Look.Environment = Must(lit.NewSky(s.device, lit.Sky{Zenith: grey(1), Horizon: grey(1), Ground: grey(1)}))(s)
	return s
}

func (s *studio) play(frames int) *studio {
	s.Helper()
	for range frames {
		s.Update(1.0 / 60)
		s.render()
	}
	return s
}

// seen returns the light from a point of the world.
func (s *studio) seen(p mgl32.Vec3) mgl32.Vec3 {
	width, height := s.target.Size()
	pixel, _ := s.Camera.Pixel(p, width, height)
	return s.pixels[int(pixel[1])*width+int(pixel[0])].Vec3()
}

func (s *studio) wantSeen(what string, p, want mgl32.Vec3, share float32) {
	s.Helper()
	if got := s.seen(p); !(got.Sub(want).Len() <= 0.005+share*want.Len()) {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s *studio) brightest() (most float32) {
	for _, p := range s.pixels {
		most = max(most, p[0], p[1], p[2])
	}
	return most
}

// room is round the origin, with walls of 20 cm. Its children are those at -X, +X, -Y and so on.
func (s *studio) room(inside mgl32.Vec3, material *lit.Material) (room scene.Node, walls []scene.Node) {
	room = s.Root().Add("room")
	for i := range 6 {
		var position mgl32.Vec3
		size := inside.Add(grey(0.4))
		position[i/2] = float32(i%2*2-1) * (inside[i/2]/2 + 0.1)
		size[i/2] = 0.2
		walls = append(walls, room.AddMesh(s.box, material).SetPosition(position).SetScale(size))
	}
	return room, walls
}

var plaster = &lit.Material{Color: mgl32.Vec4{0.6, 0.6, 0.6, 1}}

// dark is 12 levels of 255 in sRGB.
const dark = 0.0037

func TestASealedRoomIsDark(t *testing.T) {
	Slow(t)
	for _, c := range []struct {
		inside  mgl32.Vec3
		turn    float32
		quality lit.Quality
	}{
		{inside: mgl32.Vec3{5, 3, 7}, quality: lit.High},
		{inside: mgl32.Vec3{6, 2.6, 9}, turn: 0.6, quality: lit.High},
		{inside: mgl32.Vec3{6, 2.6, 9}, turn: 2, quality: lit.Low},
		{inside: mgl32.Vec3{0.9, 2, 0.9}, turn: 1, quality: lit.Medium},
		{inside: mgl32.Vec3{2, 2.4, 60}, turn: 0.3, quality: lit.High},
		{inside: mgl32.Vec3{2, 2.4, 60}, quality: lit.Low},
		{inside: mgl32.Vec3{40, 12, 400}, quality: lit.High},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s := newStudio(t).daylight()
			Check(t, s.SetConfig(lit.Config{Quality: c.quality}))
			s.resize(128, 128)
			s.Look.FogDensity = 0.05
			room, _ := s.room(c.inside, plaster)
			rotation := mgl32.QuatRotate(c.turn, mgl32.Vec3{0, 1, 0})
			room.SetRotation(rotation)
			room.AddMesh(s.mesh(assets.Sphere(0.2, 0)), &lit.Material{Metallic: 1, Gloss: 1}).SetPosition(mgl32.Vec3{0, -0.3, 0.4*c.inside[2] - 0.6})
			room.AddLight(&lit.Light{Intensity: 30}).SetPosition(mgl32.Vec3{c.inside[0]/2 + 1, 0, 0})
			s.Root().AddLight(&lit.Light{Kind: assets.DirectionalLight, Intensity: 3})
			s.Camera = lit.Camera{Position: rotation.Rotate(mgl32.Vec3{0.1, 0, 0.4 * c.inside[2]}), Near: 0.01, FieldOfView: 1.2}.LookAt(mgl32.Vec3{})
			for _, frames := range []int{1, 8} {
				if most := s.play(frames).brightest(); !(most < dark) {
					t.Errorf("after %d more frames a pixel has %v", frames, most)
				}
			}
		})
	}
}

// Its end gets the sky through a mouth that fills 1/2,400 of what it faces, and little that has bounced so far.
func TestALongTunnelIsDarkFromItsMouth(t *testing.T) {
	Slow(t)
	for _, fieldOfView := range []float32{0.15, 1.2} {
		s := newStudio(t).daylight()
		s.resize(128, 128)
		room, walls := s.room(mgl32.Vec3{2, 2.4, 60}, plaster)
		walls[5].Remove()
		rotation := mgl32.QuatRotate(0.3, mgl32.Vec3{0, 1, 0})
		room.SetRotation(rotation)
		s.Camera = lit.Camera{Position: rotation.Rotate(mgl32.Vec3{0.1, 0, 32}), FieldOfView: fieldOfView}.LookAt(mgl32.Vec3{})
		s.play(2)
		for z := float32(0); z >= -30; z -= 10 {
			for _, across := range []mgl32.Vec3{{}, {-1, 0, 0}, {1, 0, 0}, {0, -1.2, 0}, {0, 1.2, 0}} {
				s.wantSeen(fmt.Sprint(across, " at ", z), rotation.Rotate(across.Add(mgl32.Vec3{0, 0, z})), grey(0), 0)
			}
		}
	}
}

// Its mouth fills 1/130 of what its end faces, so that has a few hundredths of the light outside, with what bounces.
func TestAFarPassageIsDarkThroughALongLens(t *testing.T) {
	Slow(t)
	s := newStudio(t).daylight()
	s.Root().AddMesh(s.box, plaster).SetScale(mgl32.Vec3{600, 1, 600}).SetPosition(mgl32.Vec3{0, -1.7, 0})
	_, walls := s.room(mgl32.Vec3{1.6, 2.2, 12}, plaster)
	walls[5].Remove()
	s.Camera = lit.Camera{Position: mgl32.Vec3{0.2, 0.3, 100}, FieldOfView: 0.05}.LookAt(mgl32.Vec3{})
	s.play(6)
	if end, outside := s.seen(mgl32.Vec3{0, 0, -6}), s.seen(mgl32.Vec3{2, -1.2, 6}); !(end.Len() < 0.05*outside.Len()) {
		t.Errorf("its end has %v, and the ground outside %v", end, outside)
	}
}

// formFactor is the share of a surface's light that comes from a rectangle straight in front of it.
func formFactor(width, height, distance float64) float32 {
	side := func(a, b float64) float64 {
		slant := math.Hypot(a/2, distance)
		return a / 2 / slant * math.Atan(b/2/slant)
	}
	return float32(2 / math.Pi * (side(width, height) + side(height, width)))
}

// openRoom is black but for the wall at -Z, and has none at +Z. So that wall gets only the sky that it sees.
func (s *studio) openRoom(inside mgl32.Vec3) {
	_, walls := s.evenSky().room(inside, soot)
	walls[4].SetMaterial(plaster)
	walls[5].Remove()
}

// From so far off it lies between the probes, and those outside it have 35 times its light.
func TestAFarPassageGetsOnlyTheSkyThatItSees(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	s.openRoom(mgl32.Vec3{1.6, 2.2, 6})
	s.resize(192, 192)
	want := plaster.Color[0] * formFactor(1.6, 2.2, 6.2)
	for _, distance := range []float32{25, 40, 55} {
		s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, distance}}
		if got := s.play(4).seen(mgl32.Vec3{0, 0, -3})[0]; !(got > want/2.5 && got < 2.5*want) {
			t.Errorf("from %v m its end has %v, want about %v", distance, got, want)
		}
	}
}

// A probe has about one ray through the window, and many have none.
func TestASmallWindowLightsAWallEvenly(t *testing.T) {
	const window, depth = 0.9, 4
	s := newStudio(t)
	s.openRoom(mgl32.Vec3{6, 6, depth})
	s.Look.SkyBrightness = 20
	for side := range 4 {
		s.Root().Add("").SetRotation(mgl32.QuatRotate(math.Pi/2*float32(side), mgl32.Vec3{0, 0, 1})).
			AddMesh(s.box, soot).SetPosition(mgl32.Vec3{2 + window/2, 0, depth / 2}).SetScale(mgl32.Vec3{4, 8, 0.02})
	}
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, 1.8}, FieldOfView: 1.2}
	s.play(12)
	for i := range 25 {
		offset := mgl32.Vec2{float32(i%5 - 2), float32(i/5 - 2)}.Mul(0.6)
		cosSqr := depth * depth / (depth*depth + offset.LenSqr())
		want := plaster.Color[0] * s.Look.SkyBrightness * formFactor(window, window, depth) * cosSqr * cosSqr
		s.wantSeen(fmt.Sprint("the wall at ", offset), offset.Vec3(-depth/2), grey(want), 0.5)
	}
}

// Black walls send nothing through the fog, but what they glow.
func TestFogTakesTheLightThatIsThere(t *testing.T) {
	s := newStudio(t).daylight()
	walls := &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}, Emission: grey(0.1)}
	_, sides := s.room(mgl32.Vec3{4, 4, 4}, walls)
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, 1}}
	s.Look.NoSun = true
	s.Look.FogDensity = math.Ln2 / 3
	s.Look.FogColor = mgl32.Vec3{0.8, 0.4, 0}
	far := mgl32.Vec3{0, 0, -2}
	s.play(1).wantSeen("half of a wall and half of tinted fog", far, mgl32.Vec3{0.1, 0.075, 0.05}, 0.05)
	sides[3].SetHidden(true)
	s.Look.SkyBrightness = 0
	s.play(1).wantSeen("the same under an open sky", far, mgl32.Vec3{0.45, 0.25, 0.05}, 0.05)
}

func TestADirectionalLightReachesOnlyWhatSeesTheSky(t *testing.T) {
	s := newStudio(t).night()
	s.Root().AddMesh(s.floor, nil).SetScale(grey(4)).SetPosition(mgl32.Vec3{0, -3, 0})
	s.room(mgl32.Vec3{4, 4, 4}, &lit.Material{Color: mgl32.Vec4{0.1, 0.1, 0.1, 1}})
	light := &lit.Light{Kind: assets.DirectionalLight, Intensity: math.Pi}
	s.Root().AddLight(light).SetRotation(mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0}))
	outside, inside := mgl32.Vec3{10, -3, 0}, mgl32.Vec3{0, -2, 0}
	s.Camera = lit.Camera{Position: mgl32.Vec3{10, 3, 1}}.LookAt(outside)
	s.play(1).wantSeen("the ground", outside, grey(1), 0.05)
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 1, 1}}.LookAt(inside)
	s.play(1).wantSeen("the room's floor", inside, grey(0), 0)
	light.NoShadow = true
	s.play(1).wantSeen("that, with NoShadow", inside, grey(0.1), 0.15)
}

func TestAWhiteFurnaceStaysWhite(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		s.evenSky()
		s.Root().AddMesh(s.floor, nil)
		s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{0, 1, -1}).SetScale(mgl32.Vec3{4, 2, 0.2})
		s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{0, 2, 0}).SetScale(mgl32.Vec3{4, 0.2, 2})
		s.Root().AddMesh(s.mesh(assets.Sphere(0.5, 0)), &lit.Material{Metallic: 1, Gloss: 0.8}).SetPosition(mgl32.Vec3{0, 0.5, 0})
		s.Camera = lit.Camera{Position: mgl32.Vec3{1, 1.5, 4}}.LookAt(mgl32.Vec3{0, 1, 0})
		mean, over := difference(s.play(30).pixels, slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, side*side), 0.05)
		if !(mean < 0.01 && over == 0) {
			s.Errorf("it is %.3f from white on average, and %.1f%% of it by over 5%%", mean, 100*over)
		}
	})
}

// Inside a matte sphere every point lights every other equally, so the bounces are a geometric series.
func TestLightBouncesInsideASphere(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		const radius = 3
		albedo := mgl32.Vec3{0.7, 0.5, 0.2}
		s.night().Root().AddMesh(s.mesh(assets.Sphere(radius, 48)), &lit.Material{Color: albedo.Vec4(1), DoubleSided: true})
		s.Root().AddLight(&lit.Light{Intensity: math.Pi * radius * radius})
		s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, 1}}
		var want mgl32.Vec3
		for i, a := range albedo {
			want[i] = a / (1 - a)
		}
		s.play(30).wantSeen("the wall", mgl32.Vec3{0.5, 0.5, -radius}, want, 0.08)
	})
}

// Each view leaves out the other's lamp, which is far behind it.
func TestViewsFarApartKeepTheirOwnBouncedLight(t *testing.T) {
	Slow(t)
	const radius, albedo = 3, 0.5
	s := newStudio(t).night()
	sphere := s.mesh(assets.Sphere(radius, 24))
	centers := []mgl32.Vec3{{-100, 0, 0}, {100, 0, 0}}
	var targets []gpu.Image
	for _, center := range centers {
		room := s.Root().Add("").SetPosition(center)
		room.AddMesh(sphere, &lit.Material{Color: grey(albedo).Vec4(1), DoubleSided: true})
		room.AddLight(&lit.Light{Intensity: math.Pi * radius * radius, Range: 4 * radius})
		s.resize(side/2, side/2)
		targets = append(targets, s.target)
	}
	for frame := range 32 {
		center := centers[frame%2]
		s.target = targets[frame%2]
		s.Camera = lit.Camera{Position: center.Add(mgl32.Vec3{0, 0, 1})}
		s.play(1)
		if frame >= 24 {
			s.wantSeen("the wall", center.Add(mgl32.Vec3{0.5, 0.5, -radius}), grey(albedo/(1-albedo)), 0.08)
		}
	}
}

// A wall without end fills half of what a floor sees.
func TestAGlowingWallLightsWhatIsOpaqueAndWhatIsBlended(t *testing.T) {
	s := newStudio(t).night()
	black := mgl32.Vec4{0, 0, 0, 1}
	s.Root().AddMesh(s.box, &lit.Material{Color: black, Emission: mgl32.Vec3{2, 1, 0}}).SetScale(mgl32.Vec3{200, 200, 0.2}).SetPosition(mgl32.Vec3{0, 0, -3})
	s.Root().AddMesh(s.floor, plaster)
	glass := &lit.Material{Color: mgl32.Vec4{0.3, 0.3, 0.3, 1}, Alpha: assets.Blended}
	s.Root().AddMesh(s.mesh(assets.Plane(1, 1, 1)), glass).SetPosition(mgl32.Vec3{1.5, 0.3, 0})
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 5, 1}}.LookAt(mgl32.Vec3{})
	s.play(2).wantSeen("the floor", mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{0.6, 0.3, 0}, 0.12)
	s.wantSeen("the glass", mgl32.Vec3{1.5, 0.3, 0}, mgl32.Vec3{0.3, 0.15, 0}, 0.15)
}

func TestLightFollowsADoorWithinHalfASecondAndSettles(t *testing.T) {
	Slow(t)
	s := newStudio(t).evenSky()
	_, walls := s.room(mgl32.Vec3{4, 3, 5}, plaster)
	s.Camera = lit.Camera{Position: mgl32.Vec3{1, 0, 2}}.LookAt(mgl32.Vec3{-1, -0.5, -2})
	level := func() float32 { return s.seen(mgl32.Vec3{-1, 0, -2.5})[0] }
	s.play(3)

	walls[1].SetHidden(true)
	var levels []float32
	for range 90 {
		s.play(1)
		levels = append(levels, level())
	}
	settled, before := level(), s.pixels
	if settled < 0.1 || levels[29] < 0.85*settled {
		t.Errorf("half a second after opening the wall has %v, and in the end %v", levels[29], settled)
	}
	for i := 1; i < len(levels); i++ {
		if levels[i] < levels[i-1]-0.01*settled {
			t.Errorf("it flickers from %v to %v in frame %d", levels[i-1], levels[i], i)
		}
	}
	if _, over := difference(s.play(5).pixels, before, 0.002); over > 0 {
		t.Errorf("%.1f%% of the picture is still changing", 100*over)
	}

	walls[1].SetHidden(false)
	s.play(30)
	if level() > 0.15*settled {
		t.Errorf("half a second after closing it still has %v of %v", level(), settled)
	}
}

// Beside a black wall without end, a floor sees half of the sky.
func TestThingsStandOnTheGround(t *testing.T) {
	s := newStudio(t).evenSky()
	s.resize(192, 192)
	s.Root().AddMesh(s.floor, &lit.Material{Color: mgl32.Vec4{0.3, 0.3, 0.3, 1}})
	s.Root().AddMesh(s.box, &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}}).SetScale(mgl32.Vec3{1, 0.3, 0.3}).SetPosition(mgl32.Vec3{0, 0.15, -0.15})
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 1.6, 1.6}}.LookAt(mgl32.Vec3{})
	s.play(3).wantSeen("the floor at its foot", mgl32.Vec3{0, 0, 0.04}, grey(0.3*0.57), 0.25)
	s.wantSeen("the open floor", mgl32.Vec3{0, 0, 0.9}, grey(0.3), 0.1)
}

func TestAMirrorShowsWhatStandsOnIt(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		s.evenSky().resize(128, 128)
		s.Root().AddMesh(s.floor, &lit.Material{Metallic: 1, Gloss: 1})
		s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{-0.25, 0.5, 0}).SetScale(mgl32.Vec3{0.5, 1, 0.2})
		s.Root().AddMesh(s.box, green).SetPosition(mgl32.Vec3{0.25, 0.5, 0}).SetScale(mgl32.Vec3{0.5, 1, 0.2})
		s.Camera = lit.Camera{Position: mgl32.Vec3{0, 1.2, 3}}.LookAt(mgl32.Vec3{})
		s.play(2).wantSeen("the red box's image", mgl32.Vec3{-0.25, -0.6, 0.1}, red.Color.Vec3(), 0.1)
		s.wantSeen("the green box's image", mgl32.Vec3{0.25, -0.6, 0.1}, green.Color.Vec3(), 0.1)
		s.wantSeen("the sky's image", mgl32.Vec3{1.3, -0.6, 0.1}, grey(1), 0.1)
	})
}

func TestAMetalBallInACellarShowsTheWallBehindTheCamera(t *testing.T) {
	Slow(t)
	s := newStudio(t).daylight()
	_, walls := s.room(mgl32.Vec3{5, 5, 5}, &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}})
	walls[5].SetMaterial(red)
	s.Root().AddMesh(s.mesh(assets.Sphere(0.5, 0)), &lit.Material{Metallic: 1, Gloss: 1})
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, 2}}
	s.play(2).wantSeen("its middle", mgl32.Vec3{}, red.Color.Vec3(), 0.1)
}

func TestTheSunsShadowsFitAnyScale(t *testing.T) {
	for _, scale := range []float32{0.01, 1, 100} {
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			s := newStudio(t).night()
			s.sunFromTheEast()
			s.resize(128, 128)
			all := s.Root().Add("").SetScale(grey(scale))
			all.AddMesh(s.floor, nil)
			all.AddMesh(s.box, &lit.Material{Color: mgl32.Vec4{0, 0, 0, 1}}).SetPosition(mgl32.Vec3{2, 2, 0}).SetScale(mgl32.Vec3{1, 0.1, 1})
			s.Camera = lit.Camera{Position: mgl32.Vec3{0, 6, 4}.Mul(scale), Near: 0.001}.LookAt(mgl32.Vec3{})
			s.play(1).wantSeen("just inside the shadow", mgl32.Vec3{0, 0, 0.35}.Mul(scale), grey(0), 0)
			s.wantSeen("just outside it", mgl32.Vec3{0, 0, 0.65}.Mul(scale), grey(matte), 0.05)
		})
	}
}

func TestTheEyeAdapts(t *testing.T) {
	s := newStudio(t)
	wall := &lit.Material{Color: grey(0.05).Vec4(1), Unlit: true}
	s.Root().AddMesh(s.floor, wall)
	s.Look.EyeAdaptation = true
	s.render().want("a cellar, from the first frame", 0, 0, grey(0.18))
	wall.Color = grey(1).Vec4(1)
	s.render().want("noon, before any time has passed", 0, 0, grey(0.18/0.05))
	s.Update(3)
	s.render().want("noon, after a while", 0, 0, grey(0.18))
	s.Look.Exposure = 2
	s.render().want("with more exposure", 0, 0, grey(0.36))
}

func TestAWhiteRoomGoesDarkAfterItsLamp(t *testing.T) {
	Slow(t)
	s := newStudio(t).night()
	s.room(mgl32.Vec3{3, 3, 3}, nil)
	lamp := &lit.Light{}
	s.Root().AddLight(lamp)
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, 1}}
	bright := s.play(30).brightest()
	lamp.Intensity = 0
	if left := s.play(90).brightest(); !(bright > 0.2 && left < 0.05*bright) {
		t.Errorf("it has %v with the lamp, and %v a second and a half later", bright, left)
	}
}

func TestASecondViewLeavesTheFirstItsHistory(t *testing.T) {
	s := newStudio(t)
	wall := &lit.Material{Color: grey(0.05).Vec4(1), Unlit: true}
	s.Root().AddMesh(s.floor, wall)
	s.Look.EyeAdaptation = true
	screen := s.target
	s.resize(side, side)
	monitor := s.target
	for _, wall.Color = range []mgl32.Vec4{wall.Color, {1, 1, 1, 1}} {
		s.Update(3)
		for _, s.target = range []gpu.Image{monitor, screen} {
			s.render().want("the wall", 0, 0, grey(0.18))
		}
	}
}

// The room is open behind the camera, so the probes see some sky, though that is black.
func TestTheSunDoesNotLeakUnderARoofOfNoThickness(t *testing.T) {
	s := newStudio(t).night()
	s.Look.NoSun = false
	s.Look.ToSun = mgl32.Vec3{0.5, 1, 0.4}
	s.resize(256, 256)
	_, walls := s.room(mgl32.Vec3{4, 3, 8}, plaster)
	walls[3].Remove()
	walls[5].Remove()
	s.Root().AddMesh(s.floor, &lit.Material{Color: plaster.Color, DoubleSided: true}).SetPosition(mgl32.Vec3{0, 1.5, 2}).SetScale(grey(2))
	s.Root().AddMesh(s.floor, soot).SetPosition(mgl32.Vec3{0, -1.6, 0}).SetScale(grey(20))
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0, 2}}.LookAt(mgl32.Vec3{-1, 0.5, -4})
	if most := s.play(2).brightest(); !(most < dark) {
		t.Errorf("a pixel has %v", most)
	}
}

func TestTheSunShinesThroughAHoleThatTheProbesMiss(t *testing.T) {
	s := newStudio(t).night()
	s.sunFromTheEast()
	s.Look.ToSun = mgl32.Vec3{0, 1, 0}
	s.resize(192, 192)
	_, walls := s.room(mgl32.Vec3{16, 10, 30}, plaster)
	walls[3].Remove()
	// Four slabs leave a hole 60 cm wide.
	for side := range 4 {
		s.Root().Add("").SetRotation(mgl32.QuatRotate(math.Pi/2*float32(side), mgl32.Vec3{0, 1, 0})).
			AddMesh(s.box, plaster).SetPosition(mgl32.Vec3{10.3, 5.1, 0}).SetScale(mgl32.Vec3{20, 0.2, 40})
	}
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 3, 12}}.LookAt(mgl32.Vec3{0, -5, 0})
	s.play(1).wantSeen("the floor under it", mgl32.Vec3{0, -5, 0}, grey(0.6*matte*math.Sqrt2), 0.1)
}
