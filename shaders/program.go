// Package shaders turns Go functions and GLSL files into programs for packages compute
// and render, and reloads them when they are saved. It never touches a GPU.
//
// A program's type argument is the Go struct that holds its inputs. A shader in Go takes that struct;
// docs/language.md is the reference. GLSL finds its fields by name; docs/shaders.md has the rules.
package shaders

import (
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
	"github.com/scoria/scoria/shaders/sl"
	"github.com/scoria/scoria/shaders/spirv"
)

// A Program is one compute shader, or a vertex shader and usually a fragment shader,
// whose inputs are the fields of In. It is a description: files are read, and faults
// reported, when a kernel or pipeline is made from it. It is safe to share.
type Program[In any] struct {
	origin    origin
	constants []Constant
	kernel    func(sl.Thread, In) // if it is one written in Go
}

// An origin is where a program's stages come from.
type origin interface {
	fmt.Stringer
	load(request) ([]Stage, error)
	// editedIn returns the folder in which the source can be edited, or "".
	editedIn() string
}

type request struct {
	constants []Constant
	checks    spirv.Checks
	// A reload has the stages in use, and follows each file that it is told of.
	previous []Stage
	follow   func(path string)
}

// GLSL returns the program made of the named .comp, or .vert and .frag, files.
//
// If name.spv lies beside a file and was made from it by scoria shader, it is used and
// no compiler is needed. Otherwise the file is compiled; stale SPIR-V is never run.
//
// If fsys is an os.DirFS, or an embed.FS whose source folder exists, the files on disk are
// read and reloaded. For an embed.FS that is the caller's folder, or the one that SCORIA_SOURCE
// names. SCORIA_SOURCE=off turns reloading off.
func GLSL[In any](fsys fs.FS, names ...string) Program[In] {
	_, caller, _, _ := runtime.Caller(1)
	return Program[In]{origin: newFileSet(fsys, names, caller, loadGLSL)}
}

// SPIRV returns the program made of the named .spv files, from any compiler. They must keep
// their debug names, which inputs are matched by. They reload as GLSL files do.
//
// They are checked with spirv-val if that is on PATH. Without it only their structure is, and
// a fault inside a function can crash the driver, so run them once where it is installed.
func SPIRV[In any](fsys fs.FS, names ...string) Program[In] {
	_, caller, _, _ := runtime.Caller(1)
	return Program[In]{origin: newFileSet(fsys, names, caller, loadSPIRV)}
}

// A Constant is another value for one of a shader's constants.
type Constant struct {
	name  string
	value float64
}

// Const gives a number to a constant of a Go shader's package, or to one that GLSL declares
// with layout(constant_id = ...). A workgroup size declared with local_size_x_id is named "local_size_x".
// A constant of a package that the shader imports goes by its full name, as in "example.com/noise.octaves".
func Const[T ~int | ~int32 | ~uint32 | ~float32 | ~float64](name string, value T) Constant {
	return Constant{name, float64(value)}
}

// Switch is Const for a bool. In Go, its declaration must say true or false.
func Switch(name string, on bool) Constant {
	if on {
		return Constant{name, 1}
	}
	return Constant{name, 0}
}

// With returns the program with constants set.
func (p Program[In]) With(constants ...Constant) Program[In] {
	p.constants = slices.Concat(p.constants, constants)
	return p
}

// A Stage is one compiled file or function of a program.
type Stage struct {
	*spirv.Module
	// File is the name that the program was given, or the function's.
	File string
	// Hash changes with the source that the stage was made from.
	Hash string
	// Sites explains what a Go shader reports.
	Sites spirv.Sites

	position func(identifier string) string
	checks   spirv.Checks
	compiled *ir.Module
}

// Position returns file:line of an identifier in the stage's source, for error messages.
func (s Stage) Position(identifier string) string {
	if s.position == nil {
		return s.File
	}
	return s.position(identifier)
}

// Load reads and compiles the program. Kernels and pipelines call it for you.
func (p Program[In]) Load(checks spirv.Checks) ([]Stage, error) {
	if p.origin == nil {
		return nil, errNoFiles
	}
	return p.origin.load(request{constants: p.constants, checks: checks})
}
