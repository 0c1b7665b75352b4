// Package randomgo writes random kernels for the compiler's tests.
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

type writer struct {
	*rand.Rand
	palette
	out       strings.Builder
	names     int
	functions []function
	tables    []variable
	mayPanic  bool

	// Of the function being written:
	scope   []variable
	results []string
	labels  []*label
	// budget is the statements left to write. Turns is how often the current one may run, and cost the sum of that.
	budget, turns, cost int
}

type label struct {
	name           string
	isLoop, isUsed bool
}

// Kernel returns the source of a func Kernel<seed>(sl.Thread, Data), and of its helpers and tables.
func Kernel(seed int) string {
	w := &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), palette: newPalette(seed%2 == 0)}
	w.tables = []variable{{name: "lookUp", typ: "[5]int32", readOnly: true}}
	for i := range w.IntN(2) {
		w.table(fmt.Sprintf("table%d_%d", seed, i))
	}
	w.mayPanic = w.IntN(3) == 0
	for i := range w.IntN(3) {
		w.helper(fmt.Sprintf("helper%d_%d", seed, i), w.someTypes())
	}
	w.printf("//scoria:float64\nfunc Kernel%d(t sl.Thread, in Data) {", seed)
	w.printf("cell := &in.Cells[t.X]")
	w.printf("sum := func() uint32 {")
	w.body(kernelScope, nil, 20)
	w.printf("}()\ncell.N ^= sum")
	if !w.isForRanges {
		w.scope = slices.Concat(kernelScope, w.tables)
		w.printf("in.Rough[t.X] = %s", w.rough())
	}
	w.printf("}")
	return w.out.String()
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
func (w *writer) table(name string) {
	typ := pick(w, w.all...)
	f := w.helper("fill"+name, []string{typ})
	w.scope = w.tables
	var args []string
	for _, p := range f.parameters[1:] {
		arg := w.expression(p.typ, 1)
		if p.pointer {
			arg = "new(" + arg + ")"
		}
		args = append(args, arg)
	}
	w.printf("var %[1]s = func() (all [3]struct{ H uint32; V %[2]s }) {", name, typ)
	w.printf("for i := range all {\nall[i].H, all[i].V = %s(%s(i)*77, %s)\n}", f.name, f.parameters[0].typ, strings.Join(args, ", "))
	w.printf("return all\n}()")
	w.tables = append(w.tables,
		variable{name: name + "[%3].H", typ: "uint32", readOnly: true},
		variable{name: name + "[%3].V", typ: typ, readOnly: true})
}

func (w *writer) someTypes() (types []string) {
	for range w.IntN(3) {
		types = append(types, pick(w, w.all...))
	}
	return types
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

func pick[T any](w *writer, from ...T) T { return from[w.IntN(len(from))] }

func (w *writer) name() string {
	w.names++
	return fmt.Sprint("v", w.names)
}

func (w *writer) helper(name string, results []string) function {
	f := function{name: name, parameters: []variable{{name: w.name(), typ: pick(w, w.integers...)}}, results: results}
	for _, typ := range w.someTypes() {
		f.parameters = append(f.parameters, variable{name: w.name(), typ: typ, pointer: w.IntN(3) == 0})
	}
	var parameters []string
	for _, p := range f.parameters {
		parameters = append(parameters, p.name+" "+map[bool]string{true: "*"}[p.pointer]+p.typ)
	}
	w.printf("//scoria:float64\nfunc %s(%s) (%s) {", name, strings.Join(parameters, ", "), strings.Join(append([]string{"uint32"}, f.results...), ", "))
	w.body(f.parameters, f.results, 8)
	w.printf("}")
	f.cost = w.cost
	w.functions = append(w.functions, f)
	return f
}

// body returns the hash h before its other results.
func (w *writer) body(parameters []variable, results []string, statements int) {
	w.scope = slices.Concat(parameters, w.tables)
	w.results, w.labels, w.budget, w.turns, w.cost = results, nil, statements, 1, 0
	w.printf("h := uint32(1)")
	for range 2 {
		w.declare()
	}
	for w.budget > 0 {
		w.statement()
	}
	w.hash(w.scope)
	for _, table := range w.tables[1:] {
		w.printf("h = h*31 + %s", digest(strings.ReplaceAll(table.name, "%3", "h%3"), table.typ))
	}
	w.returnStatement()
}

func (w *writer) hash(variables []variable) {
	for _, v := range variables {
		if !v.readOnly {
			w.printf("h = h*31 + %s", digest(v.place(), v.typ))
		}
	}
}

func (v variable) place() string {
	if v.pointer {
		return "(*" + v.name + ")"
	}
	return v.name
}
