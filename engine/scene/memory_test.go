package scene_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render/lit"
)

// strips cuts a grid of 8x8 metres into parts along X, which all have the same vertices. The even ones are red, and the odd ones green.
func strips(grid *assets.Geometry, count int) *assets.Model {
	mesh := new(assets.Mesh)
	paints := []*assets.Material{{Color: red.Color, Unlit: true}, {Color: green.Color, Unlit: true}}
	for i := range count {
		part := *grid
		part.Indices = nil
		mesh.Parts = append(mesh.Parts, assets.Part{Geometry: &part, Material: paints[i%2]})
	}
	for triangle := range slices.Chunk(grid.Indices, 3) {
		x := (grid.Positions[triangle[0]][0] + grid.Positions[triangle[1]][0] + grid.Positions[triangle[2]][0]) / 3
		part := mesh.Parts[int((x+4)/8*float32(count))]
		part.Indices = append(part.Indices, triangle...)
	}
	node := assets.Node{Mesh: mesh, Weights: slices.Repeat([]float32{1}, len(grid.Targets))}
	return &assets.Model{Roots: []int{0}, Nodes: []assets.Node{node}}
}

func TestPartsShareTheirVertices(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	for _, lift := range []float32{0, 2} {
		grid := assets.Plane(8, 8, 128)
		if lift > 0 {
			grid.Targets = []assets.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{0, lift, 0}}, len(grid.Positions))}}
		}
		used := map[int]int{}
		for _, count := range []int{1, 8} {
			before := s.render().render().settledBytes() // what has gone is freed in the second frame
			model := Must(scene.NewModel(s.device, strips(grid, count)))(t)
			placed := s.Root().AddModel(model)
			used[count] = s.render().settledBytes() - before
			for i := range count {
				x := float32(i) - 3.5
				s.want(fmt.Sprint("strip ", i), x, 1, []*lit.Material{red, green}[i%2].Color.Vec3())
				hit, _ := s.Cast(lit.Ray{Origin: mgl32.Vec3{x, 9, 1}, Direction: down}, scene.CastConfig{})
				wantNear(t, "a hit on it", hit.Point, mgl32.Vec3{x, lift, 1})
			}
			placed.Remove()
			Check(t, model.Close())
		}
		if used[8] > used[1]*5/4 {
			t.Errorf("lifted by %v, one part takes %d bytes and eight take %d", lift, used[1], used[8])
		}
	}
}

func TestALargeMeshArrivesWhole(t *testing.T) {
	s := newStudio(t)
	tile := assets.Plane(1, 1, 1)
	g := &assets.Geometry{Positions: make([]mgl32.Vec3, 600_000)}
	for x, first := range []int{0, 1<<19 - 2, len(g.Positions) - 4} {
		for i, p := range tile.Positions {
			g.Positions[first+i] = p.Add(mgl32.Vec3{float32(x)})
		}
		for _, i := range tile.Indices {
			g.Indices = append(g.Indices, uint32(first)+i)
		}
	}
	s.Root().AddMesh(s.mesh(g), red)
	s.render()
	for _, x := range []float32{-0.375, 0.25, 0.625, 1.25, 1.625, 2.25} {
		s.want("a tile", x, 0, red.Color.Vec3())
	}
}

// amplifier is a small glTF file in which each of some nodes shows one mesh. Its accessors have no data, and so are zeros.
type amplifier struct{ nodes, instances, parts, vertices, targets int }

