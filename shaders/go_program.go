package shaders

import (
	"io/fs"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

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
	return description[In]{origin: newGoOrigin(entryPointOf(reflect.ValueOf(kernel), ir.Compute)), kernel: kernel}.program()
}

// Operator returns the program of a function that combines two elements, for compute.NewOperator. It is found as a kernel is.
func Operator[T any](combine func(a, b T) T) Program[T] {
	return description[T]{origin: newGoOrigin(entryPointOf(reflect.ValueOf(combine), ir.Compute))}.program()
}

// Stages returns the program of a vertex and a fragment shader written in Go. The first returns a
// position in clip space, and the varyings that the second receives. See [sl.Vertex] and [sl.Fragment].
func Stages[In any, A sl.Attributes, Varyings, Out any](
	vertex func(A, In) (mgl32.Vec4, Varyings), fragment func(sl.Fragment, Varyings, In) Out,
) Program[In] {
	stages := newGoOrigin(entryPointOf(reflect.ValueOf(vertex), ir.Vertex), entryPointOf(reflect.ValueOf(fragment), ir.Fragment))
	return description[In]{origin: stages}.program()
}

// Vertex is [Stages] without a fragment shader, for drawing depth alone.
func Vertex[In any, A sl.Attributes, Varyings any](vertex func(A, In) (mgl32.Vec4, Varyings)) Program[In] {
	return description[In]{origin: newGoOrigin(entryPointOf(reflect.ValueOf(vertex), ir.Vertex))}.program()
}
