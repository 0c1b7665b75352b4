package spirv

import (
	"fmt"
	"math"
)

// A PulledAttribute is a vertex attribute of 8- or 16-bit integers, which the shader reads from a storage buffer.
type PulledAttribute struct {
	Location int
	// Binding is the storage buffer's. The next binding is a uniform block with one uint: the byte at which the elements start.
	Binding        int
	Stride, Offset int
	PerInstance    bool
	// Components is how many the buffer has of a vector, or of each column of a matrix.
	Components, ComponentBytes int
	Signed                     bool
}

// A puller implements vertex pulling, for attributes that the device's vertex fetch cannot read because they are
// unaligned. It writes an entry point that loads them from storage buffers and then calls main.
type puller struct {
	*builder
	uintType uint32 // the type uint
	// sources and builtIns hold what has been loaded, by binding and by built-in.
	sources  map[int]pullSource
	builtIns map[uint32]uint32
}

// A pullSource is a storage buffer of words, with the ids of its length and of the byte at which its elements start.
type pullSource struct{ variable, length, start uint32 }

func (e *editor) pullAttributes(attributes []PulledAttribute) error {
	e.header[1] = max(e.header[1], version13) // which has the storage buffer class
	b, main := e.beginEntryPoint()
	p := puller{builder: b, uintType: e.declare(opTypeInt, 32, 0), sources: map[int]pullSource{}, builtIns: map[uint32]uint32{}}
	for _, a := range attributes {
		variable := e.findInput(decorationLocation, uint32(a.Location))
		if variable == 0 {
			return fmt.Errorf("the shader has no attribute at location %d", a.Location)
		}
		value := p.attribute(a, e.pointee(variable))
		e.makePrivate(variable)
		b.add(instr(opStore, variable, value))
	}
	b.call(main)
	b.endFunction()
	return nil
}

// findInput returns the input variable that has a decoration, or zero.
func (e *editor) findInput(kind, value uint32) uint32 {
	for _, in := range e.globals {
		found, decorated := e.decorated(idTarget(in.arg(1)), kind)
		if in.op == opVariable && in.arg(2) == classInput && decorated && found == value {
			return in.arg(1)
		}
	}
	return 0
}

func (p *puller) attribute(a PulledAttribute, typeID uint32) uint32 {
	source := p.source(a.Binding)
	element := p.emit(opIMul, p.uintType, p.elementIndex(a.PerInstance), p.constant(uint32(a.Stride)))
	element = p.emit(opIAdd, p.uintType, element, source.start)
	return p.value(a, typeID, source, element)
}

// value reads a number, vector or matrix from the element that starts at a byte.
func (p *puller) value(a PulledAttribute, typeID uint32, source pullSource, element uint32) uint32 {
	t := p.definitions[typeID]
	if t.op != opTypeVector && t.op != opTypeMatrix {
		return p.convert(a, typeID, p.integer(a, source, element))
	}
	parts := make([]uint32, t.arg(2))
	for i := range parts {
		switch {
		case t.op == opTypeMatrix:
			parts[i] = p.value(a, t.arg(1), source, element)
			a.Offset += a.Components * a.ComponentBytes
		case i < a.Components:
			parts[i] = p.value(a, t.arg(1), source, element)
			a.Offset += a.ComponentBytes
		case i < 3: // a short vector is padded with 0, 0, 1
			parts[i] = p.number(t.arg(1), 0)
		default:
			parts[i] = p.number(t.arg(1), 1)
		}
	}
	return p.emit(opCompositeConstruct, typeID, parts...)
}

