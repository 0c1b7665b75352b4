// Package quote keeps the names that come from files from acting on a terminal or forging lines in a log.
package quote

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Name returns a name as %q writes it, if it has a character that is not printable. Any
// other comes back as it is, so that an editor still follows a location such as a.mtl:12.
func Name(name string) string {
	if utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return name
	}
	return strconv.Quote(name)
}

// Error does the same for the message of an error that may hold such a name, such as a file system's.
func Error(err error) error {
	if err == nil {
		return nil
	}
	return quotedError{cause: err}
}

type quotedError struct{ cause error }

func (e quotedError) Error() string { return Name(e.cause.Error()) }
func (e quotedError) Unwrap() error { return e.cause }
