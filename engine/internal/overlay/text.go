package overlay

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/scoria/scoria/internal/quads"
)

// The overlay's text is Go Mono on a grid, with no shaping, so that a program does not link the shaper for it.

// Go Mono's metrics, in ems.
const (
	monoAdvance    = 1229.0 / 2048
	monoAscent     = 1935.0 / 2048
	monoLineHeight = 2367.0 / 2048
)

// Anchors are the share of a line that lies left of its position.
const (
	middle = 0.5
	right  = 1
)

// maxSpelling is the length of the longest escape, with its quotes.
const maxSpelling = len(`'\U0010ffff'`)

// mono is the font, and the characters that it has.
var mono = sync.OnceValues(func() (*sfnt.Font, map[rune]bool) {
	const lastCharacter = '\ufffd'
	font, _ := sfnt.Parse(gomono.TTF) // the tests show that it parses
	has := map[rune]bool{}
	var scratch sfnt.Buffer
	for r := ' '; r <= lastCharacter; r++ {
		if index, _ := font.GlyphIndex(&scratch, r); index != 0 {
			has[r] = true
		}
	}
	return font, has
})

// monoFace numbers its glyphs by their characters.
type monoFace struct{}

func (monoFace) Rasterize(character uint32, size, shift float32) image.Image {
	const pointsPerInch = 72
	font, _ := mono()
	face, _ := opentype.NewFace(font, &opentype.FaceOptions{Size: float64(size), DPI: pointsPerInch}) // it has no errors
	bounds, mask, maskOrigin, _, ok := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(shift * 64)}, rune(character))
	if !ok {
		return nil
	}
	coverage := image.NewAlpha(bounds)
	draw.Draw(coverage, bounds, mask, maskOrigin, draw.Src)
	return coverage
}

type textStyle struct {
	size, anchor float32
	color        mgl32.Vec4 // white if zero
}

func (s textStyle) advance() float32 { return s.size * monoAdvance }

func (s textStyle) lineHeight() float32 { return float32(math.Ceil(float64(s.size * monoLineHeight))) }

func needsEscape(r rune) bool {
	_, has := mono()
	return !has[r]
}

// appendSpelling appends a character, or its escape as in Go if the font lacks it. Unlike a box, that tells which it is.
func appendSpelling(text []rune, r rune) []rune {
	switch {
	case r == '\t':
		return append(text, ' ', ' ', ' ', ' ')
	case needsEscape(r):
		var buffer [maxSpelling]byte
		quoted := strconv.AppendQuoteRuneToASCII(buffer[:0], r)
		for _, c := range quoted[1 : len(quoted)-1] {
			text = append(text, rune(c))
		}
		return text
	}
	return append(text, r)
}

// drawText draws one line, with its top at at.Y.
func (o *Overlay) drawText(line string, at mgl32.Vec2, style textStyle) {
	o.spelled = o.spelled[:0]
	for _, r := range line {
		o.spelled = appendSpelling(o.spelled, r)
	}
	width := float32(len(o.spelled)) * style.advance()
	origin := mgl32.Vec2{quads.Round(at[0] - style.anchor*width), quads.Round(at[1]) + style.size*monoAscent}
	color := cmp.Or(style.color, mgl32.Vec4{1, 1, 1, 1})
	for _, r := range o.spelled {
		o.batcher.Glyph(monoFace{}, uint32(r), origin, style.size, color)
		origin[0] += style.advance()
	}
}

// appendWrapped appends the lines of a text, broken to fit so many columns.
func appendWrapped(lines []string, text string, columns int) []string {
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \r\n")
		for {
			end := wrapOffset(line, columns)
			lines = append(lines, line[:end])
			line = strings.TrimLeft(line[end:], " ")
			if line == "" {
				break
			}
		}
	}
	return lines
}

// wrapOffset returns the length of as many words as fit, or else as many characters, and at least one.
func wrapOffset(line string, columns int) int {
	var buffer [maxSpelling]rune
	lastSpace := 0
	for i, r := range line {
		if r == ' ' {
			lastSpace = i
		}
		columns -= len(appendSpelling(buffer[:0], r))
		if columns < 0 && i > 0 {
			return cmp.Or(lastSpace, i)
		}
	}
	return len(line)
}
