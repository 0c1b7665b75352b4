package randomgo

import (
	"slices"
	"strings"
)

// A palette is the types that one kernel draws on. Those that it lists more often are likelier.
type palette struct {
	integers, scalars, all []string
	// isForRanges favours integers whose bounds the compiler can work out, and so tests its narrowing of 64-bit arithmetic.
	isForRanges bool
}

func newPalette(isForRanges bool) palette {
	integers := []string{"int32", "uint32", "int32", "uint32", "int", "uint", "int64", "uint64", "int8", "uint16"}
	others := []string{"bool", "float32", "float64"}
	aggregates := []string{"Small", "Small", "Big", "Span", "[3]uint32", "[5]int32", "[3]int"}
	if isForRanges {
		integers = []string{"int", "int", "int", "int", "int", "int", "uint", "uint", "uint", "int32", "uint32"}
		others = []string{"bool"}
		aggregates = []string{"Span", "[3]int", "[17]int"} // range analysis tracks up to 16 elements apart
	}
	scalars := slices.Concat(others, integers)
	return palette{integers: integers, scalars: scalars, all: slices.Concat(aggregates, scalars), isForRanges: isForRanges}
}

// parts lists how to get from a type to a smaller one. A % and a number are an index below that number.
var parts = map[string][]struct{ path, typ string }{
	"Small": {{".A", "int32"}, {".B", "[3]uint32"}},
	"Span":  {{".Low", "int"}, {".High", "uint"}, {".Step", "int32"}},
	"Big": {
		{".N", "uint32"}, {".W", "int64"}, {".F", "float64"}, {".S", "Small"}, {".Span", "Span"}, {".Grid[%2]", "[5]int32"}, {".List[%2]", "Small"},
	},
	"[3]uint32": {{"[%3]", "uint32"}},
	"[5]int32":  {{"[%5]", "int32"}},
	"[3]int":    {{"[%3]", "int"}},
	"[17]int":   {{"[%17]", "int"}},
}

// edges holds each type's constants.
var edges = map[string][]string{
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
