package overlay

import (
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/internal/profiler"
	"github.com/scoria/scoria/internal/quads"
)

// Sizes are in pixels, before scaling.
const (
	axisTextSize = 11
	rowTextSize  = 13
	barWidth     = 2
	summaryRows  = 7
	// maxNumberLength is in characters, with the unit.
	maxNumberLength = 16
)

// cacheGlyphs draws each character of the numbers in each column, invisibly. A glyph is rasterised when it
// first appears at a subpixel offset, and that would otherwise slow the very frames that are being measured.
func (o *Overlay) cacheGlyphs(scale float32) {
	for _, size := range [...]float32{axisTextSize, rowTextSize} {
		style := textStyle{size: size * scale, color: mgl32.Vec4{1, 1, 1, 0}}
		for _, r := range "0123456789./smMiB" {
			o.drawText(strings.Repeat(string(r), maxNumberLength), mgl32.Vec2{}, style)
		}
	}
	o.cachedScale = scale
}

func (o *Overlay) drawProfile(scale float32, p *profiler.Profiler) {
	if scale != o.cachedScale {
		o.cacheGlyphs(scale)
	}
	latest := p.Latest()
	margin := 10 * scale
	rowHeight := 17 * scale
	graph := quads.Rect{X: 2 * margin, Y: 2 * margin, Width: barWidth * profiler.HistoryLength * scale, Height: 60 * scale}
	panel := quads.Rect{
		X:      margin,
		Y:      margin,
		Width:  graph.Width + 2*margin,
		Height: graph.Height + rowHeight*float32(summaryRows+len(latest.Passes)) + 4*margin,
	}
	o.batcher.RoundRect(panel, 6*scale, panelColor)
	o.drawGraph(graph, scale, p)

	y := graph.Y + graph.Height + margin
	row := func(label string, labelColor mgl32.Vec4, value string) {
		labelStyle := textStyle{size: rowTextSize * scale, color: labelColor}
		valueStyle := textStyle{size: rowTextSize * scale, anchor: right}
		o.drawText(label, mgl32.Vec2{graph.X, y}, labelStyle)
		o.drawText(value, mgl32.Vec2{graph.X + graph.Width, y}, valueStyle)
		y += rowHeight
	}
	row("frames", frameColor.Add(mgl32.Vec4{0.15, 0.2, 0.3}), o.format(latest.Rate, 1, "  /s"))
	row("CPU", faintColor, o.format(milliseconds(latest.CPU), 2, "  ms"))
	row("GPU", gpuColor, o.format(milliseconds(latest.GPU), 2, "  ms"))
	row("draws", faintColor, o.format(float64(latest.Draws), 0, "    "))
	row("dispatches", faintColor, o.format(float64(latest.Dispatches), 0, "    "))
	row("memory", faintColor, o.format(float64(latest.Memory>>20), 0, " MiB"))
	row("budget", faintColor, o.format(float64(latest.Budget>>20), 0, " MiB"))
	y += margin
	for _, pass := range latest.Passes {
		width := graph.Width * float32(pass.Time) / float32(max(latest.GPU, 1))
		o.batcher.Rect(quads.Rect{X: graph.X, Y: y, Width: width, Height: rowHeight - 2*scale}, gpuColor.Vec3().Vec4(0.14))
		row(pass.Name, mgl32.Vec4{}, o.format(milliseconds(pass.Time), 2, "  ms"))
	}
}

// drawGraph draws a bar for each recent frame, with its GPU time in front. The line across
// the middle is at 1/60 s, or at a multiple of that if frames are slow.
func (o *Overlay) drawGraph(area quads.Rect, scale float32, p *profiler.Profiler) {
	fullHeight := 2 * time.Second / 60
	rate := p.Latest().Rate
	for rate > 0 && fullHeight.Seconds() < 1.2/rate {
		fullHeight *= 2
	}
	drawBar := func(x float32, duration time.Duration, color mgl32.Vec4) {
		height := area.Height * min(float32(duration)/float32(fullHeight), 1)
		o.batcher.Rect(quads.Rect{X: x, Y: area.Y + area.Height - height, Width: barWidth * scale, Height: height}, color)
	}
	o.batcher.Rect(area, trackColor)
	for column := 1; column < profiler.HistoryLength; column++ {
		times := p.History(profiler.HistoryLength - column)
		x := area.X + barWidth*scale*float32(column)
		drawBar(x, times.Total, frameColor)
		drawBar(x, times.GPU, gpuColor)
	}

	halfway := area.Y + area.Height/2
	o.batcher.Rect(quads.Rect{X: area.X, Y: halfway, Width: area.Width, Height: scale}, faintColor)
	style := textStyle{size: axisTextSize * scale}
	o.drawText(o.format(milliseconds(fullHeight)/2, 1, " ms"), mgl32.Vec2{area.X + 3*scale, halfway - 14*scale}, style)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }

// format does not allocate, so its result is valid only until the next call.
func (o *Overlay) format(value float64, decimals int, unit string) string {
	text := strconv.AppendFloat(o.digits[:0], value, 'f', decimals, 64)
	text = append(text, unit...)
	return unsafe.String(&text[0], len(text))
}
