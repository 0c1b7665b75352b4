package typeset

import (
	"sync"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

var graphemeScratch struct {
	sync.Mutex
	segmenter segmenter.Segmenter
	runes     []rune
	offsets   []int
}

// GraphemeAt returns the bounds of the grapheme that holds a byte of the text. It looks only as far around it as it must.
func GraphemeAt(text string, offset int) (start, end int) {
	const firstReach = 32
	s := &graphemeScratch
	s.Lock()
	defer s.Unlock()
	for reach := firstReach; ; reach *= 4 {
		from, to := windowStart(text, offset-reach), min(offset+reach, len(text))
		for to < len(text) && !utf8.RuneStart(text[to]) {
			to++
		}
		s.runes, s.offsets = s.runes[:0], s.offsets[:0]
		for i, r := range text[from:to] {
			s.runes = append(s.runes, r)
			s.offsets = append(s.offsets, from+i)
		}
		s.offsets = append(s.offsets, to)
		s.segmenter.Init(s.runes)
		passed := 0
		for all := s.segmenter.GraphemeIterator(); all.Next(); passed++ {
			g := all.Grapheme()
			start, end = s.offsets[g.Offset], s.offsets[g.Offset+len(g.Text)]
			if end > offset {
				break
			}
		}
		// A window that opens inside a grapheme can have a false first boundary, but no false second one.
		if (from == 0 || passed >= 2) && (end < to || to == len(text)) {
			return start, end
		}
	}
}

// windowStart moves an offset back to the start of a character, and of any flags before it, since those pair up from the first.
func windowStart(text string, offset int) int {
	const firstFlagLetter, lastFlagLetter = '\U0001f1e6', '\U0001f1ff'
	offset = max(offset, 0)
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	for {
		r, size := utf8.DecodeLastRuneInString(text[:offset])
		if r < firstFlagLetter || r > lastFlagLetter {
			return offset
		}
		offset -= size
	}
}
