package main

import (
	"fmt"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// format writes a type as Go does, but with aliases resolved, no parameter names, and type parameters numbered.
func (l *lister) format(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // byte is uint8
	case *types.Named:
		return l.typeName(t) + bracketed(mapped(t.TypeArgs().Types(), l.format))
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index()+1)
	case *types.Pointer:
		return "*" + l.format(t.Elem())
	case *types.Slice:
		return "[]" + l.format(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.format(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", l.format(t.Key()), l.format(t.Elem()))
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + l.format(t.Elem())
	case *types.Signature:
		return "func" + l.signature(t)
	case *types.Struct:
		fields := mapped(t.Fields(), func(f *types.Var) string { return f.Name() + " " + l.format(f.Type()) })
		return "struct{" + strings.Join(fields, "; ") + "}"
	case *types.Union:
		terms := mapped(t.Terms(), l.term)
		slices.Sort(terms)
		return strings.Join(terms, " | ")
	case *types.Interface:
		return l.interfaceType(t)
	default:
		return t.String()
	}
}

func (l *lister) term(t *types.Term) string {
	if t.Tilde() {
		return "~" + l.format(t.Type())
	}
	return l.format(t.Type())
}

func (l *lister) interfaceType(t *types.Interface) string {
	if t.Empty() {
		return "any"
	}
	elements := mapped(t.Methods(), func(m *types.Func) string { return m.Name() + l.signature(m.Signature()) })
	if !t.IsMethodSet() {
		elements = append(elements, mapped(t.EmbeddedTypes(), l.format)...)
	}
	return "interface{" + strings.Join(elements, "; ") + "}"
}

func (l *lister) signature(s *types.Signature) string {
	typeOf := func(v *types.Var) string { return l.format(v.Type()) }
	params := mapped(s.Params().Variables(), typeOf)
	if s.Variadic() {
		last := len(params) - 1
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := l.typeParams(s.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	switch results := mapped(s.Results().Variables(), typeOf); len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	default:
		return text + " (" + strings.Join(results, ", ") + ")"
	}
}

func (l *lister) typeParams(list *types.TypeParamList) string {
	return bracketed(mapped(list.TypeParams(), func(p *types.TypeParam) string { return l.format(p) + " " + l.format(p.Constraint()) }))
}

func bracketed(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func mapped[T any](items iter.Seq[T], format func(T) string) []string {
	var texts []string
	for item := range items {
		texts = append(texts, format(item))
	}
	return texts
}
