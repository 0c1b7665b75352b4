// Package overlay is what the engine itself draws: the profile, reload errors, and the loading screen.
package overlay

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/internal/profiler"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/quads"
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

	batcher quads.Batcher
	errors  []string
	lines   []string
	spelled []rune
	digits  [maxNumberLength]byte
	// cachedScale is the scale at which the numbers' glyphs have been rasterised.
	cachedScale float32
}

// Draw draws the profile, if it is shown, and any reload errors over the screen. Scale is the HiDPI scale.
func (o *Overlay) Draw(c *gpu.Commands, screen gpu.Image, scale float32, p *profiler.Profiler) error {
	o.errors = assets.ReloadErrors(o.errors[:0])
	if !o.ShowProfile && len(o.errors) == 0 {
		return nil
	}
	if err := o.batcher.Open(o.Device); err != nil {
		return err
	}
	if o.ShowProfile {
		o.drawProfile(scale, p)
	}
	if len(o.errors) > 0 {
		o.drawErrors(sizeOf(screen), scale)
	}
	c.BeginGroup("overlay")
	o.batcher.Render(c, screen)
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
	margin := 12 * scale
	style := textStyle{size: 14 * scale}
	columns := int((size[0] - 2*margin) / style.advance())
	o.lines = o.lines[:0]
	for _, message := range slices.Compact(o.errors) {
		o.lines = appendWrapped(o.lines, message, columns)
		o.lines = append(o.lines, "")
	}
	height := float32(len(o.lines)-1)*style.lineHeight() + 2*margin
	top := max(size[1]-height, 0)
	o.batcher.Rect(quads.Rect{Y: top, Width: size[0], Height: height}, errorColor)
	for i, line := range o.lines {
		o.drawText(line, mgl32.Vec2{margin, top + margin + float32(i)*style.lineHeight()}, style)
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
	if err := o.batcher.Open(o.Device); err != nil {
		return err
	}
	size := sizeOf(screen)
	center := size.Mul(0.5)
	o.batcher.Clear(panelColor.Vec3().Vec4(1))
	o.drawCaption(progress.Title, center.Sub(mgl32.Vec2{0, 52 * scale}), textStyle{size: 28 * scale, anchor: middle})

	width := min(360*scale, 0.8*size[0])
	bar := quads.Rect{X: center[0] - width/2, Y: center[1], Width: width, Height: 6 * scale}
	o.batcher.RoundRect(bar, 3*scale, trackColor)
	bar.Width *= progress.Fraction
	o.batcher.RoundRect(bar, 3*scale, gpuColor)

	statusStyle := textStyle{size: 15 * scale, anchor: middle, color: faintColor}
	o.drawCaption(progress.Status, center.Add(mgl32.Vec2{0, 20 * scale}), statusStyle)
	o.batcher.Render(c, screen)
	return nil
}

// drawCaption draws text that is meant for players. It leaves out a line that would have escapes, which are for programmers.
func (o *Overlay) drawCaption(text string, at mgl32.Vec2, style textStyle) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if !strings.ContainsFunc(line, needsEscape) {
			o.drawText(line, at, style)
		}
		at[1] += style.lineHeight()
	}
}
