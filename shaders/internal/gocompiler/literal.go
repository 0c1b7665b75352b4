package gocompiler

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) compositeLiteral(e *ast.CompositeLit, s *shaderType) value {
	switch s.kind {
	case pointer: // an element of []*T{{...}}
		return c.addressOf(c.compositeLiteral(e, c.supported(s.elem())))
	case structure:
		return c.structLiteral(e, s)
	case array:
		return c.aggregateOf(s, c.elements(e, s.elem()))
	case slice:
		if len(e.Elts) == 0 {
			return wholeSlice(s, nil, ir.IntConst(0))
		}
		return c.sliceOf(s, c.elements(e, c.supported(s.elem())))
	case sampler:
		c.fail(samplersAreInputs)
	}
	return c.zero(s)
}

func (c *compiler) structLiteral(e *ast.CompositeLit, s *shaderType) value {
	parts := make([]value, len(s.fields))
	for i, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			name := pair.Key.(*ast.Ident).Name
			i = slices.IndexFunc(s.fields, func(f field) bool { return f.name == name })
			element = pair.Value
		}
		parts[i] = c.assignedAs(s.part(i), c.rvalue(c.expr(element)))
	}
	return c.aggregateOf(s, parts)
}

// elements returns the elements of an array or slice literal, up to the last one given. Those left out have a nil type.
func (c *compiler) elements(e *ast.CompositeLit, elem *shaderType) (parts []value) {
	next := 0
	for _, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			key, _ := constant.Int64Val(constant.ToInt(c.frame.pkg.Types[pair.Key].Value))
			next = int(min(key, maxValueSize))
			element = pair.Value
		}
		if next >= len(parts) {
			parts = append(parts, make([]value, next+1-len(parts))...)
		}
		parts[next] = c.assignedAs(elem, c.rvalue(c.expr(element)))
		next++
	}
	return parts
}

// aggregateOf makes an array or struct whose missing parts are zero.
func (c *compiler) aggregateOf(s *shaderType, given []value) value {
	if s.irType != nil {
		c.checkSize(s)
	}
	if len(given) == 0 {
		return c.zero(s)
	}
	parts := make([]value, s.partCount())
	copy(parts, given)
	for i, part := range parts {
		if part.shaderType == nil {
			parts[i] = c.zero(s.part(i))
		}
	}
	return c.compose(s, parts)
}

// sliceOf makes a slice of a new array.
func (c *compiler) sliceOf(s *shaderType, elements []value) value {
	if len(elements) == 0 {
		return c.zero(s)
	}
	backing := c.supported(c.arrayType(s.elem(), int64(len(elements))))
	backing.goType = s.goType
	all := c.aggregateOf(backing, elements)
	if c.tableInit != nil && !c.tableInit.hasCalls && all.ssa != nil && all.ssa.IsConstant() {
		all = c.constantTable(all)
	}
	return wholeSlice(s, c.addressOf(all).targets, ir.IntConst(len(elements)))
}
