package shaders

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"log/slog"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
	"github.com/scoria/scoria/shaders/internal/registry"
	"github.com/scoria/scoria/shaders/sl"
)

// Register gives the compiler the Go files of the package that calls it. Each package that
// holds shaders, or helpers for them, does so once:
//
//	//go:embed *.go
//	var source embed.FS
//
//	func init() { shaders.Register(source) }
//
// While the package's folder exists, the files there are read instead, and reload when saved.
func Register(source fs.FS) { registry.Add(source, registry.Editable, 1) }

// RegisterEmbedded is [Register] for a library. The compiler always reads the files that are given, so programs
// that import the package do not watch its folder.
func RegisterEmbedded(source fs.FS) { registry.Add(source, registry.Embedded, 1) }

// Compute returns the program of a kernel written in Go: a top-level function of a package
// that has called [Register]. docs/language.md says what it can do.
func Compute[In any](kernel func(sl.Thread, In)) Program[In] {
	return recipe[In]{origin: newGoOrigin(entryOf(reflect.ValueOf(kernel), ir.Compute)), kernel: kernel}.program()
}

// Stages returns the program of a vertex and a fragment shader written in Go. The first returns a
// position in clip space, and the varyings that the second receives. See [sl.Vertex] and [sl.Fragment].
func Stages[In any, A sl.Attributes, Varyings, Out any](
	vertex func(A, In) (mgl32.Vec4, Varyings), fragment func(sl.Fragment, Varyings, In) Out,
) Program[In] {
	return recipe[In]{origin: newGoOrigin(entryOf(reflect.ValueOf(vertex), ir.Vertex), entryOf(reflect.ValueOf(fragment), ir.Fragment))}.program()
}

// Vertex is [Stages] without a fragment shader, for drawing depth alone.
func Vertex[In any, A sl.Attributes, Varyings any](vertex func(A, In) (mgl32.Vec4, Varyings)) Program[In] {
	return recipe[In]{origin: newGoOrigin(entryOf(reflect.ValueOf(vertex), ir.Vertex))}.program()
}

// An entry is a function that a program starts from.
type entry struct {
	path, name string
	stage      ir.Stage
	err        error
}

func entryOf(function reflect.Value, stage ir.Stage) entry {
	if function.IsNil() {
		return entry{err: errors.New("the shader function is nil")}
	}
	e := entry{stage: stage}
	if e.path, e.name = registry.SplitName(runtime.FuncForPC(function.Pointer()).Name()); !token.IsIdentifier(e.name) {
		e.err = fmt.Errorf("%s is a function literal, a method or generic, so its source cannot be found; "+
			"call it from a plain top-level function, and make that the shader", e.name)
	}
	return e
}

// A goOrigin is Go functions.
type goOrigin struct{ entries []entry }

func newGoOrigin(entries ...entry) origin { return goOrigin{entries} }

func (o goOrigin) String() string {
	names := make([]string, len(o.entries))
	for i, e := range o.entries {
		names[i] = e.name
	}
	return strings.Join(names, ", ")
}

func (o goOrigin) editedIn() string {
	for _, e := range o.entries {
		if p := registered(e.path, true); p != nil && p.folder != "" {
			return p.folder
		}
	}
	return ""
}

// load starts a program from its embedded source if that on disk does not compile. The watcher then shows the error.
func (o goOrigin) load(r request) ([]spirv.Shader, error) {
	isEdited := false
	stages, err := o.compile(r, func(root string) gosource.Finder {
		return func(path string) ([]gosource.File, error) {
			files, err := edited(root, r.follow)(path)
			built, _ := asBuilt(path)
			isEdited = isEdited || err != nil || !slices.EqualFunc(files, built, gosource.File.Equal)
			return files, err
		}
	})
	if r.previous != nil || !isEdited {
		return stages, err
	}
	embedded, embeddedErr := o.compile(r, func(string) gosource.Finder { return asBuilt })
	switch {
	case err != nil && embeddedErr == nil:
		warnOnce(fmt.Sprintf("%v runs as it was built, since its source does not compile:\n%v", o, err))
		return embedded, nil
	case err == nil && !slices.EqualFunc(stages, embedded, sameSource):
		warnOnce(fmt.Sprintf("the shaders in %s have been edited since the program was built; it runs them as they are now", o.editedIn()))
	}
	return stages, err
}

