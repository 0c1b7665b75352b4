package ui

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// A typeCache holds what Inspect has learnt by reflection, which allocates.
type typeCache struct {
	packages map[uintptr]string
	fields   map[structView][]field
	enums    map[reflect.Type]enum
}

func newTypeCache() typeCache {
	return typeCache{packages: map[uintptr]string{}, fields: map[structView][]field{}, enums: map[reflect.Type]enum{}}
}

// A structView is a struct as one package sees it.
type structView struct {
	t   reflect.Type
	pkg string
}

type field struct {
	index      int
	name       string
	isEmbedded bool
	*fieldTag
}

type fieldTag struct {
	// low and high are infinite where there is no limit.
	low, high float64
	isColor   bool
	enum      enum
	// problem says what is wrong with the tag.
	problem string
}

// An enum has the names of some of an integer's values.
type enum struct {
	values []float64
	names  []string
}

func (e *enum) add(value int, name string) {
	e.values = append(e.values, float64(value))
	e.names = append(e.names, name)
}

// packageAt returns the import path of the package that a call site is in.
func (c *typeCache) packageAt(site uintptr) string {
	pkg, ok := c.packages[site]
	if !ok {
		frame, _ := runtime.CallersFrames([]uintptr{site}).Next()
		// The name is like "example.com/game%2ev2.run.func1": only the last part of the path has its dots escaped.
		folder := strings.LastIndexByte(frame.Function, '/') + 1
		name, _, _ := strings.Cut(frame.Function[folder:], ".")
		pkg = frame.Function[:folder] + strings.ReplaceAll(name, "%2e", ".")
		c.packages[site] = pkg
	}
	return pkg
}

func (c *typeCache) fieldsOf(t reflect.Type, pkg string) []field {
	view := structView{t: t, pkg: pkg}
	fields, ok := c.fields[view]
	if !ok {
		fields = listFields(t, pkg)
		c.fields[view] = fields
	}
	return fields
}

func listFields(t reflect.Type, pkg string) (fields []field) {
	for f := range t.Fields() {
		if isVisible(f, pkg) && isEditable(f.Type, pkg, map[reflect.Type]bool{}) {
			fields = append(fields, field{index: f.Index[0], name: f.Name, isEmbedded: isEmbeddedStruct(f), fieldTag: parseTag(f)})
		}
	}
	return fields
}

func isEmbeddedStruct(f reflect.StructField) bool {
	return f.Anonymous && f.Type.Kind() == reflect.Struct
}

// isVisible keeps to Go's own rule, and so away from the insides of handles and locks.
func isVisible(f reflect.StructField, pkg string) bool {
	return f.Name != "_" && f.Tag.Get("ui") != "-" && (f.IsExported() || f.PkgPath == pkg || isEmbeddedStruct(f))
}

// isEditable reports whether a type leads to anything that has a widget.
func isEditable(t reflect.Type, pkg string, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Bool, reflect.String:
		return true
	case reflect.Pointer, reflect.Array, reflect.Slice:
		return isEditable(t.Elem(), pkg, seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if isVisible(f, pkg) && isEditable(f.Type, pkg, seen) {
				return true
			}
		}
	}
	return isNumber(t)
}

func parseTag(f reflect.StructField) *fieldTag {
	tag := &fieldTag{low: math.Inf(-1), high: math.Inf(1)}
	tag.isColor = slices.ContainsFunc([]string{"color", "colour", "tint"}, func(suffix string) bool {
		return strings.HasSuffix(strings.ToLower(f.Name), suffix)
	})
	for option := range strings.SplitSeq(f.Tag.Get("ui"), ",") {
		option = strings.TrimSpace(option)
		low, high, isRange := strings.Cut(option, "..")
		switch {
		case option == "":
		case option == "color":
			tag.isColor = true
		case strings.Contains(option, "|"):
			for i, name := range strings.Split(option, "|") {
				tag.enum.add(i, name)
			}
		case !isRange:
			tag.problem = fmt.Sprintf("unknown tag option %q", option)
		default:
			tag.low, tag.high = parseLimit(low, math.Inf(-1)), parseLimit(high, math.Inf(1))
			if !(tag.low < tag.high) {
				tag.problem = fmt.Sprintf("%q is not low..high", option)
			}
		}
	}
	return tag
}

// parseLimit returns NaN for what is no number.
func parseLimit(text string, missing float64) float64 {
	text = strings.TrimSpace(text)
	if text == "" {
		return missing
	}
	limit, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return limit
}

// namesOf returns the tag's names for a number, or else its type's.
func (c *typeCache) namesOf(t reflect.Type, tag *fieldTag) enum {
	if len(tag.enum.names) > 0 {
		return tag.enum
	}
	names, ok := c.enums[t]
	if !ok {
		names = probeEnum(t)
		c.enums[t] = names
	}
	return names
}

// probeEnum finds the small values that an integer's String method has names for. Reflection cannot list constants,
// so it learns from a value that is surely none what the method says of those: "Quality(127)", "unknown", or a panic.
func probeEnum(t reflect.Type) (names enum) {
	const unnamed, most = math.MaxInt8, 64
	v := number{Value: reflect.New(t).Elem()}
	stringer, ok := reflect.TypeAssert[fmt.Stringer](v.Addr())
	if !ok || v.CanFloat() {
		return enum{}
	}
	nameOf := func(value int) string {
		defer func() { _ = recover() }()
		v.set(float64(value))
		return stringer.String()
	}
	fallback := nameOf(unnamed)
	for value := range unnamed {
		name := nameOf(value)
		if name != "" && name != strings.ReplaceAll(fallback, strconv.Itoa(unnamed), strconv.Itoa(value)) {
			names.add(value, name)
		}
	}
	if len(names.names) < 2 || len(names.names) > most { // such as a duration, or a set of flags
		return enum{}
	}
	return names
}
