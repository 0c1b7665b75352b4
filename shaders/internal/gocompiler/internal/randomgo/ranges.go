package randomgo

import (
	"fmt"
	"strconv"
)

// The code here gives integers bounds that a compiler can prove, often just at the edge of 32 bits.

var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

// bounded returns an int or uint that has few values.
func (g *generator) bounded(typ string, depth int) string {
	x := g.expression(typ, depth-1)
	switch g.IntN(6) {
	case 0:
		return fmt.Sprintf("%s(%s(%s))", typ, pick(g, "int8", "uint8", "int16", "uint16", "int32", "uint32"), x)
	case 1:
		return fmt.Sprintf("(%s & %s)", x, pick(g, "1", "7", "31", "63", "1023", "0xffff", "0x7fffffff", "0xffffffff", "0x1ffffffff"))
	case 2:
		return fmt.Sprintf("(%s %% %s)", x, g.constant(typ))
	case 3:
		return fmt.Sprintf("(%s >> %s)", x, pick(g, "31", "32", "33", "48", "60"))
	case 4:
		return fmt.Sprintf("min(max(%s, %s), %s)", x, g.constant(typ), g.constant(typ))
	}
	return fmt.Sprintf("(%s << (%s & %s))", g.bounded(typ, depth-1), x, pick(g, "3", "15", "31"))
}

// constant is never zero.
func (g *generator) constant(typ string) string {
	if g.IntN(4) == 0 {
		return strconv.Itoa(1 + g.IntN(70))
	}
	return pick(g, edgeValues[typ]...)
}

// comparison compares x with something.
func (g *generator) comparison(x, typ string) string {
	other := pick(g, "0", g.constant(typ), g.constant(typ), g.expression(typ, 0), g.bounded(typ, 1))
	switch g.IntN(6) {
	case 0:
		return fmt.Sprintf("uint(%s) < %s", x, pick(g, g.constant("uint"), g.expression("uint", 1)))
	case 1:
		return fmt.Sprintf("%s(%s) %s %s", pick(g, "int32", "uint32"), x, pick(g, comparisons...), pick(g, "0", "100", "0x7fffffff"))
	case 2:
		return fmt.Sprintf("!(%s %s %s)", other, pick(g, comparisons...), x)
	}
	return fmt.Sprintf("%s %s %s", x, pick(g, comparisons...), other)
}

// rangeTest tests a variable, and then computes with it on both sides of the branch and after it.
func (g *generator) rangeTest() {
	typ := pick(g, "int", "int", "uint")
	x := g.lvalue(g.scope, typ, true, 0)
	if x == "" || g.IntN(2) == 0 {
		x = g.name()
		g.printf("%s := %s", x, g.expression(typ, 2))
		g.add(variable{name: x, typ: typ})
	}
	use := func() {
		result := fmt.Sprintf("(%s %s %s)", x, pick(g, "+", "-", "*", "/", "%", "^"), g.constant(typ))
		g.printf("h = h*3 + %s", digest(result, typ))
		if g.IntN(3) == 0 {
			g.printf("%s = %s", x, pick(g, result, g.constant(typ), g.bounded(typ, 1)))
		}
	}
	first := g.comparison(x, typ)
	second := g.comparison(x, typ)
	between := fmt.Sprintf("%s >= %s && %[1]s <= %[3]s", x, pick(g, "0", g.constant(typ)), g.constant(typ))
	outside := fmt.Sprintf("%s < %s || %[1]s > %[3]s", x, pick(g, "0", g.constant(typ)), g.constant(typ))
	g.printf("if %s {", pick(g, first, first+" && "+second, first+" || "+second, between, outside))
	use()
	g.block()
	g.printf("} else {")
	use()
	g.printf("}")
	use()
}

// steppingHead returns the head of a loop whose int counter can start anywhere, and can leave 32 bits on its way.
func (g *generator) steppingHead(i string, maxIterations int) string {
	start := pick(g, g.expression("int", 1), g.bounded("int", 1), g.constant("int"))
	step := pick(g, " + 1", " - 1", " + "+g.constant("int"), " * "+g.constant("int"), " >> 7", " + "+g.expression("int", 0))
	return fmt.Sprintf("for %[1]s, n%[1]s := %[2]s, 0; %[3]s && n%[1]s < %[4]d; %[1]s, n%[1]s = %[1]s%[5]s, n%[1]s+1 {",
		i, start, g.comparison(i, "int"), maxIterations, step)
}
