package gocompiler

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A table is a package's variable that nothing changes. Its declaration is evaluated while compiling, and the shader gets the result as a constant.

type tableBuild struct {
	object *types.Var
	frame  *frame
	homes  []*home
	// hasCalls reports that a function might change one of the declaration's literals.
	hasCalls bool
	// isOutlined is set inside a SPIR-V function, whose variables cannot be part of the table.
	isOutlined bool
}

func (t *tableBuild) readOnly() string {
	return fmt.Sprintf("this changes %s, and a package's variables are read-only in shaders; use a local variable, a buffer or sl.Shared", t.object.Name())
}

func (c *compiler) tableOf(object *types.Var) value {
	if v, made := c.tables[object]; made {
		if v.shape == nil {
			c.giveUp()
		}
		return v
	}
	c.tables[object] = value{}
	d := c.reach(object, c.userPos())
	if d == nil || c.illTyped {
		c.giveUp()
	}
	spec := d.node.(*ast.ValueSpec)
	if spec.Values == nil {
		c.fail("%s has no value in its declaration, and a shader cannot see what the host gives it; pass it in the inputs", object.Name())
	}
	build := &tableBuild{object: object, frame: &frame{pkg: d.pkg, caller: c.frame, calledAt: c.at}}
	for n := range ast.Preorder(spec) {
		call, _ := n.(*ast.CallExpr)
		build.hasCalls = build.hasCalls || call != nil && !d.pkg.Types[call.Fun].IsType()
	}
	loops, outer := c.loops, c.table
	c.loops, c.table = nil, build
	defer func() { c.loops, c.table = loops, outer }()
	defer c.enter(build.frame)()

	var v value
	err := c.b.Evaluate(func() {
		i := slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return d.pkg.Defs[name] == object })
		if len(spec.Values) == len(spec.Names) {
			v = c.evaluate(spec.Values[i])
		} else {
			v = c.nth(c.evaluate(spec.Values[0]).parts, i)
		}
		v = c.keepTable(c.as(c.shapeOf(object.Type()), v))
	})
	c.at = build.frame.calledAt
	if failed, panics := errors.AsType[ir.AssertionError](err); panics {
		c.fail("the value of %s cannot be worked out: %s", object.Name(), c.findings.assertions[failed])
	} else if err != nil {
		c.fail("the value of %s: %v; work it out on the host, and pass it in a buffer", object.Name(), err)
	}
	for _, h := range build.homes {
		if h.readOnly = build.readOnly(); h.fn.captures(build.frame) {
			c.fail("%s holds a function that has captured variables; make that function in the shader", object.Name())
		}
	}
	c.tables[object] = v
	return v
}

func (c *compiler) constantTable(v value) value {
	return storedAt(v.shape, &home{variable: c.b.Addressable(c.table.object.Name(), v.ssa), readOnly: c.table.readOnly()})
}

// keepTable returns the table in a form that any function can use.
func (c *compiler) keepTable(v value) value {
	switch {
	case v.ssa != nil && v.ssa.IsConstant():
		return c.constantTable(v)
	case v.kind == slice && isConstantSlice(v):
		return v
	}
	return c.newVariable(c.table.object.Name(), v)
}

func isConstantSlice(v value) bool {
	return !slices.ContainsFunc(v.parts[sliceStart:], func(n value) bool { return !n.ssa.IsConstant() }) &&
		!slices.ContainsFunc(v.parts[sliceArray].targets, func(t target) bool { return !t.when.IsTrue() || t.path != nil })
}
