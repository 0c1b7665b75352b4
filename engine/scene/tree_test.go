package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// An expectedNode is the test's own record of a node: a box on a grid of whole metres.
type expectedNode struct {
	parent *expectedNode
	node   scene.Node
	x, z   int
	hidden bool
	gone   bool
}

func (n *expectedNode) resolve() (x, z int, shown, exists bool) {
	shown = true
	exists = true
	for ; n != nil; n = n.parent {
		x += n.x
		z += n.z
		shown = shown && !n.hidden
		exists = exists && !n.gone
	}
	return x, z, shown && exists, exists
}

func (n *expectedNode) isUnder(other *expectedNode) bool {
	return n != nil && (n == other || n.parent.isUnder(other))
}

func TestRandomEditsShowAsTheyShould(t *testing.T) {
	s := newStudio(t)
	r := sl.NewRand(1, 2)
	for range 600 { // so that the nodes in view lie in several pages
		s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{100})
	}
	all := []*expectedNode{{node: s.Root().Add("top")}}
	pick := func() *expectedNode { return all[r.Uint32()%uint32(len(all))] }
	for step := range 600 {
		n := pick()
		other := pick()
		_, _, _, exists := n.resolve()
		_, _, _, otherExists := other.resolve()
		if exists != n.node.Exists() {
			t.Fatalf("step %d: Exists is %v", step, !exists)
		}
		switch choice := r.Uint32() % 10; {
		case choice < 3 && exists:
			all = append(all, &expectedNode{parent: n, node: n.node.AddMesh(s.box, []*lit.Material{red, green}[step%2])})
		case choice < 7: // on a node that has gone, these must not touch the one that has its index now
			n.x = int(r.Uint32()%5) - 2
			n.z = int(r.Uint32()%5) - 2
			n.node.SetPosition(mgl32.Vec3{float32(n.x), 0, float32(n.z)})
		case n == all[0]:
		case choice == 7:
			n.hidden = !n.hidden
			n.node.SetHidden(n.hidden)
		case choice == 8 && exists && otherExists && !other.isUnder(n):
			n.parent = other
			n.node.SetParent(other.node)
		case step%3 == 0:
			n.gone = true
			n.node.Remove()
		}
		if step%50 == 7 { // a frame that never runs must not take its uploads with it
			c := Commands(s.device)
			s.Render(c, s.target)
			c.Discard()
		}
		if step%10 == 7 {
			s.render().wantBoxes(all[1:])
		}
	}
}

func (s *studio) wantBoxes(all []*expectedNode) {
	filled := map[[2]int]bool{}
	for _, n := range all {
		if x, z, shown, _ := n.resolve(); shown {
			filled[[2]int{x, z}] = true
		}
	}
	for i := range 49 {
		x, z := float32(i%7-3), float32(i/7-3)
		_, picked := s.Cast(s.Camera.Ray(mgl32.Vec2{x + 4, z + 4}.Mul(8), side, side), scene.CastConfig{})
		if want := filled[[2]int{i%7 - 3, i/7 - 3}]; s.at(x, z)[3] > 0.5 != want || picked != want {
			s.Fatalf("at (%v, %v) there is %v, and picking finds %v; want a box: %v", x, z, s.at(x, z), picked, want)
		}
	}
}

func TestPickingAndBounds(t *testing.T) {
	s := newStudio(t)
	turned := s.Root().Add("").SetRotation(mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 1, 0})).SetPosition(mgl32.Vec3{0, 0, -10})
	box := turned.AddMesh(s.mesh(assets.Box(2e4, 2e4, 2e4)), nil).SetScale(mgl32.Vec3{1e-4, -2e-4, 1e-4})
	s.Root().AddMesh(s.box, nil).SetPosition(mgl32.Vec3{0.4, 0, -20})
	wantNear(t, "the far corner", turned.Bounds().Min, mgl32.Vec3{-math.Sqrt2, -2, -10 - math.Sqrt2})
	hit, found := s.Cast(lit.Ray{Origin: mgl32.Vec3{0.4, 0, 0}, Direction: mgl32.Vec3{0, 0, -1}}, scene.CastConfig{})
	if !found || hit.Node != box || sl.Abs(hit.Distance-(10.4-math.Sqrt2)) > 1e-3 {
		t.Fatalf("the ray finds %+v", hit)
	}
	wantNear(t, "its normal", hit.Normal, mgl32.Vec3{1, 0, 1}.Normalize())
	wantNear(t, "the ray through the top right", lit.Camera{FieldOfView: math.Pi / 2}.Ray(mgl32.Vec2{200, 0}, 200, 100).Direction, mgl32.Vec3{2, 1, -1}.Normalize())
}

func TestControls(t *testing.T) {
	camera := lit.Camera{Position: mgl32.Vec3{1, 0, 5}}
	orbit := scene.Orbit{Camera: &camera, Target: mgl32.Vec3{1, 0, 0}}
	orbit.Steer(mgl32.Vec2{-math.Pi / 2 / 3.5}, mgl32.Vec2{}, 1, mgl32.Vec3{})
	wantNear(t, "a quarter turn and a step closer", camera.Position, mgl32.Vec3{1 + 5*0.88, 0, 0})
	fly := scene.Fly{Camera: &camera, Speed: 2}
	fly.Steer(mgl32.Vec2{}, mgl32.Vec2{}, 0, mgl32.Vec3{0, 0, -1})
	wantNear(t, "two metres ahead", camera.Position, mgl32.Vec3{5*0.88 - 1, 0, 0})
	orbit.Steer(mgl32.Vec2{0, 100}, mgl32.Vec2{}, 0, mgl32.Vec3{})
	if up := camera.Rotation.Rotate(mgl32.Vec3{0, 1, 0}); !(up[1] > 0) || camera.Position[1] < 2 {
		t.Errorf("dragging far down leaves the camera at %v with %v up", camera.Position, up)
	}
}

