package randomgo

import "fmt"

// maybePanic writes a statement that panics in some threads. It stores nothing else, so that the order of its effects does not matter.
func (g *generator) maybePanic() {
	if !g.mayPanic {
		g.assign()
		return
	}
	typ := pick(g, g.integers...)
	x := g.expression(typ, 1)
	isRare := fmt.Sprintf("h%%%d == 0", 5+g.IntN(60))
	switch g.IntN(6) {
	case 0:
		g.printf("if %s {\npanic(\"at random\")\n}", isRare)
	case 1:
		g.printf("if %s {\nh += uint32(%s[%s])\n}", isRare, g.expression("[5]int32", 0), pick(g, x, x+" % 7", x+" & 3 << 32"))
	case 2:
		g.printf("if %s {\nh += uint32(%s %s (%s %% 3))\n}", isRare, g.expression(typ, 1), pick(g, "/", "%"), x)
	case 3:
		g.printf("if %s {\nh += uint32(%s << %s)\n}", isRare, g.expression("int", 1), g.expression(pick(g, "int", "int32"), 1))
	case 4:
		g.printf("if %s {\nh += uint32(len((&[5]int32{})[%s %% 4:%s %% 7]))\n}", isRare, x, g.expression("int", 1))
	default:
		p := g.name()
		g.printf("%s := &h\nif %s {\n%[1]s = nil\n}\n*%[1]s += 3", p, isRare)
	}
}

// storeProgress stores the hash so far, which shows how far a thread has come if it panics.
func (g *generator) storeProgress() {
	if g.mayPanic && g.scope[0].name == "cell" {
		g.printf("cell.N += h")
	}
}
