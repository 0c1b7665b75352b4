package canvas

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestAtlas(t *testing.T) {
	const side = 48
	d := Open(t)
	e, undisturbed := newHarness(t, d), newHarness(t, d)
	record := func(list *gpu.Commands, text string) gpu.Image {
		target := e.target(side, side, gpu.RGBA32F)
		e.Text(text, mgl32.Vec2{}, TextStyle{})
		e.Render(list, target)
		return target
	}
	wantText := func(t *testing.T, target gpu.Image, text string) {
		t.Helper()
		undisturbed.Text(text, mgl32.Vec2{}, TextStyle{})
		wantPixels(t, Must(gpu.ReadPixels[mgl32.Vec4](d, target))(t), undisturbed.linear(side, side)...)
	}
	check := func(t *testing.T, text string) {
		t.Helper()
		target := record(e.list, text)
		Check(t, e.list.Submit())
		wantText(t, target, text)
	}

	t.Run("a discarded list loses no glyphs", func(t *testing.T) {
		check(t, "ab")
		record(e.list, "cd")
		e.list.Discard()
		check(t, "cd")
	})
	t.Run("nor do two lists at once", func(t *testing.T) {
		other := Commands(d)
		target := record(other, "ef")
		check(t, "ef")
		record(e.list, "gh")
		Check(t, other.Submit())
		wantText(t, target, "ef")
		record(other, "")
		e.list.Discard()
		check(t, "gh")
	})
	t.Run("nor does eviction", func(t *testing.T) {
		late := Commands(d)
		held, target := record(late, "kl"), e.target(1, 1, gpu.RGBA32F)
		for i := range 80 { // about 5 MB in all
			e.Text("WM", mgl32.Vec2{}, TextStyle{Size: 200 + float32(i)/4})
			e.Text("ij", mgl32.Vec2{}, TextStyle{})
			e.Render(e.list, target)
			Check(t, e.list.Submit())
		}
		check(t, "ij\nab")
		Check(t, late.Submit())
		wantText(t, held, "kl")
	})
}
