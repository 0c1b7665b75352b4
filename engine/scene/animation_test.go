package scene_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	hips = iota
	leg
	chest
	head
)

var yAxis = mgl32.Vec3{1: 1}

// glide takes a node from one place to another.
func glide(node int, seconds float32, from, to mgl32.Vec3) assets.Channel {
	return assets.Channel{Node: node, Property: assets.Position, Times: []float32{0, seconds}, Values: slices.Concat(from[:], to[:])}
}

// swing turns a node about an axis from one angle to another, in a second.
func swing(node int, axis mgl32.Vec3, from, to float32) assets.Channel {
	a, b := mgl32.QuatRotate(from, axis), mgl32.QuatRotate(to, axis)
	return assets.Channel{Node: node, Property: assets.Rotation, Times: []float32{0, 1}, Values: slices.Concat(a.V[:], []float32{a.W}, b.V[:], []float32{b.W})}
}

func clipOf(name string, channels ...assets.Channel) *assets.Animation {
	return &assets.Animation{Name: name, Duration: slices.Max(channels[0].Times), Channels: channels}
}

// newFigure has all its bones at the origin. In a cycle of "walk", which takes two seconds, the hips go 2 along +Z and the leg 1 along +X.
// In one of "run", which takes one, they go 4 and 3. "attack" holds the leg, chest and head 8 up.
func newFigure(more ...*assets.Animation) *assets.Model {
	high := yAxis.Mul(8)
	return &assets.Model{
		Roots: []int{hips},
		Nodes: []assets.Node{{Name: "hips", Children: []int{leg, chest}}, {Name: "leg"}, {Name: "chest", Children: []int{head}}, {Name: "head"}},
		Animations: append(more,
			clipOf("walk", glide(hips, 2, grey(0), mgl32.Vec3{2: 2}), glide(leg, 2, grey(0), mgl32.Vec3{1})),
			clipOf("run", glide(hips, 1, grey(0), mgl32.Vec3{2: 4}), glide(leg, 1, grey(0), mgl32.Vec3{3}), glide(chest, 1, mgl32.Vec3{2}, mgl32.Vec3{2})),
			clipOf("attack", glide(leg, 1, high, high), glide(chest, 1, high, high), glide(head, 1, high, high))),
	}
}

func (s *studio) place(data *assets.Model) scene.Node {
	return s.Root().AddModel(Must(scene.NewModel(s.device, data))(s))
}

func wantBone(t *testing.T, what string, model scene.Node, bone string, want mgl32.Vec3) {
	t.Helper()
	wantNear(t, what+", the "+bone, Must(model.Find(bone))(t).Position(), want)
}

func gait(running float32) []scene.BlendClip {
	return []scene.BlendClip{{Name: "walk", Weight: 1 - running}, {Name: "run", Weight: running}}
}

func TestBlendsStayInStep(t *testing.T) {
	s := newStudio(t)
	figure := s.place(newFigure())
	Check(t, figure.Play("walk", scene.PlayConfig{}))
	s.Update(0.5)
	cycle := float32(0.25)
	for i := range 50 {
		running := min(float32(i)/40, 1)
		Check(t, figure.PlayBlend(scene.PlayConfig{}, gait(running)...))
		s.Update(0.07)
		cycle = sl.Fract(cycle + 0.07/(2-running))
		wantBone(t, fmt.Sprint("running by ", running), figure, "leg", mgl32.Vec3{cycle * (1 + 2*running)})
	}
	Check(t, figure.SetSpeed("walk", 0))
	Check(t, figure.PlayBlend(scene.PlayConfig{}, scene.BlendClip{Name: "walk", Weight: 3}, scene.BlendClip{Name: "run", Weight: 3, Phase: 0.5}))
	s.Update(0.3)
	wantBone(t, "held, on the other foot", figure, "leg", mgl32.Vec3{(cycle + 3*sl.Fract(cycle+0.5)) / 2})

	Check(t, figure.Play("attack", scene.PlayConfig{}))
	s.Update(0)
	for range 2 {
		Check(t, figure.PlayBlend(scene.PlayConfig{Fade: 2, Paused: true, Start: 1}, gait(0.5)...))
		s.Update(0.5)
	}
	wantBone(t, "half way through a fade", figure, "leg", mgl32.Vec3{0.5, 4, 0})

	Check(t, figure.PlayBlend(scene.PlayConfig{Restart: true, Start: 1}, gait(0.5)...))
	Check(t, figure.PlayBlend(scene.PlayConfig{Restart: true, Fade: 9}, scene.BlendClip{Name: "attack", Weight: 1}))
	Check(t, figure.PlayBlend(scene.PlayConfig{Fade: 9}, scene.BlendClip{Name: "attack", Weight: 1}))
	if time, _ := figure.Playing("attack"); time != 0 {
		t.Errorf("a restarted blend is pulled to %v by the one that is fading out", time)
	}
	WantError(t, figure.PlayBlend(scene.PlayConfig{}, gait(2)...), "Weight is -1")
	WantError(t, figure.PlayBlend(scene.PlayConfig{}), "no clips")
}

