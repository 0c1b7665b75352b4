// Package shaders turns Go functions and GLSL files into programs for packages compute
// and render, and reloads them when they are saved. It never touches a GPU.
//
// A program's type argument is the Go struct that holds its inputs. A shader in Go takes that struct;
// docs/language.md is the reference. GLSL finds its fields by name; docs/shaders.md has the rules.
package shaders

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/sl"
)

// A Program is one compute shader, or a vertex shader and usually a fragment shader,
// whose inputs are the fields of In. It is a description: files are read, and errors
// reported, when a kernel or pipeline is made from it. It is safe to share.
// The zero value is no program.
type Program[In any] spirv.Program

// A description is what a Program holds. It implements spirv.Source.
type description[In any] struct {
	origin    origin
	constants []Constant
	kernel    func(sl.Thread, In) // if it is one written in Go
}

func (r description[In]) program() Program[In] { return Program[In](spirv.NewProgram(&r)) }

func (p Program[In]) description() description[In] {
	if r, made := spirv.SourceOf(p).(*description[In]); made {
		return *r
	}
	return description[In]{origin: fileSet{}}
}

func (r *description[In]) Load(target spirv.Target) ([]spirv.Shader, error) {
	if target.Loops == spirv.UnlimitedLoops && r.origin.editedIn() != "" {
		target.Loops = spirv.MeasuredLoops
	}
	return r.origin.load(request{constants: r.constants, target: target})
}

// An origin is where a program's stages come from.
type origin interface {
	fmt.Stringer
	load(request) ([]spirv.Shader, error)
	// editedIn returns the folder in which the source can be edited, or "".
	editedIn() string
}

// A request holds the options of one compilation.
type request struct {
	constants []Constant
	target    spirv.Target
	// These two are for a reload: the stages in use, and a function that watches each file that is read.
	previous []spirv.Shader
	follow   func(path string)
	// inspect, if it is set, asks for each stage's Traits and Hash alone, and no SPIR-V.
	inspect *spirv.MaterialAPI
}

func (r request) constantValues() map[string]float64 {
	values := map[string]float64{}
	for _, c := range r.constants {
		values[c.name] = c.value
	}
	return values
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
	return description[In]{origin: newFileSet(fsys, names, loadGLSL)}.program()
}

// SPIRV returns the program made of the named .spv files, from any compiler. They must keep
// their debug names, which inputs are matched by. They reload as GLSL files do.
//
// They are checked with spirv-val if that is on PATH. Without it only their structure is, and
// invalid code inside a function can crash the driver, so run them once where it is installed.
func SPIRV[In any](fsys fs.FS, names ...string) Program[In] {
	return description[In]{origin: newFileSet(fsys, names, loadSPIRV)}.program()
}

// A Constant is another value for one of a shader's constants.
type Constant struct {
	name  string
	value float64
}

// Const gives a number to a constant of a Go shader's package, or to one that GLSL declares
// with layout(constant_id = ...). A workgroup size declared with local_size_x_id is named "local_size_x".
// A constant of a package that the shader imports goes by its full name, as in "example.com/noise.octaves".
// In Go, "local_size_x" is the workgroup size of a kernel that has no //scoria:group.
func Const[T ~int | ~int32 | ~uint32 | ~float32 | ~float64](name string, value T) Constant {
	return Constant{name: name, value: float64(value)}
}

// Switch is Const for a bool. In Go, its declaration must say true or false.
func Switch(name string, on bool) Constant {
	if on {
		return Constant{name: name, value: 1}
	}
	return Constant{name: name, value: 0}
}

// With returns the program with constants set.
func (p Program[In]) With(constants ...Constant) Program[In] {
	r := p.description()
	r.constants = slices.Concat(r.constants, constants)
	return r.program()
}

// Rebind returns a program that takes its inputs from another struct, whose fields are found by their names.
// So a kernel that is written on slices can be dispatched on buffers that stay on the device:
//
//	type OnDevice struct{ X, Y gpu.Buffer[float32] }
//	kernel, err := compute.NewKernel(d, shaders.Rebind[OnDevice](shaders.Compute(Saxpy)))
//
// A buffer's zero value stands for a nil slice, if the kernel compares that with nil.
func Rebind[To, From any](p Program[From]) Program[To] {
	r := p.description()
	return description[To]{origin: r.origin, constants: r.constants}.program()
}
