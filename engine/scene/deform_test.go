package scene_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// A sheet at rest is flat, so it would simplify to two triangles. It also faces down, and lies far out of view.
func sheetAtRest() *assets.Geometry {
	g := assets.Plane(8, 8, 32)
	for i, p := range g.Positions {
		g.Positions[i] = mgl32.Vec3{100 - p[0], 0, p[2]}
	}
	return g
}

// wavy brings a point of the sheet into view, face up. It has a crest at each even x, and a trough at each odd one.
func wavy(rest mgl32.Vec3) mgl32.Vec3 {
	x := 100 - rest[0]
	return mgl32.Vec3{x, 0.5 * sl.Cos(3.14159265*x), rest[2]}
}

func placeWavy(v lit.Attributes, in lit.Inputs) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in, func(p *lit.Point) { p.Position = wavy(p.Local) })
}

func shadePlain(f sl.Fragment, v lit.Varyings, in lit.Inputs) mgl32.Vec4 {
	return lit.Shade(f, v, in, nil)
}

type vertexInputs struct{ Vertices sl.Buffer[lit.Vertex] }

func writeWavy(t sl.Thread, in vertexInputs) {
	vertex := in.Vertices.At(t.X)
	vertex.Position = wavy(vertex.Position)
}

func modelOf(g *assets.Geometry, weights []float32) *assets.Model {
	part := assets.Part{Geometry: g, Material: &assets.Material{Color: red.Color, Unlit: true}}
	return &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Mesh: &assets.Mesh{Parts: []assets.Part{part}}, Weights: weights}}}
}

// skinnedSheet has a joint for each column of vertices.
func skinnedSheet() *assets.Model {
	g := sheetAtRest()
	model := modelOf(g, nil)
	skin := new(assets.Skin)
	var columns []float32
	for _, p := range g.Positions {
		if !slices.Contains(columns, p[0]) {
			columns = append(columns, p[0])
			skin.Joints = append(skin.Joints, len(model.Nodes))
			skin.InverseBinds = append(skin.InverseBinds, mgl32.Translate3D(-p[0], 0, 0))
			model.Roots = append(model.Roots, len(model.Nodes))
			place := assets.Transform{Position: wavy(mgl32.Vec3{p[0]}), Rotation: mgl32.QuatIdent(), Scale: grey(1)}
			model.Nodes = append(model.Nodes, assets.Node{Transform: place})
		}
		g.Joints = append(g.Joints, [4]uint16{uint16(slices.Index(columns, p[0]))})
		g.JointWeights = append(g.JointWeights, mgl32.Vec4{1})
	}
	model.Nodes[0].Skin = skin
	return model
}

func morphedSheet() *assets.Model {
	g := sheetAtRest()
	var target assets.MorphTarget
	for _, p := range g.Positions {
		target.Positions = append(target.Positions, wavy(p).Sub(p))
	}
	g.Targets = []assets.MorphTarget{target}
	return modelOf(g, []float32{1})
}

func TestMeshesThatDeformAreNotJudgedAtRest(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		shader := Must(lit.NewShader(s.device, shaders.Stages(placeWavy, shadePlain)))(s)
		kernel := Must(compute.NewKernel(s.device, shaders.Compute(writeWavy)))(s)
		byShader := func(margin float32) scene.Node {
			mesh := s.mesh(sheetAtRest())
			mesh.Margin = margin
			return s.Root().AddMesh(mesh, &lit.Material{Color: red.Color, Unlit: true, Shader: shader})
		}
		byKernel := func(margin float32) scene.Node {
			mesh := s.mesh(sheetAtRest())
			mesh.Margin = margin
			node := s.Root().AddMesh(mesh, red)
			s.render() // which makes its levels of detail
			c := Commands(s.device)
			kernel.Dispatch(c, mesh.Vertices.Len(), vertexInputs{Vertices: mesh.Vertices})
			Check(s, c.Submit())
			return node
		}
		s.Root().AddMesh(s.floor, green)
		for name, add := range map[string]func() scene.Node{
			"a shader":               func() scene.Node { return byShader(0) },
			"a shader with a margin": func() scene.Node { return byShader(105) },
			"a kernel":               func() scene.Node { return byKernel(0) },
			"a kernel with a margin": func() scene.Node { return byKernel(105) },
			"a skin":                 func() scene.Node { return s.Root().AddModel(Must(scene.NewModel(s.device, skinnedSheet()))(s)) },
			"a morph target":         func() scene.Node { return s.Root().AddModel(Must(scene.NewModel(s.device, morphedSheet()))(s)) },
		} {
			sheet := add()
			s.render().render()
			for x := float32(-3); x < 3; x += 2 {
				s.want(name+": the floor over a trough", x, 1, green.Color.Vec3())
				s.want(name+": a crest", x+1, 1, red.Color.Vec3())
			}
			sheet.Remove()
		}
	})
}

