package scene_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// newArm is a small tile at x = 2, skinned wholly to a hand there. "bend" swings it about the shoulder
// to z = -2 in a second, "reach" holds it at x = 3, and "slide" morphs it one metre along +Z.
func newArm() *assets.Model {
	tile := assets.Plane(0.5, 0.5, 1)
	n := len(tile.Positions)
	for i := range n {
		tile.Positions[i][0] += 2
	}
	tile.Joints = slices.Repeat([][4]uint16{{1}}, n)
	tile.JointWeights = slices.Repeat([]mgl32.Vec4{{1}}, n)
	tile.Targets = []assets.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, n)}}
	at := func(x float32) assets.Transform {
		return assets.Transform{Position: mgl32.Vec3{x}, Rotation: mgl32.QuatIdent(), Scale: grey(1)}
	}
	clip := func(name string, node int, property assets.Property, values ...float32) *assets.Animation {
		return &assets.Animation{Name: name, Duration: 1, Channels: []assets.Channel{{Node: node, Property: property, Times: []float32{0, 1}, Values: values}}}
	}
	return &assets.Model{
		Roots: []int{0, 2},
		Nodes: []assets.Node{
			{Name: "shoulder", Transform: at(0), Children: []int{1}},
			{Name: "hand", Transform: at(2), Extras: []byte(`{"grip":1}`)},
			{
				Transform: at(50), Weights: []float32{0}, // a skinned mesh's own place does not count
				Mesh: &assets.Mesh{Parts: []assets.Part{{Geometry: tile, Material: &assets.Material{Color: mgl32.Vec4{1, 1, 1, 1}, Unlit: true}}}},
				Skin: &assets.Skin{Joints: []int{0, 1}, InverseBinds: []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(-2, 0, 0)}},
			},
		},
		Animations: []*assets.Animation{
			clip("bend", 0, assets.Rotation, 0, 0, 0, 1, 0, math.Sqrt2/2, 0, math.Sqrt2/2), clip("reach", 1, assets.Position, 3, 0, 0, 3, 0, 0), clip("slide", 2, assets.Weights, 1, 1),
		},
	}
}

func TestEachInstanceHasItsOwnClock(t *testing.T) {
	s := newStudio(t)
	model := Must(scene.NewModel(s.device, newArm()))(t)
	placed := [4]scene.Node{}
	for i, config := range []scene.PlayConfig{{Once: true}, {}, {Speed: -2, Start: 0.5}, {Paused: true, Start: 0.5}} {
		placed[i] = s.Root().AddModel(model)
		Check(t, placed[i].Play("bend", config))
	}
	Check(t, placed[3].Play("slide", scene.PlayConfig{Together: true}))
	Check(t, model.Close()) // which its instances outlive
	hand := Must(placed[0].Find("hand"))(t)
	held := s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{1.5, 0, 0}).SetParent(hand)
	s.Update(0.7)
	s.Update(0.5)
	s.render().want("what the hand holds", 0, -3.5, red.Color.Vec3())
	wantNear(t, "its place", held.WorldPosition(), mgl32.Vec3{0, 0, -3.5})
	held.Remove()
	for i, along := range []float64{1, 0.2, 0.1, 0.5} {
		rest := mgl32.Vec3{2, 0, float32(i / 3)}
		want := mgl32.Rotate3DY(float32(along * math.Pi / 2)).Mul3x1(rest)
		s.want("the tile", want[0], want[2], grey(1))
		wantNear(t, "its bounds' centre", placed[i].Bounds().Center(), want)
		if _, going := placed[i].Playing("bend"); going != (i > 0) {
			t.Errorf("instance %d is going: %v", i, going)
		}
	}
	if hit, _ := s.Cast(lit.Ray{Origin: mgl32.Vec3{0, 5, -2}, Direction: mgl32.Vec3{0, -1, 0}}, scene.CastConfig{}); hit.Node.Parent() != placed[0] || string(hand.Extras()) != `{"grip":1}` {
		t.Errorf("picking finds %+v, and the extras are %s", hit, hand.Extras())
	}
	WantError(t, placed[0].Play("fly", scene.PlayConfig{}), `no clip "fly"; it has ["bend" "reach" "slide"]`)
}

