package typeset

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
)

// The lock guards the cache, the system's fonts and every face.
var (
	lock       sync.Mutex
	paragraphs cache
)

// A Style is what decides the lines of a text. Its lengths are in pixels.
type Style struct {
	Font *Font
	// A Weight that is not above zero is 400 for a variable font, and any other font's own.
	Weight    float32
	Size      float32
	WrapWidth float32
}

// A Line is the bytes of a text from Start to End, without the line end. The Width leaves out spaces that hang past its end.
type Line struct {
	Start, End int
	Width      float32
	// Wrapped is set if the paragraph goes on in the next line, from End.
	Wrapped bool

	paragraph       *paragraph
	paragraphOffset int
	span            span
	size            float64
	cells           []Cell
	order           []int
}

// A Cell is the place of a grapheme, in pixels from its line's left edge.
type Cell struct {
	Start, End  int
	Left, Right float32
	Glyphs      []Glyph
	level       level
	advance     float64
}

// A span is the graphemes of a line: those that are shown run from first to end, and hanging spaces from there to next.
type span struct {
	first, end, next int
	width            float64 // in ems
}

// Lines calls yield for each line, of which there is at least one, until it returns false. It does not keep the text.
// The line is valid during the call, which holds a lock and so cannot call Lines.
func (s Style) Lines(text string, yield func(*Line) bool) {
	lock.Lock()
	defer lock.Unlock()
	paragraphs.reserve(text)
	weight := s.Font.weightOf(s.Weight)
	for offset := 0; ; {
		length, separator := cutParagraph(text[offset:])
		p := paragraphs.find(s.Font, weight, text[offset:offset+length])
		for first, more := 0, true; more; {
			span := s.fit(p, first)
			first = span.next
			more = span.next < len(p.graphemes)
			line := &paragraphs.line
			*line = Line{
				Start:           offset + p.offsetOf(span.first),
				End:             offset + p.offsetOf(span.next),
				Width:           float32(span.width * float64(s.Size)),
				Wrapped:         more,
				paragraph:       p,
				paragraphOffset: offset,
				span:            span,
				size:            float64(s.Size),
				cells:           line.cells,
				order:           line.order,
			}
			if !yield(line) {
				return
			}
		}
		if separator == 0 {
			return
		}
		offset += length + separator
	}
}

// cutParagraph returns the lengths of the first paragraph, and of the line end after it, if any.
func cutParagraph(text string) (length, separator int) {
	const lineSeparator, paragraphSeparator = "\u2028", "\u2029"
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n':
			return i, 1
		case c == '\r' && strings.HasPrefix(text[i:], "\r\n"):
			return i, 2
		case c == lineSeparator[0] && (strings.HasPrefix(text[i:], lineSeparator) || strings.HasPrefix(text[i:], paragraphSeparator)):
			return i, len(lineSeparator)
		}
	}
	return len(text), 0
}

// advanceAt returns the advance of a grapheme that starts x ems into its line.
func (p *paragraph) advanceAt(g *grapheme, x float64) float64 {
	if !g.tab || p.tabStop <= 0 {
		return float64(g.advance)
	}
	const rounding = 1e-4 // so that four spaces reach a stop
	stop := float64(p.tabStop)
	return (math.Floor(x/stop+rounding)+1)*stop - x
}

// fit is greedy line breaking. It takes as many words as fit, or else as many graphemes, and at least one.
func (s Style) fit(p *paragraph, first int) span {
	var (
		x                        float64
		trimmed                  = span{first: first, end: first} // up to the last grapheme that is no space
		wordBreak, graphemeBreak span
	)
	overflows := func(width float64) bool { return float32(width*float64(s.Size)) > s.WrapWidth }
	for i := first; i < len(p.graphemes); i++ {
		g := &p.graphemes[i]
		advance := p.advanceAt(g, x)
		x += advance
		if g.space {
			continue
		}
		if i > first && !g.inLigature {
			trimmed.next = i
			graphemeBreak = trimmed
			if g.breakBefore && trimmed.end > first {
				wordBreak = trimmed
			}
		}
		if advance > 0 && graphemeBreak.next > first && overflows(x) {
			return cmp.Or(wordBreak, graphemeBreak)
		}
		trimmed.end = i + 1
		trimmed.width = x
	}
	// A paragraph's last spaces count, as a caret needs, unless they do not fit.
	trimmed.next = len(p.graphemes)
	if overflows(x) {
		return trimmed
	}
	return span{first: first, end: trimmed.next, next: trimmed.next, width: x}
}

// Cells returns the line's graphemes in the order of the text. Hanging spaces have no width.
func (l *Line) Cells() []Cell {
	p, count := l.paragraph, l.span.next-l.span.first
	l.cells = slices.Grow(l.cells[:0], count)[:count]
	l.order = slices.Grow(l.order[:0], count)[:count]
	var x float64
	for i := range l.cells {
		index := l.span.first + i
		cell := &l.cells[i]
		*cell = Cell{Start: l.paragraphOffset + p.offsetOf(index), End: l.paragraphOffset + p.offsetOf(index+1), level: p.level}
		if g := &p.graphemes[index]; index < l.span.end {
			cell.Glyphs = p.glyphs[g.firstGlyph:g.endGlyph]
			cell.level = g.level
			cell.advance = p.advanceAt(g, x)
		}
		x += cell.advance
		l.order[i] = i
	}
	reorder(l.order, l.cells)
	x = 0
	for _, i := range l.order {
		cell := &l.cells[i]
		cell.Left = float32(x * l.size)
		x += cell.advance
		cell.Right = float32(x * l.size)
	}
	return l.cells
}

// CaretX returns the place of a caret that has so many of the line's cells before it. Where the direction
// changes it stays with the outer text, which gives each caret a place of its own.
func (l *Line) CaretX(cells []Cell, before int) float32 {
	// The line's ends act as cells of the paragraph's direction.
	start, end := Cell{level: l.paragraph.level}, Cell{level: l.paragraph.level, Left: l.Width, Right: l.Width}
	if l.paragraph.level.rightToLeft() {
		start, end = end, start
	}
	previous, next := &start, &end
	if before > 0 {
		previous = &cells[before-1]
	}
	if before < len(cells) {
		next = &cells[before]
	}
	switch {
	case previous.level < next.level && previous.level.rightToLeft():
		return previous.Left
	case previous.level < next.level:
		return previous.Right
	case next.level.rightToLeft():
		return next.Right
	}
	return next.Left
}
