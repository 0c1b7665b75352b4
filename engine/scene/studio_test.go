package scene_test

import (
	"embed"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed custom_test.go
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

func newStudio(t *testing.T) *studio { return studioWith(t, lit.Config{ShadowSize: 512}) }

func studioWith(t *testing.T, config lit.Config) *studio {
	d := Open(t)
	s := &studio{T: t, device: d, Scene: Must(scene.New(d, config))(t)}
	s.target = Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side, Format: gpu.RGBA32F}))(t)
	s.floor, s.box = s.mesh(assets.Plane(8, 8, 1)), s.mesh(assets.Box(1, 1, 1))
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 10, 0}, Height: 8}.LookAt(mgl32.Vec3{})
	s.Look = lit.Look{NoSun: true, HideSky: true, NoBloom: true, NoToneMapping: true, ShadowDistance: 20}
	s.Look.FillDefaults()
	s.Look.SkyBrightness = 0
	return s
}

func (s *studio) mesh(g *assets.Geometry) *lit.Mesh { return Must(lit.NewMesh(s.device, g))(s) }

func (s *studio) tryShot() error {
	c := Commands(s.device)
	s.Render(c, s.target)
	return c.Submit()
}

func (s *studio) shoot() *studio {
	s.Helper()
	Check(s, s.tryShot())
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