func TestCrossFading(t *testing.T) {
	s := newStudio(t)
	arm := s.Root().AddModel(Must(scene.NewModel(s.device, newArm()))(t))
	hand := Must(arm.Find("hand"))(t)
	Check(t, arm.Play("bend", scene.PlayConfig{Paused: true, Start: 1}))
	for _, want := range []mgl32.Vec3{mgl32.Vec3{1, 0, -1}.Normalize().Mul(2.5), {3, 0, 0}, {3, 0, 0}} {
		Check(t, arm.Play("reach", scene.PlayConfig{Fade: 2})) // again and again, as a game would
		s.Update(1)
		wantNear(t, "the hand", hand.WorldPosition(), want)
	}
	arm.Stop(0)
	s.Update(0)
	wantNear(t, "the hand at rest", hand.WorldPosition(), mgl32.Vec3{2, 0, 0})
}

func TestInterruptingAndReplaying(t *testing.T) {
	s := newStudio(t)
	data := newArm()
	for _, name := range []string{"b", "c"} {
		data.Animations = append(data.Animations, &assets.Animation{Name: name, Duration: 1, Channels: data.Animations[1].Channels})
	}
	arm := s.Root().AddModel(Must(scene.NewModel(s.device, data))(t))
	for i, clip := range []string{"reach", "b", "c", "c"} { // which all hold the hand in one place
		Check(t, arm.Play(clip, scene.PlayConfig{Fade: float32(min(i, 1))}))
		s.Update(0.5)
		wantNear(t, "the hand", Must(arm.Find("hand"))(t).WorldPosition(), mgl32.Vec3{3, 0, 0})
	}
	for _, step := range []struct {
		config scene.PlayConfig
		time   float32
	}{
		{scene.PlayConfig{Once: true, Speed: -3}, 0.25}, {scene.PlayConfig{Once: true, Speed: -3}, 0}, {scene.PlayConfig{Once: true, Restart: true, Start: 0.5}, 0.75},
	} {
		Check(t, arm.Play("bend", step.config))
		s.Update(0.25)
		if time, going := arm.Playing("bend"); time != step.time || going != (time > 0) {
			t.Errorf("%+v leaves the clip at %v, going: %v", step.config, time, going)
		}
	}
}

func TestMirroredSkeletonsAndPropsTakenOutOfModels(t *testing.T) {
	s := newStudio(t)
	data := newArm()
	data.Roots = append(data.Roots, 3)
	data.Nodes = append(data.Nodes, assets.Node{
		Name: "prop", Instances: []assets.Transform{{}}, Mesh: &assets.Mesh{Parts: []assets.Part{{Geometry: assets.Box(1, 1, 1), Material: data.Nodes[2].Mesh.Parts[0].Material}}},
	})
	model := Must(scene.NewModel(s.device, data))(t)
	arm := s.Root().AddModel(model)
	Must(arm.Find("shoulder"))(t).SetScale(mgl32.Vec3{-1, 1, 1})
	s.render().want("the tile", -2, 0, grey(1))
	Must(arm.Find("prop"))(t).SetParent(s.Root())
	arm.Remove()
	Check(t, model.Close())
	s.render().want("the prop", 0, 0, grey(1))
	s.want("where the tile was", -2, 0, grey(0))
}

func flatPNG(t *testing.T, size int, c color.NRGBA) string {
	m := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		m.SetNRGBA(i%size, i/size, c)
	}
	var data bytes.Buffer
	Check(t, png.Encode(&data, m))
	return data.String()
}

// settledBytes returns the device's memory in use once its idle staging buffers, whose number varies, have expired.
func (s *studio) settledBytes() int {
	word := Zeros[uint32](s, s.device, 1)
	for range 300 {
		Must(gpu.Read(s.device, word))(s)
	}
	Check(s, word.Close())
	Check(s, s.device.Wait())
	return s.device.Stats().UsedBytes
}

