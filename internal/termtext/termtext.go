// Package termtext makes text from files and users safe to print. What a terminal would
// obey, such as an escape code, is spelled out as in a Go string; the rest is unchanged.
package termtext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line escapes control characters, line breaks and invalid UTF-8.
func Line(text string) string { return escape(text, "") }

// Block is Line for a message that has lines of its own, such as a compiler's. It keeps
// tabs and newlines, and indents each later line so that none can pass for another message.
func Block(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(escape(text, "\t\n"), "\n", "\n  ")
}

func escape(text, keep string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		text = text[size:]
		isControl := unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
		if isControl && !strings.ContainsRune(keep, r) || !utf8.ValidString(char) {
			char = strings.Trim(strconv.Quote(char), `"`)
		}
		out.WriteString(char)
	}
	return out.String()
}

// Error returns an error that wraps err, and whose message has been through Line. It returns nil for nil.
func Error(err error) error {
	if err == nil || Line(err.Error()) == err.Error() {
		return err
	}
	return escapedError{message: Line(err.Error()), cause: err}
}

// BlockError is Error for a message that has lines of its own. The names, which it may mention, go through Line.
func BlockError(err error, names ...string) error {
	if err == nil {
		return nil
	}
	message := strings.ReplaceAll(err.Error(), "\r\n", "\n")
	for _, name := range names {
		message = strings.ReplaceAll(message, name, Line(name))
	}
	return escapedError{message: escape(message, "\t\n"), cause: err}
}

type escapedError struct {
	message string
	cause   error
}

func (e escapedError) Error() string { return e.message }
func (e escapedError) Unwrap() error { return e.cause }