func TestMisuseFailsTheNextFrameAlone(t *testing.T) {
	s := studioWith(t, lit.Config{ShadowSize: 16})
	parent := s.Root().Add("parent")
	parent.SetParent(parent.Add("child"))
	WantError(t, s.tryRender(), `node "parent" cannot go under "child"`)
	parent.AddMesh(nil, nil)
	WantError(t, s.tryRender(), "the mesh is nil")
	parent.AddModel(nil)
	WantError(t, s.tryRender(), "nil or closed")
	WantError(t, Err(s.Root().Find("missing")), `no node is called "missing"`, `"child"`)
	WantError(t, parent.Play("run", scene.PlayConfig{}), "only a node that AddModel returned")
	WantError(t, Err(lit.NewMesh(s.device, &assets.Geometry{Indices: []uint32{0, 1, 2}})), "index 2 is past the geometry's 0 vertices")
	WantError(t, Err(scene.NewModel(s.device, &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Children: []int{0}}}})), "has two places")
	s.render()
	closed := parent.AddMesh(s.box, nil)
	Check(t, s.box.Close())
	WantError(t, s.tryRender(), "used after Close")
	closed.Remove()
	s.render()
	custom := &lit.Material{Shader: new(lit.Shader[lit.Inputs])}
	parent.AddMesh(s.floor, custom)
	WantError(t, s.tryRender(), "make one with lit.NewShader")
	shader := Must(lit.NewShader(s.device, shaders.Stages(stayPut, showTime)))(t)
	custom.Shader = shader
	Check(t, shader.Close())
	WantError(t, s.tryRender(), "a material's shader was used after Close")
	Check(t, s.Close())
	WantError(t, s.tryRender(), "the renderer was used after Close")
}

func TestDrawsGrowWithBatchesAndFramesAllocateNothing(t *testing.T) {
	Slow(t)
	// Two opaque batches are drawn for the camera, the sun and all lamps. In a dense scene the camera has a second phase.
	t.Run("forward", func(t *testing.T) {
		s := studioBy(t, "forward")
		perPhase := 1
		if s.device.Info().Software { // it has a depth prepass
			perPhase = 2
		}
		testDraws(s, 2*(2+perPhase), 2*(2+2*perPhase))
	})
	t.Run("compute", func(t *testing.T) { testDraws(studioBy(t, "compute"), 0, 0) })
}

func testDraws(s *studio, whenSparse, whenDense int) {
	t := s.T
	draws := 0
	table := VulkanOf(s.device)
	draw := table.CmdDrawIndexedIndirectCount
	Replace(t, &table.CmdDrawIndexedIndirectCount, func(c vk.CommandBuffer, b vk.Buffer, offset uint64, count vk.Buffer, countOffset uint64, n, stride uint32) {
		draws++
		draw(c, b, offset, count, countOffset, n, stride)
	})
	s.Look.NoSun = false
	s.Look.NoBloom = false
	s.Look.NoBounce = false
	arm := Must(scene.NewModel(s.device, newArm()))(t)
	glass := &lit.Material{Alpha: assets.Blended}
	c := Commands(s.device)
	var nodes []scene.Node
	frame := func() {
		for _, n := range nodes {
			n.SetPosition(n.Position().Mul(-1))
		}
		s.Update(0.1)
		s.Render(c, s.target)
		Check(t, c.Run())
	}
	small := s.Root().Add("").SetScale(grey(0.1)) // they all overlap, and a software driver shades every layer
	for _, each := range []struct{ count, draws int }{{count: 1, draws: whenSparse}, {count: 300, draws: whenDense}} {
		for range each.count {
			nodes = append(nodes, small.AddMesh(s.box, red), small.AddMesh(s.box, glass), small.AddLight(&lit.Light{Range: 0.1}), small.AddModel(arm))
			Check(t, nodes[len(nodes)-1].Play("bend", scene.PlayConfig{Fade: 1000}))
		}
		draws = 0
		frame()
		if draws != each.draws {
			t.Errorf("%d nodes take %d indirect draws", len(nodes), draws)
		}
	}
	for range 3 {
		frame()
	}
	if n := testing.AllocsPerRun(10, frame); n > 0 && !RaceDetector() {
		t.Errorf("a frame makes %v allocations", n)
	}
}

func TestClosingASceneFreesItsMemory(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	model := Must(scene.NewModel(s.device, newArm()))(t)
	drawn := &lit.Particles{System: s.system()}
	use := func() {
		s.Root().AddModel(model)
		s.Root().AddLight(&lit.Light{})
		s.Root().AddParticles(drawn)
		s.DrawLine(grey(0), grey(1), grey(1).Vec4(1))
		s.after(0.1)
	}
	use() // so that what the device caches is there already
	before := s.settledBytes()
	s.Scene = Must(scene.New(s.device, lit.Config{ShadowSize: 16}))(t)
	use()
	Check(t, s.Close())
	if after := s.settledBytes(); after > before {
		t.Errorf("the device holds %d bytes, and held %d", after, before)
	}
}

func TestDraggingAWindowKeepsOnlyItsLastSize(t *testing.T) {
	s := newStudio(t)
	s.Look.NoBloom = false
	s.Root().AddMesh(s.floor, nil)
	drag := func(width int) int {
		Check(t, s.target.Close())
		s.resize(width, 200)
		s.render()
		return s.settledBytes()
	}
	first := drag(205)
	for width := 204; width >= 200; width-- {
		if bytes := drag(width); bytes > first {
			t.Errorf("at a width of %d the device holds %d bytes, and at 205 it held %d", width, bytes, first)
		}
	}
}
