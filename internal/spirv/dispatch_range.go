package spirv

import (
	"errors"
	"slices"
)

// Range tells a linked compute shader which part of a larger job one dispatch is, so
// that a job can be split at the device's limit without the shader noticing.
type Range struct {
	// FirstThread, FirstGroup and OtherGroups are added to gl_GlobalInvocationID,
	// gl_WorkGroupID and gl_NumWorkGroups.
	FirstThread, FirstGroup, OtherGroups [3]uint32
	// Threads past this end do not run, unless the module is Cooperative.
	End [3]uint32
}

// rangeFields counts Range's vectors. The first three are added to rangeBuiltIns.
const rangeFields = 4

var rangeBuiltIns = [...]uint32{builtInGlobalInvocationID, builtInWorkgroupID, builtInNumWorkgroups}

// addRange gives the module a new entry point, which does this:
//
//	gl_GlobalInvocationID += FirstThread; ...
//	if (all(lessThan(gl_GlobalInvocationID, End))) main();
func (e *editor) addRange(pushBlock, offset uint32, guarded bool) error {
	uvec3 := e.declare(opTypeVector, e.declare(opTypeInt, 32, 0), 3)
	pushBlock, firstField := e.extendPushBlock(pushBlock, offset, uvec3)
	b, main := e.beginEntryPoint()
	field := func(i int) uint32 {
		pointer := e.declare(opTypePointer, classPushConstant, uvec3)
		return b.emit(opLoad, uvec3, b.emit(opAccessChain, pointer, pushBlock, e.constant(uint32(firstField+i))))
	}

	var thread uint32
	for i, builtIn := range rangeBuiltIns {
		copies, err := e.privatizeBuiltIn(builtIn, uvec3)
		if err != nil {
			return err
		}
		if len(copies) == 0 && builtIn != builtInGlobalInvocationID {
			continue
		}
		input := e.addVariable(classInput, uvec3)
		e.decorate(input, decorationBuiltIn, builtIn)
		value := b.emit(opIAdd, uvec3, b.emit(opLoad, uvec3, input), field(i))
		for _, variable := range copies {
			b.add(instr(opStore, variable, value))
		}
		if builtIn == builtInGlobalInvocationID {
			thread = value
		}
	}
	if guarded {
		boolean := e.declare(opTypeBool)
		inside := b.emit(opAll, boolean, b.emit(opULessThan, e.declare(opTypeVector, boolean, 3), thread, field(rangeFields-1)))
		done := b.beginIf(inside)
		b.call(main)
		b.branchTo(done)
	} else {
		b.call(main)
	}
	b.endFunction()
	return nil
}

// extendPushBlock appends Range's vectors to the push block, making one if need be.
func (e *editor) extendPushBlock(variable, offset, uvec3 uint32) (pushBlock uint32, firstField int) {
	block := e.pointee(variable)
	if variable == 0 {
		block = e.newID()
		e.globals = append(e.globals, instr(opTypeStruct, block))
		e.decorate(block, decorationBlock)
		variable = e.addVariable(classPushConstant, block)
	}
	for i, in := range e.globals {
		if in.op != opTypeStruct || in.arg(0) != block {
			continue
		}
		firstField = len(in.args) - 1
		for f := range uint32(rangeFields) {
			e.globals[i].args = append(e.globals[i].args, uvec3)
			e.preamble = append(e.preamble, instr(opMemberDecorate, block, uint32(firstField)+f, decorationOffset, offset+12*f))
		}
	}
	return variable, firstField
}

// privatizeBuiltIn turns the inputs that are a built-in into ordinary variables, and returns them.
func (e *editor) privatizeBuiltIn(builtIn, uvec3 uint32) (variables []uint32, err error) {
	for _, in := range slices.Clone(e.globals) {
		if in.op != opVariable || !e.isBuiltIn(idTarget(in.arg(1)), builtIn) {
			continue
		}
		if e.pointee(in.arg(1)) != uvec3 {
			return nil, errors.New("thread and workgroup ids must be declared as uvec3")
		}
		e.makePrivate(in.arg(1))
		variables = append(variables, in.arg(1))
	}
	return variables, nil
}
