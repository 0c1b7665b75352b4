package gocompiler

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A table is a package-level variable that nothing changes, such as a lookup table. Its initializer is compiled like
// any code, and then run by the IR's interpreter at compile time, so that the shader gets a constant.

// A tableInit is the initializer of a table, while it is being compiled.
type tableInit struct {
	object   *types.Var
	frame    *frame
	storages []*storage
	// hasCalls is set if the initializer calls a function, which might change one of its literals.
	hasCalls bool
	// isOutlined is set inside a SPIR-V function, whose variables cannot be part of the table.
	isOutlined bool
}

func (t *tableInit) writeError() string {
	return fmt.Sprintf("this changes %s, and a package's variables are read-only in shaders; "+
		"use a local variable, a buffer or sl.Shared", t.object.Name())
}

// tableOf returns the value of a package-level variable, and evaluates it the first time.
func (c *compiler) tableOf(object *types.Var) value {
	if v, made := c.tables[object]; made {
		if v.shaderType == nil { // its initializer has failed
			c.bailOut()
		}
		return v
	}
	c.tables[object] = value{}
	d := c.reach(object, c.userPos())
	if d == nil || c.illTyped {
		c.bailOut()
	}
	spec := d.node.(*ast.ValueSpec)
	if spec.Values == nil {
		c.fail("%s has no value in its declaration, and a shader cannot see what the host gives it; pass it in the inputs", object.Name())
	}
	build := &tableInit{object: object, frame: &frame{pkg: d.pkg, caller: c.frame, callPos: c.pos}}
	for n := range ast.Preorder(spec) {
		call, _ := n.(*ast.CallExpr)
		build.hasCalls = build.hasCalls || call != nil && !d.pkg.Types[call.Fun].IsType()
	}
	loops := c.loops
	outer := c.tableInit
	c.loops = nil
	c.tableInit = build
	defer func() {
		c.loops = loops
		c.tableInit = outer
	}()
	defer c.enter(build.frame)()

	var v value
	err := c.b.Evaluate(func() {
		i := slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return d.pkg.Defs[name] == object })
		if len(spec.Values) == len(spec.Names) {
			v = c.evaluate(spec.Values[i])
		} else {
			v = c.nth(c.evaluate(spec.Values[0]).parts, i)
		}
		v = c.keepTable(c.assignedAs(c.typeOf(object.Type()), v))
	})
	c.pos = build.frame.callPos
	if failed, panics := errors.AsType[ir.AssertionError](err); panics {
		c.fail("the value of %s cannot be worked out: %s", object.Name(), c.report.assertions[failed])
	}
	if err != nil {
		c.fail("the value of %s: %v; work it out on the host, and pass it in a buffer", object.Name(), err)
	}
	for _, mem := range build.storages {
		mem.writeError = build.writeError()
		if mem.fn.captures(build.frame) {
			c.fail("%s holds a function that has captured variables; make that function in the shader", object.Name())
		}
	}
	c.tables[object] = v
	return v
}

func (c *compiler) constantTable(v value) value {
	return lvalueAt(v.shaderType, &storage{
		variable:   c.b.Addressable(c.tableInit.object.Name(), v.ssa),
		writeError: c.tableInit.writeError(),
	})
}

// keepTable returns the table in a form that any function can use.
func (c *compiler) keepTable(v value) value {
	switch {
	case v.ssa != nil && v.ssa.IsConstant():
		return c.constantTable(v)
	case v.kind == slice && isConstantSlice(v):
		return v
	}
	return c.newVariable(c.tableInit.object.Name(), v)
}

func isConstantSlice(v value) bool {
	isVariable := func(n value) bool { return !n.ssa.IsConstant() }
	isIndirect := func(t target) bool { return !t.guard.IsTrue() || t.path != nil }
	return !slices.ContainsFunc(v.parts[sliceStart:], isVariable) && !slices.ContainsFunc(v.parts[sliceArray].targets, isIndirect)
}
