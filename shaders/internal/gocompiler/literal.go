package gocompiler

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) compositeLiteral(e *ast.CompositeLit, s *shape) value {
	switch s.kind {
	case pointer: // an element of []*T{{...}}
		return c.addressOf(c.compositeLiteral(e, c.usable(s.elem())))
	case structure:
		return c.structLiteral(e, s)
	case array:
		return c.arrayOf(s, c.elements(e, s.elem()))
	case slice:
		if len(e.Elts) == 0 {
			return wholeSlice(s, nil, ir.IntConst(0))
		}
		return c.sliceOf(s, c.elements(e, c.usable(s.elem())))
	case sampler:
		c.fail(samplersAreInputs)
	}
	return c.zero(s)
}

func (c *compiler) structLiteral(e *ast.CompositeLit, s *shape) value {
	parts := make([]value, len(s.fields))
	for i, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			i, element = slices.IndexFunc(s.fields, func(f field) bool { return f.name == pair.Key.(*ast.Ident).Name }), pair.Value
		}
		parts[i] = c.as(s.part(i), c.settle(c.expr(element)))
	}
	return c.arrayOf(s, parts)
}

// elements returns those of an array or slice literal, up to the last one given. Those left out have no shape.
func (c *compiler) elements(e *ast.CompositeLit, elem *shape) (parts []value) {
	next := 0
	for _, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			key, _ := constant.Int64Val(constant.ToInt(c.frame.pkg.Types[pair.Key].Value))
			next, element = int(min(key, largestValue)), pair.Value
		}
		if next >= len(parts) {
			parts = append(parts, make([]value, next+1-len(parts))...)
		}
		parts[next] = c.as(elem, c.settle(c.expr(element)))
		next++
	}
	return parts
}

// arrayOf makes an array or struct whose missing parts are zero.
func (c *compiler) arrayOf(s *shape, given []value) value {
	if s.plain != nil {
		c.checkSize(s)
	}
	if len(given) == 0 {
		return c.zero(s)
	}
	parts := append(given, make([]value, s.partCount()-len(given))...) //nolint:gocritic // given is not used again
	for i, part := range parts {
		if part.shape == nil {
			parts[i] = c.zero(s.part(i))
		}
	}
	return c.compose(s, parts)
}

// sliceOf makes a slice of a new array.
func (c *compiler) sliceOf(s *shape, elements []value) value {
	if len(elements) == 0 {
		return c.zero(s)
	}
	backing := c.usable(c.arrayShape(s.elem(), int64(len(elements))))
	backing.goType = s.goType
	all := c.arrayOf(backing, elements)
	if c.table != nil && !c.table.hasCalls && all.ssa != nil && all.ssa.IsConstant() {
		all = c.constantTable(all)
	}
	return wholeSlice(s, c.addressOf(all).targets, ir.IntConst(len(elements)))
}
