package scene_test

import (
	"embed"
	"errors"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed bench_test.go custom_test.go deform_test.go hooks_test.go instances_test.go lamps_test.go
var source embed.FS

func init() { shaders.Register(source) }

const side = 64

var (
	red   = &lit.Material{Color: mgl32.Vec4{1, 0, 0, 1}, Unlit: true}
	green = &lit.Material{Color: mgl32.Vec4{0, 1, 0, 1}, Unlit: true}
)

// A studio looks straight down on 8x8 metres, in the dark, and shows light as it is. +X is right and +Z is down.
type studio struct {
	*testing.T
	*scene.Scene
	device     *gpu.Device
	target     gpu.Image
	floor, box *lit.Mesh
	pixels     []mgl32.Vec4
}

// shared is the device of all studios, and the scenes that earlier tests are done with, by their renderer's method.
var shared struct {
	device *gpu.Device
	scenes map[string][]*scene.Scene
}

const methodVariable = "SCORIA_RENDERER"

var methodOfRun = os.Getenv(methodVariable)

func TestMain(m *testing.M) {
	status := m.Run()
	if shared.device != nil {
		if err := shared.device.Close(); err != nil {
			fmt.Println(err)
			status = 1
		}
	}
	os.Exit(status)
}

// openScope returns a scope of the shared device that closes with the test. Any validation message fails the test.
func openScope(t *testing.T) *gpu.Device {
	if shared.device == nil {
		shared.device = Must(gpu.Open(gpu.DeviceConfig{Validate: true, CacheDir: "off"}))(t)
		shared.scenes = map[string][]*scene.Scene{}
	}
	scope := shared.device.Scope()
	t.Cleanup(func() {
		if shared.device == nil {
			return
		}
		if err := errors.Join(scope.Close(), shared.device.Wait()); err != nil {
			t.Error(err)
			_ = shared.device.Close() // its error would stick, and fail every later test
			shared.device = nil
		}
	})
	return scope
}

// newStudio has an empty scene, with the renderer of an earlier test.
func newStudio(t *testing.T) *studio {
	d := openScope(t)
	method := os.Getenv(methodVariable)
	var s *scene.Scene
	if spare := shared.scenes[method]; len(spare) > 0 {
		s = spare[0]
		shared.scenes[method] = spare[1:]
	} else {
		s = Must(scene.New(shared.device, lit.Config{}))(t)
	}
	Check(t, s.SetConfig(lit.Config{ShadowSize: 512}))
	t.Cleanup(func() { shared.scenes[method] = append(shared.scenes[method], scene.Recycle(d, s)) })
	return setUpStudio(t, d, s)
}

// studioBy draws opaque surfaces by one method, whatever the device.
func studioBy(t *testing.T, method string) *studio {
	if method != "forward" {
		Slow(t)
	}
	if methodOfRun != "" {
		t.Skip("this test picks its own methods, so it would only repeat the default run")
	}
	t.Setenv(methodVariable, method)
	return newStudio(t)
}

// byEachMethod leaves out "visibility", which is the hardware's half of "hybrid".
func byEachMethod(t *testing.T, test func(*studio)) {
	for _, method := range []string{"forward", "hybrid", "compute"} {
		t.Run(method, func(t *testing.T) { test(studioBy(t, method)) })
	}
}

// studioWith has a renderer of its own.
func studioWith(t *testing.T, config lit.Config) *studio {
	d := openScope(t)
	return setUpStudio(t, d, Must(scene.New(d, config))(t))
}

func setUpStudio(t *testing.T, d *gpu.Device, empty *scene.Scene) *studio {
	s := &studio{T: t, device: d, Scene: empty}
	s.resize(side, side)
	s.floor = s.mesh(assets.Plane(8, 8, 1))
	s.box = s.mesh(assets.Box(1, 1, 1))
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 10, 0}, Height: 8}.LookAt(mgl32.Vec3{})
	s.Look = lit.Look{NoSun: true, HideSky: true, NoBloom: true, NoBounce: true, NoToneMapping: true, ShadowDistance: 20}
	s.Look.FillDefaults()
	s.Look.SkyBrightness = 0
	return s
}

func (s *studio) resize(width, height int) {
	s.target = Must(gpu.NewImage(s.device, gpu.ImageConfig{Width: width, Height: height, Format: gpu.RGBA32F}))(s)
}

// sunFromTheEast casts each shadow as far along -X as its caster is high, and gives the floor an irradiance of 1.
func (s *studio) sunFromTheEast() {
	s.Look.NoSun = false
	s.Look.ToSun = mgl32.Vec3{1, 1, 0}
	s.Look.Sunlight = grey(math.Sqrt2)
}

func (s *studio) mesh(g *assets.Geometry) *lit.Mesh { return Must(lit.NewMesh(s.device, g))(s) }

func (s *studio) tryRender() error {
	c := Commands(s.device)
	s.Render(c, s.target)
	return c.Submit()
}

func (s *studio) render() *studio {
	s.Helper()
	Check(s, s.tryRender())
	s.pixels = Must(gpu.ReadPixels[mgl32.Vec4](s.device, s.target))(s)
	return s
}

// at returns the pixel whose top left corner is at x and z.
func (s *studio) at(x, z float32) mgl32.Vec4 {
	return s.pixels[int((z+4)*side/8)*side+int((x+4)*side/8)]
}

func (s *studio) want(what string, x, z float32, want mgl32.Vec3) {
	s.Helper()
	if got := s.at(x, z).Vec3(); !(got.Sub(want).Len() <= 0.005+0.03*want.Len()) {
		s.Errorf("%s: the light at (%v, %v) is %v, want %v", what, x, z, got, want)
	}
}

func grey(x float32) mgl32.Vec3 { return mgl32.Vec3{x, x, x} }

func wantNear(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// sized returns the size of a case: the larger one if SCORIA_FULL asks for it.
func sized(quick, full int) int {
	if Full() {
		return full
	}
	return quick
}