func TestLayersOverrideTheirBonesAlone(t *testing.T) {
	s := newStudio(t)
	figure := s.place(newFigure())
	upper := Must(figure.AddAnimationLayer(scene.AnimationLayerConfig{Bones: []string{"chest"}, Except: []string{"head"}}))(t)
	Check(t, figure.Play("run", scene.PlayConfig{}))
	Check(t, upper.Play("attack", scene.PlayConfig{Fade: 0.5}))
	s.Update(0.25)
	wantBone(t, "fading in", figure, "chest", mgl32.Vec3{1, 4, 0})
	s.Update(0.5)
	wantBone(t, "attacking", figure, "chest", mgl32.Vec3{0, 8, 0})
	wantBone(t, "attacking", figure, "leg", mgl32.Vec3{2.25, 0, 0})
	wantBone(t, "attacking", figure, "head", grey(0))
	upper.SetWeight(0.25)
	s.Update(0)
	wantBone(t, "at a quarter", figure, "chest", mgl32.Vec3{1.5, 2, 0})
	figure.Stop(0)
	s.Update(0)
	s.Update(0)
	wantBone(t, "over the rest pose", figure, "chest", mgl32.Vec3{0, 2, 0})
	upper.Stop(0)
	s.Update(0)
	wantBone(t, "stopped", figure, "chest", grey(0))

	_, err := figure.AddAnimationLayer(scene.AnimationLayerConfig{Bones: []string{"tail"}})
	WantError(t, err, `no bone "tail"; it has ["hips" "leg" "chest" "head"]`)
	figure.Remove()
	WantError(t, upper.Play("attack", scene.PlayConfig{}), "AddModel")
}

func TestAdditiveLayers(t *testing.T) {
	s := newStudio(t)
	xAxis := mgl32.Vec3{1}
	grow := assets.Channel{Node: chest, Property: assets.Scale, Times: []float32{0, 1}, Values: []float32{2, 2, 2, 6, 6, 6}}
	data := newFigure(clipOf("twist", swing(chest, yAxis, 1, 1), glide(chest, 1, xAxis, xAxis)), clipOf("nod", swing(chest, xAxis, 0.2, 0.8), glide(chest, 1, yAxis, yAxis.Mul(3)), grow))
	for reference, want := range map[string]struct {
		angle, scale float32
		position     mgl32.Vec3
	}{"": {0.3, 2, mgl32.Vec3{1, 1, 0}}, "run": {0.4, 3.5, mgl32.Vec3{0, 1.5, 0}}} {
		figure := s.place(data)
		layer := Must(figure.AddAnimationLayer(scene.AnimationLayerConfig{Additive: true, Reference: reference}))(t)
		Check(t, figure.Play("twist", scene.PlayConfig{}))
		Check(t, layer.Play("nod", scene.PlayConfig{Once: true}))
		layer.SetWeight(0.5)
		s.Update(1)
		s.Update(1) // which must not add it again
		bone := Must(figure.Find("chest"))(t)
		wantBone(t, "from "+reference, figure, "chest", want.position)
		wantNear(t, "its scale", bone.Scale(), grey(want.scale))
		wantNear(t, "its turn", bone.Rotation().Rotate(grey(1)), mgl32.Rotate3DY(1).Mul3(mgl32.Rotate3DX(want.angle)).Mul3x1(grey(1)))
	}
}

