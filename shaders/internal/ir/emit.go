package ir

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

const (
	magic     = 0x07230203
	version16 = 0x00010600

	modeOriginUpperLeft          = 7
	modeEarlyFragmentTests       = 9
	modeDepthReplacing           = 12
	modeLocalSize                = 17
	modeSignedZeroInfNanPreserve = 4461
)

// A section is a run of encoded SPIR-V instructions.
type section []uint32

func (s *section) add(op Op, operands ...uint32) {
	*s = append(append(*s, uint32(len(operands)+1)<<16|uint32(op)), operands...)
}

// encodeString returns a SPIR-V literal string: null-terminated, and padded to whole words.
func encodeString(s string) []uint32 {
	padded := append([]byte(s), make([]byte, 4-len(s)%4)...)
	words := make([]uint32, len(padded)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(padded[4*i:])
	}
	return words
}

// An emitter writes one specialization of a module.
type emitter struct {
	*Module
	specialization Specialization
	forms          []form // by serial

	names, decorations, declarations, functions section

	lastID           uint32
	glsl             uint32
	capabilities     map[uint32]bool
	declared         map[string]uint32
	types            map[typeKey]uint32
	constants        map[*Value]uint32
	variables        map[*Variable]spirvVariable
	callees          map[*Function]uint32
	ids              []uint32 // by serial
	interfaces       []uint32
	bindings         uint32
	barrierSemantics uint32
	err              error
}

var errTooDeep = errors.New("its branches nest too deeply for SPIR-V; use a table in place of a long switch or chain of ifs")

// A Specialization holds facts about a module's inputs, by name, that were not known when it was built.
type Specialization struct {
	// Formats holds SPIR-V's numbers for storage images. One that it lacks is declared without.
	Formats map[string]uint32
	// Uniforms holds the values of Uint uniforms, and of Private variables that are never stored to, that become constants.
	// The uniforms keep their place in the block.
	Uniforms map[string]uint32
	// Small reports inputs for which [Module.AreSmall] holds.
	Small bool
	Draw  spirv.DrawRole
}

// Emit returns the module as SPIR-V 1.6.
func (m *Module) Emit(specialization Specialization) ([]uint32, error) {
	e := &emitter{
		Module:           m,
		specialization:   specialization,
		capabilities:     map[uint32]bool{capShader: true},
		declared:         map[string]uint32{},
		types:            map[typeKey]uint32{},
		constants:        map[*Value]uint32{},
		variables:        map[*Variable]spirvVariable{},
		callees:          map[*Function]uint32{},
		ids:              make([]uint32, m.valueCount),
		barrierSemantics: semanticsAcquireRelease | semanticsWorkgroupMemory,
	}
	e.glsl = e.newID()
	e.functions = make(section, 0, 6*m.valueCount)
	e.forms = m.general
	if specialization.Small {
		e.forms = m.small
	}
	e.declareGlobals()
	main := e.function(m.main)
	e.capabilities[capSignedZeroInfNanPreserve] = m.target.KeepsSpecialFloats

	code := section{magic, version16, 0, e.lastID + 1, 0}
	for _, capability := range slices.Sorted(maps.Keys(e.capabilities)) {
		if e.capabilities[capability] {
			code.add(opCapability, capability)
		}
	}
	if e.capabilities[capAtomicFloatAdd] {
		code.add(opExtension, encodeString("SPV_EXT_shader_atomic_float_add")...)
	}
	code.add(opExtInstImport, append([]uint32{e.glsl}, encodeString("GLSL.std.450")...)...)
	code.add(opMemoryModel, 0, 1) // logical addressing, GLSL450
	code.add(opEntryPoint, slices.Concat([]uint32{uint32(m.Stage), main}, encodeString("main"), e.interfaces)...)
	e.executionModes(&code, main)
	return slices.Concat(code, e.names, e.decorations, e.declarations, e.functions), e.err
}

func (e *emitter) executionModes(code *section, main uint32) {
	if e.target.KeepsSpecialFloats {
		code.add(opExecutionMode, main, modeSignedZeroInfNanPreserve, 32)
		if e.capabilities[capFloat64] && e.target.KeepsSpecialDoubles {
			code.add(opExecutionMode, main, modeSignedZeroInfNanPreserve, 64)
		}
	}
	switch e.Stage {
	case Compute:
		code.add(opExecutionMode, main, modeLocalSize, uint32(e.GroupSize[0]), uint32(e.GroupSize[1]), uint32(e.GroupSize[2]))
	case Fragment:
		code.add(opExecutionMode, main, modeOriginUpperLeft)
		if e.uses(func(v *Variable) bool { return v.BuiltIn == FragDepth }) {
			code.add(opExecutionMode, main, modeDepthReplacing)
		} else if e.writesOnlyReport() && (!e.ReportCostsEarlyTests() || e.specialization.Draw == spirv.ReportOnly) {
			code.add(opExecutionMode, main, modeEarlyFragmentTests)
		}
	}
}

func (m *Module) uses(match func(*Variable) bool) bool {
	return slices.ContainsFunc(m.globals, func(v *Variable) bool { return v.used && match(v) })
}

// WritesInputs reports a store or an atomic to one of the host's buffers or images. The report does not count.
func (m *Module) WritesInputs() bool {
	return m.uses(func(v *Variable) bool {
		return v.Written && (v.Class == Buffer || v.Class == Handle) && v.Name != spirv.ReportName
	})
}

// writesOnlyReport reports a fragment shader whose only side effect is its report. That alone would turn off the
// early depth test.
func (m *Module) writesOnlyReport() bool {
	isReport := func(v *Variable) bool { return v.Name == spirv.ReportName }
	isDepth := func(v *Variable) bool { return v.BuiltIn == FragDepth }
	return m.Stage == Fragment && m.uses(isReport) && !m.uses(isDepth) && !m.WritesInputs()
}

// ReportCostsEarlyTests reports a fragment shader that loses its early depth test to its report, and cannot force it
// with EarlyFragmentTests, since that would write the depth of discarded fragments.
func (m *Module) ReportCostsEarlyTests() bool {
	return m.writesOnlyReport() && m.Discards && m.target.WritesDepth
}

// Layouts returns how the host must lay out each buffer and uniform, by name. The SPIR-V may see them as plain words.
func (m *Module) Layouts() map[string]*spirv.Type {
	layouts := map[string]*spirv.Type{}
	for _, v := range m.globals {
		switch {
		case v.used && v.Class == Uniform:
			layouts[v.Name] = v.Type.layout()
		case v.used && v.Class == Buffer && v.Layout != nil:
			layouts[v.Name] = v.Layout
		}
	}
	return layouts
}

func (e *emitter) newID() uint32 {
	e.lastID++
	return e.lastID
}

// maxNameLength keeps an instruction within its 16-bit length.
const maxNameLength = 1 << 16

func (e *emitter) name(id uint32, name string) {
	if name != "" && len(name) < maxNameLength {
		e.names.add(opName, append([]uint32{id}, encodeString(name)...)...)
	}
}

func (e *emitter) decorate(id uint32, decoration ...uint32) {
	e.decorations.add(opDecorate, append([]uint32{id}, decoration...)...)
}
