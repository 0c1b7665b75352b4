package spirv

import "slices"

// A boundsChecker adds robust access to a module's functions, for drivers that lack it: it rewrites them to stay
// within their buffers and images.
//
// An out-of-range index into an array of fixed length is replaced by zero. An access to a runtime array or a texel
// goes in a branch that is skipped when it is out of range; a read then gives zero.
type boundsChecker struct {
	builder
	buffers, images    bool
	uintType, boolType uint32 // types
	// types has the type of each value.
	types map[uint32]uint32
	// inBounds has, for each pointer that may be out of bounds, the condition that it is not.
	inBounds map[uint32]uint32
	// lengths has the length of the runtime array that a pointer points to.
	lengths map[uint32]uint32
	zeros   map[uint32]uint32 // by type
	// lastLabels has the label of the last of the blocks that a block has been split into.
	lastLabels map[uint32]uint32
}

func (e *editor) addBoundsChecks(buffers, images bool) {
	g := boundsChecker{
		builder:    builder{editor: e},
		buffers:    buffers,
		images:     images,
		uintType:   e.declare(opTypeInt, 32, 0),
		boolType:   e.declare(opTypeBool),
		types:      map[uint32]uint32{},
		inBounds:   map[uint32]uint32{},
		lengths:    map[uint32]uint32{},
		zeros:      map[uint32]uint32{},
		lastLabels: map[uint32]uint32{},
	}
	for _, in := range slices.Concat(e.globals, e.functions) {
		if g.hasResult(in) {
			g.types[in.arg(1)] = in.arg(0)
		}
		g.allowZero(in)
	}
	for rest := e.functions; len(rest) > 0; {
		n := 1 + slices.IndexFunc(rest[1:], func(in instruction) bool { return in.op == opLabel || in.op == opFunctionEnd })
		if n == 0 {
			n = len(rest)
		}
		if rest[0].op == opLabel {
			g.block(rest[:n])
		} else {
			g.add(rest[:n]...)
		}
		rest = rest[n:]
	}
	g.redirectPhis(e.functions)
	e.functions = g.code
}

// allowZero lets a module have constants of a narrow type that it may have declared only for storage.
func (g *boundsChecker) allowZero(declaration instruction) {
	switch op, bits := declaration.op, declaration.arg(1); {
	case op == opTypeInt && bits == 8:
		g.addCapability(capabilityInt8)
	case op == opTypeInt && bits == 16:
		g.addCapability(capabilityInt16)
	case op == opTypeFloat && bits == 16:
		g.addCapability(capabilityFloat16)
	}
}

// hasResult reports an instruction with a result id. Its first operand is then a type.
func (g *boundsChecker) hasResult(in instruction) bool {
	return !in.isType() && len(in.args) >= 2 && g.definitions[in.arg(0)].isType()
}

// block rewrites one basic block, which the checks may split into several.
func (g *boundsChecker) block(code []instruction) {
	label := code[0].arg(0)
	g.beginBlock(label)
	code = code[1:]
	merge := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoopMerge })
	if merge < 0 {
		g.instructions(code)
		g.lastLabels[label] = g.label
		return
	}

	// A loop's header must stay one block, so all but its phis move into the loop.
	phis := slices.IndexFunc(code, func(in instruction) bool { return in.op != opPhi && in.op != opLine && in.op != opNoLine })
	g.add(code[:phis]...)
	headerEnd := len(g.code)
	body := g.newID()
	g.label = body
	g.instructions(code[phis:merge])
	if g.label == body { // nothing has split it
		g.add(code[merge:]...)
		return
	}
	loop := code[merge]
	if loop.arg(1) == label { // the header was the loop's only block, and so its continue target
		loop.args[1] = g.newID()
		g.branchTo(loop.arg(1))
	}
	g.code = slices.Insert(g.code, headerEnd, loop, instr(opBranch, body), instr(opLabel, body))
	g.add(code[merge+1:]...)
	g.lastLabels[label] = g.label
}

// redirectPhis has the phis name the blocks that branch to them, once those have been split.
func (g *boundsChecker) redirectPhis(original []instruction) {
	for _, in := range original {
		for i := 3; in.op == opPhi && i < len(in.args); i += 2 {
			if last, split := g.lastLabels[in.args[i]]; split {
				in.args[i] = last
			}
		}
	}
}

func (g *boundsChecker) instructions(code []instruction) {
	// A sampled image must be made in the block that uses it, so each is made again just before its use.
	sampledImages := map[uint32]instruction{}
	firstLabel := g.label
	for _, in := range code {
		if in.op == opSampledImage {
			sampledImages[in.arg(1)] = in
		}
		if made, found := sampledImages[in.arg(2)]; found && g.hasResult(in) && in.op != opSampledImage && g.label != firstLabel {
			in.args[2] = g.emit(opSampledImage, made.arg(0), made.from(2)...)
		}
		g.addIf(g.check(in), in)
	}
}