func TestEventsComeOnceInEachLoop(t *testing.T) {
	s := newStudio(t)
	model := Must(scene.NewModel(s.device, newFigure()))(t)
	times := []float32{0, 0.25, 0.7, 1, 1.5}
	for _, c := range []struct {
		config scene.PlayConfig
		blend  bool
		want   []int // in 4.5 seconds
	}{
		{scene.PlayConfig{}, false, []int{5, 5, 4, 4, 0}},
		{scene.PlayConfig{Speed: -1}, false, []int{4, 4, 5, 5, 0}},
		{scene.PlayConfig{Once: true}, false, []int{1, 1, 1, 1, 0}},
		{scene.PlayConfig{Once: true, Speed: -1, Start: 0.5}, false, []int{1, 1, 0, 0, 0}},
		{scene.PlayConfig{Paused: true, Start: 0.25}, false, []int{0, 0, 0, 0, 0}},
		{scene.PlayConfig{Speed: 1.5}, true, []int{5, 5, 4, 4, 0}},
	} {
		for _, steps := range []int{7, 18, 270} {
			figure := s.Root().AddModel(model)
			counts := make([]int, len(times))
			for range steps {
				if c.blend {
					Check(t, figure.PlayBlend(c.config, gait(0.5)...))
				} else {
					Check(t, figure.Play("run", c.config))
				}
				s.Update(4.5 / float32(steps))
				for i, time := range times {
					if figure.Passed("run", time) {
						counts[i]++
					}
				}
			}
			if !slices.Equal(counts, c.want) {
				t.Errorf("%+v in %d steps passes %v", c, steps, counts)
			}
			figure.Stop(9)
			s.Update(2)
			if figure.Passed("run", 0.25) {
				t.Errorf("%+v has events after it is stopped", c)
			}
		}
	}
}

// travelled moves a model by its root motion for some steps, as the manual does.
func (s *studio) travelled(figure scene.Node, steps int, dt float32) {
	for range steps {
		s.Update(dt)
		motion, turn := figure.RootMotion()
		figure.SetPosition(figure.Position().Add(motion)).SetRotation(mgl32.QuatRotate(turn, yAxis).Mul(figure.Rotation()))
	}
}

func TestRootMotionGoesOnFromLoopToLoop(t *testing.T) {
	s := newStudio(t)
	for _, c := range []struct {
		steps int
		speed float32
	}{{1, 1}, {7, 1}, {200, 1}, {7, -1}} {
		figure := s.place(newFigure()).SetScale(grey(2)).SetRotation(mgl32.QuatRotate(math.Pi/2, yAxis))
		Check(t, figure.SetRootMotion(scene.RootMotionConfig{Bone: "hips"}))
		Check(t, figure.PlayBlend(scene.PlayConfig{Speed: c.speed}, gait(0.5)...))
		s.travelled(figure, c.steps, 5/float32(c.steps))
		wantNear(t, fmt.Sprint("its place after ", c), figure.Position(), mgl32.Vec3{2 * 5 * c.speed * 3 / 1.5})
		wantBone(t, "on the spot", figure, "hips", grey(0))
	}
	WantError(t, s.place(newFigure()).SetRootMotion(scene.RootMotionConfig{Bone: "tail"}), `no bone "tail"`)
}

func TestRootMotionLeavesTheBonesWhereTheClipHasThem(t *testing.T) {
	s := newStudio(t)
	// The rig is in centimetres with +Z up, as exporters leave it.
	data := newFigure(clipOf("veer", glide(hips, 1, mgl32.Vec3{10, 20, 90}, mgl32.Vec3{150, -200, 120}), swing(hips, mgl32.Vec3{0.1, 0.2, 1}.Normalize(), 0.3, 2)))
	rig := assets.Transform{Position: mgl32.Vec3{1, 0, 0}, Rotation: mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1}), Scale: grey(0.01)}
	data.Nodes = append(data.Nodes, assets.Node{Transform: rig, Children: []int{hips}})
	data.Roots = []int{len(data.Nodes) - 1}
	for _, config := range []scene.RootMotionConfig{{Bone: "hips"}, {Bone: "hips", Turns: true}, {Bone: "hips", Turns: true, Vertical: true}} {
		plain, driven := s.place(data), s.place(data)
		Check(t, driven.SetRootMotion(config))
		Check(t, plain.Play("veer", scene.PlayConfig{Once: true}))
		Check(t, driven.Play("veer", scene.PlayConfig{Once: true}))
		for range 4 {
			s.travelled(driven, 3, 0.1)
			for _, point := range []mgl32.Vec3{{}, {100, 0, 0}, {0, 100, 0}} {
				got := mgl32.TransformCoordinate(point, Must(driven.Find("head"))(t).Matrix())
				wantNear(t, fmt.Sprint("the head with ", config), got, mgl32.TransformCoordinate(point, Must(plain.Find("head"))(t).Matrix()))
			}
		}
		if rose, turned := driven.Position()[1] > 0.29, driven.Rotation().W < 0.9; rose != config.Vertical || turned != config.Turns {
			t.Errorf("%+v leaves it at %v, turned by %v", config, driven.Position(), driven.Rotation())
		}
	}
}

