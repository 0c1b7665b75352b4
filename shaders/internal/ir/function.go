package ir

// A Function takes values and returns at most one. It is built once, and can then be called.
type Function struct {
	name       string
	parameters []*Value
	body       block
	result     *Value
	// cooperation is that of its body, and hasWide reports 64-bit integers there or in what it calls.
	cooperation Cooperation
	hasWide     bool
}

// Function builds a function, whose result may be nil.
func (b *Builder) Function(name string, parameters []*Type, build func(parameters []*Value) *Value) *Function {
	f := &Function{name: name}
	for _, t := range parameters {
		f.parameters = append(f.parameters, b.register(&Value{Type: t, op: opParameter}))
	}
	b.buildAt(insertionPoint{block: &f.body}, func() { f.result = build(f.parameters) })
	if f.result != nil {
		f.result.markLive()
	}
	f.cooperation = f.body.cooperation()
	f.hasWide = f.body.any(func(v *Value) bool {
		mayReviveCalls := v.op == opStore && v.at.LazyStores // a later load makes its operands live
		return v.touchesWide() || mayReviveCalls || v.op == opCall && v.live && v.control.callee.hasWide
	})
	return f
}

// Declare returns a function without parameters or a result, which can be called before Define gives it a body.
func (b *Builder) Declare(name string, cooperation Cooperation) *Function {
	return &Function{name: name, cooperation: cooperation}
}

// Define builds the body of a function from Declare.
func (b *Builder) Define(f *Function, build func()) { b.buildAt(insertionPoint{block: &f.body}, build) }

// Call returns a function's result, which has no type if the function has none.
func (b *Builder) Call(f *Function, args ...*Value) *Value {
	v := &Value{op: opCall, args: args, control: &control{callee: f}}
	if f.result != nil {
		v.Type = f.result.Type
	}
	return b.addEffect(v)
}

// CallIfUsed is Call for a function without effects, which is built only if something needs its result.
func (b *Builder) CallIfUsed(result *Type, build func() *Function, args ...*Value) *Value {
	return b.add(&Value{Type: result, op: opCall, args: args, control: &control{build: build}})
}
