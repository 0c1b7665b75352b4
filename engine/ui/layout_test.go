package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render/canvas"
)

func TestAnchorsScalesAndMirroring(t *testing.T) {
	var config ui.PanelConfig
	play(t, func(g *game) {
		config.Width = 200
		g.Panel("panel", config, func() {
			g.Row(func() {
				g.button("a")
				g.button("b")
			})
			g.Space(10)
			g.button("c")
		})
		g.note("panel")
	}, func(g *game) {
		const width, height, margin = 200, 16 + 32 + 8 + 10 + 8 + 32 + 16, 16
		for _, scale := range []float32{1, 1.5, 2} {
			g.SetScale(scale)
			xs := [...]float32{margin, (screenWidth/scale - width) / 2, screenWidth/scale - margin - width}
			ys := [...]float32{margin, (screenHeight/scale - height) / 2, screenHeight/scale - margin - height}
			for i, anchor := range []ui.Anchor{ui.TopLeft, ui.Top, ui.TopRight, ui.Left, ui.Center, ui.Right, ui.BottomLeft, ui.Bottom, ui.BottomRight} {
				config.Anchor = anchor
				for _, g.RightToLeft = range []bool{false, true} {
					g.Wait(2)
					for name, r := range map[string]canvas.Rect{
						"panel": {Width: width, Height: height},
						"a":     {X: 16, Y: 16, Width: 80, Height: 32},
						"b":     {X: 104, Y: 16, Width: 80, Height: 32},
						"c":     {X: 16, Y: 74, Width: 168, Height: 32},
					} {
						wanted := mgl32.Vec4{r.X + xs[i%3], r.Y + ys[i/3], r.Width, r.Height}.Mul(scale)
						if g.RightToLeft {
							wanted[0] = screenWidth - wanted[0] - wanted[2]
						}
						got := g.bounds[name]
						if wanted.Sub(mgl32.Vec4{got.X, got.Y, got.Width, got.Height}).Len() > 0.51 {
							t.Errorf("anchor %d, scale %v, mirrored %v: %s is at %v, want %v", anchor, scale, g.RightToLeft, name, got, wanted)
						}
					}
				}
			}
		}
		g.SetScale(1)
		g.RightToLeft = false
		config = ui.PanelConfig{Anchor: ui.TopLeft, Offset: mgl32.Vec2{30, 1000}}
		g.Wait(2)
		want(t, "with an offset", g.bounds["panel"], canvas.Rect{X: 46, Y: screenHeight - height, Width: width, Height: height})
		g.RightToLeft = true
		g.Wait(2)
		want(t, "with that mirrored, its left", g.bounds["panel"].X, screenWidth-46-width)
	})
}

func TestAPanelFitsItsWidgetsAndTheScreen(t *testing.T) {
	text, rows := "A label of some length", 0
	play(t, func(g *game) {
		g.Panel("panel", ui.PanelConfig{}, func() {
			g.Label(text)
			g.note("label")
			for i := range rows {
				g.button(fmt.Sprint(i))
			}
		})
		g.note("panel")
	}, func(g *game) {
		size := canvas.TextStyle{}.Measure(text)
		if r := g.bounds["label"]; r.Width < size[0] || r.Width > size[0]+1 || r.Height > 1.5*size[1] {
			t.Errorf("text of size %v has %v", size, r)
		}
		text, rows = strings.Repeat(text+" ", 6), 20
		g.Wait(2)
		if r := g.bounds["label"]; r.Width > 26*16 || r.Height < 3*size[1] {
			t.Errorf("a long text has %v", r)
		}
		want(t, "the height of a panel with too much in it", g.bounds["panel"].Height, screenHeight-2*16)
	})
}
