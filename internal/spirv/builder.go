package spirv

// A builder writes the code of functions.
type builder struct {
	*editor
	code []instruction
	// label is that of the block being written.
	label uint32
}

// beginEntryPoint starts a function that replaces the entry point, and returns the one that it replaces.
func (e *editor) beginEntryPoint() (b *builder, main uint32) {
	b = &builder{editor: e}
	main = e.entry.arg(1)
	void := e.definitions[main].arg(0)
	signature := e.definitions[main].arg(3)
	entry := b.emit(opFunction, void, 0, signature)
	b.beginBlock(e.newID())
	e.entry.args[1] = entry
	for _, in := range e.preamble {
		if (in.op == opExecutionMode || in.op == opExecutionModeID) && in.arg(0) == main {
			in.args[0] = entry
		}
	}
	return b, main
}

// endFunction adds the function to the module.
func (b *builder) endFunction() {
	b.add(instr(opReturn), instr(opFunctionEnd))
	b.functions = append(b.functions, b.code...)
}

func (b *builder) add(code ...instruction) { b.code = append(b.code, code...) }

// emit adds an instruction that has a result, and returns its id.
func (b *builder) emit(op, resultType uint32, operands ...uint32) uint32 {
	id := b.newID()
	b.add(instruction{op: op, args: append([]uint32{resultType, id}, operands...)})
	return id
}

func (b *builder) call(function uint32) {
	b.emit(opFunctionCall, b.definitions[function].arg(0), function)
}

func (b *builder) beginBlock(label uint32) {
	b.add(instr(opLabel, label))
	b.label = label
}

// branchTo ends the block, and goes on in the one with the label.
func (b *builder) branchTo(label uint32) {
	b.add(instr(opBranch, label))
	b.beginBlock(label)
}

// beginIf starts code that runs only if a condition holds. Branching to the result ends it.
func (b *builder) beginIf(condition uint32) (merge uint32) {
	then := b.newID()
	merge = b.newID()
	b.add(instr(opSelectionMerge, merge, 0), instr(opBranchConditional, condition, then, merge))
	b.beginBlock(then)
	return merge
}
