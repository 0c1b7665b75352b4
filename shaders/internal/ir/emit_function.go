package ir

// A functionEmitter writes one function.
type functionEmitter struct {
	*emitter
	locals, code section

	flags map[*Label]*Variable
	loop  *openLoop
	depth int
	ended bool // the current SPIR-V block has its last instruction
}

func (e *emitter) function(f *Function) uint32 {
	if id, done := e.callees[f]; done {
		return id
	}
	id, signature := e.newID(), []uint32{e.typeID(nil)}
	e.callees[f] = id
	e.name(id, f.name)
	if f.result != nil {
		signature[0] = e.typeID(f.result.Type)
	}
	fe := &functionEmitter{emitter: e, flags: map[*Label]*Variable{}}
	var parameters section
	for _, p := range f.parameters {
		signature, e.ids[p.serial] = append(signature, e.typeID(p.Type)), e.newID()
		parameters.add(opParameter, e.typeID(p.Type), e.lastID)
		fe.storeCopy(p)
	}
	fe.statements(f.body.statements)
	if f.result != nil {
		fe.code.add(opReturnValue, fe.id(f.result))
	} else {
		fe.code.add(opReturn)
	}
	e.functions.add(opFunction, signature[0], id, 0, e.declare(opTypeFunction, 0, signature...))
	e.functions = append(e.functions, parameters...)
	e.functions.add(opLabel, e.newID())
	e.functions = append(append(e.functions, fe.locals...), fe.code...)
	e.functions.add(opFunctionEnd)
	return id
}

func (e *functionEmitter) id(v *Value) uint32 {
	if v.IsConstant() {
		return e.constant(v)
	}
	return e.ids[v.serial]
}

func (e *functionEmitter) appendIDs(ids []uint32, values []*Value) []uint32 {
	for _, v := range values {
		ids = append(ids, e.id(v))
	}
	return ids
}

func (e *functionEmitter) result(op Op, resultType uint32, operands ...uint32) uint32 {
	id := e.newID()
	e.code = append(append(e.code, uint32(len(operands)+3)<<16|uint32(op), resultType, id), operands...)
	return id
}

func (e *functionEmitter) place(v *Variable) placement {
	p, placed := e.variables[v]
	if !placed {
		pointer, initial := e.pointerType(storageLocal, e.typeID(v.Type)), e.initial(v)
		p = placement{id: e.newID(), storage: storageLocal}
		e.locals.add(opVariable, append([]uint32{pointer, p.id, storageLocal}, initial...)...)
		e.name(p.id, v.Name)
		e.variables[v] = p
	}
	return p
}

func (e *functionEmitter) pointer(to Pointer) (id uint32, laidOut bool) {
	p := e.place(to.Variable)
	chain := append(make([]uint32, 0, 8), p.id)
	if p.inBlock {
		chain = append(chain, e.uint(p.member))
	}
	if chain = e.appendIDs(chain, to.Path); len(chain) == 1 {
		return p.id, false
	}
	return e.result(opAccessChain, e.pointerType(p.storage, e.typeIn(to.Pointee(), p.inBlock)), chain...), p.inBlock
}

func (e *functionEmitter) load(from Pointer) uint32 {
	pointer, laidOut := e.pointer(from)
	t := from.Pointee()
	id := e.result(opLoad, e.typeIn(t, laidOut), pointer)
	switch value, isKnown := e.known.Uniforms[from.Name]; {
	case isKnown && from.Class == Uniform:
		return e.uint(value)
	case laidOut && t == Bool:
		return e.result(opNotEqual, e.typeID(t), id, e.uint(0))
	case laidOut && t.IsAggregate():
		return e.result(opCopyLogical, e.typeID(t), id)
	}
	return id
}

func (e *functionEmitter) store(to Pointer, v *Value) {
	pointer, laidOut := e.pointer(to)
	id := e.id(v)
	if laidOut && v.Type.IsAggregate() {
		id = e.result(opCopyLogical, e.typeIn(v.Type, true), id)
	}
	e.code.add(opStore, pointer, id)
}

func (e *functionEmitter) storeCopy(v *Value) {
	if v.copy != nil && v.copy.used {
		e.store(v.copy.All(), v)
	}
}

// instruction writes anything but control flow.
func (e *functionEmitter) instruction(v *Value) {
	var id uint32
	switch v.op {
	case opLoad:
		id = e.load(v.at)
	case opStore:
		e.store(v.at, v.args[0])
	case opArrayLength:
		if buffer := v.at.Variable; !buffer.Read && !buffer.Written {
			// The validation layer takes a buffer that is used, and never read, to be written. Drivers drop this load.
			e.load(buffer.All().Step(IntConst(0)))
		}
		id = e.result(v.op, e.typeID(Uint), e.place(v.at.Variable).id, 0)
	case opCall:
		id = e.result(v.op, e.typeID(v.Type), e.appendIDs([]uint32{e.function(v.control.callee)}, v.args)...)
	case Barrier:
		e.code.add(v.op, e.uint(scopeWorkgroup), e.uint(scopeWorkgroup), e.uint(e.barrierOrder))
	default:
		id = e.operation(v)
	}
	if e.ids[v.serial] = id; v.unfused {
		e.decorate(id, decorationNoContraction)
	}
	e.storeCopy(v)
}

func (e *functionEmitter) operation(v *Value) uint32 {
	op, operands := v.op, e.operands[:0]
	if capability := op.capability(); capability != capShader {
		e.capabilities[capability] = true
	}
	if op&extended != 0 {
		op, operands = opExtInst, append(operands, e.glsl, uint32(op-extended))
	}
	if v.at.Variable != nil { // an atomic
		pointer, _ := e.pointer(v.at)
		if operands = append(operands, pointer); v.at.Pointee().Size == Int64.Size {
			e.capabilities[capInt64Atomics] = true
		}
	}
	operands = e.appendIDs(operands, v.args)
	if e.operands = operands; v.Type == nil {
		e.code.add(op, operands...)
		return 0
	}
	return e.result(op, e.typeID(v.Type), operands...)
}