// clipFile is a glTF file with no mesh, whose one clip holds the leg at some x.
func clipFile(t *testing.T, x float32) []byte {
	keys := Must(binary.Append(nil, binary.LittleEndian, []float32{0, x, 0, 0}))(t)
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1]}],"nodes":[{"name":"tail"},{"name":"leg"}],
		"buffers":[{"byteLength":16,"uri":"data:application/octet-stream;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":16}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"SCALAR"},{"bufferView":0,"byteOffset":4,"componentType":5126,"count":1,"type":"VEC3"}],
		"animations":[{"name":"run","samplers":[{"input":0,"output":1}],
		"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}},{"sampler":0,"target":{"node":1,"path":"translation"}}]}]}`,
		base64.StdEncoding.EncodeToString(keys))
}

func TestClipsOfAnotherFile(t *testing.T) {
	s := newStudio(t)
	dir := t.TempDir()
	Check(t, os.WriteFile(filepath.Join(dir, "clips.gltf"), clipFile(t, 5), 0o644))
	library := Must(scene.LoadModel(s.device, os.DirFS(dir), "clips.gltf", assets.Limits{}))(t)
	data := newFigure()
	data.Nodes[leg].Name, data.Nodes[head].Name = "head", "leg" // so that no index is the same in both
	figure := s.place(data)
	WantError(t, figure.AddClips(library, ""), `has a clip "run" already`)
	WantError(t, s.place(newArm()).AddClips(library, ""), `no bone "leg"`)
	Check(t, figure.AddClips(library, "other/"))
	Check(t, figure.Play("other/run", scene.PlayConfig{}))
	s.Update(0)
	wantBone(t, "borrowing", figure, "leg", mgl32.Vec3{5})
	wantBone(t, "borrowing", figure, "hips", grey(0))
	wantBone(t, "borrowing", figure, "head", grey(0))
	Check(t, os.WriteFile(filepath.Join(dir, "clips.gltf"), clipFile(t, 7), 0o644))
	Eventually(t, "the saved clip", func() bool {
		s.Update(0)
		return Must(figure.Find("leg"))(t).Position() == mgl32.Vec3{7}
	})
}

func TestRealCharacterAttacksAtFullStride(t *testing.T) {
	folder := os.DirFS(filepath.Join(Corpus(t), "game"))
	s := newStudio(t)
	model := Must(scene.LoadModel(s.device, folder, "Barbarian.glb", assets.Limits{}))(t)
	const run, attack = "Running_A", "1H_Melee_Attack_Chop"
	runner, attacker, both := s.Root().AddModel(model), s.Root().AddModel(model), s.Root().AddModel(model)
	upper := Must(both.AddAnimationLayer(scene.AnimationLayerConfig{Bones: []string{"spine"}}))(t)
	Check(t, both.AddClips(model, "same/"))
	Check(t, runner.Play(run, scene.PlayConfig{}))
	Check(t, attacker.Play(attack, scene.PlayConfig{}))
	Check(t, both.Play(run, scene.PlayConfig{}))
	Check(t, upper.Play("same/"+attack, scene.PlayConfig{}))
	inHips := func(n scene.Node, bone string) mgl32.Vec3 {
		return mgl32.TransformCoordinate(Must(n.Find(bone))(t).WorldPosition(), Must(n.Find("hips"))(t).Matrix().Inv())
	}
	for range 20 {
		s.Update(0.06)
		wantNear(t, "the foot", Must(both.Find("foot.l"))(t).WorldPosition(), Must(runner.Find("foot.l"))(t).WorldPosition())
		wantNear(t, "the hand", inHips(both, "hand.r"), inHips(attacker, "hand.r"))
	}
}

func TestSteadyAnimationAllocatesNothing(t *testing.T) {
	s := newStudio(t)
	figure := s.place(newFigure())
	layer := Must(figure.AddAnimationLayer(scene.AnimationLayerConfig{Additive: true}))(t)
	Check(t, figure.AddClips(Must(scene.NewModel(s.device, newFigure()))(t), "other/"))
	Check(t, figure.SetRootMotion(scene.RootMotionConfig{Bone: "hips", Turns: true}))
	allocations := testing.AllocsPerRun(5, func() {
		Check(t, figure.PlayBlend(scene.PlayConfig{}, scene.BlendClip{Name: "walk", Weight: 0.5}, scene.BlendClip{Name: "other/run", Weight: 0.5}))
		Check(t, layer.Play("attack", scene.PlayConfig{}))
		s.travelled(figure, 1, 0.7)
		layer.Stop(0)
		s.Update(0.7)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
