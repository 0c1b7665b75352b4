package ir

import "github.com/scoria/scoria/internal/spirv"

// A functionEmitter writes one function.
type functionEmitter struct {
	*emitter
	locals, code section

	flags map[*Label]*Variable
	// narrowed holds the Uint that stands for each 64-bit variable that fits one.
	narrowed map[*Variable]*Variable
	loop     *openLoop
	depth    int
	ended    bool // the current SPIR-V block has its last instruction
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
	fe := &functionEmitter{emitter: e, flags: map[*Label]*Variable{}, narrowed: map[*Variable]*Variable{}}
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
	switch {
	case e.forms[v.serial] != wide:
		id = e.narrowInstruction(v)
	case v.op == opLoad, v.at.Variable != nil && v.at.Name == spirv.ReportName && e.known.Draw == spirv.DrawOnly:
		id = e.load(v.at)
	case v.op == opStore:
		e.store(v.at, v.args[0])
	case v.op == opArrayLength:
		if buffer := v.at.Variable; !buffer.Read && !buffer.Written {
			// The validation layer takes a buffer that is used, and never read, to be written. Drivers drop this load.
			e.load(buffer.All().Step(IntConst(0)))
		}
		id = e.result(v.op, e.typeID(Uint), e.place(v.at.Variable).id, 0)
	case v.op == opCall:
		id = e.result(v.op, e.typeID(v.Type), e.appendIDs([]uint32{e.function(v.control.callee)}, v.args)...)
	case v.op == Barrier:
		e.code.add(v.op, e.uint(scopeWorkgroup), e.uint(scopeWorkgroup), e.uint(e.barrierOrder))
	case v.op == FAdd || v.op == FSub || v.op == FMul || v.op == Fma:
		id = e.floatArithmetic(v)
	case v.touchesWide():
		id = e.wideInstruction(v)
	default:
		id = e.operation(v)
	}
	e.ids[v.serial] = id
	e.storeCopy(v)
}

// floatArithmetic forbids the driver to reorder, as Go does. That also forbids it
// to fuse a product into a sum, which Go allows, so the fusing is done here.
func (e *functionEmitter) floatArithmetic(v *Value) (id uint32) {
	t := e.typeID(v.Type)
	canFuse := func(i int) bool { return (v.op == FAdd || v.op == FSub) && v.args[i].op == FMul && !v.args[i].unfused }
	negateIf := func(negates bool, x *Value) uint32 {
		if negates {
			return e.result(FNegate, t, e.id(x))
		}
		return e.id(x)
	}
	switch x, y := v.args[0], v.args[1]; {
	case canFuse(1):
		id = e.apply(Fma, t, negateIf(v.op == FSub, y.args[0]), e.id(y.args[1]), e.id(x))
	case canFuse(0):
		id = e.apply(Fma, t, e.id(x.args[0]), e.id(x.args[1]), negateIf(v.op == FSub, y))
	default:
		id = e.operation(v)
	}
	e.decorate(id, decorationNoContraction)
	return id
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

// apply is result for any operation that is not the IR's own, or SRem.
func (e *functionEmitter) apply(op Op, t uint32, operands ...uint32) uint32 {
	switch {
	case op == SRem:
		quotient := e.result(SDiv, t, operands...)
		return e.result(Sub, t, operands[0], e.result(Mul, t, quotient, operands[1]))
	case op&extended != 0:
		return e.result(opExtInst, t, append([]uint32{e.glsl, uint32(op - extended)}, operands...)...)
	}
	return e.result(op, t, operands...)
}

func (e *functionEmitter) atomicPointer(v *Value) uint32 {
	if v.at.Class == Handle {
		sample := e.uint(0)
		return e.result(opTexelPointer, e.pointerType(storageImage, e.typeID(Uint)), e.place(v.at.Variable).id, e.id(v.at.Path[0]), sample)
	}
	if v.Type.IsWide() {
		e.capabilities[capInt64Atomics] = true
	}
	pointer, _ := e.pointer(v.at)
	return pointer
}
