package randomgo

import (
	"fmt"
	"slices"
	"strings"
)

// mostCost keeps a kernel well under the 65,535 turns after which Mesa 22's lavapipe stops its loops.
const mostCost = 2000

func (w *writer) statement() {
	w.budget--
	w.cost += w.turns
	w.leaveTrace()
	if w.isForRanges && w.IntN(4) == 0 {
		w.refine()
		return
	}
	pick(w,
		w.risk, w.risk, w.declare, w.declarePointer, w.movePointer, w.assign, w.assign, w.assignSeveral, w.update, w.update, w.call, w.call,
		w.ifStatement, w.ifStatement, w.loop, w.loop, w.loop, w.switchStatement, w.leave, w.leave, w.leave, w.closure,
	)()
}

func (w *writer) add(v variable) {
	w.printf("_ = %s", v.name)
	w.scope = append(w.scope, v)
}

func (w *writer) declare() {
	v := variable{name: w.name(), typ: pick(w, w.all...)}
	if w.IntN(5) == 0 {
		w.printf("var %s %s", v.name, v.typ)
	} else {
		w.printf("%s := %s", v.name, w.expression(v.typ, 3))
	}
	w.add(v)
}

// target returns something to assign to, and its type.
func (w *writer) target(types []string) (place, typ string) {
	for range 20 {
		if typ = pick(w, types...); place == "" {
			if place = w.place(w.scope, typ, true, 2); place != "" {
				return place, typ
			}
		}
	}
	return "h", "uint32"
}

func (w *writer) declarePointer() {
	if place, typ := w.target(w.all); place != "h" {
		v := variable{name: w.name(), typ: typ, pointer: true}
		w.printf("%s := &%s", v.name, place)
		w.add(v)
	}
}

// movePointer aims a pointer at something declared before it, and so at nothing that it outlives.
func (w *writer) movePointer() {
	for _, i := range w.Perm(len(w.scope)) {
		if v := w.scope[i]; v.pointer && v.name != "cell" {
			older := slices.DeleteFunc(slices.Clone(w.scope[:i]), func(v variable) bool { return v.readOnly })
			if place := w.place(older, v.typ, true, 2); place != "" {
				w.printf("if %s {\n%s = &%s\n}", w.condition(1), v.name, place)
				return
			}
		}
	}
	w.declarePointer()
}

func (w *writer) assign() {
	place, typ := w.target(w.all)
	w.printf("%s = %s", place, w.expression(typ, 3))
}

func (w *writer) assignSeveral() {
	places, types := make([]string, 2+w.IntN(2)), make([]string, 0, 3)
	for i := range places {
		place, typ := w.target(w.scalars)
		places[i], types = place, append(types, typ)
	}
	w.printf("%s = %s", strings.Join(places, ", "), w.list(types))
}

func (w *writer) update() {
	place, typ := w.target(w.integers)
	switch small := w.place(w.scope, "Small", true, 1); {
	case w.IntN(4) == 0:
		w.printf("%s%s", place, pick(w, "++", "--"))
	case w.IntN(4) == 0 && small != "":
		w.printf("%s.Stir(%s)", small, w.expression("int32", 2))
	default:
		w.printf("%s %s= %s", place, pick(w, "+", "-", "*", "^", "|", "&^"), w.expression(typ, 2))
	}
}

func (w *writer) call() {
	if len(w.functions) == 0 {
		w.assign()
		return
	}
	f := pick(w, w.functions...)
	var args []string
	for _, p := range f.parameters {
		arg := w.expression(p.typ, 1)
		if p.pointer {
			arg = "&" + w.place(w.scope, p.typ, true, 1)
		}
		args = append(args, arg)
	}
	if slices.Contains(args, "&") || w.cost+w.turns*f.cost > mostCost {
		return
	}
	w.cost, w.budget = w.cost+w.turns*f.cost, w.budget-1
	results, names := make([]variable, 1+len(f.results)), make([]string, 1+len(f.results))
	for i, typ := range append([]string{"uint32"}, f.results...) {
		results[i] = variable{name: w.name(), typ: typ}
		names[i] = results[i].name
	}
	w.printf("%s := %s(%s)", strings.Join(names, ", "), f.name, strings.Join(args, ", "))
	for _, v := range results {
		w.add(v)
	}
}

func (w *writer) block(more ...variable) {
	outer := len(w.scope)
	for _, v := range more {
		w.add(v)
	}
	w.printf("h = h*5 + %d", w.IntN(1000))
	for n := 1 + w.IntN(4); n > 0 && w.budget > 0; n-- {
		w.statement()
	}
	w.hash(w.scope[outer:])
	w.scope = w.scope[:outer]
}

