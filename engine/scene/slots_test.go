package scene_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

func TestLayersFollowThePresentParent(t *testing.T) {
	s := newStudio(t)
	hero := s.Root().Add("hero").SetLayers(2)
	sword := s.Root().AddMesh(s.box, nil)
	gem := sword.Add("gem")
	glow := sword.Add("glow").SetLayers(8)
	halo := glow.Add("halo")
	want := func(what string, layers scene.Layers) {
		t.Helper()
		_, found := s.Cast(lit.Ray{Origin: mgl32.Vec3{0, 9, 0}, Direction: down}, scene.CastConfig{Ignore: layers})
		if found || sword.Layers() != layers || gem.Layers() != layers || glow.Layers() != 8 || halo.Layers() != 8 {
			t.Errorf("%s, the layers are %v, %v, %v and %v; found: %v", what, sword.Layers(), gem.Layers(), glow.Layers(), halo.Layers(), found)
		}
	}
	want("on the ground", 1)
	sword.SetParent(hero.Add("hand"))
	want("in the hand", 2)
	hero.SetLayers(4)
	glow.SetLayers(8)
	want("in the hero's new layer", 4)
	sword.SetParent(s.Root())
	want("dropped", 1)
}

// crowd adds nodes that take any free slots, far from the origin.
func (s *studio) crowd() {
	for range 8 {
		s.Root().Add("unrelated").SetPosition(grey(100))
	}
}

func TestARemovedJointFollowsNoUnrelatedNode(t *testing.T) {
	s := newStudio(t)
	arm := s.Root().AddModel(Must(scene.NewModel(s.device, newArm()))(t))
	cart := s.Root().Add("cart")
	debris := cart.Add("debris").SetPosition(mgl32.Vec3{0, 0, 1})
	Must(arm.Find("hand"))(t).SetParent(debris.Add("limb"))
	tile := s.under(2, 1)
	want := func(what string, x, z float32) {
		t.Helper()
		s.crowd()
		s.render().want(what, x, z, grey(1))
		wantNear(t, what, arm.Bounds().Center(), mgl32.Vec3{x, 0, z})
		if !tile.Exists() || s.under(x, z) != tile {
			t.Errorf("%s: a ray does not find the tile", what)
		}
	}
	debris.Remove()
	want("without the debris", 2, 1)
	cart.SetPosition(mgl32.Vec3{-3, 0, 0})
	want("on the cart", -1, 1)
	cart.Remove()
	want("without the cart", -1, 1)
}

