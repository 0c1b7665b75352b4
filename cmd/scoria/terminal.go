package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl reports a character that a terminal would obey, and not show.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// quoteIfNeeded is for any text that is printed and may come from a file or another program.
func quoteIfNeeded(text string) string {
	if strings.ContainsFunc(text, isControl) || !utf8.ValidString(text) {
		return strconv.Quote(text)
	}
	return text
}

// escapeJSON escapes the control characters that encoding/json leaves in strings.
func escapeJSON(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r > ' ' && isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// A multilineError has lines of its own, such as a compiler's. The names within it have been escaped already.
type multilineError struct{ error }

func (e multilineError) Unwrap() error { return e.error }

// errorText returns what to print for an error: one line, unless it is a multilineError.
func errorText(err error) string {
	if report, ok := errors.AsType[multilineError](err); ok {
		return report.Error()
	}
	return quoteIfNeeded(err.Error())
}
