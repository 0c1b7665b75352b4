package canvas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas/internal/typeset"
)

// Caret returns where a caret stands before a byte of the text: a rectangle of no width, and one line high.
// Like OffsetAt and AppendSelection, it measures from the position given to [Canvas.Text], and does not keep the string.
func (s TextStyle) Caret(text string, offset int) Rect {
	l, valid := s.layout()
	if !valid {
		return Rect{}
	}
	var caret Rect
	offset = min(offset, len(text))
	l.lines(text, func(line *typeset.Line, area Rect) bool {
		if offset > line.End || offset == line.End && line.Wrapped {
			return true
		}
		cells, before := line.Cells(), 0
		for before < len(cells) && cells[before].End <= offset {
			before++
		}
		caret = Rect{X: area.X + line.CaretX(cells, before), Y: area.Y, Height: area.Height}
		return false
	})
	return caret
}

// OffsetAt returns the boundary between graphemes whose caret is nearest to a point, in the nearest line.
func (s TextStyle) OffsetAt(text string, point mgl32.Vec2) int {
	l, valid := s.layout()
	if !valid {
		return 0
	}
	offset := 0
	l.lines(text, func(line *typeset.Line, area Rect) bool {
		nextIsNearer := point[1] >= area.Y+(area.Height+l.lineStep)/2
		if nextIsNearer && line.End < len(text) {
			return true
		}
		offset = nearestOffset(line, min(max(point[0]-area.X, 0), area.Width))
		return false
	})
	return offset
}

func nearestOffset(line *typeset.Line, x float32) int {
	cells := line.Cells()
	nearest, least := line.Start, float32(math.Inf(1))
	try := func(before, offset int) {
		if distance := mgl32.Abs(line.CaretX(cells, before) - x); distance < least {
			nearest, least = offset, distance
		}
	}
	for i := range cells {
		try(i, cells[i].Start)
	}
	if !line.Wrapped { // or else its end is the start of the next line
		try(len(cells), line.End)
	}
	return nearest
}

// AppendSelection appends the rectangles that cover the graphemes between two offsets, given in either order.
// Each line has one, or several where directions mix.
func (s TextStyle) AppendSelection(rects []Rect, text string, from, to int) []Rect {
	l, valid := s.layout()
	if !valid || from == to {
		return rects
	}
	from, to = min(from, to), max(from, to)
	l.lines(text, func(line *typeset.Line, area Rect) bool {
		if line.End > from {
			rects = appendLineSelection(rects, line.Cells(), area, from, to)
		}
		return line.End < to
	})
	return rects
}

func appendLineSelection(rects []Rect, cells []typeset.Cell, area Rect, from, to int) []Rect {
	const touching = 1.0 / 64 // of a pixel
	first := len(rects)
	for _, cell := range cells {
		if cell.End <= from || cell.Start >= to || cell.Right <= cell.Left {
			continue
		}
		left, right := area.X+cell.Left, area.X+cell.Right
		// A run that is read the other way grows back toward the one before it, so one cell can join several.
		for len(rects) > first {
			last := rects[len(rects)-1]
			if left > last.X+last.Width+touching || right < last.X-touching {
				break
			}
			left, right = min(left, last.X), max(right, last.X+last.Width)
			rects = rects[:len(rects)-1]
		}
		rects = append(rects, Rect{X: left, Y: area.Y, Width: right - left, Height: area.Height})
	}
	return rects
}

// NextGrapheme returns the first boundary between graphemes after an offset in bytes, or the text's length.
// A grapheme is what a reader takes for one character, such as a letter with its accents, a flag or "\r\n".
func NextGrapheme(text string, offset int) int {
	offset = max(offset, 0)
	if offset >= len(text) {
		return len(text)
	}
	_, end := typeset.GraphemeAt(text, offset)
	return end
}

// PreviousGrapheme returns the last boundary between graphemes before an offset in bytes, or zero.
func PreviousGrapheme(text string, offset int) int {
	offset = min(offset, len(text))
	if offset <= 0 {
		return 0
	}
	start, _ := typeset.GraphemeAt(text, offset-1)
	return start
}
