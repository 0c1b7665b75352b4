package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const upgrading = "## Unreleased\n### Upgrading\n"

func writeFile(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// release makes a module whose package p holds the source, and records it as released.
func release(t *testing.T, source string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	writeFile(t, dir, "go.mod", "module example.com/m\ngo 1.26\n")
	writeFile(t, dir, "p/p.go", "package p\n"+source)
	writeFile(t, dir, changelogFile, "")
	api, err := listAPI(dir)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, dir, releaseFile, strings.Join(api, "\n"))
	writeFile(t, dir, currentFile, strings.Join(api, "\n"))
	return dir
}

// expect checks that err holds the text, or is nil if there is no text.
func expect(t *testing.T, err error, text string) {
	t.Helper()
	if (err == nil) != (text == "") || err != nil && !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want %q", err, text)
	}
}

func TestWhatBreaks(t *testing.T) {
	for _, c := range []struct{ change, before, after, broken string }{
		{"function removed", "func F() {}", "", "p.F"},
		{"parameter changed", "func F([]int) {}", "func F(...int) {}", "p.F"},
		{"constant changed", "const C = 1", "const C = 2", "p.C"},
		{"variable changed", "var V chan int", "var V <-chan int", "p.V"},
		{"field changed", "type T struct{ X int }", "type T struct{ X uint }", "p.T.X"},
		{"field embedded", "type T struct{ X int }", "type T struct{ u }; type u struct{ X int }", "p.T.X"},
		{"promoted field removed", "type T struct{ *u }; type u struct{ X int }", "type T struct{}", "p.T.X"},
		{"type removed", "type T struct{ X int }", "", "p.T"},
		{"no longer comparable", "type T struct{}", "type T struct{ x []int }", "p.T"},
		{"receiver made a pointer", "type T int; func (T) M() {}", "type T int; func (*T) M() {}", "p.T.M"},
		{"interface grown", "type I interface{ M() }", "type I interface{ M(); N() }", "p.I"},
		{"constraint narrowed", "func F[T int | uint]() {}", "func F[T int]() {}", "p.F"},
		{"alias split off", "type T int; type A = T", "type T int; type A int", "p.A"},
		{"private result changed", "type u struct{ X int }; var V u", "type u struct{}; var V u", "p.u.X"},
		{"implementation lost", "type I interface{ m() }; type T int; func (T) m() {}", "type I interface{ m() }; type T int", "p.T"},

		{"names added", "type T struct{}", "type T struct{ X int }; func (T) M() {}; func F() {}", ""},
		{"parameters renamed", "func F[T any](a T, b byte) {}", "func F[E any](x E, y uint8) {}", ""},
		{"receiver made a value", "type T int; func (*T) M() {}", "type T int; func (T) M() {}", ""},
		{"sealed interface grown", "type I interface{ m() }", "type I interface{ m(); N() }", ""},
		{"type moved behind an alias", "type T struct{ X int }; var V T", "type T = u; type u struct{ X int }; var V u", ""},
	} {
		t.Run(c.change, func(t *testing.T) {
			t.Parallel()
			dir := release(t, c.before)
			writeFile(t, dir, "p/p.go", "package p\n"+c.after)
			if c.broken != "" {
				expect(t, run(dir, true), "`"+c.broken+"`")
				writeFile(t, dir, changelogFile, upgrading+"`"+c.broken+"`")
			}
			expect(t, run(dir, true), "")
		})
	}
}

func TestABreakMustBeRecordedAndNamed(t *testing.T) {
	dir := release(t, "func F() {}")
	writeFile(t, dir, "p/p.go", "package p")
	writeFile(t, dir, changelogFile, upgrading+"`p.F`")
	expect(t, run(dir, false), "- p.F func()")
	expect(t, run(dir, true), "")
	expect(t, run(dir, false), "")

	for _, changelog := range []string{
		upgrading + "`p.Foo` `p`",
		upgrading + "### Gains\n`p.F`",
		upgrading + "## 1.0\n### Upgrading\n`p.F`",
	} {
		writeFile(t, dir, changelogFile, changelog)
		expect(t, run(dir, false), "`p.F`")
	}
}

func TestWhatIsUnreleasedChangesFreely(t *testing.T) {
	dir := release(t, "")
	writeFile(t, dir, "p/p.go", "package p; func F() {}")
	expect(t, run(dir, false), "+ p.F func()")
	expect(t, run(dir, true), "")

	writeFile(t, dir, "p/p.go", "package p")
	expect(t, run(dir, true), "")
	writeFile(t, dir, "internal/q/q.go", "package q; func F() {}")
	expect(t, run(dir, false), "")
}

func TestARemovedPackageIsOneBreak(t *testing.T) {
	dir := release(t, "func F() {}")
	writeFile(t, dir, "p/p.go", "package q")
	expect(t, run(dir, true), "`p`")
	writeFile(t, dir, changelogFile, upgrading+"`p`")
	expect(t, run(dir, false), "")
}

func TestNothingPassesUnchecked(t *testing.T) {
	dir := release(t, "")
	if err := os.Remove(filepath.Join(dir, releaseFile)); err != nil {
		t.Fatal(err)
	}
	expect(t, run(dir, true), "release.txt")
	writeFile(t, dir, "p/p.go", "package p; var V missing")
	expect(t, run(dir, true), "undefined: missing")
}
