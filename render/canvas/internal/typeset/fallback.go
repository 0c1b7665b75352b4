package typeset

import (
	"slices"
	"unicode"

	"golang.org/x/text/width"
)

const (
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
)

// A faceChooser picks the face for each grapheme of a paragraph.
type faceChooser struct {
	font   *Font
	weight int
	// lastSystemFace is tried before the system's others, so that a sentence stays in one font.
	lastSystemFace *Face
}

func (c *faceChooser) primary() *Face { return c.font.typefaces[0].face(c.weight) }

func (c *faceChooser) choose(grapheme []rune) *Face {
	if face := c.covering(grapheme); face != nil {
		return face
	}
	// A letter is still worth showing without its marks.
	if face := c.covering(grapheme[:1]); face != nil {
		return face
	}
	return c.primary()
}

// covering returns nil if no font can draw all of a grapheme.
func (c *faceChooser) covering(grapheme []rune) *Face {
	asksForColor := slices.Contains(grapheme, emojiSelector)
	if asksForColor || isEmoji(grapheme[0]) && !slices.Contains(grapheme, textSelector) {
		if face := c.given(grapheme, true); face != nil {
			return face
		}
		// A plain symbol of the program's own fonts goes before the system's emoji, unless the text says otherwise.
		if asksForColor || c.given(grapheme, false) == nil {
			if face := c.system(grapheme, true); face != nil {
				return face
			}
		}
	}
	if face := c.given(grapheme, false); face != nil {
		return face
	}
	if c.lastSystemFace != nil && c.lastSystemFace.covers(grapheme) {
		return c.lastSystemFace
	}
	face := c.system(grapheme, false)
	if face != nil && !face.colored {
		c.lastSystemFace = face
	}
	return face
}

func (c *faceChooser) given(grapheme []rune, onlyColored bool) *Face {
	for _, t := range c.font.typefaces {
		if face := t.face(c.weight); (t.colored || !onlyColored) && face.covers(grapheme) {
			return face
		}
	}
	return nil
}

func (c *faceChooser) system(grapheme []rune, emoji bool) *Face {
	// What another font has for these would mean something else.
	if unicode.In(grapheme[0], unicode.Cc, unicode.Co) || grapheme[0] == unicode.ReplacementChar {
		return nil
	}
	// A font with the letter may lack the mark, while one with the mark mostly has the letter.
	const charactersTried = 3
	for _, r := range grapheme[:min(len(grapheme), charactersTried)] {
		t := system.find(systemQuery{character: r, bold: c.weight >= BoldWeight, emoji: emoji})
		if t != nil && (t.colored || !emoji) && t.face(c.weight).covers(grapheme) {
			return t.face(c.weight)
		}
	}
	return nil
}

// isEmoji reports whether a character is a colour picture by default. Of the symbols before the CJK blocks, those are the wide ones.
func isEmoji(r rune) bool {
	const (
		firstSymbol, lastSymbol         = '\u2300', '\u2bff'
		firstPictograph, lastPictograph = '\U0001f000', '\U0001faff'
	)
	if r >= firstSymbol && r <= lastSymbol {
		return unicode.IsSymbol(r) && width.LookupRune(r).Kind() == width.EastAsianWide
	}
	return r >= firstPictograph && r <= lastPictograph
}
