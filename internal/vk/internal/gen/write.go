package main

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// inOrder yields Go names and their C names alphabetically, so that output repeats.
func inOrder(names map[string]string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if !yield(name, names[name]) {
				return
			}
		}
	}
}

func fieldName(m declaration) string {
	if m.Name == "sType" {
		return m.Name // New and Slice fill it in
	}
	return capitalize(m.Name)
}

func (b *binding) typesFile() string {
	var w, tags strings.Builder
	w.WriteString("import (\n\"reflect\"\n\"unsafe\"\n)\n\nconst (\n")
	for name, c := range inOrder(b.constantNames) {
		fmt.Fprintf(&w, "%s %s = %s\n", name, b.constantType(c), b.value(c))
	}
	w.WriteString(")\n\n")
	for name, c := range inOrder(b.typeNames) {
		switch t := b.types[c]; t.Category {
		case "struct":
			fmt.Fprintf(&w, "type %s struct {\n", name)
			for _, m := range t.Members {
				fmt.Fprintf(&w, "%s %s\n", fieldName(m), b.declaredType(m))
			}
			w.WriteString("}\n\n")
			if tag := t.Members[0].Values; tag != "" {
				fmt.Fprintf(&tags, "reflect.TypeFor[%s](): %s,\n", name, b.value(tag))
			}
		case "union":
			// The only unions in use are clear values; the layout test would catch another.
			fmt.Fprintf(&w, "type %s [4]uint32\n\n", name)
		default:
			fmt.Fprintf(&w, "type %s %s\n\n", name, b.scalar(c))
		}
	}
	return w.String() + "var structureTypes = map[reflect.Type]StructureType{\n" + tags.String() + "}\n"
}

// layoutFile lists what Go makes of each size, offset and constant beside the C
// expression for it. The test hands the list to a C compiler.
func (b *binding) layoutFile() string {
	var w strings.Builder
	w.WriteString("import \"unsafe\"\n\nvar facts = []fact{\n")
	for name, c := range inOrder(b.typeNames) {
		fmt.Fprintf(&w, "{\"sizeof(%s)\", int64(unsafe.Sizeof(*new(%s)))},\n", c, name)
		if b.types[c].Category != "struct" {
			continue
		}
		for _, m := range b.types[c].Members {
			fmt.Fprintf(&w, "{\"offsetof(%s, %s)\", int64(unsafe.Offsetof(%s{}.%s))},\n", c, m.Name, name, fieldName(m))
		}
	}
	for name, c := range inOrder(b.constantNames) {
		if b.constantType(c) != "" {
			fmt.Fprintf(&w, "{%q, int64(%s)},\n", c, name)
		}
	}
	return w.String() + "}\n"
}