func (w *writer) ifStatement() {
	w.printf("if %s {", w.test())
	for w.block(); w.IntN(4) == 0; w.block() {
		w.printf("} else if %s {", w.test())
	}
	if w.IntN(2) == 0 {
		w.printf("} else {")
		w.block()
	}
	w.printf("}")
}

// labelled writes a label before a statement, if that uses it; Go refuses one that is not used.
func (w *writer) labelled(isLoop bool, write func()) {
	l, before := &label{name: "L" + w.name(), isLoop: isLoop}, w.out.String()
	w.out.Reset()
	w.labels = append(w.labels, l)
	write()
	w.labels = w.labels[:len(w.labels)-1]
	statement := w.out.String()
	if w.out.Reset(); l.isUsed {
		before += l.name + ":\n"
	}
	w.out.WriteString(before + statement)
}

func (w *writer) loop() {
	const mostTurns = 5
	if w.turns > mostTurns*mostTurns {
		return
	}
	i, x, typ := w.name(), w.name(), pick(w, w.integers...)
	counter, bound := []variable{{name: i, typ: typ, readOnly: true}}, fmt.Sprintf("(%s %% %d)", w.expression(typ, 1), mostTurns+1)
	var head string
	switch array := w.place(w.scope, "[5]int32", true, 1); w.IntN(9) {
	case 0:
		head = fmt.Sprintf("for %[1]s := %[2]s(0); %[1]s < %[3]s; %[1]s++ {", i, typ, bound)
	case 1:
		w.printf("%s := %s", i, bound)
		head = fmt.Sprintf("for %[1]s > 0 {\n%[1]s--", i)
	case 2:
		w.printf("var %s %s", i, typ)
		head = fmt.Sprintf("for {\nif %[1]s++; %[1]s > 3 {\nbreak\n}", i)
	case 3:
		head = fmt.Sprintf("for %s := range %s {", i, bound)
		counter[0].readOnly = false
	case 4:
		head = fmt.Sprintf("for %[1]s := %[2]s(1); %[1]s < %[3]d; %[1]s += 2 {", i, typ, 2*mostTurns)
	case 5, 6:
		head = w.steppingHead(i, mostTurns)
		counter[0].typ = "int"
	default:
		if array == "" {
			array = w.expression("[5]int32", 1)
		} else {
			array = fmt.Sprintf(pick(w, "%s", "&%s", "%s[1:4]"), array)
		}
		head, counter = fmt.Sprintf("for %s, %s := range %s {\nh += uint32(%[1]s)", i, x, array), []variable{{name: x, typ: "int32"}}
	}
	w.turns *= mostTurns
	w.labelled(true, func() {
		w.printf("%s", head)
		w.block(counter...)
		w.printf("}")
	})
	w.turns /= mostTurns
}

func (w *writer) switchStatement() {
	w.labelled(false, func() {
		tagged, clauses := w.IntN(2) == 0, 1+w.IntN(3)
		w.printf("switch %s {", map[bool]string{true: w.expression("uint32", 2) + " % 5"}[tagged])
		for i, fallback := 0, w.IntN(clauses+1); i < clauses; i++ {
			switch {
			case i == fallback:
				w.printf("default:")
			case tagged:
				w.printf("case %d, %s %% 4:", i, w.expression("uint32", 1))
			default:
				w.printf("case %s:", w.test())
			}
			if w.block(); i+1 < clauses && w.IntN(3) == 0 {
				w.printf("fallthrough")
			}
		}
		w.printf("}")
	})
}

func (w *writer) returnStatement() {
	w.printf("return %s", strings.TrimSuffix("h, "+w.list(w.results), ", "))
}

func (w *writer) leave() {
	if len(w.labels) == 0 && w.IntN(3) > 0 {
		w.loop()
		return
	}
	w.printf("if %s {", w.test())
	defer w.printf("}")
	if len(w.labels) == 0 || w.IntN(5) == 0 {
		w.returnStatement()
		return
	}
	l, verb := pick(w, w.labels...), "break"
	if l.isLoop && w.IntN(2) == 0 {
		verb = "continue"
	}
	if l == w.labels[len(w.labels)-1] && w.IntN(2) == 0 {
		w.printf("%s", verb)
		return
	}
	l.isUsed = true
	w.printf("%s %s", verb, l.name)
}

// closure declares a function that shares the variables around it, and calls it twice.
func (w *writer) closure() {
	name, parameter := w.name(), variable{name: w.name(), typ: pick(w, w.scalars...)}
	labels, results := w.labels, w.results
	w.labels, w.results, w.turns = nil, nil, 2*w.turns
	w.printf("%s := func(%s %s) uint32 {", name, parameter.name, parameter.typ)
	w.block(parameter)
	w.printf("return h\n}")
	w.labels, w.results, w.turns = labels, results, w.turns/2
	for range 2 {
		w.printf("h = %s(%s) + 1", name, w.expression(parameter.typ, 1))
	}
}
