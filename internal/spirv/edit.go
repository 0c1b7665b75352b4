package spirv

import "slices"

// An editor changes a private copy of a module.
type editor struct {
	*parsed
	// front holds types and constants that go before all others, so that anything can use them.
	front []instruction
	// interfaces holds the entry point's variables.
	interfaces []uint32
}

func newEditor(m *Module) (*editor, error) {
	p, err := parse(slices.Clone(m.Code))
	if err != nil {
		return nil, err
	}
	_, afterName := p.entry.literalString(2)
	return &editor{parsed: p, interfaces: slices.Clone(p.entry.from(afterName))}, nil
}

func (e *editor) finish() []uint32 {
	at := slices.IndexFunc(e.preamble, func(in instruction) bool { return in.op == opEntryPoint })
	e.preamble[at].args = slices.Concat(e.entry.args[:2], encodeString("main"), e.interfaces)
	e.prefixNames()
	return assemble(e.header, e.preamble, e.front, e.globals, e.functions)
}

// maxNameLength keeps a prefixed name within one instruction.
const maxNameLength = 1 << 16

// prefixNames keeps users' names from clashing where a driver translates the module to source code. In Metal's
// language "half", "vec" and "M_PI_F" are reserved, and only the entry point may be called main. Debuggers still show the names.
// Equal names stay equal, since Mesa copies between two struct types only if their names match.
func (e *editor) prefixNames() {
	e.preamble = slices.DeleteFunc(e.preamble, func(in instruction) bool {
		return in.op == opName && in.arg(0) == e.entry.arg(1)
	})
	prefixed := func(in instruction, operand int) []uint32 {
		name, _ := in.literalString(operand)
		return slices.Concat(in.args[:min(operand, len(in.args))], encodeString("u_"+name[:min(len(name), maxNameLength)]))
	}
	for i, in := range e.preamble {
		switch in.op {
		case opName:
			e.preamble[i].args = prefixed(in, 1)
		case opMemberName:
			e.preamble[i].args = prefixed(in, 2)
		}
	}
}

func (e *editor) hasCapability(number uint32) bool {
	return slices.ContainsFunc(e.preamble, func(in instruction) bool { return in.op == opCapability && in.arg(0) == number })
}

func (e *editor) addCapability(number uint32) {
	if !e.hasCapability(number) {
		e.preamble = slices.Insert(e.preamble, 0, instr(opCapability, number))
	}
}

func (e *editor) newID() uint32 {
	e.header[3]++
	return e.header[3] - 1
}

// declare returns a type's id. SPIR-V forbids repeating a type, so one that exists is moved to the front.
func (e *editor) declare(op uint32, operands ...uint32) uint32 {
	same := func(in instruction) bool {
		return in.op == op && len(in.args) > 0 && slices.Equal(in.from(1), operands)
	}
	if i := slices.IndexFunc(e.front, same); i >= 0 {
		return e.front[i].arg(0)
	}
	if i := slices.IndexFunc(e.globals, same); i >= 0 {
		e.front = append(e.front, e.globals[i])
		e.globals = slices.Delete(e.globals, i, i+1)
	} else {
		e.front = append(e.front, instruction{op: op, args: append([]uint32{e.newID()}, operands...)})
	}
	return e.front[len(e.front)-1].arg(0)
}

func (e *editor) constant(value uint32) uint32 {
	typeID := e.declare(opTypeInt, 32, 0)
	id := e.newID()
	e.front = append(e.front, instr(opConstant, typeID, id, value))
	return id
}

// addGlobal declares a type or constant after all others, so that it can refer to any of them. It is for those that may repeat.
func (e *editor) addGlobal(in instruction, id uint32) uint32 {
	e.globals = append(e.globals, in)
	e.definitions[id] = in
	return id
}

func (e *editor) addType(op uint32, operands ...uint32) uint32 {
	id := e.newID()
	return e.addGlobal(instruction{op: op, args: append([]uint32{id}, operands...)}, id)
}

func (e *editor) addConstant(op, typeID uint32, operands ...uint32) uint32 {
	id := e.newID()
	return e.addGlobal(instruction{op: op, args: append([]uint32{typeID, id}, operands...)}, id)
}

// addVariable declares a global variable and lists it with the entry point.
func (e *editor) addVariable(class, pointee uint32) uint32 {
	pointer := e.newID()
	id := e.newID()
	e.globals = append(e.globals, instr(opTypePointer, pointer, class, pointee), instr(opVariable, pointer, id, class))
	e.addInterface(id, class)
	return id
}

// addInterface updates the entry point's interface list for a variable of a storage class. Before SPIR-V 1.4 that
// list holds only inputs and outputs.
func (e *editor) addInterface(variable, class uint32) {
	e.removeInterface(variable)
	if class == classInput || e.header[1] >= version14 {
		e.interfaces = append(e.interfaces, variable)
	}
}

func (e *editor) removeInterface(variable uint32) {
	e.interfaces = slices.DeleteFunc(e.interfaces, func(id uint32) bool { return id == variable })
}

// decorate sets a decoration, replacing any of its kind.
func (e *editor) decorate(id, kind uint32, operands ...uint32) {
	e.undecorate(id, kind)
	e.preamble = append(e.preamble, instruction{op: opDecorate, args: append([]uint32{id, kind}, operands...)})
}

func (e *editor) undecorate(id, kind uint32) {
	e.preamble = slices.DeleteFunc(e.preamble, func(in instruction) bool {
		return in.op == opDecorate && in.arg(0) == id && in.arg(1) == kind
	})
}

// makePrivate turns an input or output into an ordinary global variable.
func (e *editor) makePrivate(variable uint32) {
	privatePointer := func(like uint32) instruction {
		return instr(opTypePointer, e.newID(), classPrivate, e.definitions[like].arg(2))
	}
	at := slices.IndexFunc(e.globals, func(in instruction) bool { return in.op == opVariable && in.arg(1) == variable })
	pointer := privatePointer(e.globals[at].arg(0))
	e.globals[at].args[0] = pointer.arg(0)
	e.globals[at].args[2] = classPrivate
	e.globals = slices.Insert(e.globals, at, pointer)
	e.definitions[pointer.arg(0)] = pointer
	e.preamble = slices.DeleteFunc(e.preamble, func(in instruction) bool { return in.op == opDecorate && in.arg(0) == variable })
	e.addInterface(variable, classPrivate)

	moved := map[uint32]bool{variable: true}
	for _, in := range e.functions {
		if derivesPointer(in) && moved[in.arg(2)] {
			pointer := privatePointer(in.arg(0))
			e.globals = append(e.globals, pointer)
			in.args[0] = pointer.arg(0)
			moved[in.arg(1)] = true
		}
	}
}
