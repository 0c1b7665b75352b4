package scene_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// Rough ground runs from under the camera into the distance, through several levels of detail and both rasterisers.
func TestThereAreNoCracks(t *testing.T) {
	Slow(t)
	ground := assets.Plane(60, 60, 200)
	for i, p := range ground.Positions {
		ground.Positions[i][1] = 0.2 * sl.Sin(3*p[0]) * sl.Sin(2.3*p[2])
	}
	byEachMethod(t, func(s *studio) {
		s.resize(256, 256)
		s.Root().AddMesh(s.mesh(ground), &lit.Material{Unlit: true, DoubleSided: true})
		for step := range 12 {
			eye := mgl32.Vec3{0.37 * float32(step), 1.5 + float32(step), 10}
			s.Camera = lit.Camera{Position: eye}.LookAt(eye.Add(mgl32.Vec3{-0.1, -1, -0.8}))
			if i := slices.IndexFunc(s.render().pixels, func(p mgl32.Vec4) bool { return p[3] != 1 }); i >= 0 {
				s.Errorf("from %v, the sky shows through pixel (%d, %d)", eye, i%256, i/256)
			}
		}
	})
}

func TestEdgesHaveFourSamples(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		s.Root().AddMesh(s.floor, green).SetPosition(mgl32.Vec3{0, -1, 0})
		// Its right edge moves across the pixel in quarters. The fine plane is for the kernel rasteriser.
		for _, segments := range []int{1, 8} {
			tile := s.Root().AddMesh(s.mesh(assets.Plane(1, 1, segments)), red)
			for quarters := range 5 {
				covered := float32(quarters) / 4
				tile.SetPosition(mgl32.Vec3{covered*8/side - 0.5})
				s.render().want("the edge", 0, 0, mgl32.Vec3{covered, 1 - covered})
			}
			tile.Remove()
		}
	})
}

// The camera is in a closed room, a hand above its floor's diagonal, so the triangles pass behind it and far off the picture.
func TestHugeTrianglesLeaveNoCracks(t *testing.T) {
	s := studioBy(t, "compute")
	s.resize(301, 203)
	room := s.Root().AddMesh(s.box, &lit.Material{Unlit: true, DoubleSided: true})
	random := sl.NewRand(0, 3)
	for _, size := range []float32{3, 100, 5000} {
		room.SetScale(mgl32.Vec3{size, size, size}).SetPosition(mgl32.Vec3{0, size / 2, 0})
		for range 8 {
			s.Camera = lit.Camera{Position: mgl32.Vec3{0, 0.1, 0}, Near: 0.01}
			s.Camera = s.Camera.LookAt(random.Direction())
			if i := slices.IndexFunc(s.render().pixels, func(p mgl32.Vec4) bool { return p[3] != 1 }); i >= 0 {
				t.Errorf("in a room of %v m, turned by %v, the sky shows through pixel (%d, %d)", size, s.Camera.Rotation, i%301, i/301)
			}
		}
	}
}

// Planks of every length and slant cross each other, the near plane and the far one.
func TestTheKernelClipsAndSortsAsTheHardwareDoes(t *testing.T) {
	draw := func(t *testing.T, method string, samples int) []mgl32.Vec4 {
		s := studioBy(t, method)
		Check(t, s.SetConfig(lit.Config{Samples: samples}))
		s.resize(203, 151)
		s.Camera = lit.Camera{Near: 1, Far: 12}
		paint := &lit.Material{Unlit: true, DoubleSided: true}
		random := sl.NewRand(0, 5)
		for range 60 {
			s.Root().AddMesh(s.box, paint).
				SetPosition(random.Direction().Mul(4).Sub(mgl32.Vec3{2: 5})).
				SetScale(mgl32.Vec3{sl.Exp2(random.Between(-3, 6)), sl.Exp2(random.Between(-6, 0)), 0.01}).
				SetRotation(mgl32.QuatRotate(random.Between(0, 7), random.Direction())).
				SetTint(sl.Abs(random.Direction()).Vec4(1))
		}
		return s.render().pixels
	}
	for _, samples := range []int{1, 4} {
		t.Run(fmt.Sprint(samples, " samples"), func(t *testing.T) {
			// A sample within 1/256 of a pixel of an edge can fall either way.
			if mean, over := difference(draw(t, "compute", samples), draw(t, "forward", samples), 0.01); !(mean < 0.002 && over < 0.006*float64(samples)) {
				t.Errorf("the pictures differ by %.4f on average, and in %.2f%% of their pixels", mean, 100*over)
			}
		})
	}
}

