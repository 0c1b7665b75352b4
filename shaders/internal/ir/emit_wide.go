package ir

// A narrowed value's id is that of a Uint, with its low half. Where the target has no 64-bit
// integers, a wide one is a vector of its two halves, and functions of the runtime work on those.

func (e *emitter) pairType() uint32 { return e.declare(opTypeVector, 0, e.typeID(Uint), 2) }

func (e *emitter) isNarrowed(v *Value) bool { return v.Type.IsWide() && e.forms[v.serial] != wide }

// extend returns all 64 bits of a narrowed value. It joins two halves, since Mesa 22 compares a converted integer wrongly.
func (e *functionEmitter) extend(v *Value) uint32 {
	low := e.ids[v.serial]
	high := e.uint(0)
	if e.forms[v.serial] == narrowSigned && !v.NonNegative() {
		high = e.emit(ShiftRightSigned, e.typeID(Uint), low, e.uint(31))
	}
	return e.bitcast(e.emit(opConstruct, e.pairType(), low, high), e.pairType(), e.typeID(v.Type))
}

func (e *functionEmitter) bitcast(id, from, to uint32) uint32 {
	if from == to {
		return id
	}
	return e.emit(Bitcast, to, id)
}

// half returns the low or high word of a value that is not narrowed.
func (e *functionEmitter) half(v *Value, which uint32) uint32 {
	return e.emit(opExtract, e.typeID(Uint), e.bitcast(e.id(v), e.typeID(v.Type), e.pairType()), which)
}

// low returns the low word of a 64-bit integer.
func (e *functionEmitter) low(v *Value) uint32 {
	switch {
	case v.IsConstant():
		return e.uint(uint32(v.bits))
	case e.isNarrowed(v):
		return e.ids[v.serial]
	}
	// Taking all 32 bits changes nothing. Without it NVIDIA's driver 580 can misplace an element that is indexed by a 64-bit loop counter.
	return e.emit(opBitFieldUExtract, e.typeID(Uint), e.half(v, 0), e.uint(0), e.uint(32))
}

// narrowOps holds the operations that change when their operands are cut to 32 bits, by form.
var narrowOps = [...]map[Op]Op{
	narrowSigned: {ShiftRight: ShiftRightSigned},
	narrowUnsigned: {
		SLess:            ULess,
		SMin:             UMin,
		SMax:             UMax,
		SDiv:             UDiv,
		SRem:             UMod,
		ShiftRightSigned: ShiftRight,
		SignedToFloat:    UnsignedToFloat,
	},
}

func (e *functionEmitter) narrowInstruction(v *Value) uint32 {
	word := e.typeID(Uint)
	switch v.op {
	case opLoad:
		return e.load(e.narrowVariable(v.at.Variable))
	case opStore:
		pointer, _ := e.pointer(e.narrowVariable(v.at.Variable))
		e.code.add(opStore, pointer, e.low(v.args[0]))
		return 0
	case opWiden:
		return e.bitcast(e.id(v.args[0]), e.typeID(v.args[0].Type), word)
	case Bitcast, opCopy, opSaturate:
		return e.low(v.args[0])
	}
	op := v.op
	if other, changes := narrowOps[e.forms[v.serial]][op]; changes {
		op = other
	}
	operands := make([]uint32, len(v.args))
	for i, arg := range v.args {
		if arg.Type.IsWide() {
			operands[i] = e.low(arg)
		} else {
			operands[i] = e.id(arg)
		}
	}
	if op == ShiftRightSigned && v.args[1].upperBound > 31 {
		operands[1] = e.apply(UMin, word, operands[1], e.uint(31))
	}
	if v.Type.IsWide() {
		return e.apply(op, word, operands...)
	}
	return e.apply(op, e.typeID(v.Type), operands...)
}

func (e *functionEmitter) narrowVariable(v *Variable) Pointer {
	if e.narrowed[v] == nil {
		e.narrowed[v] = NewLocal(v.Name, Uint)
	}
	return e.narrowed[v].All()
}

func (e *functionEmitter) wideInstruction(v *Value) uint32 {
	switch v.op {
	case opTruncate:
		return e.low(v.args[0])
	case opSaturate:
		fits := e.emit(Equal, e.typeID(Bool), e.half(v.args[0], 1), e.uint(0))
		return e.emit(opSelect, e.typeID(Uint), fits, e.low(v.args[0]), e.uint(1<<32-1))
	case Bitcast:
		return e.bitcast(e.id(v.args[0]), e.typeID(v.args[0].Type), e.typeID(v.Type))
	}
	if f := e.emulations[emulationOf(v)]; f != nil {
		return e.emit(opCall, e.typeID(v.Type), e.appendIDs([]uint32{e.function(f)}, v.args)...)
	}
	return e.operation(v)
}

var emulationNames = map[Op]string{
	Add:              "add",
	Sub:              "subtract",
	Mul:              "multiply",
	UDiv:             "divideUnsigned",
	UMod:             "remainderUnsigned",
	SDiv:             "divide",
	SRem:             "remainder",
	ShiftLeft:        "shiftLeft",
	ShiftRight:       "shiftRightUnsigned",
	ShiftRightSigned: "shiftRight",
	Equal:            "equal",
	ULess:            "lessUnsigned",
	SLess:            "less",
	UMin:             "leastUnsigned",
	UMax:             "greatestUnsigned",
	SMin:             "least",
	SMax:             "greatest",
	SignedToFloat:    "signedTo",
	UnsignedToFloat:  "unsignedTo",
	FloatToSigned:    "integerFrom",
	FloatToUnsigned:  "integerFrom",
}

// emulationOf names the function of the runtime that does an instruction's work, unless it works on vectors as it is.
func emulationOf(v *Value) string {
	name := emulationNames[v.op]
	switch {
	case name == "" || !v.touchesWide():
		return ""
	case v.Type == Float || v.args[0].Type == Float:
		return name + "Float32"
	case v.Type == Double || v.args[0].Type == Double:
		return name + "Float64"
	}
	return name
}