func TestACrowdLargerThanABindingDrawsAndGivesItsMemoryBack(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	// Only four vertices are drawn, but all are posed. Together they pass the 128 MiB that lavapipe can bind.
	const vertices, crowd = 70_000, 64
	g := assets.Plane(0.5, 0.5, 1)
	g = &assets.Geometry{Positions: append(g.Positions, make([]mgl32.Vec3, vertices-4)...), Indices: g.Indices}
	g.Targets = []assets.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{0.5, 0, 0.5}}, vertices)}}
	model := Must(scene.NewModel(s.device, modelOf(g, []float32{1})))(t)
	s.Root().AddMesh(s.floor, green).SetPosition(mgl32.Vec3{0, -1, 0})
	empty := s.render().settledBytes()

	group := s.Root().Add("crowd").SetHidden(true)
	for i := range crowd {
		group.AddModel(model).SetPosition(mgl32.Vec3{float32(i%8 - 4), 0, float32(i/8 - 4)})
	}
	if hidden := s.render().settledBytes() - empty; hidden > 1<<20 {
		t.Errorf("a hidden crowd takes %d bytes", hidden)
	}
	group.SetHidden(false)
	if shown := s.render().settledBytes() - empty; shown < 128<<20 {
		t.Fatalf("the crowd takes only %d bytes, so it tests nothing", shown)
	}
	for i := range crowd {
		s.want("one of the crowd", float32(i%8)-3.5, float32(i/8)-3.5, red.Color.Vec3())
	}
	group.Remove()
	if left := s.render().render().settledBytes() - empty; left > 1<<20 {
		t.Errorf("%d bytes are left once it has gone", left)
	}
}

func TestFlashingSomeOfACrowdAllocatesNothing(t *testing.T) {
	s := newStudio(t)
	g := assets.Plane(0.5, 0.5, 40) // too large for a buffer's slack to hide
	g.Targets = []assets.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{0.5, 0, 0.5}}, len(g.Positions))}}
	model := Must(scene.NewModel(s.device, modelOf(g, []float32{1})))(t)
	var crowd [4]scene.Node
	for i := range crowd {
		crowd[i] = s.Root().AddModel(model).SetPosition(mgl32.Vec3{float32(i), 0, 0})
	}
	flash := func() {
		for _, n := range crowd[1:] {
			n.SetMaterial(green)
		}
	}
	flash()
	s.render()
	for i, want := range []*lit.Material{red, green, green, green} {
		s.want("one of the crowd", float32(i)+0.5, 0.5, want.Color.Vec3())
	}
	commands := Commands(s.device)
	frames := func() {
		for range 3 {
			s.Render(commands, s.target)
			Check(t, commands.Run())
		}
	}
	allocations := testing.AllocsPerRun(5, func() {
		s.Root().RestoreMaterials()
		frames()
		flash()
		frames()
	})
	if allocations > 0 && !RaceDetector() {
		t.Errorf("a flash makes %v allocations", allocations)
	}
}

func TestAHiddenCutOutCharacterNeedsNoHardwarePass(t *testing.T) {
	s := studioBy(t, "compute")
	s.Root().AddMesh(s.floor, green).SetPosition(mgl32.Vec3{0, -1, 0})
	g := assets.Plane(2, 2, 1)
	g.Targets = []assets.MorphTarget{{Positions: make([]mgl32.Vec3, len(g.Positions))}}
	ghost := s.Root().AddModel(Must(scene.NewModel(s.device, modelOf(g, []float32{1})))(t))
	ghost.SetMaterial(&lit.Material{Color: red.Color, Unlit: true, Alpha: assets.Cutout})
	draws := func(hidden bool, want *lit.Material) int {
		ghost.SetHidden(hidden)
		before := s.device.Stats().Draws
		s.render().want("the middle", 0.25, 0.25, want.Color.Vec3())
		return s.device.Stats().Draws - before
	}
	if shown, hidden, again := draws(false, red), draws(true, green), draws(false, red); hidden >= min(shown, again) {
		t.Errorf("a frame has %d draws with it hidden, and %d and %d with it shown", hidden, shown, again)
	}
}