func sameSource(a, b spirv.Shader) bool { return a.Hash == b.Hash }

// compile takes what finds the files, given the entry point's package.
func (o goOrigin) compile(r request, find func(root string) gosource.Finder) ([]spirv.Shader, error) {
	constants := map[string]float64{}
	for _, c := range r.constants {
		constants[c.name] = c.value
	}
	stages, programs := make([]spirv.Shader, len(o.entries)), map[string]*gosource.Program{}
	var faults []string
	for i, e := range o.entries {
		err := e.err
		if err == nil && programs[e.path] == nil {
			programs[e.path], err = gosource.Load(e.path, find(e.path), constants)
		}
		if err == nil {
			programs[e.path].HostFiles = hostFiles(e.path)
			stages[i], err = e.compile(programs[e.path], r)
		}
		if err != nil { // a fault in a helper is found by each stage alike
			faults = append(faults, slices.DeleteFunc(strings.Split(err.Error(), "\n"), func(line string) bool { return slices.Contains(faults, line) })...)
		}
	}
	if faults != nil {
		return nil, errors.New(strings.Join(faults, "\n"))
	}
	return stages, nil
}

func (e entry) compile(program *gosource.Program, r request) (spirv.Shader, error) {
	shader, err := gocompiler.Compile(program, e.name, e.stage, r.target)
	if err != nil {
		return spirv.Shader{}, err
	}
	if r.previous != nil {
		warnOfRestart(program, shader.Reached, r.constants)
	}
	if shader.Warning != "" {
		warnOnce(shader.Warning)
	}
	lines, compiled := shader.Lines, shader.Module // and not the shader, which holds the whole syntax tree
	stage := spirv.Shader{File: e.name, Hash: shader.Fingerprint, Target: r.target, Sites: shader.Sites, Parameters: compiled.Parameters, AreSmall: compiled.AreSmall}
	stage.ReportCostsEarlyTests = compiled.ReportCostsEarlyTests()
	stage.Locate = func(identifier string) string { return cmp.Or(lines[identifier], lines[""]) }
	stage.Variant = func(variant spirv.Variant) (*spirv.Module, error) {
		module, err := emit(compiled, variant)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", lines[""], e.name, err)
		}
		return module, nil
	}
	stage.Module, err = stage.Variant(spirv.Variant{Small: true})
	return stage, err
}

func emit(compiled *ir.Module, variant spirv.Variant) (*spirv.Module, error) {
	known := ir.Specialization{Formats: map[string]uint32{}, Uniforms: map[string]uint32{}, Small: variant.Small, Draw: variant.Draw}
	for name, f := range variant.Formats {
		known.Formats[name] = spirv.ImageFormatNumber(format.Of(f).GLSL)
		known.Uniforms[name+".format"] = uint32(f)
	}
	code, err := compiled.Emit(known)
	if err != nil {
		return nil, err
	}
	module, err := spirv.Reflect(code)
	if err != nil {
		return nil, err
	}
	module.Cooperative = compiled.HasBarrier
	layouts := compiled.Layouts()
	for _, r := range module.Resources {
		for i := 0; r.Block != nil && i < len(r.Block.Fields); i++ {
			member := &r.Block.Fields[i]
			member.Type = cmp.Or(layouts[member.Name], member.Type)
		}
	}
	return module, nil
}

var warned sync.Map

// warnOnce is for what many pipelines of one shader would each say.
func warnOnce(message string) {
	if _, before := warned.LoadOrStore(message, true); !before {
		slog.Warn(termtext.Block(message))
	}
}
