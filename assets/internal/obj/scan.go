package obj

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/scoria/scoria/assets/internal/loader"
)

// A scanner splits OBJ or MTL text into statements, and those into fields.
type scanner struct {
	loader *loader.Loader
	file   string
	data   []byte
	isUTF8 bool
	// ending is a line feed, or in a file with none, a carriage return.
	ending byte
	// line is where the statement starts, and lines is how many have been read.
	line, lines int
	// rest is what is left of the statement.
	rest, joined []byte
	warned       map[string]bool
}

func newScanner(file string, data []byte, l *loader.Loader) (scanner, error) {
	if bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0 {
		return scanner{}, fmt.Errorf("%s:1: it is binary, or UTF-16 without a byte order mark; save it as UTF-8 text", file)
	}
	s := scanner{loader: l, file: file, data: data, isUTF8: utf8.Valid(data), ending: '\n', warned: map[string]bool{}}
	if bytes.IndexByte(bytes.TrimSpace(data), '\n') < 0 {
		s.ending = '\r'
	}
	return s, nil
}

func (s *scanner) nextLine() []byte {
	line := s.data
	if i := bytes.IndexByte(line, s.ending); i >= 0 {
		s.data = line[i+1:]
		line = line[:i]
	} else {
		s.data = nil
	}
	s.lines++
	for len(line) > 0 && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	return line
}

// next moves to the next statement, and returns its keyword, or nil at the end.
func (s *scanner) next() []byte {
	for len(s.data) > 0 {
		s.rest = s.nextLine()
		s.line = s.lines
		if s.continues(s.rest) {
			for s.joined = s.joined[:0]; s.continues(s.rest); s.rest = s.nextLine() {
				s.joined = append(append(s.joined, s.rest[:len(s.rest)-1]...), ' ')
			}
			s.joined = append(s.joined, s.rest...)
			s.rest = s.joined
		}
		if keyword := s.field(); len(keyword) > 0 {
			return keyword
		}
	}
	return nil
}

// continues reports whether a line ends in a backslash. A comment does not count, since it may end in a Windows path.
func (s *scanner) continues(line []byte) bool {
	last := len(line) - 1
	if last < 0 || line[last] != '\\' || bytes.IndexByte(line, '#') >= 0 {
		return false
	}
	// In Shift JIS, GBK and Big5, that byte can be the second half of a character.
	return s.isUTF8 || last == 0 || line[last-1] < utf8.RuneSelf
}

// more skips spaces, and reports whether a field follows.
func (s *scanner) more() bool {
	rest := s.rest
	for len(rest) > 0 && rest[0] <= ' ' {
		rest = rest[1:]
	}
	s.rest = rest
	return len(rest) > 0 && rest[0] != '#'
}

// field returns nothing at a comment or the statement's end.
func (s *scanner) field() []byte {
	if !s.more() {
		return nil
	}
	rest := s.rest
	n := 1
	// Microsoft's C library prints NaN as 1.#QNAN.
	for n < len(rest) && rest[n] > ' ' && (rest[n] != '#' || rest[n-1] == '.') {
		n++
	}
	s.rest = rest[n:]
	return rest[:n]
}

// text returns the rest of the statement, as for a name with spaces. A # starts a comment
// only after a space and before no digit, since 3ds Max has names such as "Material #25".
func (s *scanner) text() string {
	rest := s.rest
	for i := 1; i < len(rest); i++ {
		if rest[i] == '#' && rest[i-1] <= ' ' && (i+1 == len(rest) || rest[i+1]-'0' > 9) {
			rest = rest[:i]
		}
	}
	return strings.TrimSpace(string(rest))
}

// name is text with each run of white space reduced to one space.
func (s *scanner) name() string { return unquote(strings.Join(strings.Fields(s.text()), " ")) }

func unquote(text string) string { return strings.Trim(text, `"`) }

// maxFields is a fast upper bound on the fields that are left: it also counts the words of a comment.
func (s *scanner) maxFields() int64 {
	// The arithmetic has no branches, since fields of varying length would make them unpredictable.
	var n, before uint32
	for _, c := range s.rest {
		nonSpace := (' ' - uint32(c)) >> 31
		n += nonSpace &^ before
		before = nonSpace
	}
	return int64(n)
}

func (s *scanner) location() string { return fmt.Sprintf("%s:%d", s.file, s.line) }

func (s *scanner) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", s.location(), fmt.Errorf(format, args...))
}

func (s *scanner) reserve(count, size int) error {
	if err := s.loader.Reserve(int64(count), int64(size)); err != nil {
		return s.errorf("%w", err)
	}
	return nil
}

// warnOnce keeps a problem that is on every line from burying the others.
func (s *scanner) warnOnce(message string) {
	if !s.warned[message] && len(s.warned) < 20 {
		s.warned[message] = true
		s.loader.Warn("%s: %s", s.location(), message)
	}
}
