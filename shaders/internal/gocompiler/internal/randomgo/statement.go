package randomgo

import (
	"fmt"
	"slices"
	"strings"
)

// maxCost keeps a kernel well under the 65,535 iterations after which Mesa 22's lavapipe stops its loops.
const maxCost = 2000

func (g *generator) statement() {
	g.budget--
	g.cost += g.iterations
	g.storeProgress()
	if g.testsRanges && g.IntN(4) == 0 {
		g.rangeTest()
		return
	}
	// A kind of statement that is listed more often is likelier.
	write := pick(g,
		g.maybePanic, g.maybePanic, g.declare, g.declarePointer, g.movePointer,
		g.assign, g.assign, g.assignSeveral, g.update, g.update, g.call, g.call,
		g.ifStatement, g.ifStatement, g.loop, g.loop, g.loop, g.switchStatement,
		g.jump, g.jump, g.jump, g.closure,
	)
	write()
}

func (g *generator) add(v variable) {
	g.printf("_ = %s", v.name)
	g.scope = append(g.scope, v)
}

func (g *generator) declare() {
	v := variable{name: g.name(), typ: pick(g, g.all...)}
	if g.IntN(5) == 0 {
		g.printf("var %s %s", v.name, v.typ)
	} else {
		g.printf("%s := %s", v.name, g.expression(v.typ, 3))
	}
	g.add(v)
}

// target returns something to assign to, and its type.
func (g *generator) target(types []string) (lvalue, typ string) {
	for range 20 {
		typ = pick(g, types...)
		lvalue = g.lvalue(g.scope, typ, true, 2)
		if lvalue != "" {
			return lvalue, typ
		}
	}
	return "h", "uint32"
}

func (g *generator) declarePointer() {
	if lvalue, typ := g.target(g.all); lvalue != "h" {
		v := variable{name: g.name(), typ: typ, pointer: true}
		g.printf("%s := &%s", v.name, lvalue)
		g.add(v)
	}
}

// movePointer aims a pointer at something declared before it, and so at nothing that it outlives.
func (g *generator) movePointer() {
	for _, i := range g.Perm(len(g.scope)) {
		if v := g.scope[i]; v.pointer && v.name != "cell" {
			older := slices.DeleteFunc(slices.Clone(g.scope[:i]), func(v variable) bool { return v.readOnly })
			if lvalue := g.lvalue(older, v.typ, true, 2); lvalue != "" {
				g.printf("if %s {\n%s = &%s\n}", g.condition(1), v.name, lvalue)
				return
			}
		}
	}
	g.declarePointer()
}

func (g *generator) assign() {
	lvalue, typ := g.target(g.all)
	g.printf("%s = %s", lvalue, g.expression(typ, 3))
}

func (g *generator) assignSeveral() {
	places := make([]string, 2+g.IntN(2))
	types := make([]string, 0, 3)
	for i := range places {
		lvalue, typ := g.target(g.scalars)
		places[i] = lvalue
		types = append(types, typ)
	}
	g.printf("%s = %s", strings.Join(places, ", "), g.list(types))
}

func (g *generator) update() {
	lvalue, typ := g.target(g.integers)
	switch small := g.lvalue(g.scope, "Small", true, 1); {
	case g.IntN(4) == 0:
		g.printf("%s%s", lvalue, pick(g, "++", "--"))
	case g.IntN(4) == 0 && small != "":
		g.printf("%s.Stir(%s)", small, g.expression("int32", 2))
	default:
		g.printf("%s %s= %s", lvalue, pick(g, "+", "-", "*", "^", "|", "&^"), g.expression(typ, 2))
	}
}

func (g *generator) call() {
	if len(g.functions) == 0 {
		g.assign()
		return
	}
	f := pick(g, g.functions...)
	var args []string
	for _, p := range f.parameters {
		arg := g.expression(p.typ, 1)
		if p.pointer {
			arg = "&" + g.lvalue(g.scope, p.typ, true, 1)
		}
		args = append(args, arg)
	}
	if slices.Contains(args, "&") || g.cost+g.iterations*f.cost > maxCost {
		return
	}
	g.cost += g.iterations * f.cost
	g.budget--
	results := make([]variable, 1+len(f.results))
	names := make([]string, 1+len(f.results))
	for i, typ := range append([]string{"uint32"}, f.results...) {
		results[i] = variable{name: g.name(), typ: typ}
		names[i] = results[i].name
	}
	g.printf("%s := %s(%s)", strings.Join(names, ", "), f.name, strings.Join(args, ", "))
	for _, v := range results {
		g.add(v)
	}
}

func (g *generator) block(more ...variable) {
	outer := len(g.scope)
	for _, v := range more {
		g.add(v)
	}
	g.printf("h = h*5 + %d", g.IntN(1000))
	for n := 1 + g.IntN(4); n > 0 && g.budget > 0; n-- {
		g.statement()
	}
	g.hash(g.scope[outer:])
	g.scope = g.scope[:outer]
}