// check writes the tests that an instruction needs. It returns the condition on which it may run, or zero if it always may.
func (g *boundsChecker) check(in instruction) (condition uint32) {
	switch {
	case in.op == opAccessChain, in.op == opInBoundsAccessChain:
		if g.buffers {
			g.checkChain(in)
		}
	case in.op == opCopyObject:
		g.inBounds[in.arg(1)] = g.inBounds[in.arg(2)]
		g.lengths[in.arg(1)] = g.lengths[in.arg(2)]
	case in.op == opStore, in.op == opAtomicStore:
		return g.inBounds[in.arg(0)]
	case in.op == opCopyMemory:
		return g.and(g.inBounds[in.arg(0)], g.inBounds[in.arg(1)])
	case in.op == opLoad, in.op == opAtomicLoad, isAtomicUpdate(in):
		return g.inBounds[in.arg(2)]
	case in.op == opExtInst && g.definitions[in.arg(0)].op != opTypeVoid: // modf and frexp store through a pointer
		return g.inBounds[in.arg(5)]
	case g.images:
		return g.checkImageAccess(in)
	}
	return 0
}

// addIf adds an instruction that is skipped, and gives zero, unless a condition holds.
func (g *boundsChecker) addIf(condition uint32, in instruction) {
	if condition == 0 {
		g.add(in)
		return
	}
	skipped := g.label
	merge := g.beginIf(condition)
	if !g.hasResult(in) {
		g.add(in)
		g.branchTo(merge)
		return
	}
	taken := g.label
	value := g.emit(in.op, in.arg(0), in.from(2)...)
	g.branchTo(merge)
	g.add(instr(opPhi, in.arg(0), in.arg(1), value, taken, g.zero(in.arg(0)), skipped))
}

func (g *boundsChecker) checkChain(chain instruction) {
	base := chain.arg(2)
	pointer := g.definitions[g.types[base]]
	class := pointer.arg(1)
	typeID := pointer.arg(2)
	if pointer.op != opTypePointer || !isResource(class) {
		return
	}
	inBounds := g.inBounds[base]
	length := g.lengths[base]
	for i := 3; i < len(chain.args); i++ {
		t := g.definitions[typeID]
		index := chain.args[i]
		next := t.arg(1)
		switch {
		case t.op == opTypeStruct:
			member := g.values[index]
			next = t.arg(1 + int(member))
			if g.definitions[next].op == opTypeRuntimeArray {
				block := base
				if i > 3 { // one of an array of blocks
					block = g.emit(opAccessChain, g.addType(opTypePointer, class, typeID), chain.args[2:i]...)
				}
				length = g.emit(opArrayLength, g.uintType, block, member)
			}
		case t.op == opTypeRuntimeArray:
			inBounds = g.and(inBounds, g.below(index, length))
		case g.definitions[index].op == opConstant: // which the shader's compiler has checked
		case t.op == opTypeArray:
			chain.args[i] = g.indexOrZero(index, t.arg(2))
		default:
			chain.args[i] = g.indexOrZero(index, g.constant(t.arg(2)))
		}
		typeID = next
	}
	g.inBounds[chain.arg(1)] = inBounds
	g.lengths[chain.arg(1)] = length
}

// indexOrZero returns the index if it is below the length, and otherwise zero.
func (g *boundsChecker) indexOrZero(index, length uint32) uint32 {
	typeID := g.types[index]
	return g.emit(opSelect, typeID, g.below(index, length), index, g.zero(typeID))
}

// below returns the condition that an index of any width is neither negative nor past a 32-bit length.
func (g *boundsChecker) below(index, length uint32) uint32 {
	switch bits := g.definitions[g.types[index]].arg(1); bits {
	case 8, 16:
		index = g.emit(opSConvert, g.uintType, index)
	case 64:
		length = g.emit(opUConvert, g.declare(opTypeInt, bits, 0), length)
	}
	return g.emit(opULessThan, g.boolType, index, length)
}

// and joins two conditions, either of which may be zero for none.
func (g *boundsChecker) and(a, b uint32) uint32 {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return g.emit(opLogicalAnd, g.boolType, a, b)
}

func (g *boundsChecker) zero(typeID uint32) uint32 {
	if g.zeros[typeID] == 0 {
		g.zeros[typeID] = g.addConstant(opConstantNull, typeID)
	}
	return g.zeros[typeID]
}
