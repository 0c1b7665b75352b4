package spirv

import "errors"

// A Shader is one compiled file or function of a program.
type Shader struct {
	*Module
	// File is the name that the program was given, or the function's.
	File string
	// Hash changes with the source that it was made from.
	Hash string
	// Locate, if it is set, returns file:line of an identifier.
	Locate func(identifier string) string

	// The rest is for a shader in Go.
	Checks Checks
	Sites  Sites
	// WithFormats returns it for storage images of just these sl.Formats, by name. Some devices need that, and on the rest it is a little faster.
	WithFormats func(formats map[string]uint8) (*Module, error)
}

// ChecksBuffers reports that the shader keeps within its buffers by itself, as one written in Go does.
func (s Shader) ChecksBuffers() bool { return s.WithFormats != nil }

// Position returns file:line of an identifier in the source, for error messages.
func (s Shader) Position(identifier string) string {
	if s.Locate == nil {
		return s.File
	}
	return s.Locate(identifier)
}

// The capabilities that WithFormats does away with.
const (
	ReadWithoutFormat  = 55
	WriteWithoutFormat = 56
)

// TakesFormats reports that the shader does without a capability once it has been through WithFormats.
func (s Shader) TakesFormats(capability uint32) bool {
	return s.WithFormats != nil && (capability == ReadWithoutFormat || capability == WriteWithoutFormat)
}

// A Source is where a program's shaders come from.
type Source interface {
	Load(Checks) ([]Shader, error)
	// Watch calls use, on a background goroutine, with each version after the one that Load returned. If a
	// version does not compile, or use returns an error, that is logged. Stop waits for a call in progress.
	Watch(loaded []Shader, use func([]Shader) error) (stop func())
}

// A Program is what lies under a shaders.Program. It takes a source to the pipelines without showing it to users.
type Program struct{ source Source }

// NewProgram wraps a source.
func NewProgram(source Source) Program { return Program{source} }

// SourceOf returns that of a shaders.Program. The zero value's cannot be loaded.
func SourceOf[P ~struct{ source Source }](p P) Source {
	if source := Program(p).source; source != nil {
		return source
	}
	return noSource{}
}

// ErrNoFiles reports a program with nothing in it.
var ErrNoFiles = errors.New("the shader program has no files")

type noSource struct{}

func (noSource) Load(Checks) ([]Shader, error)               { return nil, ErrNoFiles }
func (noSource) Watch([]Shader, func([]Shader) error) func() { return func() {} }
