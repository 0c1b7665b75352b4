package gocompiler

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// A frame is the compile-time activation record of one inlined call.
type frame struct {
	pkg     *gosource.Package
	generic *typeArgs
	// outer is the lexical parent: the frame that a function literal was made in.
	outer   *frame
	caller  *frame
	callPos token.Pos
	depth   int
	// allowsFloat64 is set if the function, or one of its callers, has a //scoria:float64 directive.
	allowsFloat64 bool
	// isOutlined is set inside a SPIR-V function, whose code serves all of its callers.
	isOutlined bool

	variables  []binding
	hoisted    []hoistedCall
	breakables []*breakable
	yields     []*yieldCall
	returnState
}

// A binding gives a Go variable its value: an lvalue if it is ever changed, and otherwise an rvalue.
type binding struct {
	object *types.Var
	value
}

// A hoistedCall keeps the result of a call that hoistCalls has compiled, until its expression is reached.
type hoistedCall struct {
	expr ast.Expr
	value
}

func (f *frame) takeHoisted(e ast.Expr) (v value, made bool) {
	for i := range f.hoisted {
		if f.hoisted[i].expr == e {
			v = f.hoisted[i].value
			f.hoisted = slices.Delete(f.hoisted, i, i+1)
			return v, true
		}
	}
	return value{}, false
}

func (f *frame) lookUp(object *types.Var) (v value, declared bool) {
	for ; f != nil; f = f.outer {
		for i := len(f.variables) - 1; i >= 0; i-- {
			if f.variables[i].object == object {
				return f.variables[i].value, true
			}
		}
	}
	return value{}, false
}

// declare binds a variable to its initial rvalue. One that never changes needs no storage.
func (c *compiler) declare(object *types.Var, v value) {
	v = c.assignedAs(c.typeOf(object.Type()), v)
	if c.frame.pkg.Changes[object] != nil {
		v = c.newVariable(object.Name(), v)
	}
	c.frame.variables = append(c.frame.variables, binding{object: object, value: v})
}

// enter makes a frame current until leave is called.
func (c *compiler) enter(f *frame) (leave func()) {
	outer := c.frame
	pos := c.pos
	c.frame = f
	return func() {
		c.frame = outer
		c.pos = pos
	}
}