func TestModelsAndTexturesReloadWhenSaved(t *testing.T) {
	s := newStudio(t)
	dir := t.TempDir()
	log := CaptureLog(t)
	save := func(name, text string) { Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)) }
	const tile = "mtllib a.mtl\no tile\nusemtl m\nv -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"
	save("a.obj", tile)
	save("a.mtl", "newmtl m\nKd 0 0 0\nKe 1 1 1\nmap_Ke a.png\n")
	save("a.png", flatPNG(t, 2, color.NRGBA{255, 0, 0, 255}))
	model := Must(scene.LoadModel(s.device, os.DirFS(dir), "a.obj", assets.Limits{}))(t)
	texture := Must(compute.LoadTexture(s.device, os.DirFS(dir), "a.png", compute.TextureConfig{}))(t)
	placed := s.Root().AddModel(model).SetPosition(mgl32.Vec3{-2, 0, 0})
	Must(placed.Find("tile"))(t).AddMesh(s.box, &lit.Material{ColorMap: lit.Map{Image: texture}, Unlit: true}).SetPosition(mgl32.Vec3{4, 0, 0})
	shows := func(x, z float32, want mgl32.Vec3) func() bool {
		return func() bool { s.Update(0); return s.render().at(x, z).Vec3().Sub(want).Len() < 0.01 }
	}
	Eventually(t, "the first model", shows(-2, 0, mgl32.Vec3{1, 0, 0}))
	before := s.settledBytes()
	for _, c := range []color.NRGBA{{0, 0, 255, 255}, {0, 255, 0, 255}} {
		save("a.png", flatPNG(t, 256, c))
		want := mgl32.Vec3{0, float32(c.G / 255), float32(c.B / 255)}
		Eventually(t, "the model's new texture", shows(-2, 0, want))
		Eventually(t, "the new texture of what hangs on it", shows(2, 0, want))
	}
	save("a.obj", tile+"f 1 2 9\n")
	log.Await(t, "a.obj:10")
	save("a.obj", tile+"o more\nv -1 0 2\nv -1 0 3\nv 1 0 3\nv 1 0 2\nf 5/1 6/1 7/1 8/1\n")
	Eventually(t, "the new part", shows(-2, 2.5, mgl32.Vec3{0, 1, 0}))
	Must(placed.Find("more"))(t).Remove()
	Must(placed.Find("tile"))(t).SetParent(s.Root()).SetPosition(mgl32.Vec3{-2, 0, -2})
	save("a.png", flatPNG(t, 4, color.NRGBA{255, 0, 0, 255}))
	Eventually(t, "the moved tile's new texture", shows(-2, -2, mgl32.Vec3{1, 0, 0}))
	s.want("the removed part", -2, 2.5, grey(0))
	s.Root().Remove()
	Check(t, model.Close())
	Check(t, texture.Close())
	if after := s.render().settledBytes(); after > before+64<<10 { // one lost picture is 256 KiB
		t.Errorf("the device holds %d bytes, and held %d", after, before)
	}
}

func TestNamesReachTheTerminalAsText(t *testing.T) {
	s := newStudio(t)
	log := CaptureLog(t)
	const name = "\x1b[31m\n.obj"
	files := Files(name, "mtllib \x1b[2J.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
	Check(t, Must(scene.LoadModel(s.device, files, name, assets.Limits{}))(t).Close())
	if text := log.String(); !strings.Contains(text, "[2J.mtl") || strings.Contains(text, "\x1b") || strings.Count(text, "\n") != 1 {
		t.Errorf("the log is %q, want one line without an escape code", text)
	}
	// This is enough for the parser, and too little for the device and the scene.
	_, err := scene.LoadModel(s.device, files, name, assets.Limits{Bytes: 16 << 10})
	WantError(t, err, "in the scene")
	if strings.ContainsAny(err.Error(), "\x1b\n") {
		t.Errorf("the error is %q", err)
	}
}
