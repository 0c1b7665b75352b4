// Package gosource parses and type-checks the packages that hold shaders, without a Go toolchain.
//
// Their host code imports packages whose source is not available, so type errors are
// expected. They are kept, and count only if a shader reaches the declaration that they lie in.
package gosource

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/scoria/scoria/internal/handle"
)

// The import paths of the library: the packages that the compiler knows.
const (
	SL = "github.com/scoria/scoria/shaders/sl"
	// Handle declares the structs that sl's Buffer and Image are defined from.
	Handle = "github.com/scoria/scoria/internal/handle"
	// Intrinsic has the built-ins that are for the engine's own shaders.
	Intrinsic = "github.com/scoria/scoria/internal/intrinsic"
	MGL32     = "github.com/go-gl/mathgl/mgl32"
	// Runtime has the functions that emulate missing instructions.
	Runtime = "scoria.runtime"
)

// libraryFS has GPU versions of the parts of other packages that shaders may use.
// A function without a body is an intrinsic.
//
//go:embed _library/*.go
var libraryFS embed.FS

var libraryFiles = map[string][]string{
	"cmp":         {"cmp.go"},
	"fmt":         {"fmt.go"},
	"image/color": {"color.go"},
	"iter":        {"iter.go"},
	"math":        {"math.go", "math_declarations.go"},
	"math/bits":   {"bits.go"},
	Runtime:       {"runtime_int64.go", "runtime_complex.go"},
	MGL32:         {"vector.go", "matrix.go", "inverse.go", "quat.go", "transform.go"},
	MathBodies: {
		"math.go", "math_instructions.go", "math_float.go", "math_exact.go", "math_root.go",
		"math_exp.go", "math_log.go", "math_pow.go", "math_trig.go", "math_arc.go", "math_erf.go",
	},
}

// A File is one file of a package.
type File struct {
	Name string
	Text []byte
}

// Equal reports the same name and text.
func (f File) Equal(other File) bool { return f.Name == other.Name && bytes.Equal(f.Text, other.Text) }

// A Finder returns the files of a package, or none if it holds no shader code.
type Finder func(path string) ([]File, error)

// packageCache holds the last version of each package, since a reload leaves most of them as they were.
var (
	mu           sync.Mutex
	packageCache = map[string]*Package{}
)

type loader struct {
	Program
	find      Finder
	constants map[string]map[string]float64 // constants, by package and name
	loaded    map[string]*Package           // nil while it loads, or if there is none
}

// Load returns the program of a package, with some of its constants given other values. Only
// files that cannot be read or parsed are errors.
func Load(path string, find Finder, constants map[string]float64) (*Program, error) {
	return LoadSeveral([]string{path}, nil, find, constants)
}

const (
	// groupSizeConstant is the name that GLSL's workgroup size has too.
	groupSizeConstant = "local_size_x"
	maxGroupSize      = 1024
)

// LoadSeveral is Load for entry points in several packages. The first root is the program's Root, and the rest are
// treated like it in messages and for constants. Others are loaded as if a root imported them.
func LoadSeveral(roots, others []string, find Finder, constants map[string]float64) (*Program, error) {
	mu.Lock()
	defer mu.Unlock()
	l := &loader{Program: Program{fset: token.NewFileSet(), roots: roots}, find: find, loaded: map[string]*Package{}}
	if size, isSet := constants[groupSizeConstant]; isSet {
		l.GroupSize = int(size)
		if float64(l.GroupSize) != size || size < 1 || size > maxGroupSize {
			return nil, fmt.Errorf("%s cannot be %v; it must be a whole number from 1 to %d", groupSizeConstant, size, maxGroupSize)
		}
	}
	constants = maps.Clone(constants)
	delete(constants, groupSizeConstant)
	l.constants = byPackage(roots, constants)
	for _, path := range slices.Concat(roots, others) {
		p, err := l.load(path)
		if err != nil {
			return nil, errors.New(strings.ReplaceAll(err.Error(), path+"/", ""))
		}
		if p == nil {
			return nil, fmt.Errorf("package %s has not registered its source; %s", path, HowToRegister)
		}
	}
	l.Root = l.loaded[roots[0]]
	if _, err := l.load(Runtime); err != nil {
		return nil, err
	}
	for other := range l.constants {
		if l.loaded[other] == nil {
			return nil, fmt.Errorf("a constant of %s is set, but package %s does not import that", other, roots[0])
		}
	}
	return &l.Program, nil
}

// HowToRegister ends the error messages about a package that has not registered its source.
const HowToRegister = `embed its files with "//go:embed *.go", and pass them to shaders.Register in an init function`

func (l *loader) load(path string) (*Package, error) {
	if p, seen := l.loaded[path]; seen {
		return p, nil
	}
	l.loaded[path] = nil
	p := packageCache[path]
	constants := l.constants[path]
	files, err := l.files(path, p)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	if len(constants) > 0 || !l.isCurrent(p, files) {
		p, err = l.check(path, files, constants)
		if err != nil {
			return nil, err
		}
	}
	if len(constants) == 0 {
		packageCache[path] = p
	}
	l.loaded[path] = p
	l.Packages = append(l.Packages, p)
	l.fset.AddExistingFiles(p.tokens...)
	return p, nil
}

func isLibrary(path string) bool {
	return path == SL || path == Handle || path == Intrinsic || libraryFiles[path] != nil
}

func (l *loader) files(path string, before *Package) (files []File, err error) {
	if before != nil && before.Library {
		return before.source, nil
	}
	if path == Handle {
		return []File{{Name: "handle.go", Text: handle.Source}}, nil
	}
	if libraryFiles[path] == nil {
		return l.find(path)
	}
	for _, name := range libraryFiles[path] {
		text, err := libraryFS.ReadFile("_library/" + name)
		if err != nil {
			return nil, err
		}
		files = append(files, File{Name: name, Text: text})
	}
	return files, nil
}

// isCurrent reports that a cached package and all that it imports are unchanged.
func (l *loader) isCurrent(p *Package, files []File) bool {
	if p == nil || !slices.EqualFunc(files, p.source, File.Equal) {
		return false
	}
	for _, path := range slices.Sorted(maps.Keys(p.imports)) {
		now, err := l.load(path)
		if err != nil {
			delete(l.loaded, path) // so that checking meets the error again
		}
		if err != nil || now != p.imports[path] {
			return false
		}
	}
	return true
}
