package gocompiler

import (
	"go/ast"
	"go/constant"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// A thread prints by appending the call's number and its arguments' bits to the report. The host rebuilds the values, and formats them.

// printFunctionName returns the name of the function that a call prints with, such as "println" or "Printf", or "".
func printFunctionName(pkg *gosource.Package, call *ast.CallExpr) string {
	switch callee := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		if pkg.Types[call.Fun].IsBuiltin() && (callee.Name == "print" || callee.Name == "println") {
			return callee.Name
		}
	case *ast.SelectorExpr:
		if f := pkg.Uses[callee.Sel]; f != nil && f.Pkg() != nil && f.Pkg().Path() == "fmt" {
			return f.Name()
		}
	}
	return ""
}

// A printArgument is a constant string, or else a value of a type.
type printArgument struct {
	text string
	typ  reflect.Type
}

func (c *compiler) printStatement(call *ast.CallExpr) {
	if call.Ellipsis.IsValid() {
		c.fail("a shader prints its arguments one by one, without ...")
	}
	if c.target.Silent {
		c.fail("this shader cannot print, since the device lets it write no further buffer")
	}
	c.hoistCalls(call.Args...)
	var arguments []printArgument
	var words []*ir.Value
	for _, e := range call.Args {
		if known := c.frame.pkg.Types[e].Value; known != nil && known.Kind() == constant.String {
			arguments = append(arguments, printArgument{text: constant.StringVal(known)})
			continue
		}
		for _, v := range c.operands([]ast.Expr{e}) {
			arguments = append(arguments, printArgument{typ: c.hostType(v.shaderType)})
			words = append(words, c.b.Words(c.ssaOf(v))...)
		}
	}
	if c.tableInit != nil { // the host printed it when it initialised the variable
		return
	}
	sites := &c.report.sites
	sites.Prints = append(sites.Prints, spirv.PrintSite{
		Words: len(words),
		Print: printer(printFunctionName(c.frame.pkg, call), arguments),
	})
	c.appendToLog(append([]*ir.Value{ir.UintConst(len(sites.Prints))}, words...))
}

func (c *compiler) appendToLog(record []*ir.Value) {
	b := c.b
	used := c.reportField(unsafe.Offsetof(reportLayout.Printed))
	size := ir.UintConst(len(record))
	// Testing first keeps a full log's count from wrapping, and spares the slow atomic.
	hasRoom := b.Compare(ir.ULess, b.Load(used), ir.UintConst(spirv.LogWords+1))
	b.If(b.And(c.mayPrint(), hasRoom), func() {
		start := b.Atomic(ir.AtomicAdd, used, size)
		end := b.Integer(ir.Add, start, size)
		b.If(b.Compare(ir.ULess, end, ir.UintConst(spirv.LogWords+1)), func() {
			const headerWords = int(unsafe.Sizeof(reportLayout)) / 4
			for i, word := range record {
				index := b.Integer(ir.Add, start, ir.UintConst(headerWords+i))
				b.Store(c.reportWord(index), word)
			}
		}, nil)
	}, nil)
}
