package spirv

import (
	"errors"

	"github.com/scoria/scoria/internal/layout"
)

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
	Target Target
	Sites  Sites
	// Variant compiles another variant of it. Module is the one for small inputs and any formats.
	Variant func(Variant) (*Module, error)
	// ReportCostsEarlyTests reports a fragment shader that is better drawn twice; see DrawRole.
	ReportCostsEarlyTests bool
	// Parameters names the values that decide between the 32-bit and the 64-bit variant: integer inputs, lengths, and the
	// size of a dispatch. If it is empty, the two variants are the same.
	Parameters []string
	// AreSmall reports whether the 32-bit variant is right while each parameter is within its bounds.
	AreSmall func([]Bounds) bool
	// ArrayUses says what it does with each array, by name.
	ArrayUses map[string]layout.Use
	// Traits is this stage's part of its program's. Only Source.WatchTraits has it worked out.
	Traits Traits
}

// IsGo reports a shader written in Go. It has its own bounds checks.
func (s Shader) IsGo() bool { return s.Variant != nil }

// Position returns file:line of an identifier in the source, for error messages.
func (s Shader) Position(identifier string) string {
	if s.Locate == nil {
		return s.File
	}
	return s.Locate(identifier)
}

// The capabilities that Variant.Formats makes unnecessary.
const (
	ReadWithoutFormat  = 55
	WriteWithoutFormat = 56
)

// The capabilities that a renderer asks a device about, before it uses what needs them.
const (
	// CapabilityGeometry is for intrinsic.PrimitiveIndex.
	CapabilityGeometry = 2
	// CapabilityClipDistance is for intrinsic.ClipDistances.
	CapabilityClipDistance = 32
	// CapabilitySampleRateShading is for intrinsic.SampleIndex.
	CapabilitySampleRateShading = 35
	// CapabilityGroupNonUniformShuffle is for shuffles, and so for derivatives in a kernel.
	CapabilityGroupNonUniformShuffle = 65
)

// TakesFormats reports that the shader does not need a capability once its storage formats are declared.
func (s Shader) TakesFormats(capability uint32) bool {
	return s.IsGo() && (capability == ReadWithoutFormat || capability == WriteWithoutFormat)
}

// A Source is where a program's shaders come from.
type Source interface {
	Load(Target) ([]Shader, error)
	// Watch calls use, on a background goroutine, with each version after the one that Load returned. If a
	// version does not compile, or use returns an error, that is logged. Stop waits for a call in progress.
	Watch(loaded []Shader, use func([]Shader) error) (stop func())
	// Wrap returns the source whose stages are the wrapper's.
	Wrap(Wrapper) Source
	// WatchTraits calls use with the program's traits before it returns, and then, on a background goroutine, with
	// those of each save that compiles. It does not log the errors of the others.
	WatchTraits(target Target, api MaterialAPI, use func(Traits)) (stop func(), err error)
}

// A Program is the underlying type of a shaders.Program. It carries a Source to the pipelines without exposing it to
// users.
type Program struct{ source Source }

// NewProgram wraps a source.
func NewProgram(source Source) Program { return Program{source: source} }

// SourceOf returns the Source of a shaders.Program. That of the zero value fails to load.
func SourceOf[P ~struct{ source Source }](p P) Source {
	if source := Program(p).source; source != nil {
		return source
	}
	return noSource{}
}

// ErrNoFiles reports a program with nothing in it.
var ErrNoFiles = errors.New("the shader program has no files")

type noSource struct{}

func (noSource) Load(Target) ([]Shader, error)               { return nil, ErrNoFiles }
func (noSource) Watch([]Shader, func([]Shader) error) func() { return func() {} }
func (noSource) Wrap(Wrapper) Source                         { return noSource{} }

func (noSource) WatchTraits(Target, MaterialAPI, func(Traits)) (func(), error) {
	return nil, ErrNoFiles
}
