package engine

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/canvas"
)

// An overlay is what the engine itself draws: the profile, errors in saved files, and the progress screen.
type overlay struct {
	device *gpu.Device
	canvas *canvas.Canvas // nil until there is something to draw
	shown  bool
	errors []string
	text   [longestFigure]byte
	scale  float32 // at which the figures' glyphs are ready
}

const (
	axisSize, rowSize = 11, 13 // of the profile's text, before scaling
	longestFigure     = 16     // in characters, with its unit
)

var (
	panelColor = mgl32.Vec4{0.002, 0.003, 0.006, 0.94}
	errorColor = mgl32.Vec4{0.09, 0.003, 0.003, 0.97}
	faintColor = mgl32.Vec4{0.4, 0.45, 0.52, 1}
	trackColor = mgl32.Vec4{0.025, 0.03, 0.045, 1}
	frameColor = mgl32.Vec4{0.1, 0.3, 0.7, 1}
	gpuColor   = mgl32.Vec4{1, 0.42, 0.08, 1}
)

// ShowOverlay shows or hides the profile, as Config.OverlayKey does.
func (a *App) ShowOverlay(shown bool) { a.overlay.shown = shown }

func (o *overlay) open() (err error) {
	if o.canvas == nil {
		o.canvas, err = canvas.New(o.device)
	}
	return err
}

func (o *overlay) draw(f *Frame, p *profiler) error {
	o.errors = assets.ReloadErrors(o.errors[:0])
	if !o.shown && len(o.errors) == 0 {
		return nil
	}
	if err := o.open(); err != nil {
		return err
	}
	if o.shown {
		o.drawProfile(f.Scale, p)
	}
	o.drawErrors(f)
	f.Commands.BeginGroup("overlay")
	o.canvas.Render(f.Commands, f.Screen)
	f.Commands.EndGroup()
	return nil
}

// drawErrors puts them along the bottom, or from the top if they are too many.
func (o *overlay) drawErrors(f *Frame) {
	slices.Sort(o.errors)
	margin, height := 12*f.Scale, float32(0)
	messages, style := slices.Compact(o.errors), canvas.TextStyle{Font: canvas.Mono(), Size: 14 * f.Scale, Width: float32(f.Width) - 2*margin}
	for _, message := range messages {
		height += o.canvas.Measure(message, style)[1] + 2*margin
	}
	top := max(float32(f.Height)-height, 0)
	for _, message := range messages {
		height = o.canvas.Measure(message, style)[1] + 2*margin
		o.canvas.Rect(canvas.Rect{Y: top, Width: float32(f.Width), Height: height}, errorColor)
		o.canvas.Text(message, mgl32.Vec2{margin, top + margin}, style)
		top += height
	}
}

// prepareFigures draws each of their characters in each column, invisibly. A glyph is rasterised where it first
// falls between pixels, and that would otherwise add to the very frames that are being measured.
func (o *overlay) prepareFigures(scale float32) {
	for _, size := range [...]float32{axisSize, rowSize} {
		for _, r := range "0123456789./smMiB" {
			style := canvas.TextStyle{Font: canvas.Mono(), Size: size * scale, Color: mgl32.Vec4{1, 1, 1, 0}}
			o.canvas.Text(strings.Repeat(string(r), longestFigure), mgl32.Vec2{}, style)
		}
	}
	o.scale = scale
}