func TestAJointSavedUnderARemovedNodeHasItsOwnPlace(t *testing.T) {
	s := newStudio(t)
	dir := t.TempDir()
	save := func(nodes string, joint int) {
		text := fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"name":"body","mesh":0,"skin":0},%s],"skins":[{"joints":[%d]}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
			"accessors":[{"componentType":5126,"count":3,"type":"VEC3"},{"componentType":5121,"count":3,"type":"VEC4"},{"componentType":5126,"count":3,"type":"VEC4"}]}`, nodes, joint)
		Check(t, os.WriteFile(filepath.Join(dir, "m.gltf"), []byte(text), 0o644))
	}
	save(`{"name":"hip","translation":[1,0,0]}`, 1)
	model := Must(scene.LoadModel(s.device, os.DirFS(dir), "m.gltf", assets.Limits{}))(t)
	defer model.Close()
	placed := s.Root().AddModel(model)
	Must(placed.Find("hip"))(t).Remove()
	save(`{"name":"hip","children":[2]},{"name":"knee","translation":[0,2,0],"children":[3]},{"name":"toe","translation":[0,0,3]}`, 3)
	Eventually(t, "the new version", func() bool { return len(model.Data().Nodes) == 4 })
	s.Update(0)
	s.crowd()
	wantNear(t, "the body", placed.Bounds().Center(), mgl32.Vec3{1, 2, 3})
	WantError(t, Err(placed.Find("toe")), "no node is called")
}

func TestRemovingSomeLightsAndEmittersLeavesTheOthers(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil).SetPosition(mgl32.Vec3{0, -1, 0})
	system := s.system()
	s.Root().AddParticles(&lit.Particles{System: s.system()}).Remove()
	into := s.Root().AddParticles(&lit.Particles{System: system, Style: lit.Points})
	var posts []scene.Node
	for i := range 7 {
		post := s.Root().Add("").SetPosition(mgl32.Vec3{float32(i - 3), 0, 0})
		post.AddLight(&lit.Light{Range: 0.6}).SetPosition(mgl32.Vec3{0, -0.7, 2})
		post.AddEmitter(into, &particles.Emitter{Rate: 1, Life: particles.Range{9}})
		posts = append(posts, post)
	}
	for _, i := range []int{0, 6, 3, 5} {
		posts[i].Remove()
	}
	s.after(1)
	born := map[float32]bool{}
	for _, p := range Must(system.Read())(t) {
		born[p.Position[0]] = true
	}
	for i, post := range posts {
		x := float32(i - 3)
		if shines := s.at(x, 2)[0] > 0.1; shines != post.Exists() || born[x] != post.Exists() {
			t.Errorf("post %d exists: %v, shines: %v, emits: %v", i, post.Exists(), shines, born[x])
		}
	}
}

func TestDeepTreesAreDrawnAndQueriedWhereTheyAre(t *testing.T) {
	s := newStudio(t)
	// The first links take the slots of removed nodes, and so come before their parents.
	for _, n := range []scene.Node{s.Root().Add(""), s.Root().Add(""), s.Root().Add(""), s.Root().Add("")} {
		n.Remove()
	}
	// Each link is a metre long, and every fourth mirrors the rest, so the chain goes to and fro.
	chain := []scene.Node{s.Root().Add("top").SetPosition(mgl32.Vec3{-2, 0, 2})}
	length := sized(2_000, 20_000)
	for i := 1; i <= length; i++ {
		link := chain[i-1].Add("").SetPosition(mgl32.Vec3{1, 0, 0})
		if i%4 == 0 {
			link.SetScale(mgl32.Vec3{-1, 1, 1})
		}
		chain = append(chain, link)
	}
	for _, depth := range []int{29, 30, 31, 32, 33, length} {
		box := chain[depth].AddMesh(s.box, red)
		x := float32(2 - max(depth%8-4, 4-depth%8))
		for _, z := range []float32{2, -1} {
			chain[0].SetPosition(mgl32.Vec3{-2, 0, z})
			s.render().want(fmt.Sprint("the box at depth ", depth), x, z, red.Color.Vec3())
			wantNear(t, "its bounds", chain[0].Bounds().Center(), mgl32.Vec3{x, 0, z})
			if s.under(x, z) != box {
				t.Errorf("a ray misses the box at depth %d", depth)
			}
		}
		chain[1].SetHidden(true)
		s.render().want("hidden from the top", x, -1, grey(0))
		chain[1].SetHidden(false)
		box.SetParent(s.Root())
		s.render().want("moved to the root", 0, 0, red.Color.Vec3())
		box.Remove()
	}
	chain[1].SetParent(chain[length])
	WantError(t, s.tryRender(), "itself or below it")
}

func TestTombstonesGoWithTheirModel(t *testing.T) {
	s := newStudio(t)
	model := Must(scene.NewModel(s.device, &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Children: []int{1}}, {Name: "bone"}}}))(t)
	for range 3 {
		placed := s.Root().AddModel(model)
		debris := s.Root().Add("")
		Must(placed.Find("bone"))(t).SetParent(debris.Add(""))
		debris.Remove()
		placed.Remove()
		if all, free := scene.Slots(s.Scene); all != 6 || free != 5 {
			t.Fatalf("%d of %d slots are free, want all but the root's", free, all)
		}
	}
}
