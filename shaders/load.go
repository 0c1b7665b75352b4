package shaders

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scoria/scoria/internal/reload/source"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/glsl"
)

type readFunc = func(name string) ([]byte, error)

// A loader makes a shader of one file. If the source is that of previous, it reuses its module.
type loader func(name string, read readFunc, previous spirv.Shader) (spirv.Shader, error)

// A fileSet is GLSL or SPIR-V files.
type fileSet struct {
	fsys   fs.FS
	names  []string
	folder string // where the files are edited, if anywhere
	loader loader
}

func newFileSet(fsys fs.FS, names []string, l loader) fileSet {
	f := fileSet{fsys: fsys, loader: l}
	for _, name := range names {
		f.names = append(f.names, path.Clean(name))
	}
	if fsys != nil && len(names) > 0 {
		f.folder = source.Folder(fsys, f.names[0], source.Caller(), os.Getenv(source.Variable))
		if f.folder != "" {
			f.fsys = os.DirFS(f.folder)
		}
	}
	return f
}

func (f fileSet) read(name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%s lies outside the program's file system: %w", name, fs.ErrInvalid)
	}
	return fs.ReadFile(f.fsys, name)
}

func (f fileSet) String() string   { return strings.Join(f.names, ", ") }
func (f fileSet) editedIn() string { return f.folder }

// load compiles the files concurrently, and reports the errors of all.
func (f fileSet) load(r request) ([]spirv.Shader, error) {
	if f.fsys == nil || len(f.names) == 0 {
		return nil, spirv.ErrNoFiles
	}
	read := func(name string) ([]byte, error) {
		if r.follow != nil {
			r.follow(filepath.Join(f.folder, name))
		}
		return f.read(name)
	}
	stages := make([]spirv.Shader, len(f.names))
	copy(stages, r.previous)
	errs := make([]error, len(f.names))
	var wg sync.WaitGroup
	for i, name := range f.names {
		wg.Go(func() { stages[i], errs[i] = f.loader(name, read, stages[i]) })
	}
	wg.Wait()
	// Each stage reports an error in a shared include, so duplicates are dropped.
	errs = slices.CompactFunc(errs, func(a, b error) bool { return a != nil && b != nil && a.Error() == b.Error() })
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return specialize(stages, r.constants) // which changes nothing in a module that is reused
}

func checkGLSLName(name string) error {
	if glsl.Stage(name) == "" {
		return fmt.Errorf("%s: a GLSL file's name must end in .vert, .frag or .comp", name)
	}
	return nil
}

func loadGLSL(name string, read readFunc, previous spirv.Shader) (spirv.Shader, error) {
	if err := checkGLSLName(name); err != nil {
		return spirv.Shader{}, err
	}
	unit, err := glsl.Expand(name, read)
	if errors.Is(err, fs.ErrNotExist) && previous.Module == nil {
		// A game may ship the SPIR-V without its source.
		if stage, spvErr := loadSPIRV(name+".spv", read, previous); !errors.Is(spvErr, fs.ErrNotExist) {
			stage.File = name
			return stage, spvErr
		}
	}
	if err != nil {
		return spirv.Shader{}, fmt.Errorf("shader %w", err)
	}
	stage := spirv.Shader{Module: previous.Module, File: name, Locate: unit.Position, Hash: unit.Hash()}
	if stage.Hash == previous.Hash {
		return stage, nil
	}
	code, spvUnusable := readPrecompiled(name, stage.Hash, read)
	if spvUnusable != nil {
		code, err = unit.Compile()
		switch {
		case errors.Is(err, glsl.ErrNoCompiler) && unit.Missing != nil:
			return spirv.Shader{}, fmt.Errorf("%s includes %s, which was not found; is it left out of go:embed?", name, unit.Missing[0])
		case errors.Is(err, glsl.ErrNoCompiler):
			return spirv.Shader{}, fmt.Errorf("%s.spv cannot be used (%w), and %w; then run go generate", name, spvUnusable, err)
		case err != nil:
			return spirv.Shader{}, err
		}
		if previous.Module == nil && !errors.Is(spvUnusable, fs.ErrNotExist) {
			slog.Warn(termtext.Line(fmt.Sprintf("%s.spv cannot be used (%v), so the source was compiled; run go generate before shipping", name, spvUnusable)))
		}
	}
	stage.Module, err = spirv.Reflect(code)
	if err != nil {
		return spirv.Shader{}, fmt.Errorf("%s:1: %w", name, err)
	}
	return stage, nil
}

// readPrecompiled returns the SPIR-V beside a source, or why it cannot be used.
func readPrecompiled(name, sourceHash string, read readFunc) ([]uint32, error) {
	data, err := read(name + ".spv")
	if err != nil {
		return nil, err
	}
	code, err := spirv.Words(data)
	if err != nil {
		return nil, err
	}
	hash, err := glsl.SourceHash(code)
	if err == nil && hash != sourceHash {
		err = errors.New("it is stale: the source has changed")
	}
	return code, err
}

func specialize(stages []spirv.Shader, constants []Constant) ([]spirv.Shader, error) {
	for _, c := range constants {
		has := func(s spirv.Shader) bool { return slices.Contains(s.Constants, c.name) }
		known := slices.ContainsFunc(stages, has)
		for i, s := range stages {
			if known && !has(s) {
				continue
			}
			m, err := s.Specialize(c.name, c.value)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.Position(c.name), err)
			}
			stages[i].Module = m
		}
	}
	return stages, nil
}
