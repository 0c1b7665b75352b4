// Package glsl turns GLSL files into SPIR-V: it resolves includes, runs a compiler,
// and stamps the result so that stale SPIR-V can be told from fresh.
package glsl

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxExpanded bounds the text that includes of includes can multiply into.
const maxExpanded = 16 << 20

// A Unit is a shader with its includes expanded. The engine expands them itself because
// they live in an fs.FS, and because it has to know which files a shader depends on.
type Unit struct {
	// Text refers to files by their index in Files, so it is the same wherever they lie.
	Text  string
	Files []File
	// Missing names the includes that were not found. They may be in an inactive #if.
	Missing []string
}

// A File is one of a Unit's sources.
type File struct {
	Name  string
	lines []string // without comments
}

var (
	comment     = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	includeLine = regexp.MustCompile(`^\s*#\s*include\s*["<]([^">]*)[">]\s*$`)
	versionLine = regexp.MustCompile(`^\s*#\s*version\b`)
	onceLine    = regexp.MustCompile(`^\s*#\s*pragma\s+once\s*$`)
	// branchLine ends a region that the preprocessor may have skipped, #line directives and all.
	branchLine = regexp.MustCompile(`^\s*#\s*(else|elif|endif)\b`)
)

type expander struct {
	read         func(name string) ([]byte, error)
	unit         Unit
	text         strings.Builder
	version      string
	includeStack []string
}

// Expand reads the named shader and its includes, which are relative to the including file.
func Expand(name string, read func(name string) ([]byte, error)) (*Unit, error) {
	e := &expander{read: read, version: "#version 460"}
	if err := e.expand(name); err != nil {
		return nil, err
	}
	if e.text.Len() > maxExpanded {
		return nil, fmt.Errorf("%s: its includes expand to more than %d MiB", name, maxExpanded>>20)
	}
	e.unit.Text = e.version + "\n#extension GL_EXT_scalar_block_layout : enable\n" + e.text.String()
	return new(e.unit), nil // a copy, since a pointer into e would keep read alive
}

func (e *expander) load(name string) (index int, err error) {
	if i := slices.IndexFunc(e.unit.Files, func(f File) bool { return f.Name == name }); i >= 0 {
		return i, nil
	}
	data, err := e.read(name)
	if err != nil {
		return 0, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return 0, fmt.Errorf("%s:1: this is not UTF-8 text, nor UTF-16 with a byte order mark; save it as UTF-8", name)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	e.unit.Files = append(e.unit.Files, File{Name: name, lines: logicalLines(text)})
	return len(e.unit.Files) - 1, nil
}

// logicalLines drops comments and joins continued lines, as the preprocessor does. Blank
// lines after each make up the count, so that line numbers stay true.
func logicalLines(text string) (lines []string) {
	const removedNewline = "\x00"
	text = joinContinued(text, removedNewline)
	text = comment.ReplaceAllStringFunc(text, func(c string) string {
		return " " + strings.Repeat(removedNewline, strings.Count(c, "\n")+strings.Count(c, removedNewline))
	})
	for line := range strings.SplitSeq(strings.TrimRight(text, " \t\n"+removedNewline), "\n") {
		// Code after a comment of several lines belongs to the last of them.
		code := strings.TrimLeft(line, " \t"+removedNewline)
		lines = append(lines, make([]string, strings.Count(line[:len(line)-len(code)], removedNewline))...)
		lines = append(lines, strings.TrimRight(strings.ReplaceAll(code, removedNewline, ""), " \t"))
		lines = append(lines, make([]string, strings.Count(code, removedNewline))...)
	}
	return lines
}

// joinContinued puts a marker in place of each backslash that ends a line, and its newline.
func joinContinued(text, marker string) string {
	isUTF8 := utf8.ValidString(text)
	var joined strings.Builder
	for line := range strings.Lines(text) {
		start, continues := strings.CutSuffix(line, "\\\n")
		// In Shift JIS, GBK and Big5, that byte can be the second half of a character.
		if continues && (isUTF8 || start == "" || start[len(start)-1] < utf8.RuneSelf) {
			line = start + marker
		}
		joined.WriteString(line)
	}
	return joined.String()
}

func (e *expander) expand(name string) error {
	index, err := e.load(name)
	if err != nil {
		return err
	}
	e.includeStack = append(e.includeStack, name)
	defer func() { e.includeStack = e.includeStack[:len(e.includeStack)-1] }()

	lines := e.unit.Files[index].lines
	if slices.ContainsFunc(lines, onceLine.MatchString) {
		fmt.Fprintf(&e.text, "#ifndef SCORIA_ONCE_%d\n#define SCORIA_ONCE_%[1]d\n", index)
		defer e.text.WriteString("#endif\n")
	}
	fmt.Fprintf(&e.text, "#line 1 %d\n", index)
	for i, line := range lines {
		switch include := includeLine.FindStringSubmatch(line); {
		case include != nil:
			e.include(name, include[1])
		case versionLine.MatchString(line) && index == 0:
			e.version = line
		case branchLine.MatchString(line):
			e.text.WriteString(line + "\n")
		default:
			e.text.WriteString(line + "\n")
			continue
		}
		fmt.Fprintf(&e.text, "#line %d %d\n", i+2, index)
	}
	return nil
}

func (e *expander) include(from, written string) {
	name := path.Join(path.Dir(from), strings.ReplaceAll(written, `\`, "/"))
	if slices.Contains(e.includeStack, name) || e.text.Len() > maxExpanded {
		return // a file that includes itself would be stopped by its include guard
	}
	// The compiler raises these, and only if the #include is not in an inactive #if.
	switch err := e.expand(name); {
	case err != nil && !utf8.ValidString(written):
		fmt.Fprintf(&e.text, "#error %q\n", written+" cannot be found, as this file is not UTF-8; save it as UTF-8")
	case errors.Is(err, fs.ErrInvalid):
		fmt.Fprintf(&e.text, "#error %q lies outside the file system of the shader\n", written)
	case errors.Is(err, fs.ErrNotExist):
		e.unit.Missing = append(e.unit.Missing, name)
		fmt.Fprintf(&e.text, "#error %q was not found\n", written)
	case err != nil:
		fmt.Fprintf(&e.text, "#error %q cannot be read as UTF-8 text\n", written)
	}
}

// Position returns file:line of the first mention of an identifier, or else the top of the shader.
func (u *Unit) Position(identifier string) string {
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToValidUTF8(identifier, "")) + `\b`)
	for _, f := range slices.Backward(u.Files) { // includes hold the declarations
		if i := slices.IndexFunc(f.lines, word.MatchString); i >= 0 && identifier != "" {
			return fmt.Sprintf("%s:%d", f.Name, i+1)
		}
	}
	return u.Files[0].Name + ":1"
}
