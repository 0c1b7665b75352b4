package randomgo

import (
	"slices"
	"strings"
)

// A typeMix is the types that one kernel draws on. Those that it lists more often are likelier.
type typeMix struct {
	integers, scalars, all []string
	// testsRanges favours integers whose bounds the compiler can work out, and so tests its narrowing of 64-bit arithmetic.
	testsRanges bool
}

func newTypeMix(testsRanges bool) typeMix {
	integers := []string{"int32", "uint32", "int32", "uint32", "int", "uint", "int64", "uint64", "int8", "uint16"}
	others := []string{"bool", "float32", "float64"}
	aggregates := []string{"Small", "Small", "Big", "Span", "[3]uint32", "[5]int32", "[3]int"}
	if testsRanges {
		integers = []string{"int", "int", "int", "int", "int", "int", "uint", "uint", "uint", "int32", "uint32"}
		others = []string{"bool"}
		aggregates = []string{"Span", "[3]int", "[17]int"} // range analysis tracks up to 16 elements apart
	}
	scalars := slices.Concat(others, integers)
	return typeMix{integers: integers, scalars: scalars, all: slices.Concat(aggregates, scalars), testsRanges: testsRanges}
}

// parts lists how to get from a type to a smaller one. A % and a number are an index below that number.
var parts = map[string][]struct{ path, typ string }{
	"Small": {{path: ".A", typ: "int32"}, {path: ".B", typ: "[3]uint32"}},
	"Span":  {{path: ".Low", typ: "int"}, {path: ".High", typ: "uint"}, {path: ".Step", typ: "int32"}},
	"Big": {
		{path: ".N", typ: "uint32"},
		{path: ".W", typ: "int64"},
		{path: ".F", typ: "float64"},
		{path: ".S", typ: "Small"},
		{path: ".Span", typ: "Span"},
		{path: ".Grid[%2]", typ: "[5]int32"},
		{path: ".List[%2]", typ: "Small"},
	},
	"[3]uint32": {{path: "[%3]", typ: "uint32"}},
	"[5]int32":  {{path: "[%5]", typ: "int32"}},
	"[3]int":    {{path: "[%3]", typ: "int"}},
	"[17]int":   {{path: "[%17]", typ: "int"}},
}

// edgeValues holds the boundary values of each integer type.
var edgeValues = map[string][]string{
	"int32":  {"1", "-1", "2", "7", "-8", "2147483647", "-2147483648"},
	"uint32": {"1", "2", "3", "16", "0x80000000", "0xffffffff"},
	"int64":  {"1", "-1", "10", "0x100000000", "9223372036854775807", "-9223372036854775808"},
	"uint64": {"1", "6", "0xffffffff", "0x8000000000000000", "0xffffffffffffffff"},
	"int8":   {"1", "-1", "5", "127", "-128"},
	"uint16": {"1", "4", "255", "65535"},
	"int": {
		"1", "-1", "2", "3", "-7", "100", "1000", "65536", "0x1fffff", "0x7ffffc00", "0x7fffffff", "0x80000000", "-0x80000000", "-0x80000001",
		"0xfffffc00", "0xffffffff", "0x100000000", "9223372036854775807", "-9223372036854775808",
	},
	"uint": {"1", "2", "5", "100", "65536", "0x3fffff", "0x7fffffff", "0x80000000", "0xfffffc00", "0xffffffff", "0x100000000", "0xffffffffffffffff"},
}

// digests turn an X of each type into a uint32.
var digests = map[string]string{
	"bool":      "bit(X)",
	"float32":   "uint32(int32(X))",
	"float64":   "uint32(int32(X * 4))",
	"int":       "uint32(X) + 77*uint32(X>>32)",
	"uint":      "mix(uint64(X))",
	"int64":     "mix(uint64(X))",
	"uint64":    "uint32(X) + 77*uint32(X>>32)",
	"[3]uint32": "X[0] + 3*X[1] + 5*X[2]",
	"[5]int32":  "uint32(X[0] + 3*X[1] + 5*X[2] + 7*X[3] + 9*X[4])",
	"[3]int":    "mix(uint64(X[0] + 3*X[1] + 5*X[2]))",
	"[17]int":   "mix(uint64(X[0] + 3*X[1] + 5*X[h%17]))",
	"Small":     "uint32(X.Sum()) + X.B[1]",
	"Span":      "mix(uint64(X.Low+int(X.Step))) + mix(uint64(X.High+1))",
	"Big":       "X.N + uint32(X.W) + uint32(X.Span.Low) + uint32(X.S.Sum()+X.List[1].A+X.List[0].Sum()+X.Grid[0][1]+X.Grid[1][4])",
}

func digest(x, typ string) string {
	format, isSpecial := digests[typ]
	if !isSpecial {
		format = "uint32(X)"
	}
	return strings.ReplaceAll(format, "X", x)
}
