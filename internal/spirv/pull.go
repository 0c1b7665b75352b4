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

// A puller writes an entry point that fills in attributes, as the device's vertex fetch would, and then calls main.
type puller struct {
	*builder
	word uint32 // the type uint
	// sources and builtIns hold what has been loaded, by binding and by built-in.
	sources  map[int]pullSource
	builtIns map[uint32]uint32
}

// A pullSource is a storage buffer of words, with the ids of its length and of the byte at which its elements start.
type pullSource struct{ variable, length, start uint32 }

func (e *editor) pullAttributes(attributes []PulledAttribute) error {
	e.header[1] = max(e.header[1], version13) // which has the storage buffer class
	b, main := e.beginEntryPoint()
	p := puller{builder: b, word: e.declare(opTypeInt, 32, 0), sources: map[int]pullSource{}, builtIns: map[uint32]uint32{}}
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
		found, decorated := e.decorated(whole(in.arg(1)), kind)
		if in.op == opVariable && in.arg(2) == classInput && decorated && found == value {
			return in.arg(1)
		}
	}
	return 0
}

func (p *puller) attribute(a PulledAttribute, typeID uint32) uint32 {
	source := p.source(a.Binding)
	element := p.emit(opIMul, p.word, p.elementIndex(a.PerInstance), p.constant(uint32(a.Stride)))
	element = p.emit(opIAdd, p.word, element, source.start)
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
		case i < 3: // a short vector is filled out with 0, 0, 1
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
	address := p.emit(opIAdd, p.word, element, p.constant(uint32(a.Offset)))
	index := p.emit(opShiftRightLogical, p.word, address, p.constant(2))
	inside := p.emit(opULessThan, p.declare(opTypeBool), index, source.length)
	index = p.emit(opSelect, p.word, inside, index, zero)
	pointer := p.emit(opAccessChain, p.declare(opTypePointer, classStorageBuffer, p.word), source.variable, zero, index)
	word := p.emit(opLoad, p.word, pointer)

	firstBit := p.emit(opIMul, p.word, p.emit(opBitwiseAnd, p.word, address, p.constant(3)), p.constant(8))
	extract := uint32(opBitFieldUExtract)
	if a.Signed {
		extract = opBitFieldSExtract
	}
	return p.emit(extract, p.word, word, firstBit, p.constant(uint32(8*a.ComponentBytes)))
}

// convert gives a widened integer the shader's type. A float is scaled to 0..1, or -1..1.
func (p *puller) convert(a PulledAttribute, typeID, integer uint32) uint32 {
	if typeID == p.word {
		return integer
	}
	if p.definitions[typeID].op != opTypeFloat {
		return p.emit(opBitcast, typeID, integer)
	}
	greatest := int32(1)<<(8*a.ComponentBytes) - 1
	if a.Signed {
		greatest /= 2
		least := p.constant(uint32(-greatest))
		tooLow := p.emit(opSLessThan, p.declare(opTypeBool), integer, least)
		integer = p.emit(opSelect, p.word, tooLow, least, integer)
	}
	return p.emit(opFDiv, typeID, p.emit(opConvertSToF, typeID, integer), p.number(typeID, uint32(greatest)))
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
		typeID = p.word
		variable = p.addVariable(classInput, typeID)
		p.decorate(variable, decorationBuiltIn, builtIn)
	}
	p.list(variable, classInput)
	p.builtIns[builtIn] = p.emit(opLoad, typeID, variable)
	return p.builtIns[builtIn]
}

func (p *puller) source(binding int) pullSource {
	if source, loaded := p.sources[binding]; loaded {
		return source
	}
	words := p.addType(opTypeRuntimeArray, p.word)
	p.decorate(words, decorationArrayStride, 4)
	buffer := p.addBlock(classStorageBuffer, words, binding)
	p.decorate(buffer, decorationNonWritable)
	uniform := p.addBlock(classUniform, p.word, binding+1)
	start := p.emit(opAccessChain, p.declare(opTypePointer, classUniform, p.word), uniform, p.constant(0))
	p.sources[binding] = pullSource{variable: buffer, length: p.emit(opArrayLength, p.word, buffer, 0), start: p.emit(opLoad, p.word, start)}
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
