package canvas

import (
	"cmp"
	"math"

	"github.com/scoria/scoria/internal/quads"
	"github.com/scoria/scoria/render/canvas/internal/typeset"
)

const defaultSize = 16

// A layout is a style with its defaults filled in. Its lengths are in pixels.
type layout struct {
	typeset.Style
	ascent, lineHeight, lineStep float32
	// anchor is the share of a line that lies left of the text's position.
	anchor float32
}

// layout reports false for a size that is not above zero.
func (s *TextStyle) layout() (layout, bool) {
	font := s.Font
	if font == nil && s.Weight >= typeset.BoldWeight {
		font = Bold()
	}
	size := min(cmp.Or(s.Size, defaultSize)*max(1-s.Shrink, 0), quads.MaxCoordinate)
	l := layout{
		Style:  typeset.Style{Font: font.orRegular(), Weight: s.Weight, Size: size, WrapWidth: s.wrapWidth()},
		anchor: float32(min(s.Align, Right)) / 2,
	}
	// Whole pixels keep the lines evenly spaced.
	ascent, lineHeight := l.Font.Metrics()
	l.ascent = quads.Round(ascent * size)
	l.lineHeight = float32(math.Ceil(float64(lineHeight * size)))
	l.lineStep = quads.Round(l.lineHeight * s.lineSpacing())
	return l, size > 0
}

func (s *TextStyle) wrapWidth() float32 {
	switch {
	case s.Width > 0:
		return s.Width
	case s.Wrap:
		return 0
	}
	return float32(math.Inf(1))
}

func (s *TextStyle) lineSpacing() float32 {
	spacing := float32(1)
	if s.LineSpacing > 0 {
		spacing = min(s.LineSpacing, quads.MaxCoordinate)
	}
	if s.Collapse > 0 {
		spacing *= max(1-s.Collapse, 0)
	}
	return spacing
}

// lines calls yield with each line and its place, from the text's position, until it returns false.
func (l *layout) lines(text string, yield func(line *typeset.Line, area Rect) bool) {
	var count float32
	l.Lines(text, func(line *typeset.Line) bool {
		area := Rect{X: -l.anchor * line.Width, Y: count * l.lineStep, Width: line.Width, Height: l.lineHeight}
		count++
		return yield(line, area)
	})
}
