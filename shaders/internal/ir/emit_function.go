package ir

import "github.com/scoria/scoria/internal/spirv"

// A functionEmitter writes one function.
type functionEmitter struct {
	*emitter
	locals, code section

	flags map[*Label]*Variable
	// narrowed holds the Uint that replaces each narrowed 64-bit variable.
	narrowed   map[*Variable]*Variable
	loop       *openLoop
	depth      int
	terminated bool // the current SPIR-V block has its terminator
}

func (e *emitter) function(f *Function) uint32 {
	if id, done := e.callees[f]; done {
		return id
	}
	id := e.newID()
	signature := []uint32{e.typeID(nil)}
	e.callees[f] = id
	e.name(id, f.name)
	if f.result != nil {
		signature[0] = e.typeID(f.result.Type)
	}
	fe := &functionEmitter{emitter: e, flags: map[*Label]*Variable{}, narrowed: map[*Variable]*Variable{}}
	var parameters section
	for _, p := range f.parameters {
		signature = append(signature, e.typeID(p.Type))
		e.ids[p.serial] = e.newID()
		parameters.add(opParameter, e.typeID(p.Type), e.lastID)
		fe.storeSpill(p)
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
	if e.isNarrowed(v) {
		return e.extend(v)
	}
	return e.ids[v.serial]
}

func (e *functionEmitter) appendIDs(ids []uint32, values []*Value) []uint32 {
	for _, v := range values {
		ids = append(ids, e.id(v))
	}
	return ids
}

// emit adds an instruction that has a result, and returns its id.
func (e *functionEmitter) emit(op Op, resultType uint32, operands ...uint32) uint32 {
	id := e.newID()
	e.code = append(append(e.code, uint32(len(operands)+3)<<16|uint32(op), resultType, id), operands...)
	return id
}

// variable returns where a variable is, and declares a local on its first use.
func (e *functionEmitter) variable(v *Variable) spirvVariable {
	p, placed := e.variables[v]
	if !placed {
		pointer := e.pointerType(storageFunction, e.typeID(v.Type))
		initial := e.initializer(v)
		p = spirvVariable{id: e.newID(), storage: storageFunction}
		e.locals.add(opVariable, append([]uint32{pointer, p.id, storageFunction}, initial...)...)
		e.name(p.id, v.Name)
		e.variables[v] = p
	}
	return p
}

func (e *functionEmitter) pointer(to Pointer) (id uint32, explicitLayout bool) {
	p := e.variable(to.Variable)
	chain := append(make([]uint32, 0, 8), p.id)
	if p.inBlock {
		chain = append(chain, e.uint(p.member))
	}
	chain = e.appendIDs(chain, to.Path)
	if len(chain) == 1 {
		return p.id, false
	}
	return e.emit(opAccessChain, e.pointerType(p.storage, e.typeIn(to.Pointee(), p.inBlock)), chain...), p.inBlock
}

func (e *functionEmitter) load(from Pointer) uint32 {
	pointer, explicitLayout := e.pointer(from)
	t := from.Pointee()
	id := e.emit(opLoad, e.typeIn(t, explicitLayout), pointer)
	switch value, isKnown := e.specialization.Uniforms[from.Name]; {
	case isKnown && (from.Class == Uniform || from.Class == Private):
		return e.uint(value)
	case explicitLayout && t == Bool:
		return e.emit(opNotEqual, e.typeID(t), id, e.uint(0))
	case explicitLayout && t.IsAggregate():
		return e.emit(opCopyLogical, e.typeID(t), id)
	}
	return id
}

func (e *functionEmitter) store(to Pointer, v *Value) {
	pointer, explicitLayout := e.pointer(to)
	id := e.id(v)
	if explicitLayout && v.Type.IsAggregate() {
		id = e.emit(opCopyLogical, e.typeIn(v.Type, true), id)
	}
	e.code.add(opStore, pointer, id)
}

// storeSpill writes a value to its spill variable, if something indexes that.
func (e *functionEmitter) storeSpill(v *Value) {
	if v.spill != nil && v.spill.used {
		e.store(v.spill.All(), v)
	}
}

// instruction writes anything but control flow.
func (e *functionEmitter) instruction(v *Value) {
	var id uint32
	switch {
	case e.forms[v.serial] != wide:
		id = e.narrowInstruction(v)
	case v.op == opLoad, v.at.Variable != nil && v.at.Name == spirv.ReportName && e.specialization.Draw == spirv.DrawOnly:
		id = e.load(v.at)
	case v.op == opStore:
		e.store(v.at, v.args[0])
	case v.op == opArrayLength:
		if buffer := v.at.Variable; !buffer.Read && !buffer.Written {
			// The validation layer takes a buffer that is used, and never read, to be written. Drivers drop this load.
			e.load(buffer.All().Step(IntConst(0)))
		}
		id = e.emit(v.op, e.typeID(Uint), e.variable(v.at.Variable).id, 0)
	case v.op == opCall:
		id = e.emit(v.op, e.typeID(v.Type), e.appendIDs([]uint32{e.function(v.control.callee)}, v.args)...)
	case v.op == Barrier:
		e.code.add(v.op, e.uint(scopeWorkgroup), e.uint(scopeWorkgroup), e.uint(e.barrierSemantics))
	case v.op == FAdd || v.op == FSub || v.op == FMul || v.op == Fma:
		id = e.floatArithmetic(v)
	case v.touchesWide():
		id = e.wideInstruction(v)
	default:
		id = e.operation(v)
	}
	e.ids[v.serial] = id
	e.storeSpill(v)
}

// floatArithmetic marks the result NoContraction, since Go forbids reordering float operations. That also stops the
// driver from forming fused multiply-adds, which Go allows, so they are formed here.
func (e *functionEmitter) floatArithmetic(v *Value) (id uint32) {
	t := e.typeID(v.Type)
	canFuse := func(i int) bool { return (v.op == FAdd || v.op == FSub) && v.args[i].op == FMul && !v.args[i].unfused }
	x, y := v.args[0], v.args[1]
	switch {
	case canFuse(1):
		a, b := y.args[0], y.args[1]
		if b.IsConstant() {
			a, b = b, a
		}
		id = e.apply(Fma, t, e.negateIf(v.op == FSub, a), e.id(b), e.id(x))
	case canFuse(0):
		id = e.apply(Fma, t, e.id(x.args[0]), e.id(x.args[1]), e.negateIf(v.op == FSub, y))
	default:
		id = e.operation(v)
	}
	e.decorate(id, decorationNoContraction)
	return id
}

// negateIf is free for a constant. NVIDIA's driver spends an instruction on any other negation, to keep signed zeros.
func (e *functionEmitter) negateIf(negates bool, x *Value) uint32 {
	if !negates {
		return e.id(x)
	}
	return e.emit(FNegate, e.typeID(x.Type), e.id(x))
}

func (e *functionEmitter) operation(v *Value) uint32 {
	e.capabilities[v.op.capability()] = true
	operands := make([]uint32, 0, 8)
	if v.at.Variable != nil {
		operands = append(operands, e.atomicPointer(v))
	}
	operands = e.appendIDs(operands, v.args)
	if v.Type == nil {
		e.code.add(v.op, operands...)
		return 0
	}
	return e.apply(v.op, e.typeID(v.Type), operands...)
}

// apply is emit that also handles GLSL.std.450 instructions and SRem.
func (e *functionEmitter) apply(op Op, t uint32, operands ...uint32) uint32 {
	switch {
	case op == SRem:
		quotient := e.emit(SDiv, t, operands...)
		return e.emit(Sub, t, operands[0], e.emit(Mul, t, quotient, operands[1]))
	case op&extended != 0:
		return e.emit(opExtInst, t, append([]uint32{e.glsl, uint32(op - extended)}, operands...)...)
	}
	return e.emit(op, t, operands...)
}

func (e *functionEmitter) atomicPointer(v *Value) uint32 {
	if v.at.Class == Handle {
		sample := e.uint(0)
		return e.emit(opTexelPointer, e.pointerType(storageImage, e.typeID(Uint)), e.variable(v.at.Variable).id, e.id(v.at.Path[0]), sample)
	}
	if v.Type.IsWide() {
		e.capabilities[capInt64Atomics] = true
	}
	pointer, _ := e.pointer(v.at)
	return pointer
}
