package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/samples/dungeon/art"
)

// The HUD and the menus are laid out for a screen of this height, and scaled to the real one.
const (
	layoutHeight            = 720
	titleMargin, titleWidth = 90, 320
)

func screenScale(f *engine.Frame) float32 { return float32(f.Height) / layoutHeight }

var (
	blood = mgl32.Vec4{0.75, 0.03, 0.02, 1}
	amber = mgl32.Vec4{1, 0.6, 0.16, 1}
	shade = mgl32.Vec4{0.004, 0.003, 0.003, 0.85}
)

// A layout draws in those units, from the side on which the language starts.
type layout struct {
	canvas       *canvas.Canvas
	scale, width float32
	mirrored     bool
}

func (l layout) box(x, y, width, height float32, color mgl32.Vec4) {
	if l.mirrored {
		x = l.width - x - width
	}
	l.canvas.Rect(canvas.Rect{X: x * l.scale, Y: y * l.scale, Width: width * l.scale, Height: height * l.scale}, color)
}

// text is centred on X, and has an outline.
func (l layout) text(text string, x, y, size float32, color mgl32.Vec4) {
	if l.mirrored {
		x = l.width - x
	}
	style := canvas.TextStyle{Font: canvas.Bold(), Size: size * l.scale, Align: canvas.Center, Color: shade}
	for _, offset := range [...]mgl32.Vec2{{-1, -1}, {1, -1}, {-1, 1.5}, {1, 1.5}} {
		l.canvas.Text(text, mgl32.Vec2{x, y}.Add(offset.Mul(1+size/64)).Mul(l.scale), style)
	}
	style.Color = color
	l.canvas.Text(text, mgl32.Vec2{x, y}.Mul(l.scale), style)
}

func (g *game) drawHUD(f *engine.Frame) {
	l := layout{canvas: g.hud, scale: screenScale(f), width: layoutHeight * f.Aspect(), mirrored: g.text.rightToLeft}
	switch g.screen {
	case title:
		l.text(g.text.title, titleMargin+titleWidth/2+g.ui.Theme.Padding, 220, 76, amber)
	case playing:
		g.drawStatus(l)
	}
	g.hud.Render(f.Commands, f.Screen)
}

func (g *game) drawStatus(l layout) {
	const pip, gap, margin, barWidth = 44, 4, 32, 480
	if pain := 1 - g.hero.sinceHurt/0.4; pain > 0 {
		l.box(0, 0, l.width, layoutHeight, blood.Vec3().Vec4(0.12*pain))
	}
	l.box(margin, margin, heroHealth*(pip+gap)+gap, 14+2*gap, shade)
	for i := range g.hero.health {
		l.box(margin+gap+float32(i)*(pip+gap), margin+gap, pip, 14, blood)
	}
	l.text(g.objective(), l.width/2, margin-2, 22, parchment)
	if g.stage == 0 {
		l.text(g.hint, l.width/2, 660, 20, parchment)
	}
	if boss := g.enemies[maxSkeletons]; boss.alive() {
		left := (l.width - barWidth) / 2
		l.text(g.text.king, l.width/2, 634, 22, parchment)
		l.box(left-gap, 668, barWidth+2*gap, 10+2*gap, shade)
		l.box(left, 668+gap, barWidth*float32(boss.health)/float32(king.health), 10, soulColor.Vec4(1))
	}
}

func (g *game) objective() string {
	height := g.hero.position().Y()
	switch {
	case g.fighting:
		return g.text.fight
	case g.stage == len(stages):
		return g.text.escape
	case g.stage == galleryStage && height > art.GalleryLevel-0.1:
		return g.text.jumpLava
	case g.stage > galleryStage && height < art.YardLevel-0.1:
		return g.text.rideLift
	}
	return g.text.goOn
}

// keyHint names the first of the keyboard's or the mouse's keys for jumping and attacking.
func (g *game) keyHint() string {
	name := func(b action.Button) string {
		for _, key := range b {
			if !key.IsGamepad() {
				return g.app.KeyLabel(key)
			}
		}
		return "-"
	}
	c := &g.settings.Controls
	return g.text.jump + ": " + name(c.Jump) + "        " + g.text.attack + ": " + name(c.Attack)
}
