package spirv

// A Wrapper names entry points of an engine package that take a program's own stages as arguments: a Kernel, or else a
// Vertex and perhaps a Fragment.
//
// Each has the parameters of an ordinary entry point, and then the program's vertex function, its fragment function,
// or both. Its type parameters are inferred from those. docs/architecture.md has the rules.
type Wrapper struct{ Package, Kernel, Vertex, Fragment string }

// Wrap returns the shaders.Program that runs a program's Go stages inside a wrapper. It has the same inputs and
// constants, and reloads with the same files. If the two do not fit, it fails to load.
func Wrap[P ~struct{ source Source }](program P, w Wrapper) P {
	return P(NewProgram(SourceOf(program).Wrap(w)))
}
