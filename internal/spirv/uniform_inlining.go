package spirv

import "slices"

// hideUniformBlocks keeps a driver from specialising the code on their values. Mesa 22's lavapipe does that at every draw
// or dispatch of a shader that branches on them, and leaks each copy. It gives up where it cannot tell which block is read.
func (e *editor) hideUniformBlocks(resources []Resource, bindings []int) {
	for i, r := range resources {
		if r.Kind == UniformBlock || r.Kind == PushBlock && bindings[i] >= 0 {
			e.hideUniformBlock(r.variable, bindings[i])
		}
	}
}

// hideUniformBlock makes it an array of one, whose index is a zero that the driver does not foresee: the second bit of a square.
func (e *editor) hideUniformBlock(variable uint32, binding int) {
	e.addCapability(capabilityUniformBufferIndexing)
	uintType := e.declare(opTypeInt, 32, 0)
	uintPointer := e.declare(opTypePointer, classUniform, uintType)
	zero, secondBit := e.constant(0), e.constant(2)
	firstWord := e.addWordBlock(binding)
	blockPointer := e.makeArrayOfOne(variable)

	b := builder{editor: e}
	for _, in := range e.functions {
		if at, reads := sourcePointerAt(in); reads && in.arg(at) == variable {
			word := b.emit(opLoad, uintType, b.emit(opAccessChain, uintPointer, firstWord, zero))
			index := b.emit(opBitwiseAnd, uintType, b.emit(opIMul, uintType, word, word), secondBit)
			in.args[at] = b.emit(opAccessChain, blockPointer, variable, index)
		}
		b.add(in)
	}
	e.functions = b.code
}

// sourcePointerAt finds the operand through which an instruction can reach a variable that is only read.
func sourcePointerAt(in instruction) (operand int, reads bool) {
	if in.op == opCopyMemory {
		return 1, true
	}
	return 2, in.op == opLoad || derivesPointer(in)
}

// addWordBlock declares another view of a binding: a uniform block of one uint.
func (e *editor) addWordBlock(binding int) (variable uint32) {
	block := e.addType(opTypeStruct, e.declare(opTypeInt, 32, 0))
	e.decorate(block, decorationBlock)
	e.preamble = append(e.preamble, instr(opMemberDecorate, block, 0, decorationOffset, 0))
	variable = e.addVariable(classUniform, block)
	e.decorate(variable, decorationSet, 0)
	e.decorate(variable, decorationBinding, uint32(binding))
	return variable
}

// makeArrayOfOne changes the type of a uniform variable, and returns the one that it had.
func (e *editor) makeArrayOfOne(variable uint32) (elementPointer uint32) {
	array, arrayPointer := e.newID(), e.newID()
	arrayType := instr(opTypeArray, array, e.pointee(variable), e.constant(1))
	at := slices.IndexFunc(e.globals, func(in instruction) bool { return in.op == opVariable && in.arg(1) == variable })
	elementPointer = e.globals[at].arg(0)
	e.globals[at].args[0] = arrayPointer
	e.globals = slices.Insert(e.globals, at, arrayType, instr(opTypePointer, arrayPointer, classUniform, array))
	return elementPointer
}
