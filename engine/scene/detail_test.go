package scene_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// boulder is a lumpy ball of about 9,000 triangles, with a UV seam.
func boulder() *assets.Geometry {
	g := assets.Sphere(1, 96)
	for i, p := range g.Positions {
		g.Positions[i] = p.Mul(1 + 0.15*sl.Sin(5*p[0])*sl.Sin(4*p[1]+1)*sl.Sin(6*p[2]))
	}
	return g
}

// fullMesh is never culled or simplified: its vertices count as written, and may be anywhere.
func (s *studio) fullMesh(g *assets.Geometry) *lit.Mesh {
	mesh := s.mesh(g)
	c := Commands(s.device)
	gpu.Write(c, mesh.Vertices, Must(gpu.Read(s.device, mesh.Vertices))(s))
	Check(s, c.Run())
	mesh.Margin = 1e4
	return mesh
}

// quarry has boulders from beside the camera to the horizon, some mirrored or stretched, and a wall that hides many. Each has its own tint.
func (s *studio) quarry(newMesh func(*assets.Geometry) *lit.Mesh, material *lit.Material) {
	rock := newMesh(boulder())
	s.Root().AddMesh(newMesh(assets.Plane(120, 120, 24)), material).SetTint(mgl32.Vec4{0.25, 0.5, 0.25, 1})
	s.Root().AddMesh(newMesh(assets.Box(7, 5, 0.5)), material).SetPosition(mgl32.Vec3{-3, 2.5, -6}).SetTint(mgl32.Vec4{0.5, 0.25, 0.25, 1})
	random := sl.NewRand(0, 7)
	for i := range 48 {
		size := 0.6 + random.Float32()
		scale := []mgl32.Vec3{{1, 1, 1}, {-1, 1, 1}, {0.4, 2, 0.7}}[i%3].Mul(size)
		position := mgl32.Vec3{float32(i%8)*4 - 15 + random.Float32(), size, 3 - float32(i/8*(i/8+2))}
		s.Root().AddMesh(rock, material).SetPosition(position).SetScale(scale).
			SetRotation(mgl32.QuatRotate(float32(i), mgl32.Vec3{0, 1, 0})).
			SetTint(mgl32.Vec4{float32(1+i%8) / 8, float32(1+i/8) / 8, 1, 1})
	}
	s.resize(161, 91)
	s.Camera = quarryViews[0]
}

// Each of the quarryViews shows what the one before it hides.
var quarryViews = []lit.Camera{
	lit.Camera{Position: mgl32.Vec3{-3, 2, -1.5}}.LookAt(mgl32.Vec3{-2, 2, -10}),
	lit.Camera{Position: mgl32.Vec3{3, 3, 7}}.LookAt(mgl32.Vec3{0, 0, -15}),
	lit.Camera{Position: mgl32.Vec3{-3, 2.2, -7.5}}.LookAt(mgl32.Vec3{-3, 1, -30}),
	lit.Camera{Position: mgl32.Vec3{10, 30, 10}, Height: 25}.LookAt(mgl32.Vec3{0, 0, -12}),
}

// castsFind reports whether a ray through some place within a pixel of a pixel's centre finds a colour.
func (s *studio) castsFind(x, y int, color mgl32.Vec4) bool {
	width, height := s.target.Size()
	steps := []float32{0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1}
	for _, dy := range steps {
		for _, dx := range steps {
			hit, _ := s.Cast(s.Camera.Ray(mgl32.Vec2{float32(x) + 0.5 + dx, float32(y) + 0.5 + dy}, width, height), scene.CastConfig{})
			if hit.Node.Tint().Sub(color).Len() < 0.01 {
				return true
			}
		}
	}
	return false
}

// wantWhatRaysFind compares an unlit picture without MSAA with ray casts, which run on the CPU against every triangle.
func (s *studio) wantWhatRaysFind(what string) {
	s.Helper()
	width, _ := s.target.Size()
	for i, color := range s.pixels {
		if !s.castsFind(i%width, i/width, color) {
			s.Fatalf("%s: pixel (%d, %d) is %v, which is nowhere within a pixel of it", what, i%width, i/width, color)
		}
	}
}

