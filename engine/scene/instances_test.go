package scene_test

import (
	"errors"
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
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type rowInputs struct {
	Instances sl.Buffer[lit.Instance]
	Z         float32
}

// lineUp puts instances two metres apart and a metre up. Their red grows along the row.
func lineUp(t sl.Thread, in rowInputs) {
	instance := lit.NewInstance(mgl32.Vec3{2*float32(t.X) - 2, 1, in.Z})
	instance.Tint[0] = float32(t.X) / 2
	*in.Instances.At(t.X) = instance
}

func TestAKernelMovesInstancesInTheSameFrame(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		kernel := Must(compute.NewKernel(s.device, shaders.Compute(lineUp)))(s)
		instances := Zeros[lit.Instance](s, s.device, 3)
		s.sunFromTheEast()
		s.Root().AddMesh(s.floor, nil)
		row := s.Root().AddInstances(s.mesh(assets.Plane(0.8, 0.8, 1)), &lit.Material{Unlit: true}, instances)
		row.SetPosition(mgl32.Vec3{0.5}).SetTint(mgl32.Vec4{1, 0.5, 0, 1})
		s.render().want("the floor, while the instances are zeros", 0.5, 0, grey(matte))

		for _, z := range []float32{-2, 2} {
			c := Commands(s.device)
			kernel.Dispatch(c, 3, rowInputs{Instances: instances, Z: z})
			s.Render(c, s.target)
			Check(s, c.Submit())
			s.pixels = Must(gpu.ReadPixels[mgl32.Vec4](s.device, s.target))(s)
			for i := range 3 {
				x := 2*float32(i) - 1.5
				s.want("an instance", x, z, mgl32.Vec3{float32(i) / 2, 0.5, 0})
				s.want("its shadow", x-1, z, grey(0))
				s.want("the other row", x, -z, grey(matte))
			}
		}
		row.SetHidden(true)
		s.render().want("a hidden node's instance", 0.5, 2, grey(matte))
	})
}

func TestInstancesTurnMirrorAndBlendAsNodesDo(t *testing.T) {
	type placing struct {
		position, scale mgl32.Vec3
		turn            float32
		tint            mgl32.Vec4
	}
	// They overlap, and are not in order of depth. The last is upside down.
	placings := []placing{
		{position: mgl32.Vec3{0, 2, 0}, scale: mgl32.Vec3{3, 1, 1}, turn: 0.4, tint: mgl32.Vec4{1, 0, 0, 0.5}},
		{position: mgl32.Vec3{1, 0, 0}, scale: mgl32.Vec3{-2, 1, 3}, turn: 1, tint: mgl32.Vec4{0, 1, 0, 0.5}},
		{position: mgl32.Vec3{0, 3, 1}, scale: mgl32.Vec3{2, 1, 2}, tint: mgl32.Vec4{0, 0, 1, 0.5}},
		{position: mgl32.Vec3{-2, 1, -2}, scale: mgl32.Vec3{1, -1, 1}, tint: mgl32.Vec4{1, 1, 1, 1}},
	}
	byEachMethod(t, func(s *studio) {
		tile := s.mesh(assets.Plane(1, 1, 1))
		s.Look.NoSun = false
		for _, alpha := range []assets.Alpha{assets.Opaque, assets.Blended} {
			material := &lit.Material{Alpha: alpha}
			nodes := s.Root().Add("")
			var instances []lit.Instance
			for _, p := range placings {
				rotation := mgl32.QuatRotate(p.turn, mgl32.Vec3{0, 1, 0})
				nodes.AddMesh(tile, material).SetPosition(p.position).SetRotation(rotation).SetScale(p.scale).SetTint(p.tint)
				instances = append(instances, lit.Instance{Position: p.position, Rotation: rotation, Scale: p.scale, Tint: p.tint})
			}
			want := s.render().pixels
			s.want("the back of a tile", -2, -2, grey(0))
			if mirrored := s.at(1.5, -0.75); mirrored[1] < 0.1 {
				s.Errorf("the mirrored tile is %v", mirrored)
			}
			nodes.Remove()

			all := s.Root().AddInstances(tile, material, BufferOf(s, s.device, instances...))
			if _, over := difference(s.render().pixels, want, 0.01); over > 0 {
				s.Errorf("with alpha mode %d, %.1f%% of the picture differs", alpha, 100*over)
			}
			all.Remove()
		}
	})
}

// dissolve discards the share of a tile that its first value says, and shows the second as blue.
func dissolve(f sl.Fragment, v lit.Varyings, in lit.Inputs) mgl32.Vec4 {
	return lit.Shade(f, v, in, func(s *lit.Surface) {
		if s.UV[0] < s.Values[0] {
			f.Discard()
		}
		s.Color = mgl32.Vec4{1, 0, s.Values[1], 1}
	})
}

func TestOneMaterialDissolvesEachObjectApart(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		shader := Must(lit.NewShader(s.device, shaders.Stages(stayPut, dissolve)))(s)
		material := &lit.Material{Shader: shader, Unlit: true}
		strip := s.mesh(assets.Plane(4, 1, 1))
		s.sunFromTheEast()
		s.Root().AddMesh(s.floor, nil)
		group := s.Root().Add("").SetPosition(mgl32.Vec3{0, 1, 0}).SetValues(mgl32.Vec4{0.25, 0.5})
		group.AddMesh(strip, material).SetPosition(mgl32.Vec3{0, 0, -2})
		group.AddMesh(strip, material).SetValues(mgl32.Vec4{0.75}).SetValues(mgl32.Vec4{float32(math.NaN())})
		instance := lit.NewInstance(mgl32.Vec3{0, 0, 2})
		instance.Values = mgl32.Vec4{0.25, 0.25}
		group.AddInstances(strip, material, BufferOf(s, s.device, instance))

		s.render()
		for z, values := range map[float32]mgl32.Vec2{-2: {0.25, 0.5}, 0: {0.75, 0}, 2: {0.5, 0.75}} {
			edge := 4*values[0] - 2
			s.want("what is left", edge+0.25, z, mgl32.Vec3{1, 0, values[1]})
			s.want("its shadow, through the gap", edge-0.5, z, grey(0))
			s.want("the light that the gap lets through", edge-1.5, z, grey(matte))
		}
	})
}

func TestASceneWithTooManyInstancesRecovers(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.box, red)
	instances := Zeros[lit.Instance](t, s.device, 1<<20)
	group := s.Root().Add("")
	for range 5 {
		group.AddInstances(s.box, green, instances)
	}
	WantError(t, s.tryRender(), "objects and instances", "at most")
	group.Remove()
	s.render().want("the box", 0, 0, red.Color.Vec3())
}

func TestASceneWithTooManyClustersInViewRecovers(t *testing.T) {
	Slow(t)
	t.Setenv(methodVariable, "visibility") // which cuts every mesh into clusters
	d := Open(t)
	s := setUpStudio(t, d, Must(scene.New(d, lit.Config{}))(t))
	s.Root().AddMesh(s.box, red)
	// Its triangles have no area, so the frame is quick, and it counts as written, so it keeps all of them.
	mesh := s.fullMesh(&assets.Geometry{Positions: []mgl32.Vec3{{}}, Indices: make([]uint32, 3*128*4200)})
	heap := s.Root().AddInstances(mesh, green, BufferOf(t, d, slices.Repeat([]lit.Instance{lit.NewInstance(grey(0))}, 1000)...))
	WantError(t, errors.Join(s.tryRender(), d.Wait()), "clusters of triangles are in view")
	heap.Remove()
	s.render().want("the box", 0, 0, red.Color.Vec3())
}