func (g *generator) ifStatement() {
	g.printf("if %s {", g.conditionWithEffects())
	g.block()
	for g.IntN(4) == 0 {
		g.printf("} else if %s {", g.conditionWithEffects())
		g.block()
	}
	if g.IntN(2) == 0 {
		g.printf("} else {")
		g.block()
	}
	g.printf("}")
}

// labelled writes a label before a statement, if that uses it; Go refuses one that is not used.
func (g *generator) labelled(isLoop bool, write func()) {
	l := &label{name: "L" + g.name(), isLoop: isLoop}
	before := g.out.String()
	g.out.Reset()
	g.labels = append(g.labels, l)
	write()
	g.labels = g.labels[:len(g.labels)-1]
	statement := g.out.String()
	g.out.Reset()
	if l.isUsed {
		before += l.name + ":\n"
	}
	g.out.WriteString(before + statement)
}

func (g *generator) loop() {
	const maxIterations = 5
	if g.iterations > maxIterations*maxIterations {
		return
	}
	i := g.name()
	x := g.name()
	typ := pick(g, g.integers...)
	counter := []variable{{name: i, typ: typ, readOnly: true}}
	bound := fmt.Sprintf("(%s %% %d)", g.expression(typ, 1), maxIterations+1)
	var head string
	array := g.lvalue(g.scope, "[5]int32", true, 1)
	switch g.IntN(9) {
	case 0:
		head = fmt.Sprintf("for %[1]s := %[2]s(0); %[1]s < %[3]s; %[1]s++ {", i, typ, bound)
	case 1:
		g.printf("%s := %s", i, bound)
		head = fmt.Sprintf("for %[1]s > 0 {\n%[1]s--", i)
	case 2:
		g.printf("var %s %s", i, typ)
		head = fmt.Sprintf("for {\nif %[1]s++; %[1]s > 3 {\nbreak\n}", i)
	case 3:
		head = fmt.Sprintf("for %s := range %s {", i, bound)
		counter[0].readOnly = false
	case 4:
		head = fmt.Sprintf("for %[1]s := %[2]s(1); %[1]s < %[3]d; %[1]s += 2 {", i, typ, 2*maxIterations)
	case 5, 6:
		head = g.steppingHead(i, maxIterations)
		counter[0].typ = "int"
	default:
		if array == "" {
			array = g.expression("[5]int32", 1)
		} else {
			array = fmt.Sprintf(pick(g, "%s", "&%s", "%s[1:4]"), array)
		}
		head = fmt.Sprintf("for %s, %s := range %s {\nh += uint32(%[1]s)", i, x, array)
		counter = []variable{{name: x, typ: "int32"}}
	}
	g.iterations *= maxIterations
	g.labelled(true, func() {
		g.printf("%s", head)
		g.block(counter...)
		g.printf("}")
	})
	g.iterations /= maxIterations
}

func (g *generator) switchStatement() {
	g.labelled(false, func() {
		tagged := g.IntN(2) == 0
		clauses := 1 + g.IntN(3)
		tag := g.expression("uint32", 2) + " % 5"
		if !tagged {
			tag = ""
		}
		g.printf("switch %s {", tag)
		defaultClause := g.IntN(clauses + 1)
		for i := range clauses {
			switch {
			case i == defaultClause:
				g.printf("default:")
			case tagged:
				g.printf("case %d, %s %% 4:", i, g.expression("uint32", 1))
			default:
				g.printf("case %s:", g.conditionWithEffects())
			}
			g.block()
			if i+1 < clauses && g.IntN(3) == 0 {
				g.printf("fallthrough")
			}
		}
		g.printf("}")
	})
}

func (g *generator) returnStatement() {
	g.printf("return %s", strings.TrimSuffix("h, "+g.list(g.results), ", "))
}

func (g *generator) jump() {
	if len(g.labels) == 0 && g.IntN(3) > 0 {
		g.loop()
		return
	}
	g.printf("if %s {", g.conditionWithEffects())
	defer g.printf("}")
	if len(g.labels) == 0 || g.IntN(5) == 0 {
		g.returnStatement()
		return
	}
	l := pick(g, g.labels...)
	verb := "break"
	if l.isLoop && g.IntN(2) == 0 {
		verb = "continue"
	}
	if l == g.labels[len(g.labels)-1] && g.IntN(2) == 0 {
		g.printf("%s", verb)
		return
	}
	l.isUsed = true
	g.printf("%s %s", verb, l.name)
}

// closure declares a function that shares the variables around it, and calls it twice.
func (g *generator) closure() {
	name := g.name()
	parameter := variable{name: g.name(), typ: pick(g, g.scalars...)}
	labels := g.labels
	results := g.results
	g.labels = nil
	g.results = nil
	g.iterations *= 2
	g.printf("%s := func(%s %s) uint32 {", name, parameter.name, parameter.typ)
	g.block(parameter)
	g.printf("return h\n}")
	g.labels = labels
	g.results = results
	g.iterations /= 2
	for range 2 {
		g.printf("h = %s(%s) + 1", name, g.expression(parameter.typ, 1))
	}
}
