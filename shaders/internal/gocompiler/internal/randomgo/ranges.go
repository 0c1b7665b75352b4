package randomgo

import (
	"fmt"
	"strconv"
)

// The code here gives integers bounds that a compiler can prove, often just at the edge of 32 bits.

var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

// bounded returns an int or uint that has few values.
func (w *writer) bounded(typ string, depth int) string {
	x := w.expression(typ, depth-1)
	switch w.IntN(6) {
	case 0:
		return fmt.Sprintf("%s(%s(%s))", typ, pick(w, "int8", "uint8", "int16", "uint16", "int32", "uint32"), x)
	case 1:
		return fmt.Sprintf("(%s & %s)", x, pick(w, "1", "7", "31", "63", "1023", "0xffff", "0x7fffffff", "0xffffffff", "0x1ffffffff"))
	case 2:
		return fmt.Sprintf("(%s %% %s)", x, w.constant(typ))
	case 3:
		return fmt.Sprintf("(%s >> %s)", x, pick(w, "31", "32", "33", "48", "60"))
	case 4:
		return fmt.Sprintf("min(max(%s, %s), %s)", x, w.constant(typ), w.constant(typ))
	}
	return fmt.Sprintf("(%s << (%s & %s))", w.bounded(typ, depth-1), x, pick(w, "3", "15", "31"))
}

// constant is never zero.
func (w *writer) constant(typ string) string {
	if w.IntN(4) == 0 {
		return strconv.Itoa(1 + w.IntN(70))
	}
	return pick(w, edges[typ]...)
}

// limit compares x with something.
func (w *writer) limit(x, typ string) string {
	other := pick(w, "0", w.constant(typ), w.constant(typ), w.expression(typ, 0), w.bounded(typ, 1))
	switch w.IntN(6) {
	case 0:
		return fmt.Sprintf("uint(%s) < %s", x, pick(w, w.constant("uint"), w.expression("uint", 1)))
	case 1:
		return fmt.Sprintf("%s(%s) %s %s", pick(w, "int32", "uint32"), x, pick(w, comparisons...), pick(w, "0", "100", "0x7fffffff"))
	case 2:
		return fmt.Sprintf("!(%s %s %s)", other, pick(w, comparisons...), x)
	}
	return fmt.Sprintf("%s %s %s", x, pick(w, comparisons...), other)
}

// refine tests a variable, and then computes with it on both sides of the branch and after it.
func (w *writer) refine() {
	typ := pick(w, "int", "int", "uint")
	x := w.place(w.scope, typ, true, 0)
	if x == "" || w.IntN(2) == 0 {
		x = w.name()
		w.printf("%s := %s", x, w.expression(typ, 2))
		w.add(variable{name: x, typ: typ})
	}
	use := func() {
		result := fmt.Sprintf("(%s %s %s)", x, pick(w, "+", "-", "*", "/", "%", "^"), w.constant(typ))
		w.printf("h = h*3 + %s", digest(result, typ))
		if w.IntN(3) == 0 {
			w.printf("%s = %s", x, pick(w, result, w.constant(typ), w.bounded(typ, 1)))
		}
	}
	first, second := w.limit(x, typ), w.limit(x, typ)
	between := fmt.Sprintf("%s >= %s && %[1]s <= %[3]s", x, pick(w, "0", w.constant(typ)), w.constant(typ))
	outside := fmt.Sprintf("%s < %s || %[1]s > %[3]s", x, pick(w, "0", w.constant(typ)), w.constant(typ))
	w.printf("if %s {", pick(w, first, first+" && "+second, first+" || "+second, between, outside))
	use()
	w.block()
	w.printf("} else {")
	use()
	w.printf("}")
	use()
}

// steppingHead returns the head of a loop whose int counter can start anywhere, and can leave 32 bits on its way.
func (w *writer) steppingHead(i string, mostIterations int) string {
	start := pick(w, w.expression("int", 1), w.bounded("int", 1), w.constant("int"))
	step := pick(w, " + 1", " - 1", " + "+w.constant("int"), " * "+w.constant("int"), " >> 7", " + "+w.expression("int", 0))
	return fmt.Sprintf("for %[1]s, n%[1]s := %[2]s, 0; %[3]s && n%[1]s < %[4]d; %[1]s, n%[1]s = %[1]s%[5]s, n%[1]s+1 {",
		i, start, w.limit(i, "int"), mostIterations, step)
}
