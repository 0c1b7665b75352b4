package randomgo

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var indexMark = regexp.MustCompile(`%\d+`)

// place returns a variable of the scope, or a part of one, that has a type. It is empty if there is none.
func (w *writer) place(scope []variable, typ string, writable bool, depth int) string {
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
	for _, i := range w.Perm(len(scope)) {
		if v := scope[i]; found == nil && (!writable || !v.readOnly) {
			collect(v.place(), v.typ)
		}
	}
	if found == nil {
		return ""
	}
	return indexMark.ReplaceAllStringFunc(pick(w, found...), func(mark string) string {
		if length, _ := strconv.Atoi(mark[1:]); depth <= 0 || w.IntN(2) == 0 {
			return strconv.Itoa(w.IntN(length))
		}
		return w.expression(pick(w, "uint32", "uint32", "uint", "uint16"), depth-1) + mark
	})
}

// expression is never a constant, since Go refuses constants that overflow. It has no effects.
func (w *writer) expression(typ string, depth int) string {
	if depth <= 0 || w.IntN(5) == 0 {
		if place := w.place(w.scope, typ, false, depth); place != "" {
			return place
		}
	}
	of := func(typ string) string { return w.expression(typ, depth-1) }
	switch typ {
	case "bool":
		return w.condition(depth)
	case "float32":
		return w.single(depth)
	case "float64":
		return w.double(depth)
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
	return w.integer(typ, depth)
}

func (w *writer) integer(typ string, depth int) string {
	of := func(typ string) string { return w.expression(typ, depth-1) }
	operand := func() string {
		if w.IntN(3) == 0 {
			return pick(w, edges[typ]...)
		}
		return of(typ)
	}
	if depth <= 0 {
		return fmt.Sprintf("%s(%s)", typ, of("int32"))
	}
	if (typ == "int" || typ == "uint") && w.IntN(3) == 0 {
		return w.bounded(typ, depth)
	}
	switch w.IntN(12) {
	case 0:
		return fmt.Sprintf("%s(%s)", typ, of(pick(w, w.integers...)))
	case 1:
		if w.isForRanges {
			return fmt.Sprintf("%s(%s)", typ, pick(w, w.floatBits(depth), "bit("+of("bool")+")"))
		}
		return fmt.Sprintf("%s(%s)", typ, pick(w, "int32("+of("float32")+")", "int("+of(pick(w, "float32", "float64"))+")", of("Small")+".Sum()", "bit("+of("bool")+")"))
	case 2:
		return fmt.Sprintf("(%s%s)", pick(w, "-", "^"), of(typ))
	case 3:
		return fmt.Sprintf("%s(%s, %s)", pick(w, "min", "max"), of(typ), operand())
	case 4, 5:
		count := pick(w, strconv.Itoa(w.IntN(70)), of("uint32"), "("+of("uint16")+" % 70)", "("+of(pick(w, "int32", "int"))+" & 63)", of("uint"))
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(w, "<<", ">>"), count)
	case 6, 7:
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(w, "/", "%"), pick(w, pick(w, edges[typ]...), "("+of(typ)+" | 1)"))
	}
	return fmt.Sprintf("(%s %s %s)", of(typ), pick(w, "+", "-", "*", "&", "|", "^", "&^"), operand())
}

func (w *writer) condition(depth int) string {
	of := func(typ string) string { return w.expression(typ, depth-1) }
	switch typ := pick(w, w.all...); {
	case depth > 0 && w.IntN(4) == 0:
		return fmt.Sprintf("(%s %s %s%s)", of("bool"), pick(w, "&&", "||", "!="), pick(w, "", "!"), of("bool"))
	case w.IntN(2) == 0 || typ == "bool": // true about half of the time
		return fmt.Sprintf("(%s>>%d&1 == 0)", of(pick(w, "int32", "uint32")), w.IntN(8))
	case !slices.Contains(w.scalars, typ):
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(w, "==", "!="), of(typ))
	case edges[typ] != nil && w.IntN(3) == 0:
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(w, "<", "<=", ">", ">=", "=="), pick(w, edges[typ]...))
	default:
		return fmt.Sprintf("(%s %s %s)", of(typ), pick(w, comparisons...), of(typ))
	}
}

// test is a condition that may change h, which nothing else in it reads.
func (w *writer) test() string {
	if w.IntN(3) > 0 {
		return w.condition(2)
	}
	return fmt.Sprintf("%s %s flip(&h, %s)", w.condition(1), pick(w, "&&", "||"), w.condition(1))
}

func (w *writer) list(types []string) string {
	values := make([]string, len(types))
	for i, typ := range types {
		values[i] = w.expression(typ, 2)
	}
	return strings.Join(values, ", ")
}