func TestEveryViewIsRightToAPixelInItsFirstFrame(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		Check(s, s.SetConfig(lit.Config{Samples: 1}))
		s.quarry(s.mesh, &lit.Material{Unlit: true})
		for i, camera := range quarryViews {
			s.Camera = camera
			s.render().wantWhatRaysFind(fmt.Sprint("after a cut to view ", i))
			s.render().wantWhatRaysFind(fmt.Sprint("the second frame of view ", i))
		}

		s.Camera = quarryViews[0]
		s.render().resize(97, 120)
		s.render().wantWhatRaysFind("after a resize")

		first := s.target
		s.resize(97, 120)
		second := s.target
		c := Commands(s.device)
		s.Render(c, first)
		s.Camera = quarryViews[2]
		s.Render(c, second)
		Check(s, c.Submit())
		s.pixels = Must(gpu.ReadPixels[mgl32.Vec4](s.device, second))(s)
		s.wantWhatRaysFind("the second of two views")
		s.Camera = quarryViews[0]
		s.pixels = Must(gpu.ReadPixels[mgl32.Vec4](s.device, first))(s)
		s.wantWhatRaysFind("the first of two views")
	})
}

// difference returns the mean of the pixels' largest differences, and the share in which that is over a limit.
func difference(a, b []mgl32.Vec4, limit float32) (mean, over float64) {
	for i := range a {
		d := sl.Abs(a[i].Sub(b[i]))
		largest := slices.Max(d[:])
		mean += float64(largest)
		if !(largest <= limit) {
			over++
		}
	}
	return mean / float64(len(a)), over / float64(len(a))
}

func (s *studio) litQuarry(newMesh func(*assets.Geometry) *lit.Mesh) (pictures [][]mgl32.Vec4) {
	s.Look = lit.Look{NoBloom: true, NoBounce: true, FogDensity: 0.01}
	s.quarry(newMesh, &lit.Material{Gloss: 0.4, ColorMap: lit.Map{Image: s.stripes()}})
	for _, s.Camera = range quarryViews {
		pictures = append(pictures, s.render().pixels)
	}
	return pictures
}

// stripes has mips, so a picture of it depends on the derivatives.
func (s *studio) stripes() gpu.Image {
	picture := image.NewGray(image.Rect(0, 0, 256, 256))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(180 + 75*math.Sin(float64(i%256)*math.Pi/16)*math.Cos(float64(i/256)*math.Pi/32))
	}
	return Must(compute.NewTexture(s.device, picture, compute.TextureConfig{}))(s)
}

func TestALitSceneLooksAsItDoesInFull(t *testing.T) {
	Slow(t)
	reference := studioBy(t, "forward")
	want := reference.litQuarry(reference.fullMesh)
	byEachMethod(t, func(s *studio) {
		for i, picture := range s.litQuarry(s.mesh) {
			mean, over := difference(picture, want[i], 0.15)
			if !(mean < 0.004 && over < 0.001) {
				s.Errorf("view %d differs by %.4f on average, and %.2f%% of it by much", i, mean, 100*over)
			}
		}

		s.Look = lit.Look{ShowClusters: true, HideSky: true, NoBloom: true, NoSun: true}
		s.Root().SetMaterial(&lit.Material{Unlit: true})
		if !slices.ContainsFunc(s.render().pixels, func(p mgl32.Vec4) bool { return mgl32.Abs(p[0]-p[2]) > 0.1 }) {
			s.Error("every cluster is grey, so nothing was simplified")
		}
	})
}

func TestKernelsShadeAsFragmentShadersDo(t *testing.T) {
	Slow(t)
	reference := studioBy(t, "forward")
	want := reference.litQuarry(reference.mesh)
	for _, method := range []string{"visibility", "hybrid", "compute"} {
		t.Run(method, func(t *testing.T) {
			s := studioBy(t, method)
			for i, picture := range s.litQuarry(s.mesh) {
				mean, over := difference(picture, want[i], 0.03)
				if !(mean < 0.001 && over < 0.005) {
					t.Errorf("view %d differs by %.4f on average, and %.2f%% of it visibly", i, mean, 100*over)
				}
			}
		})
	}
}
