package shaders

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/scoria/scoria/internal/reload/source"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/registry"
)

// A goPackage is the registered source of one package.
type goPackage struct {
	// embedded holds the files that the program was built from.
	embedded []gosource.File
	err      error
	tests    bool
	// folder is where they are edited, if anywhere. hostOnly names the files that were there at the start but are not
	// embedded. Shaders cannot use those, so that what works while editing also works when shipped.
	folder   string
	hostOnly []string
}

var (
	goPackagesMu sync.Mutex
	goPackages   = map[goPackageKey]*goPackage{}
)

type goPackageKey struct {
	path, override string
	registrations  int
}

// registered returns a package's source, or nil if it has not called Register. SCORIA_SOURCE sets the folder of the
// root package only.
func registered(path string, isRoot bool) *goPackage {
	entries := registry.Lookup(path)
	if entries == nil {
		return nil
	}
	key := goPackageKey{path: path, override: os.Getenv(source.Variable), registrations: len(entries)}
	if !isRoot && key.override != source.Off {
		key.override = ""
	}
	goPackagesMu.Lock()
	defer goPackagesMu.Unlock()
	if goPackages[key] == nil {
		goPackages[key] = newGoPackage(entries, key.override)
	}
	return goPackages[key]
}

func newGoPackage(entries []registry.Entry, override string) *goPackage {
	p := &goPackage{tests: slices.ContainsFunc(entries, func(e registry.Entry) bool { return strings.HasSuffix(e.Caller, "_test.go") })}
	isEmbedded := func(name string) bool {
		return slices.ContainsFunc(p.embedded, func(f gosource.File) bool { return f.Name == name })
	}
	for _, e := range entries {
		if e.Files == nil {
			continue
		}
		files, err := goFiles(e.Files, p.tests, isEmbedded)
		p.embedded = append(p.embedded, files...)
		p.err = errors.Join(p.err, err)
		if e.Mode == registry.Editable && p.folder == "" && len(files) > 0 {
			p.folder = source.Folder(e.Files, files[0].Name, e.Caller, override)
		}
	}
	slices.SortFunc(p.embedded, func(a, b gosource.File) int { return strings.Compare(a.Name, b.Name) })
	if p.folder != "" {
		names, _ := fs.Glob(os.DirFS(p.folder), "*.go")
		p.hostOnly = slices.DeleteFunc(names, isEmbedded)
	}
	return p
}

// buildContext is that of the running program, so that its build constraints pick the same files.
var buildContext = sync.OnceValue(func() build.Context {
	context := build.Default
	if info, known := debug.ReadBuildInfo(); known {
		for _, setting := range info.Settings {
			switch setting.Key {
			case "-tags":
				context.BuildTags = strings.Split(setting.Value, ",")
			case "CGO_ENABLED":
				context.CgoEnabled = setting.Value == "1"
			}
		}
	}
	return context
})

func goFiles(fsys fs.FS, tests bool, skip func(name string) bool) (files []gosource.File, err error) {
	names, err := fs.Glob(fsys, "*.go")
	context := buildContext()
	for _, name := range names {
		// Editors keep lock files, with names that the go command ignores too.
		if skip(name) || name[0] == '.' || name[0] == '_' || !tests && strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil }
		if matches, broken := context.MatchFile("", name); matches || broken != nil { // the parser will say where
			files = append(files, gosource.File{Name: name, Text: text})
		}
	}
	return files, err
}

// findEmbedded finds packages as they were when the program was built.
func findEmbedded(path string) ([]gosource.File, error) {
	if p := registered(path, false); p != nil {
		return p.embedded, p.err
	}
	return nil, nil
}

// findOnDisk finds packages as they are now. Follow, if it is not nil, is called with each file before it is read.
func findOnDisk(follow func(path string), roots ...string) gosource.Finder {
	return func(path string) ([]gosource.File, error) {
		p := registered(path, slices.Contains(roots, path))
		if p == nil || p.folder == "" {
			return findEmbedded(path)
		}
		if follow != nil {
			follow(filepath.Join(p.folder, "*.go"))
		}
		files, err := goFiles(os.DirFS(p.folder), p.tests, func(name string) bool {
			if follow != nil {
				follow(filepath.Join(p.folder, name)) // which may be a link to another folder
			}
			return slices.Contains(p.hostOnly, name)
		})
		if err == nil && len(files) == 0 {
			return nil, fmt.Errorf("the shaders' Go files are gone from %s", p.folder)
		}
		return files, err
	}
}

// hostFiles finds the files that are left out of each package's embedded source, while its folder exists.
func hostFiles(roots ...string) func(path string) []gosource.File {
	return func(path string) []gosource.File {
		p := registered(path, slices.Contains(roots, path))
		if p == nil || len(p.hostOnly) == 0 {
			return nil
		}
		skip := func(name string) bool { return !slices.Contains(p.hostOnly, name) }
		files, _ := goFiles(os.DirFS(p.folder), p.tests, skip) // a deleted file cannot change a variable
		return files
	}
}
