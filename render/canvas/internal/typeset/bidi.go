package typeset

import (
	"reflect"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// A level is an embedding level of the Unicode Bidirectional Algorithm, UAX #9. Odd ones run right to left.
type level uint8

func (l level) rightToLeft() bool { return l%2 == 1 }

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// paragraphLevel follows rules P2 and P3: the first strong character outside isolates decides.
func paragraphLevel(text []rune) level {
	isolates := 0
	for _, r := range text {
		switch class := classOf(r); {
		case class == classes.LRI || class == classes.RLI || class == classes.FSI:
			isolates++
		case class == classes.PDI:
			isolates = max(isolates-1, 0)
		case isolates == 0 && class == classes.L:
			return 0
		case isolates == 0 && (class == classes.R || class == classes.AL):
			return 1
		}
	}
	return 0
}

func canReverse(r rune) bool {
	const firstRightToLeft = '\u0590'
	return r >= firstRightToLeft && slices.Contains([]classes.Class{classes.R, classes.AL, classes.AN, classes.RLE, classes.RLO, classes.RLI}, classOf(r))
}

// resolveLevels returns the level of each character of a paragraph, and the paragraph's own.
func resolveLevels(text []rune) (levels []level, base level) {
	levels = make([]level, len(text))
	if !slices.ContainsFunc(text, canReverse) {
		return levels, 0
	}
	base = paragraphLevel(text)
	direction := bidi.LeftToRight
	if base.rightToLeft() {
		direction = bidi.RightToLeft
	}
	// go-text would stop at a separator, such as a lone carriage return, which ends no line here.
	text = slices.Clone(text)
	for i, r := range text {
		if classOf(r) == classes.B {
			text[i] = ' '
		}
	}
	var resolver bidi.Paragraph
	for start := 0; start < len(text); {
		end := start + pieceLength(text[start:])
		copyLevels(levels[start:end], resolver.Segment(text[start:end], direction))
		start = end
	}
	return levels, base
}

// pieceLength cuts a huge paragraph, since some rules take quadratic time. A cut between two letters changes nothing but the brackets and embeddings around it.
func pieceLength(text []rune) int {
	if len(text) <= maxPiece {
		return len(text)
	}
	for end := maxPiece; end > maxPiece/2; end-- {
		if unicode.IsLetter(text[end-1]) && unicode.IsLetter(text[end]) {
			return end
		}
	}
	return maxPiece
}

// copyLevels reads the levels that go-text does not export. Its runs join neighbours of one direction,
// such as a number that belongs to a Hebrew phrase and the English after it, and so cannot be put in order.
func copyLevels(levels []level, runs bidi.Runs) {
	exact := reflect.ValueOf(runs).FieldByName("levels")
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for j := run.Start; j < run.End; j++ {
			levels[j] = level(run.Level)
			if exact.IsValid() { // a later version may keep them elsewhere
				levels[j] = level(exact.Index(j).Int())
			}
		}
	}
}

// reorder sorts the indices of a line's cells from left to right, by rule L2.
func reorder(order []int, cells []Cell) {
	var highest level
	for i := range cells {
		highest = max(highest, cells[i].level)
	}
	for l := highest; l > 0; l-- {
		for start := 0; start < len(order); start++ {
			end := start
			for end < len(order) && cells[order[end]].level >= l {
				end++
			}
			slices.Reverse(order[start:end])
			start = end
		}
	}
}
