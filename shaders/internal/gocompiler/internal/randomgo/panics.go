package randomgo

import "fmt"

// risk writes a statement that panics in some threads. It stores nothing else, so that the order of its effects does not matter.
func (w *writer) risk() {
	if !w.mayPanic {
		w.assign()
		return
	}
	typ := pick(w, w.integers...)
	x, isRare := w.expression(typ, 1), fmt.Sprintf("h%%%d == 0", 5+w.IntN(60))
	switch w.IntN(6) {
	case 0:
		w.printf("if %s {\npanic(\"at random\")\n}", isRare)
	case 1:
		w.printf("if %s {\nh += uint32(%s[%s])\n}", isRare, w.expression("[5]int32", 0), pick(w, x, x+" % 7", x+" & 3 << 32"))
	case 2:
		w.printf("if %s {\nh += uint32(%s %s (%s %% 3))\n}", isRare, w.expression(typ, 1), pick(w, "/", "%"), x)
	case 3:
		w.printf("if %s {\nh += uint32(%s << %s)\n}", isRare, w.expression("int", 1), w.expression(pick(w, "int", "int32"), 1))
	case 4:
		w.printf("if %s {\nh += uint32(len((&[5]int32{})[%s %% 4:%s %% 7]))\n}", isRare, x, w.expression("int", 1))
	default:
		p := w.name()
		w.printf("%s := &h\nif %s {\n%[1]s = nil\n}\n*%[1]s += 3", p, isRare)
	}
}

// leaveTrace stores the hash so far, which shows how far a thread has come if it panics.
func (w *writer) leaveTrace() {
	if w.mayPanic && w.scope[0].name == "cell" {
		w.printf("cell.N += h")
	}
}
