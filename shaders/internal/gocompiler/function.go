package gocompiler

import (
	"go/ast"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// A call that passes only plain values need not be inlined: a SPIR-V function can serve all such calls.

type functionKey struct {
	object  *types.Func
	generic *typeArgs
	// inTable is for the form that is evaluated while compiling.
	inTable bool
}

func (c *compiler) shapesOf(generic *typeArgs, variables *types.Tuple) (all []*shape) {
	for v := range variables.Variables() {
		all = append(all, c.shapeIn(generic, v.Type()))
	}
	return all
}

func plainTypes(shapes []*shape) (all []*ir.Type) {
	for _, s := range shapes {
		all = append(all, s.plain)
	}
	return all
}

// outline returns the SPIR-V function for a declared one, and builds it the first time.
func (c *compiler) outline(object *types.Func, generic *typeArgs, parameters []*shape) *ir.Function {
	key := functionKey{object: object, generic: generic, inTable: c.table != nil}
	if c.functions[key] != nil {
		return c.functions[key]
	}
	d := c.reach(object, c.userPos())
	decl := d.node.(*ast.FuncDecl)
	f := &frame{pkg: d.pkg, generic: generic, meansDoubles: meansDoubles(decl), isOutlined: true}
	loops, table := c.loops, c.table
	defer func() { c.loops, c.table = loops, table }()
	c.loops = nil
	if table != nil {
		c.table = &tableBuild{object: table.object, hasCalls: true, isOutlined: true}
	}
	c.functions[key] = c.b.Function(object.Name(), plainTypes(parameters), func(given []*ir.Value) *ir.Value {
		args := make([]value, len(given))
		for i := range args {
			args[i] = plainValue(parameters[i], given[i])
		}
		return c.pack(c.inline(f, object.Signature(), decl.Body, args))
	})
	return c.functions[key]
}

func (c *compiler) callFunction(object *types.Func, generic *typeArgs, args []value) value {
	parameters := make([]*shape, len(args))
	for i, arg := range args {
		parameters[i] = arg.shape
	}
	returned := c.b.Call(c.outline(object, generic, parameters), c.plainArgs(args)...)
	return c.unpack(returned, c.shapesOf(generic, object.Signature().Results()))
}

// callIfUsed is for a function of the library that has results and no effects.
func (c *compiler) callIfUsed(object *types.Func, args []value) value {
	signature := object.Signature()
	resultShapes := c.shapesOf(nil, signature.Results())
	build := func() *ir.Function { return c.outline(object, nil, c.shapesOf(nil, signature.Params())) }
	return c.unpack(c.b.CallIfUsed(c.packedType(resultShapes), build, c.plainArgs(args)...), resultShapes)
}

func (c *compiler) runtimeFunction(name string) *ir.Function {
	object := c.program.Function(gosource.Runtime, name)
	return c.outline(object, nil, c.shapesOf(nil, object.Signature().Params()))
}

// packedType is that of the one result that SPIR-V allows a function.
func (c *compiler) packedType(resultShapes []*shape) *ir.Type {
	if len(resultShapes) == 1 {
		return resultShapes[0].plain
	}
	return c.b.TupleOf(plainTypes(resultShapes)...)
}

// pack returns a call's results as one value, or nil if it has none.
func (c *compiler) pack(v value) *ir.Value {
	if v.kind != tuple {
		return c.plainOf(v)
	}
	if len(v.parts) == 0 {
		return nil
	}
	shapes := make([]*shape, len(v.parts))
	for i, part := range v.parts {
		shapes[i] = part.shape
	}
	return c.b.Construct(c.packedType(shapes), c.plainArgs(v.parts)...)
}

func (c *compiler) unpack(packed *ir.Value, resultShapes []*shape) value {
	if len(resultShapes) == 1 {
		return plainValue(resultShapes[0], packed)
	}
	all := make([]value, len(resultShapes))
	for i, s := range resultShapes {
		all[i] = plainValue(s, c.b.Extract(packed, i))
	}
	return results(all...)
}
