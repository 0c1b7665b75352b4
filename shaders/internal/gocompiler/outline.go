package gocompiler

import (
	"go/ast"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// Outlining. A call that passes only plain data need not be inlined: one SPIR-V function can serve all such calls.

type functionKey struct {
	object  *types.Func
	generic *typeArgs
	// inTable selects the version that is evaluated at compile time.
	inTable bool
	// role selects the version for a stage, since derivatives and sampling depend on it.
	role ir.Stage
}

// outline returns the SPIR-V function for a declared one, and builds it the first time.
func (c *compiler) outline(object *types.Func, generic *typeArgs, parameters []*shaderType) *ir.Function {
	key := functionKey{object: object, generic: generic, inTable: c.tableInit != nil, role: c.role}
	if c.functions[key] != nil {
		return c.functions[key]
	}
	d := c.reach(object, c.userPos())
	decl := d.node.(*ast.FuncDecl)
	f := &frame{pkg: d.pkg, generic: generic, allowsFloat64: allowsFloat64(decl), isOutlined: true}
	loops := c.loops
	table := c.tableInit
	defer func() {
		c.loops = loops
		c.tableInit = table
	}()
	c.loops = nil
	if table != nil {
		c.tableInit = &tableInit{object: table.object, hasCalls: true, isOutlined: true}
	}
	c.functions[key] = c.b.Function(object.Name(), irTypes(parameters), func(given []*ir.Value) *ir.Value {
		args := make([]value, len(given))
		for i := range args {
			args[i] = ssaValue(parameters[i], given[i])
		}
		return c.packResults(c.inline(f, object.Signature(), decl.Body, args))
	})
	return c.functions[key]
}

func (c *compiler) callFunction(object *types.Func, generic *typeArgs, args []value) value {
	parameters := make([]*shaderType, len(args))
	for i, arg := range args {
		parameters[i] = arg.shaderType
	}
	returned := c.b.Call(c.outline(object, generic, parameters), c.ssaArgs(args)...)
	return c.unpackResults(returned, c.typesOf(generic, object.Signature().Results()))
}

// callIfUsed calls a pure library function lazily: the function is built only if the call survives dead-code elimination.
func (c *compiler) callIfUsed(object *types.Func, args []value) value {
	signature := object.Signature()
	resultTypes := c.typesOf(nil, signature.Results())
	build := func() *ir.Function { return c.outline(object, nil, c.typesOf(nil, signature.Params())) }
	returned := c.b.CallIfUsed(c.packedType(resultTypes), build, c.ssaArgs(args)...)
	return c.unpackResults(returned, resultTypes)
}

// runtimeFunction returns a function of the support code in gosource.Runtime.
func (c *compiler) runtimeFunction(name string) *ir.Function {
	object := c.program.Function(gosource.Runtime, name)
	return c.outline(object, nil, c.typesOf(nil, object.Signature().Params()))
}

// packedType returns the one type that holds all of a function's results, since SPIR-V allows only one.
func (c *compiler) packedType(resultTypes []*shaderType) *ir.Type {
	if len(resultTypes) == 1 {
		return resultTypes[0].irType
	}
	return c.b.TupleOf(irTypes(resultTypes)...)
}

// packResults returns a call's results as one value, or nil if it has none.
func (c *compiler) packResults(v value) *ir.Value {
	if v.kind != tuple {
		return c.ssaOf(v)
	}
	if len(v.parts) == 0 {
		return nil
	}
	partTypes := make([]*shaderType, len(v.parts))
	for i, part := range v.parts {
		partTypes[i] = part.shaderType
	}
	return c.b.Construct(c.packedType(partTypes), c.ssaArgs(v.parts)...)
}

func (c *compiler) unpackResults(packed *ir.Value, resultTypes []*shaderType) value {
	if len(resultTypes) == 1 {
		return ssaValue(resultTypes[0], packed)
	}
	all := make([]value, len(resultTypes))
	for i, s := range resultTypes {
		all[i] = ssaValue(s, c.b.Extract(packed, i))
	}
	return results(all...)
}
