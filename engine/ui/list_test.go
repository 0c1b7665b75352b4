package ui_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
)

func TestAList(t *testing.T) {
	const count, rows = 100_000, 5
	items := make([]string, count)
	selected, picks := -1, 0
	play(t, func(g *game) {
		g.Panel("saves", ui.PanelConfig{}, func() {
			if g.List(&selected, items, rows) {
				picks++
			}
			g.note("list")
			g.button("back")
		})
	}, func(g *game) {
		pick := func(what string, wanted int, keys ...engine.Key) {
			t.Helper()
			g.tap(append(keys, engine.KeyEnter)...)
			want(t, what, selected, wanted)
		}
		clickRow := func(what string, row, wanted int) {
			t.Helper()
			r := g.bounds["list"]
			g.clickAt(mgl32.Vec2{r.X + r.Width/2, r.Y + (float32(row)+0.5)*r.Height/rows})
			want(t, what, selected, wanted)
		}
		g.tap(engine.KeyDown, engine.GamepadDown)
		want(t, "before a pick", selected, -1)
		pick("two down", 2)
		pick("again", 2)
		want(t, "picks", picks, 2)
		pick("past the rows that are seen", 6, engine.KeyDown, engine.KeyDown, engine.KeyDown, engine.KeyDown)
		clickRow("the top row", 0, 2)
		g.Script.Scroll(mgl32.Vec2{0, -3})
		clickRow("after three steps of the wheel, of two rows each", 0, 8)
		pick("a page down", 12, engine.KeyPageDown)
		pick("the end", count-1, engine.KeyEnd)
		g.walk(engine.KeyDown, "back")
		g.walk(engine.KeyUp, "list")
		pick("the start", 0, engine.KeyHome)

		selected = 5000
		g.Wait(1)
		clickRow("the row above one that the game selected", rows-2, 4999)
		items = items[:2]
		g.Wait(1)
		clickRow("below the last of a list that has shrunk", 3, 4999)
		pick("in that list", 1)
		items, picks = nil, 0
		pick("in an empty one", 1)
		want(t, "picks in it", picks, 0)
	})
}
