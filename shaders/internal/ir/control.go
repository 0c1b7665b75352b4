package ir

type block struct {
	statements []*Value
	// jump is set if control always leaves before the end. It is the target, or any one of several.
	jump *Label
}

// A Label is the end of a loop or block.
type Label struct {
	// loop is the innermost loop that holds the code before the end, which for a loop is itself.
	loop *Label
	// needsFlag reports a jump that SPIR-V cannot make in one branch.
	jumped, needsFlag bool
}

// Jumped reports whether there has been a jump to the label.
func (l *Label) Jumped() bool { return l.jumped }

// A control holds what an if, loop, block, jump or call has besides its operands.
type control struct {
	blocks [2]*block
	label  *Label
	callee *Function
	// build makes the callee once the call turns out to be needed.
	build func() *Function
	host  func(args []uint64) []uint64
	// maxIterations bounds a loop's trip count.
	maxIterations uint64
}

// If builds one of two branches, or both. Either may be nil.
func (b *Builder) If(condition *Value, then, otherwise func()) {
	if condition.IsConstant() {
		if condition.IsFalse() {
			then = otherwise
		}
		b.buildAt(b.insertionPoint, then)
		return
	}
	ifTrue := b.assumptions.with(condition, true)
	ifFalse := b.assumptions.with(condition, false)
	yes := b.buildAt(insertionPoint{block: new(block), loop: b.loop, assumptions: ifTrue}, then)
	no := b.buildAt(insertionPoint{block: new(block), loop: b.loop, assumptions: ifFalse}, otherwise)
	b.addEffect(&Value{op: opIf, args: []*Value{condition}, control: &control{blocks: [2]*block{yes, no}}})
	if yes.jump != nil && !b.Unreachable() {
		b.block.jump = no.jump
		b.assumptions = ifFalse
	} else if no.jump != nil {
		b.assumptions = ifTrue
	}
}

// Guarded is If for a condition that depends on how the code cooperates with other threads. The code must not jump out.
func (b *Builder) Guarded(build func(), condition func(Cooperation) *Value) {
	body := b.buildAt(b.nested(), build)
	b.If(condition(body.cooperation()), func() {
		if !b.Unreachable() {
			b.block.statements = append(b.block.statements, body.statements...)
		}
	}, nil)
}

// Block builds code that can jump to its own end. If it does, its values cannot be used after it.
func (b *Builder) Block(build func(end *Label)) {
	end := &Label{loop: b.loop}
	body := b.buildAt(b.nested(), func() { build(end) })
	if end.jumped {
		b.addEffect(&Value{op: opBlock, control: &control{blocks: [2]*block{body}, label: end}})
	} else if !b.Unreachable() {
		b.block.statements = append(b.block.statements, body.statements...)
		b.block.jump = body.jump
	}
}

// Loop builds code that repeats until it jumps out. If build asks for it, it is thrown away and built again.
func (b *Builder) Loop(maxIterations uint64, build func(end *Label) (again bool)) {
	for again := true; again; {
		end := new(Label)
		end.loop = end
		body := b.buildAt(insertionPoint{block: new(block), loop: end, assumptions: b.assumptions}, func() { again = build(end) })
		if !again {
			b.addEffect(&Value{op: opLoop, control: &control{blocks: [2]*block{body}, label: end, maxIterations: maxIterations}})
		}
	}
}

// Jump goes to the end of a loop or block that is being built.
func (b *Builder) Jump(to *Label) {
	if !b.Unreachable() {
		b.addEffect(&Value{op: opJump, control: &control{label: to}})
		to.jumped = true
		to.needsFlag = to.needsFlag || to != b.loop
		b.block.jump = to
	}
}

// A Mark identifies a block.
type Mark struct{ block *block }

// Here returns the block that is being built.
func (b *Builder) Here() Mark { return Mark{block: b.block} }