func (o *overlay) drawProfile(scale float32, p *profiler) {
	if scale != o.scale {
		o.prepareFigures(scale)
	}
	r, c := &p.latest, o.canvas
	margin, width, line, graph := 10*scale, 2*graphFrames*scale, 17*scale, 60*scale
	left, y := 2*margin, 2*margin
	c.RoundRect(canvas.Rect{X: margin, Y: margin, Width: width + 2*margin, Height: graph + line*float32(7+len(r.Passes)) + 4*margin}, 6*scale, panelColor)

	// The graph's line is at a sixtieth of a second, or at a multiple of that if frames are slow.
	full := 2 * time.Second / 60
	for r.Rate > 0 && full.Seconds() < 1.2/r.Rate {
		full *= 2
	}
	c.Rect(canvas.Rect{X: left, Y: y, Width: width, Height: graph}, trackColor)
	for i := range graphFrames {
		frame := p.graph[(p.newest+i)%graphFrames]
		for k, took := range [...]time.Duration{frame.whole, frame.gpu} {
			height := graph * min(float32(took)/float32(full), 1)
			if i > 0 { // the newest is not over yet
				c.Rect(canvas.Rect{X: left + 2*scale*float32(i), Y: y + graph - height, Width: 2 * scale, Height: height}, [...]mgl32.Vec4{frameColor, gpuColor}[k])
			}
		}
	}
	c.Rect(canvas.Rect{X: left, Y: y + graph/2, Width: width, Height: scale}, faintColor)
	style := canvas.TextStyle{Font: canvas.Mono(), Size: axisSize * scale}
	c.Text(o.number(full.Seconds()*500, 1, " ms"), mgl32.Vec2{left + 3*scale, y + graph/2 - 14*scale}, style)

	y, style.Size = y+graph+margin, rowSize*scale
	row := func(name string, color mgl32.Vec4, value float64, digits int, unit string) {
		style.Align, style.Color = canvas.Left, color
		c.Text(name, mgl32.Vec2{left, y}, style)
		style.Align, style.Color = canvas.Right, mgl32.Vec4{}
		c.Text(o.number(value, digits, unit), mgl32.Vec2{left + width, y}, style)
		y += line
	}
	row("frames", frameColor.Add(mgl32.Vec4{0.15, 0.2, 0.3}), r.Rate, 1, "  /s")
	row("CPU", faintColor, r.CPU.Seconds()*1e3, 2, "  ms")
	row("GPU", gpuColor, r.GPU.Seconds()*1e3, 2, "  ms")
	row("draws", faintColor, float64(r.Draws), 0, "    ")
	row("dispatches", faintColor, float64(r.Dispatches), 0, "    ")
	row("memory", faintColor, float64(r.Memory>>20), 0, " MiB")
	row("budget", faintColor, float64(r.Budget>>20), 0, " MiB")
	y += margin
	for _, pass := range r.Passes {
		c.Rect(canvas.Rect{X: left, Y: y, Width: width * float32(pass.Time) / float32(max(r.GPU, 1)), Height: line - 2*scale}, gpuColor.Vec3().Vec4(0.14))
		row(pass.Name, mgl32.Vec4{}, pass.Time.Seconds()*1e3, 2, "  ms")
	}
}

// number returns text that is valid until the next call.
func (o *overlay) number(value float64, digits int, unit string) string {
	text := append(strconv.AppendFloat(o.text[:0], value, 'f', digits, 64), unit...)
	return unsafe.String(&text[0], len(text))
}

func (o *overlay) drawProgress(f *Frame, title string, share float32, what string) error {
	if err := o.open(); err != nil {
		return err
	}
	c, s, middle := o.canvas, f.Scale, mgl32.Vec2{float32(f.Width) / 2, float32(f.Height) / 2}
	width := min(360*s, 0.8*float32(f.Width))
	bar := canvas.Rect{X: middle[0] - width/2, Y: middle[1], Width: width, Height: 6 * s}
	c.Clear(panelColor.Vec3().Vec4(1))
	c.Text(title, middle.Sub(mgl32.Vec2{0, 52 * s}), canvas.TextStyle{Size: 28 * s, Align: canvas.Center})
	c.RoundRect(bar, 3*s, trackColor)
	bar.Width *= share
	c.RoundRect(bar, 3*s, gpuColor)
	c.Text(what, middle.Add(mgl32.Vec2{0, 20 * s}), canvas.TextStyle{Size: 15 * s, Align: canvas.Center, Color: faintColor})
	c.Render(f.Commands, f.Screen)
	return nil
}
