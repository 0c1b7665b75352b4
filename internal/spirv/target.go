package spirv

import "github.com/scoria/scoria/internal/layout"

// A Target describes the device that a shader in Go is compiled for, and the run-time checks to add. The zero value
// suits most devices.
type Target struct {
	// Operands makes the report of a panic include the index and the length, which costs up to 5% in code with many
	// checks.
	Operands bool
	Loops    LoopPolicy
	// Silent is for a stage that can write no report. Its threads still stop storing after a panic.
	Silent bool
	// Unchecked is for a module that is analysed and never run. Its checks are assertions, and each access
	// to a buffer is one instruction, whose path starts with the element's index.
	Unchecked bool
	// WritesDepth reports that the pipeline has depth writes on.
	WritesDepth bool
	// Arrays is nil unless the host's inputs hold a gpu.Array.
	Arrays Arrays

	NoInt64, NoFloat64 bool
	// These report SignedZeroInfNanPreserve, for each size.
	KeepsSpecialFloats, KeepsSpecialDoubles bool
	// AtomicFloatAdd reports VK_EXT_shader_atomic_float, for buffers and workgroup memory.
	AtomicFloatAdd bool
	// NVIDIA lets package math rely on what that vendor documents and Vulkan does not promise: that Fma rounds once,
	// and that Exp2 is within 2 ULP.
	NVIDIA bool
	// Lavapipe turns on the workarounds for Mesa's software driver, which docs/architecture.md lists.
	Lavapipe bool
}

// Arrays finds the inputs that the host binds to a gpu.Array.
type Arrays interface {
	// Element returns how an input's elements are stored, or nil if it is no array.
	Element(input string) *layout.Element
	// Attribute finds a vertex attribute, if it comes from an array.
	Attribute(name string) (ArrayAttribute, bool)
}

// An ArrayAttribute is the numbers of an array's elements that feed a vertex attribute.
type ArrayAttribute struct {
	Input       string
	Element     *layout.Element
	Numbers     []layout.Number
	PerInstance bool
}

// A LoopPolicy says what a shader does about loops that run long.
type LoopPolicy uint8

// The policies. UnlimitedLoops are neither counted nor cut off.
const (
	UnlimitedLoops LoopPolicy = iota
	// MeasuredLoops count their iterations. The first version of an editable program uses them, to set the budget of
	// later ones.
	MeasuredLoops
	// LimitedLoops are cut off after Report.Budget.
	LimitedLoops
)

// BudgetMargin is the factor by which a reloaded shader may exceed the measured iterations.
const BudgetMargin = 4

// DefaultBudget is the iterations that a thread's loops may make in all, unless more have been measured. They take a
// fraction of a second.
func (t Target) DefaultBudget() int {
	if t.Lavapipe {
		return 1 << 15
	}
	return 1 << 20
}

// A Variant is one form of a shader in Go.
type Variant struct {
	// Formats holds the sl.Format of each storage image, by name. Some devices need that, and on the rest it is a little faster.
	Formats map[string]uint8
	// Constants holds, by name, what MaskSuffix and OwnedSuffix stand for.
	Constants map[string]uint32
	// Small is for inputs that Shader.AreSmall accepts. It has less 64-bit arithmetic.
	Small bool
	Draw  DrawRole
}

// A DrawRole says what a fragment shader is drawn for.
//
// A shader that writes a report keeps its early depth test only by asking for it, and then depth is written
// before it can discard. So one that discards and writes depth is drawn twice, with half of the job each time.
type DrawRole uint8

// The roles.
const (
	DrawAndReport DrawRole = iota
	// DrawOnly writes no report, so the driver can test depth early and write it late.
	DrawOnly
	// ReportOnly comes second and writes no colour or depth. All that its checks do not need is dead code.
	ReportOnly
)

// Bounds are the least and the greatest value of one of Shader.Parameters.
type Bounds struct{ Low, High int64 }

// NominalSize is a bound on all parameters that are not negative, within which AreSmall always holds.
const NominalSize = 1 << 10

// A shader in Go names what it takes by its path in the inputs. These add what is not a field.
const (
	LengthSuffix   = ".len"
	CapacitySuffix = ".cap"
	// ExistsSuffix is for a bool that is false if a slice is nil.
	ExistsSuffix = ".exists"
	// Float32Suffix is for a float64, rounded.
	Float32Suffix = ".float32"

	// These are for arrays. The first binds one again, for vertex attributes.
	AttributesSuffix = ".attributes"
	// FirstSuffix is for the index at which a slice starts, and StoredSuffix for the whole array's capacity.
	FirstSuffix  = ".first"
	StoredSuffix = ".stored"
	// SeedSuffix is for a random number that differs in each dispatch.
	SeedSuffix = ".seed"
	// MaskSuffix is for the layout's Mask. OwnedSuffix is for 1 if no two threads write to one element.
	MaskSuffix  = ".mask"
	OwnedSuffix = ".owned"

	// These are for what a shader can ask of an image. Stamped .spv files hold them, so they cannot change.
	FormatSuffix   = ".format"
	WidthSuffix    = ".width"
	HeightSuffix   = ".height"
	DepthSuffix    = ".depth"
	FirstMipSuffix = ".firstMip"
	MipsSuffix     = ".mips"
	LayersSuffix   = ".layers"

	// These two, and the number of an axis, name a dispatch's size.
	ThreadsParameter = "scoria.threads"
	GroupsParameter  = "scoria.groups"
)
