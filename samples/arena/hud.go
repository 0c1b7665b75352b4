package main

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

var (
	white = mgl32.Vec4{1, 1, 1, 1}
	pale  = mgl32.Vec4{0.62, 0.7, 0.8, 1}
	amber = mgl32.Vec4{1, 0.6, 0.18, 1}
	red   = mgl32.Vec4{1, 0.08, 0.06, 1}
)

func faded(color mgl32.Vec4, alpha float32) mgl32.Vec4 {
	return color.Vec3().Vec4(sl.Clamp(alpha, 0, 1))
}

// A hud is laid out on a screen that is 100 units high.
type hud struct {
	*canvas.Canvas
	unit, width float32
}

// text draws text with a drop shadow, and the colour's alpha fades both.
func (h hud) text(text string, x, y, size float32, align canvas.Align, color mgl32.Vec4) {
	at := mgl32.Vec2{x, y}.Mul(h.unit)
	style := canvas.TextStyle{
		Font:         canvas.Bold(),
		Size:         max(size*h.unit, 9),
		Align:        align,
		Color:        mgl32.Vec4{3: 0.8},
		Transparency: 1 - color[3],
	}
	h.Text(text, at.Add(mgl32.Vec2{0, max(0.05*style.Size, 1)}), style)
	style.Color = color.Vec3().Vec4(1)
	h.Text(text, at, style)
}

func (h hud) centred(text string, y, size float32, color mgl32.Vec4) {
	h.text(text, h.width/2, y, size, canvas.Center, color)
}

// number builds its text on the stack, so that a frame allocates nothing.
func (h hud) number(label string, n int, x, y, size float32, align canvas.Align, color mgl32.Vec4) {
	var buffer [32]byte
	text := append(buffer[:0], label...)
	text = strconv.AppendInt(text, int64(n), 10)
	h.text(string(text), x, y, size, align, color)
}

func (h hud) box(x, y, width, height, radius float32, color mgl32.Vec4) {
	h.RoundRect(canvas.Rect{X: x * h.unit, Y: y * h.unit, Width: width * h.unit, Height: height * h.unit}, radius*h.unit, color)
}

func (a *arena) drawHUD(f *engine.Frame) {
	h := hud{Canvas: a.canvas, unit: float32(f.Height) / 100, width: 100 * f.Aspect()}
	dark := mgl32.Vec4{0.001, 0.002, 0.006, 0.95}
	shownFor := float32(a.shownFor)
	pulse := float32(0.75 + 0.25*math.Sin(4*a.shownFor))
	switch a.screen {
	case title:
		h.centred("A R E N A", 3, 19, white)
		h.centred("Hold off the waves", 24.5, 4, amber)
		h.box(h.width/2-52, 73, 104, 21, 2, dark)
		h.centred("Click, or press Enter or Start", 75.5, 4.4, faded(white, pulse))
		const help = "Move: W A S D or the left stick       Fire: the mouse or the right stick\n" +
			"Space or the right trigger fires at the nearest enemy"
		h.centred(help, 83.5, 2.7, pale)
	case playing:
		a.drawMatch(h, f)
	case paused:
		a.drawMatch(h, f)
		h.box(0, 0, h.width, 100, 0, dark)
		h.centred("PAUSED", 36, 11, white)
		h.centred("Escape or Start goes on       Q or Y gives up", 53, 3.2, pale)
	default:
		h.box(0, 0, h.width, 100, 0, faded(dark, min(2*shownFor, dark[3])))
		h.centred("GAME OVER", 24, 12, red)
		h.number("Score ", a.match.score, h.width/2, 42, 7, canvas.Center, white)
		h.number("Wave ", a.match.wave, h.width/2-3, 53, 3.6, canvas.Right, pale)
		h.number("Best ", a.best, h.width/2+3, 53, 3.6, canvas.Left, amber)
		h.centred("Click, or press Enter or Start, to play again", 68, 3.6, faded(white, min(shownFor-1, 1)*pulse))
	}
	a.canvas.Render(f.Commands, f.Screen)
}

func (a *arena) drawMatch(h hud, f *engine.Frame) {
	m := a.match
	for _, p := range m.popups {
		risen := p.position.Add(up.Mul(1 + 2.5*p.age))
		if at, inFront := a.scene.Camera.Pixel(risen, f.Width, f.Height); inFront {
			h.number("+", p.points, at[0]/h.unit, at[1]/h.unit, 3.2, canvas.Center, faded(amber, 3*(popupLife-p.age)))
		}
	}
	if m.hurtFor > 0 {
		h.box(0, 0, h.width, 100, 0, faded(red, 0.15*m.hurtFor))
	}
	health := float32(m.health) / fullHealth
	h.box(3, 3.5, 38, 3.6, 1.8, mgl32.Vec4{0.002, 0.004, 0.01, 0.85})
	healthColor := sl.Mix(red, playerColor.Vec4(1), sl.Smoothstep(0.2, 0.5, health))
	h.box(3.6, 4.1, 36.8*health, 2.4, 1.2, healthColor)
	h.number("Wave ", m.wave, 3.6, 8.2, 3.2, canvas.Left, pale)
	h.number("", m.score, h.width-3.5, 2, 7, canvas.Right, white)
	if m.waveAge < 1.8 && m.wave > 0 && a.screen == playing {
		h.number("WAVE ", m.wave, h.width/2, 20, 9, canvas.Center, faded(amber, 3*min(m.waveAge, 1.8-m.waveAge)))
	}
}
