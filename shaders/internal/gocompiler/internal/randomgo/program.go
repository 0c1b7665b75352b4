// Package randomgo writes random kernels for the compiler's tests.
//
// Each is valid Go whose result the language specifies: indices are in range, divisors are not zero, loops
// end, and a call with effects stands where the order is defined. Each hashes its variables as it goes.
package randomgo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Prelude declares what every kernel uses. A package with kernels holds it once.
const Prelude = `
type Small struct {
	A int32
	B [3]uint32
}

type Big struct {
	N    uint32
	W    int64
	S    Small
	Grid [2][5]int32
	List [2]Small
}

// Data has a Big for each thread to start from, and to leave its results in.
type Data struct {
	Cells []Big
	Bias  int32
	Table [5]int32
}

func (s Small) Sum() int32 { return s.A + int32(s.B[0]^s.B[2]) }

func (s *Small) Stir(x int32) { s.A, s.B[uint32(x)%3] = int32(s.B[1])-x, uint32(s.A) }

func flip(h *uint32, x bool) bool {
	*h = *h*33 + 7
	return x
}

func bit(x bool) uint32 {
	if x {
		return 1
	}
	return 0
}

func exact(x float32) float32 { return float32(int32(x) % 2048) }

var lookUp = [5]int32{-1, 1 << 30, 7, -2147483648, 0}
`

var (
	integers = []string{"int32", "uint32", "int32", "uint32", "int32", "uint32", "int64", "uint64", "int8", "uint16"}
	scalars  = append([]string{"bool", "float32"}, integers...)
	all      = append([]string{"Small", "Small", "Big", "[3]uint32", "[5]int32"}, scalars...)
)

// parts lists how to get from a type to a smaller one. A % and a digit are an index below that number.
var parts = map[string][]struct{ path, typ string }{
	"Small":     {{".A", "int32"}, {".B", "[3]uint32"}},
	"Big":       {{".N", "uint32"}, {".W", "int64"}, {".S", "Small"}, {".Grid[%2]", "[5]int32"}, {".List[%2]", "Small"}},
	"[3]uint32": {{"[%3]", "uint32"}},
	"[5]int32":  {{"[%5]", "int32"}},
}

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
	out       strings.Builder
	names     int
	functions []function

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

// Kernel returns the source of a func Kernel<seed>(sl.Thread, Data), and of its helpers.
func Kernel(seed int) string {
	w := &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	for i := range w.IntN(4) {
		w.helper(fmt.Sprintf("helper%d_%d", seed, i))
	}
	w.printf("func Kernel%d(t sl.Thread, in Data) {", seed)
	w.printf("cell := &in.Cells[t.X]")
	w.printf("sum := func() uint32 {")
	w.body([]variable{{"cell", "Big", true, false}, {"in.Bias", "int32", false, true}, {"in.Table", "[5]int32", false, true}}, nil, 24)
	w.printf("}()\ncell.N ^= sum\n}")
	return w.out.String()
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

func pick[T any](w *writer, from ...T) T { return from[w.IntN(len(from))] }

func (w *writer) name() string {
	w.names++
	return fmt.Sprint("v", w.names)
}

func (w *writer) helper(name string) {
	f := function{name: name, parameters: []variable{{name: w.name(), typ: "int32"}}}
	for range w.IntN(3) {
		f.parameters = append(f.parameters, variable{name: w.name(), typ: pick(w, all...), pointer: w.IntN(3) == 0})
	}
	for range w.IntN(3) {
		f.results = append(f.results, pick(w, all...))
	}
	var parameters []string
	for _, p := range f.parameters {
		parameters = append(parameters, p.name+" "+map[bool]string{true: "*"}[p.pointer]+p.typ)
	}
	w.printf("func %s(%s) (%s) {", name, strings.Join(parameters, ", "), strings.Join(append([]string{"uint32"}, f.results...), ", "))
	w.body(f.parameters, f.results, 8)
	w.printf("}")
	f.cost = w.cost
	w.functions = append(w.functions, f)
}

// body returns the hash h before its other results.
func (w *writer) body(parameters []variable, results []string, statements int) {
	w.scope = append(slices.Clone(parameters), variable{"lookUp", "[5]int32", false, true})
	w.results, w.labels, w.budget, w.turns, w.cost = results, nil, statements, 1, 0
	w.printf("h := uint32(1)")
	for range 2 {
		w.declare()
	}
	for w.budget > 0 {
		w.statement()
	}
	w.hash(w.scope)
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

func digest(x, typ string) string {
	format := map[string]string{
		"bool": "bit(X)", "float32": "uint32(int32(X))", "int64": "uint32(X^X>>32)", "uint64": "uint32(X^X>>32)",
		"[3]uint32": "X[0] + 3*X[1] + 5*X[2]", "[5]int32": "uint32(X[0] + 3*X[1] + 5*X[2] + 7*X[3] + 9*X[4])",
		"Small": "uint32(X.Sum()) + X.B[1]", "Big": "X.N + uint32(X.W) + uint32(X.S.Sum()+X.List[1].A+X.List[0].Sum()+X.Grid[0][1]+X.Grid[1][4])",
	}[typ]
	if format == "" {
		format = "uint32(X)"
	}
	return strings.ReplaceAll(format, "X", x)
}
