package scene

import (
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

func TestTombstonesGoWithTheirModel(t *testing.T) {
	d := Open(t)
	s := Must(New(d, lit.Config{ShadowSize: 16}))(t)
	model := Must(NewModel(d, &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Children: []int{1}}, {Name: "bone"}}}))(t)
	for range 3 {
		placed, debris := s.Root().AddModel(model), s.Root().Add("")
		Must(placed.Find("bone"))(t).SetParent(debris.Add(""))
		debris.Remove()
		placed.Remove()
		if len(s.nodes) != 6 || len(s.freeSlots) != 5 {
			t.Fatalf("%d of %d slots are free, want all but the root's", len(s.freeSlots), len(s.nodes))
		}
	}
}