func (a amplifier) String() string {
	list := func(n int, item string) string { return strings.TrimSuffix(strings.Repeat(item+",", n), ",") }
	node := `{"mesh":0}`
	if a.instances > 0 {
		node = `{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}`
	}
	part := `{"attributes":{"POSITION":0},"targets":[` + list(a.targets, `{"POSITION":0}`) + `]}`
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[%s],"meshes":[{"primitives":[%s]}],
		"accessors":[{"componentType":5126,"count":%d,"type":"VEC3"},{"componentType":5126,"count":%d,"type":"VEC3"}]}`,
		list(max(a.nodes, 1), node), list(max(a.parts, 1), part), max(a.vertices, 3), max(a.instances, 1))
}

func heapBytes() (live, everAllocated int) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc), int(stats.TotalAlloc)
}

func TestLimitsCoverTheDeviceAndTheScene(t *testing.T) {
	Slow(t)
	s := newStudio(t)
	limits := assets.Limits{Bytes: 8 << 20}
	s.Root().AddMesh(s.box, nil)
	s.render()
	for name, grown := range map[string]func(n int) amplifier{
		"instances":         func(n int) amplifier { return amplifier{instances: 300 * n} },
		"parts":             func(n int) amplifier { return amplifier{nodes: 100, parts: 10 * n} },
		"vertices":          func(n int) amplifier { return amplifier{vertices: 3000 * n} },
		"morph targets":     func(n int) amplifier { return amplifier{vertices: 300, targets: 20 * n} },
		"deformed vertices": func(n int) amplifier { return amplifier{vertices: 300, targets: 1, instances: 30 * n} },
	} {
		if !Full() && name != "instances" && name != "deformed vertices" {
			continue // each case needs a renderer whose buffers have not yet grown
		}
		// The largest that is let in must fit, and the next must be refused before much is allocated.
		load := func(n int) (*scene.Model, error) {
			return scene.LoadModel(s.device, Files("m.gltf", grown(n).String()), "m.gltf", limits)
		}
		n := 64
		for ; ; n = n * 3 / 4 {
			_, before := heapBytes()
			model, err := load(n)
			if err == nil {
				Check(t, model.Close())
				break
			}
			WantError(t, err, "m.gltf", "raise Limits.Bytes")
			if _, after := heapBytes(); after-before > int(limits.Bytes) {
				t.Errorf("%s: refusing allocates %d bytes", name, after-before)
			}
		}
		fresh := Must(scene.New(s.device, lit.Config{ShadowSize: 16}))(t)
		fresh.Look.NoSun = true
		s.Scene = fresh
		s.Root().AddMesh(s.box, nil) // so that compiling the shaders is not counted
		device := s.render().settledBytes()
		host, _ := heapBytes()
		model := Must(load(n))(t)
		s.Root().AddModel(model)
		s.Overlap(nil, grey(0), 1, 0)
		device = s.render().settledBytes() - device
		hostAfter, _ := heapBytes()
		if total := device + hostAfter - host; n == 64 || total > int(limits.Bytes) || total < int(limits.Bytes)/8 {
			t.Errorf("%s: the largest, at %d, takes %d bytes on the device and %d on the host", name, n, device, hostAfter-host)
		}
		Check(t, model.Close())
		Check(t, s.Close())
	}

	data := Must(assets.LoadModel(Files("m.gltf", amplifier{nodes: 300, parts: 300}.String()), "m.gltf", limits))(t)
	WantError(t, Err(scene.NewModel(s.device, data)), "raise Limits.Bytes")
}

func TestASaveIsChargedForEveryInstance(t *testing.T) {
	s := newStudio(t)
	dir := t.TempDir()
	log := CaptureLog(t)
	save := func(a amplifier) { Check(t, os.WriteFile(filepath.Join(dir, "m.gltf"), []byte(a.String()), 0o644)) }
	save(amplifier{})
	model := Must(scene.LoadModel(s.device, os.DirFS(dir), "m.gltf", assets.Limits{Bytes: 4 << 20}))(t)
	defer model.Close()
	for range 1000 {
		s.Root().AddModel(model)
	}
	save(amplifier{nodes: 100})
	log.Await(t, "raise Limits.Bytes")
	if len(model.Data().Nodes) != 1 {
		t.Error("the refused version was taken")
	}
	save(amplifier{nodes: 2})
	Eventually(t, "a version that fits", func() bool { return len(model.Data().Nodes) == 2 })
}

func TestNoMemoryForAClosedTargetsAttachmentsIsAnError(t *testing.T) {
	s := studioBy(t, "forward")
	s.Root().AddMesh(s.floor, green)
	s.render() // which leaves another size to give up
	const width = 40
	s.resize(width, width)
	Check(t, s.target.Close())
	table := VulkanOf(s.device)
	create := table.CreateImage
	Replace(t, &table.CreateImage, func(d vk.Device, info *vk.ImageCreateInfo, out *vk.Image) vk.Result {
		if info.Extent.Width == width && info.Samples > 1 {
			return vk.ErrorOutOfDeviceMemory
		}
		return create(d, info, out)
	})
	WantError(t, s.tryRender(), "out of memory")
	s.resize(side, side)
	s.render().want("the floor, in the next frame", 0, 0, green.Color.Vec3())
}
