// Package overlay is what the engine itself draws: the profile, reload errors, and the loading screen.
package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/internal/profiler"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/canvas"
)

var (
	panelColor = mgl32.Vec4{0.002, 0.003, 0.006, 0.94}
	errorColor = mgl32.Vec4{0.09, 0.003, 0.003, 0.97}
	faintColor = mgl32.Vec4{0.4, 0.45, 0.52, 1}
	trackColor = mgl32.Vec4{0.025, 0.03, 0.045, 1}
	frameColor = mgl32.Vec4{0.1, 0.3, 0.7, 1}
	gpuColor   = mgl32.Vec4{1, 0.42, 0.08, 1}
)

// An Overlay creates its GPU resources only when it first has something to draw.
type Overlay struct {
	Device      *gpu.Device
	ShowProfile bool

	canvas *canvas.Canvas
	errors []string
	digits [maxNumberLength]byte
	// cachedScale is the scale at which the numbers' glyphs have been rasterised.
	cachedScale float32
}

func (o *Overlay) ensureCanvas() (err error) {
	if o.canvas == nil {
		o.canvas, err = canvas.New(o.Device)
	}
	return err
}

// Draw draws the profile, if it is shown, and any reload errors over the screen. Scale is the HiDPI scale.
func (o *Overlay) Draw(c *gpu.Commands, screen gpu.Image, scale float32, p *profiler.Profiler) error {
	o.errors = assets.ReloadErrors(o.errors[:0])
	if !o.ShowProfile && len(o.errors) == 0 {
		return nil
	}
	if err := o.ensureCanvas(); err != nil {
		return err
	}
	if o.ShowProfile {
		o.drawProfile(scale, p)
	}
	o.drawErrors(sizeOf(screen), scale)
	c.BeginGroup("overlay")
	o.canvas.Render(c, screen)
	c.EndGroup()
	return nil
}

func sizeOf(screen gpu.Image) mgl32.Vec2 {
	width, height := screen.Size()
	return mgl32.Vec2{float32(width), float32(height)}
}

// drawErrors stacks the messages along the bottom, or from the top if they do not fit.
func (o *Overlay) drawErrors(size mgl32.Vec2, scale float32) {
	slices.Sort(o.errors)
	messages := slices.Compact(o.errors)
	margin := 12 * scale
	style := canvas.TextStyle{Font: canvas.Mono(), Size: 14 * scale, Width: size[0] - 2*margin}
	heightOf := func(message string) float32 { return o.canvas.Measure(message, style)[1] + 2*margin }

	var totalHeight float32
	for _, message := range messages {
		totalHeight += heightOf(message)
	}
	top := max(size[1]-totalHeight, 0)
	for _, message := range messages {
		height := heightOf(message)
		o.canvas.Rect(canvas.Rect{Y: top, Width: size[0], Height: height}, errorColor)
		o.canvas.Text(message, mgl32.Vec2{margin, top + margin}, style)
		top += height
	}
}

// Progress is what the loading screen shows.
type Progress struct {
	Title, Status string
	// Fraction runs from 0 to 1.
	Fraction float32
}

// DrawProgress fills the screen with a title, a progress bar and a status line.
func (o *Overlay) DrawProgress(c *gpu.Commands, screen gpu.Image, scale float32, progress Progress) error {
	if err := o.ensureCanvas(); err != nil {
		return err
	}
	size := sizeOf(screen)
	center := size.Mul(0.5)
	o.canvas.Clear(panelColor.Vec3().Vec4(1))
	o.canvas.Text(progress.Title, center.Sub(mgl32.Vec2{0, 52 * scale}), canvas.TextStyle{Size: 28 * scale, Align: canvas.Center})

	width := min(360*scale, 0.8*size[0])
	bar := canvas.Rect{X: center[0] - width/2, Y: center[1], Width: width, Height: 6 * scale}
	o.canvas.RoundRect(bar, 3*scale, trackColor)
	bar.Width *= progress.Fraction
	o.canvas.RoundRect(bar, 3*scale, gpuColor)

	statusStyle := canvas.TextStyle{Size: 15 * scale, Align: canvas.Center, Color: faintColor}
	o.canvas.Text(progress.Status, center.Add(mgl32.Vec2{0, 20 * scale}), statusStyle)
	o.canvas.Render(c, screen)
	return nil
}