// A heap of long, thin triangles under the floor fills the queue of large ones, so the floor's own find no room in it.
func TestMoreLargeTrianglesThanTheKernelCanQueue(t *testing.T) {
	s := studioBy(t, "compute")
	Check(t, s.SetConfig(lit.Config{Samples: 1}))
	s.resize(80, 80)
	heap := slices.Repeat([]lit.Instance{lit.NewInstance(mgl32.Vec3{0, -1, 0})}, 140_000)
	s.Root().AddInstances(s.mesh(assets.Plane(7, 0.4, 1)), red, Must(gpu.NewBufferFrom(s.device, heap, gpu.BufferConfig{}))(t))
	s.Root().AddMesh(s.floor, green)
	if i := slices.IndexFunc(s.render().pixels, func(p mgl32.Vec4) bool { return p != green.Color }); i >= 0 {
		t.Errorf("pixel (%d, %d) is %v, and not the floor's green", i%80, i/80, s.pixels[i])
	}
}

// The kernel rasteriser takes several meshes in a dispatch, so there are more here than fit two, of which only some cast shadows.
func TestEachOfManyMeshesShowsWithItsOwnShadow(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		s.sunFromTheEast()
		s.Root().AddMesh(s.floor, &lit.Material{Color: mgl32.Vec4{1, 1, 1, 1}, NoShadow: true})
		const meshes = 16
		placeOf := func(i int) (x, z float32) { return float32(i%4)*2 - 2.5, float32(i/4)*2 - 3 }
		colorOf := func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(i) / meshes, 1, 0} }
		casts := func(i int) bool { return i%3 != 0 }
		var nodes [meshes]scene.Node
		for i := range nodes {
			x, z := placeOf(i)
			material := &lit.Material{Color: colorOf(i).Vec4(1), Unlit: true, NoShadow: !casts(i)}
			nodes[i] = s.Root().AddMesh(s.mesh(assets.Plane(0.8, 0.8, 1+i)), material).SetPosition(mgl32.Vec3{x, 1, z})
		}
		for _, hidden := range []int{-1, 1, 2} {
			for i, n := range nodes {
				n.SetHidden(i == hidden)
			}
			s.render()
			for i := range nodes {
				x, z := placeOf(i)
				isShown := s.at(x, z).Vec3().Sub(colorOf(i)).Len() < 0.01
				hasShadow := s.at(x-1, z)[0] < matte/2
				if isShown != (i != hidden) || hasShadow != (i != hidden && casts(i)) {
					s.Errorf("with mesh %d hidden, mesh %d shows %v, and the floor beside it %v", hidden, i, s.at(x, z), s.at(x-1, z))
				}
			}
		}
	})
}

// Where kernels draw the rest, the hardware's depths are cleared only in the tiles that it last drew in.
func TestACutOutLeavesNoTrail(t *testing.T) {
	Slow(t)
	const width, height, leafSide = 150, 70, 20 // in pixels
	byEachMethod(t, func(s *studio) {
		s.resize(width, height)
		s.Camera.Height = height
		s.Root().AddMesh(s.mesh(assets.Plane(width, height, 1)), green)
		leaf := s.Root().AddMesh(s.mesh(assets.Plane(leafSide, leafSide, 1)), &lit.Material{Color: red.Color, Unlit: true, Alpha: assets.Cutout})
		// Its pass writes depths of its own.
		s.Root().AddMesh(s.mesh(assets.Plane(width, height, 1)), &lit.Material{Color: green.Color, Unlit: true, Alpha: assets.Blended}).SetPosition(mgl32.Vec3{0, 0.5, 0})
		for _, samples := range []int{4, 1} {
			Check(s, s.SetConfig(lit.Config{Samples: samples}))
			for i, corner := range []image.Point{{-5, -5}, {140, 60}, {31, 15}, {13, 29}, {100, 0}, {0, 55}, {64, 32}} {
				leaf.SetPosition(mgl32.Vec3{float32(corner.X + (leafSide-width)/2), 1, float32(corner.Y + (leafSide-height)/2)})
				switch i % 3 {
				case 1:
					leaf.SetHidden(true)
					s.render()
					leaf.SetHidden(false)
				case 2:
					discarded := Commands(s.device)
					s.Render(discarded, s.target)
					discarded.Discard()
				}
				covered := image.Rect(0, 0, leafSide, leafSide).Add(corner)
				for j, got := range s.render().pixels {
					pixel, want := image.Pt(j%width, j/width), green.Color
					if pixel.In(covered) {
						want = red.Color
					}
					if got != want {
						s.Fatalf("with %d samples and the leaf at %v, pixel %v is %v, want %v", samples, covered, pixel, got, want)
					}
				}
			}
		}
	})
}