// integer reads the component at a.Offset and widens it. Past the buffer's end it reads from the first word.
func (p *puller) integer(a PulledAttribute, source pullSource, element uint32) uint32 {
	zero := p.constant(0)
	address := p.emit(opIAdd, p.uintType, element, p.constant(uint32(a.Offset)))
	index := p.emit(opShiftRightLogical, p.uintType, address, p.constant(2))
	inside := p.emit(opULessThan, p.declare(opTypeBool), index, source.length)
	index = p.emit(opSelect, p.uintType, inside, index, zero)
	pointer := p.emit(opAccessChain, p.declare(opTypePointer, classStorageBuffer, p.uintType), source.variable, zero, index)
	word := p.emit(opLoad, p.uintType, pointer)

	firstBit := p.emit(opIMul, p.uintType, p.emit(opBitwiseAnd, p.uintType, address, p.constant(3)), p.constant(8))
	extract := uint32(opBitFieldUExtract)
	if a.Signed {
		extract = opBitFieldSExtract
	}
	return p.emit(extract, p.uintType, word, firstBit, p.constant(uint32(8*a.ComponentBytes)))
}

// convert gives a widened integer the shader's type. A float is normalized, as UNORM or SNORM.
func (p *puller) convert(a PulledAttribute, typeID, integer uint32) uint32 {
	if typeID == p.uintType {
		return integer
	}
	if p.definitions[typeID].op != opTypeFloat {
		return p.emit(opBitcast, typeID, integer)
	}
	maxValue := int32(1)<<(8*a.ComponentBytes) - 1
	if a.Signed {
		maxValue /= 2
		minValue := p.constant(uint32(-maxValue))
		tooLow := p.emit(opSLessThan, p.declare(opTypeBool), integer, minValue)
		integer = p.emit(opSelect, p.uintType, tooLow, minValue, integer)
	}
	return p.emit(opFDiv, typeID, p.emit(opConvertSToF, typeID, integer), p.number(typeID, uint32(maxValue)))
}

func (p *puller) number(typeID, n uint32) uint32 {
	if p.definitions[typeID].op == opTypeFloat {
		n = math.Float32bits(float32(n))
	}
	return p.addConstant(opConstant, typeID, n)
}

func (p *puller) elementIndex(perInstance bool) uint32 {
	builtIn := uint32(builtInVertexIndex)
	if perInstance {
		builtIn = builtInInstanceIndex
	}
	if index, loaded := p.builtIns[builtIn]; loaded {
		return index
	}
	variable := p.findInput(decorationBuiltIn, builtIn)
	typeID := p.pointee(variable)
	if variable == 0 {
		typeID = p.uintType
		variable = p.addVariable(classInput, typeID)
		p.decorate(variable, decorationBuiltIn, builtIn)
	}
	p.addInterface(variable, classInput)
	p.builtIns[builtIn] = p.emit(opLoad, typeID, variable)
	return p.builtIns[builtIn]
}

func (p *puller) source(binding int) pullSource {
	if source, loaded := p.sources[binding]; loaded {
		return source
	}
	words := p.addType(opTypeRuntimeArray, p.uintType)
	p.decorate(words, decorationArrayStride, 4)
	buffer := p.addBlock(classStorageBuffer, words, binding)
	p.decorate(buffer, decorationNonWritable)
	uniform := p.addBlock(classUniform, p.uintType, binding+1)
	start := p.emit(opAccessChain, p.declare(opTypePointer, classUniform, p.uintType), uniform, p.constant(0))
	p.sources[binding] = pullSource{
		variable: buffer,
		length:   p.emit(opArrayLength, p.uintType, buffer, 0),
		start:    p.emit(opLoad, p.uintType, start),
	}
	return p.sources[binding]
}

// addBlock declares a block with one member, and returns its variable.
func (p *puller) addBlock(class, member uint32, binding int) uint32 {
	block := p.addType(opTypeStruct, member)
	p.decorate(block, decorationBlock)
	p.preamble = append(p.preamble, instr(opMemberDecorate, block, 0, decorationOffset, 0))
	variable := p.addVariable(class, block)
	p.decorate(variable, decorationSet, 0)
	p.decorate(variable, decorationBinding, uint32(binding))
	return variable
}
