// Package randomgo writes random kernels for differential testing of the compiler against Go's own, as Csmith does for C.
//
// Each is valid Go whose result the language specifies: floats are exact, loops end, and a call with
// effects or a panic stands where the order is defined. Each hashes its variables as it goes.
package randomgo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

type variable struct {
	name, typ         string
	pointer, readOnly bool
}

type function struct {
	name       string
	parameters []variable
	results    []string
	cost       int
}

type generator struct {
	*rand.Rand
	typeMix
	out       strings.Builder
	names     int
	functions []function
	tables    []variable
	mayPanic  bool

	// Of the function being written:
	scope   []variable
	results []string
	labels  []*label
	// budget is how many statements are left to write.
	budget int
	// iterations is how often the current statement may run, and cost the sum of that over all statements.
	iterations, cost int
}

type label struct {
	name           string
	isLoop, isUsed bool
}

// Kernel returns the source of a func Kernel<seed>(sl.Thread, Data), and of its helpers and tables.
func Kernel(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), typeMix: newTypeMix(seed%2 == 0)}
	g.tables = []variable{{name: "lookUp", typ: "[5]int32", readOnly: true}}
	for i := range g.IntN(2) {
		g.table(fmt.Sprintf("table%d_%d", seed, i))
	}
	g.mayPanic = g.IntN(3) == 0
	for i := range g.IntN(3) {
		g.helper(fmt.Sprintf("helper%d_%d", seed, i), g.someTypes())
	}
	g.printf("//scoria:float64\nfunc Kernel%d(t sl.Thread, in Data) {", seed)
	g.printf("cell := &in.Cells[t.X]")
	g.printf("sum := func() uint32 {")
	g.body(kernelScope, nil, 20)
	g.printf("}()\ncell.N ^= sum")
	if !g.testsRanges {
		g.scope = slices.Concat(kernelScope, g.tables)
		g.printf("in.Rough[t.X] = %s", g.inexactCall())
	}
	g.printf("}")
	return g.out.String()
}

var kernelScope = []variable{
	{name: "cell", typ: "Big", pointer: true},
	{name: "t.X", typ: "int", readOnly: true},
	{name: "len(in.Cells)", typ: "int", readOnly: true},
	{name: "in.Bias", typ: "int32", readOnly: true},
	{name: "in.Table", typ: "[5]int32", readOnly: true},
	{name: "in.N", typ: "int", readOnly: true},
	{name: "in.M", typ: "int", readOnly: true},
	{name: "in.U", typ: "uint", readOnly: true},
	{name: "in.Sizes", typ: "[3]int", readOnly: true},
	{name: "in.Scale", typ: "float64", readOnly: true},
}

// table declares a package's variable, whose value comes from a function that the kernel may call too.
func (g *generator) table(name string) {
	typ := pick(g, g.all...)
	f := g.helper("fill"+name, []string{typ})
	g.scope = g.tables
	var args []string
	for _, p := range f.parameters[1:] {
		arg := g.expression(p.typ, 1)
		if p.pointer {
			arg = "new(" + arg + ")"
		}
		args = append(args, arg)
	}
	g.printf("var %[1]s = func() (all [3]struct{ H uint32; V %[2]s }) {", name, typ)
	g.printf("for i := range all {\nall[i].H, all[i].V = %s(%s(i)*77, %s)\n}", f.name, f.parameters[0].typ, strings.Join(args, ", "))
	g.printf("return all\n}()")
	g.tables = append(g.tables,
		variable{name: name + "[%3].H", typ: "uint32", readOnly: true},
		variable{name: name + "[%3].V", typ: typ, readOnly: true})
}

func (g *generator) someTypes() (types []string) {
	for range g.IntN(3) {
		types = append(types, pick(g, g.all...))
	}
	return types
}

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) helper(name string, results []string) function {
	f := function{name: name, parameters: []variable{{name: g.name(), typ: pick(g, g.integers...)}}, results: results}
	for _, typ := range g.someTypes() {
		f.parameters = append(f.parameters, variable{name: g.name(), typ: typ, pointer: g.IntN(3) == 0})
	}
	var parameters []string
	for _, p := range f.parameters {
		if p.pointer {
			parameters = append(parameters, p.name+" *"+p.typ)
		} else {
			parameters = append(parameters, p.name+" "+p.typ)
		}
	}
	resultTypes := append([]string{"uint32"}, f.results...)
	g.printf("//scoria:float64\nfunc %s(%s) (%s) {", name, strings.Join(parameters, ", "), strings.Join(resultTypes, ", "))
	g.body(f.parameters, f.results, 8)
	g.printf("}")
	f.cost = g.cost
	g.functions = append(g.functions, f)
	return f
}

// body writes a function's body, which returns the hash h before its other results.
func (g *generator) body(parameters []variable, results []string, statements int) {
	g.scope = slices.Concat(parameters, g.tables)
	g.results = results
	g.labels = nil
	g.budget = statements
	g.iterations = 1
	g.cost = 0
	g.printf("h := uint32(1)")
	for range 2 {
		g.declare()
	}
	for g.budget > 0 {
		g.statement()
	}
	g.hash(g.scope)
	for _, table := range g.tables[1:] {
		g.printf("h = h*31 + %s", digest(strings.ReplaceAll(table.name, "%3", "h%3"), table.typ))
	}
	g.returnStatement()
}

func (g *generator) hash(variables []variable) {
	for _, v := range variables {
		if !v.readOnly {
			g.printf("h = h*31 + %s", digest(v.lvalue(), v.typ))
		}
	}
}

func (v variable) lvalue() string {
	if v.pointer {
		return "(*" + v.name + ")"
	}
	return v.name
}
