package gocompiler

import (
	"go/ast"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// returnState is how a frame's results get to its caller.
type returnState struct {
	declared  *types.Tuple
	end       *jumpTarget
	top       ir.Mark
	loopDepth int
	// values holds the results: as rvalues if the only return is the function's last statement, and otherwise as lvalues.
	values []value
	// finished is set after a return of the first kind, which needs no jump.
	finished bool
}

func (c *compiler) functionBody(signature *types.Signature, body *ast.BlockStmt, args []value) value {
	f := c.frame
	declared := signature.Results()
	c.b.Block(func(end *ir.Label) {
		f.returnState = returnState{declared: declared, end: &jumpTarget{label: end}, top: c.b.Here(), loopDepth: len(c.loops)}
		c.declareSignature(signature, args)
		c.statements(body.List)
		// Only a thread that has panicked runs off the end of a function with results.
		if f.finished || c.b.Unreachable() {
			return
		}
		for _, result := range f.values {
			if result.irType != nil {
				c.store(result, c.zero(result.shaderType))
			}
		}
	})
	if f.values == nil && len(c.diagnostics) > 0 && declared.Len() > 0 {
		c.bailOut() // its return statements have failed
	}
	all := make([]value, declared.Len())
	for i := range all {
		if f.values == nil { // it never returns
			all[i] = c.zero(c.typeOf(declared.At(i).Type()))
		} else {
			all[i] = c.rvalue(f.values[i])
		}
	}
	return results(all...)
}

func (c *compiler) declareSignature(signature *types.Signature, args []value) {
	if receiver := signature.Recv(); receiver != nil {
		c.declare(receiver, args[0])
		args = args[1:]
	}
	for i, arg := range args {
		c.declare(signature.Params().At(i), arg)
	}
	for result := range signature.Results().Variables() {
		s := c.typeOf(result.Type())
		switch {
		case result.Name() == "":
		case s.irType != nil:
			// It needs storage: a return statement sets it, which a pointer or closure can then see.
			variable := c.newVariable(result.Name(), c.zero(s))
			c.frame.variables = append(c.frame.variables, binding{object: result, value: variable})
		default:
			c.declare(result, c.zero(s))
		}
	}
}

func (c *compiler) returnStatement(s *ast.ReturnStmt) {
	c.hoistCalls(s.Results...)
	all := c.operands(s.Results)
	for i, v := range all {
		if named, _ := c.frame.lookUp(c.frame.declared.At(i)); named.isLvalue && named.irType != nil {
			c.store(named, v)
		}
	}
	for i := len(all); i < c.frame.declared.Len(); i++ {
		named, _ := c.frame.lookUp(c.frame.declared.At(i))
		all = append(all, c.rvalue(named))
	}
	c.emitReturn(all)
}

func (c *compiler) emitReturn(all []value) {
	f := c.frame
	for i := range all {
		all[i] = c.assignedAs(c.typeOf(f.declared.At(i).Type()), all[i])
	}
	if c.b.Here() == f.top && !f.end.label.Jumped() && f.values == nil {
		f.values = all
		f.finished = true
		return
	}
	if f.values == nil {
		for _, v := range all {
			f.values = append(f.values, lvalueAt(v.shaderType, c.newStorage("", v.shaderType, f.loopDepth)))
		}
	}
	for i, v := range all {
		c.store(f.values[i], v)
	}
	c.jump(f.end)
}
