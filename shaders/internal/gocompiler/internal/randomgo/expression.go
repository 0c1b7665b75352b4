package randomgo

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var indexMark = regexp.MustCompile(`%\d+`)

// lvalue returns a variable of the scope, or a part of one, that has a type. It is empty if there is none.
func (g *generator) lvalue(scope []variable, typ string, writable bool, depth int) string {
	var found []string
	var collect func(path, have string)
	collect = func(path, have string) {
		if have == typ {
			found = append(found, path)
		}
		for _, part := range parts[have] {
			collect(path+part.path, part.typ)
		}
	}
	for _, i := range g.Perm(len(scope)) {
		if v := scope[i]; found == nil && (!writable || !v.readOnly) {
			collect(v.lvalue(), v.typ)
		}
	}
	if found == nil {
		return ""
	}
	return indexMark.ReplaceAllStringFunc(pick(g, found...), func(mark string) string {
		length, _ := strconv.Atoi(mark[1:])
		if depth <= 0 || g.IntN(2) == 0 {
			return strconv.Itoa(g.IntN(length))
		}
		return g.expression(pick(g, "uint32", "uint32", "uint", "uint16"), depth-1) + mark
	})
}

// expression is never a constant, since Go refuses constants that overflow. It has no effects.
func (g *generator) expression(typ string, depth int) string {
	if depth <= 0 || g.IntN(5) == 0 {
		if lvalue := g.lvalue(g.scope, typ, false, depth); lvalue != "" {
			return lvalue
		}
	}
	of := func(typ string) string { return g.expression(typ, depth-1) }
	switch typ {
	case "bool":
		return g.condition(depth)
	case "float32":
		return g.float32Expr(depth)
	case "float64":
		return g.float64Expr(depth)
	case "Span":
		return fmt.Sprintf("(Span{%s, %s, %s})", of("int"), of("uint"), of("int32"))
	case "[3]int", "[17]int":
		return fmt.Sprintf("(%s{%s, 2: %s})", typ, of("int"), of("int"))
	case "Small":
		return fmt.Sprintf("(Small{%s, %s})", of("int32"), of("[3]uint32"))
	case "Big":
		return fmt.Sprintf("(Big{W: %s, S: %s, Grid: [2][5]int32{1: %s}})", of("int64"), of("Small"), of("[5]int32"))
	case "[3]uint32":
		return fmt.Sprintf("([3]uint32{%s, 2: %s})", of("uint32"), of("uint32"))
	case "[5]int32":
		return fmt.Sprintf("([5]int32{1: %s, -3, 4: %s})", of("int32"), of("int32"))
	}
	return g.integer(typ, depth)
}

func (g *generator) integer(typ string, depth int) string {
	of := func(typ string) string { return g.expression(typ, depth-1) }
	operand := func() string {
		if g.IntN(3) == 0 {
			return pick(g, edgeValues[typ]...)
		}
		return of(typ)
	}
	if depth <= 0 {
		return fmt.Sprintf("%s(%s)", typ, of("int32"))
	}
	if (typ == "int" || typ == "uint") && g.IntN(3) == 0 {
		return g.bounded(typ, depth)
	}
	switch g.IntN(12) {
	case 0:
		return fmt.Sprintf("%s(%s)", typ, of(pick(g, g.integers...)))
	case 1:
		if g.testsRanges {
			return fmt.Sprintf("%s(%s)", typ, pick(g, g.floatBits(depth), "bit("+of("bool")+")"))
		}
		fromFloat32 := "int32(" + of("float32") + ")"
		fromAnyFloat := "int(" + of(pick(g, "float32", "float64")) + ")"
		fromMethod := of("Small") + ".Sum()"
		fromBool := "bit(" + of("bool") + ")"
		return fmt.Sprintf("%s(%s)", typ, pick(g, fromFloat32, fromAnyFloat, fromMethod, fromBool))
	case 2:
		return fmt.Sprintf("(%s%s)", pick(g, "-", "^"), of(typ))
	case 3:
		return fmt.Sprintf("%s(%s, %s)", pick(g, "min", "max"), of(typ), operand())
	case 4, 5:
		count := pick(g, strconv.Itoa(g.IntN(70)), of("uint32"), "("+of("uint16")+" % 70)", "("+of(pick(g, "int32", "int"))+" & 63)", of("uint"))
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(g, "<<", ">>"), count)
	case 6, 7:
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(g, "/", "%"), pick(g, pick(g, edgeValues[typ]...), "("+of(typ)+" | 1)"))
	}
	return fmt.Sprintf("(%s %s %s)", of(typ), pick(g, "+", "-", "*", "&", "|", "^", "&^"), operand())
}

func (g *generator) condition(depth int) string {
	of := func(typ string) string { return g.expression(typ, depth-1) }
	switch typ := pick(g, g.all...); {
	case depth > 0 && g.IntN(4) == 0:
		return fmt.Sprintf("(%s %s %s%s)", of("bool"), pick(g, "&&", "||", "!="), pick(g, "", "!"), of("bool"))
	case g.IntN(2) == 0 || typ == "bool": // true about half of the time
		return fmt.Sprintf("(%s>>%d&1 == 0)", of(pick(g, "int32", "uint32")), g.IntN(8))
	case !slices.Contains(g.scalars, typ):
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(g, "==", "!="), of(typ))
	case edgeValues[typ] != nil && g.IntN(3) == 0:
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(g, "<", "<=", ">", ">=", "=="), pick(g, edgeValues[typ]...))
	default:
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(g, comparisons...), of(typ))
	}
}

// conditionWithEffects is a condition that may change h, which nothing else in it reads.
func (g *generator) conditionWithEffects() string {
	if g.IntN(3) > 0 {
		return g.condition(2)
	}
	return fmt.Sprintf("%s %s flip(&h, %s)", g.condition(1), pick(g, "&&", "||"), g.condition(1))
}

func (g *generator) list(types []string) string {
	values := make([]string, len(types))
	for i, typ := range types {
		values[i] = g.expression(typ, 2)
	}
	return strings.Join(values, ", ")
}
