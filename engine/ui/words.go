package ui

import (
	"runtime"
	"unicode"
	"unicode/utf8"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
)

// nextStop returns where an arrow takes the caret, or how far a key deletes.
func nextStop(text string, offset int, isForward bool, stroke engine.Keystroke) int {
	byLine, byWord := false, stroke.Control
	if runtime.GOOS == "darwin" {
		byLine, byWord = stroke.Super, stroke.Alt
	}
	switch {
	case byLine && isForward:
		return len(text)
	case byLine:
		return 0
	case byWord && isForward:
		return skipForward(text, skipForward(text, offset, isGapRune), isWordRune)
	case byWord:
		return skipBack(text, skipBack(text, offset, isGapRune), isWordRune)
	case isForward:
		return canvas.NextGrapheme(text, offset)
	}
	return canvas.PreviousGrapheme(text, offset)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' }
func isGapRune(r rune) bool  { return !isWordRune(r) }

// skipForward and skipBack pass the graphemes whose first character is of a class.
func skipForward(text string, offset int, isOfClass func(rune) bool) int {
	for offset < len(text) && isOfClass(firstRune(text[offset:])) {
		offset = canvas.NextGrapheme(text, offset)
	}
	return offset
}

func skipBack(text string, offset int, isOfClass func(rune) bool) int {
	for offset > 0 {
		previous := canvas.PreviousGrapheme(text, offset)
		if !isOfClass(firstRune(text[previous:])) {
			break
		}
		offset = previous
	}
	return offset
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}
