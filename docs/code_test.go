// Package docs_test holds the manual to the code.
package docs_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func pages(t *testing.T) []string { return append(Must(filepath.Glob("*.md"))(t), "../README.md") }

func read(t *testing.T, path string) string { return string(Must(os.ReadFile(path))(t)) }

var (
	goBlock     = regexp.MustCompile("(?s)```go\n(.*?)```")
	declaration = regexp.MustCompile(`(?m)\A(?://.*\n)*(?:type|func|const|var \w+ embed\.FS)\b`)
)

// asFile leaves the block's leading declarations where they are, and puts the rest in a function.
func asFile(imports, block string) string {
	paragraphs, n := strings.SplitAfter(block, "\n\n"), 0
	for n < len(paragraphs) && (declaration.MatchString(paragraphs[n]) || strings.HasPrefix(paragraphs[n], "\t")) {
		n++
	}
	if n == 1 && strings.HasPrefix(block, "const") && len(paragraphs) == 1 {
		n = 0
	}
	return imports + strings.Join(paragraphs[:n], "") + "\nfunc _() error {\n" + strings.Join(paragraphs[n:], "") + "\npanic(0)\n}"
}

// check returns a block's faults. It may leave names unused, and declare those of the context anew.
func check(t *testing.T, files *token.FileSet, packages types.Importer, context, block string) (faults []string) {
	imports, _, _ := strings.Cut(context, "type (")
	file, err := parser.ParseFile(files, "block", asFile(imports, block), 0)
	if err != nil {
		return []string{err.Error()}
	}
	config := types.Config{Importer: packages, Error: func(err error) {
		if text := err.Error(); !strings.Contains(text, "not used") && !strings.HasPrefix(text, "context:") && !strings.Contains(text, "other declaration") {
			faults = append(faults, text)
		}
	}}
	_, _ = config.Check("manual", files, []*ast.File{file, Must(parser.ParseFile(files, "context", context, 0))(t)}, nil)
	return faults
}

// The tutorial's blocks are whole files, which the samples' tests build and run.
func TestEveryBlockCompiles(t *testing.T) {
	exports, files, context := map[string]string{}, token.NewFileSet(), read(t, "testdata/context.go.txt")
	for line := range strings.Lines(string(Must(exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "../engine/...", "../compute/...").Output())(t))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	packages := importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	if check(t, files, packages, context, "s.Render(f.Screen, f.Commands)") == nil {
		t.Fatal("a wrong block passes")
	}
	blocks := 0
	for _, page := range slices.DeleteFunc(pages(t), func(page string) bool { return page == "tutorial.md" }) {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
			if faults := check(t, files, packages, context, block[1]); faults != nil {
				t.Errorf("%s:\n%s%s", page, block[1], strings.Join(faults, "\n"))
			}
			blocks++
		}
	}
	if blocks == 0 {
		t.Fatal("no blocks were found")
	}
}
