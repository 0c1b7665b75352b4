package gocompiler_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// threeHundredLines is three copies of the playground's ray marcher, with their names apart, and a shader that uses them all.
func threeHundredLines(b *testing.B) string {
	head, body, _ := strings.Cut(string(Must(os.ReadFile("../../../samples/playground/picture.go"))(b)), "// Try other")
	text := head + "type Inputs struct {\n\tTime float32\n\tSize, Mouse, Drag mgl32.Vec2\n}\n"
	for i := range 3 {
		var renames []string
		for _, name := range strings.Fields("exposure stickiness drops sun haze zenith paint Picture blob touching") {
			renames = append(renames, name, fmt.Sprint(name, i))
		}
		text += "//" + strings.NewReplacer(renames...).Replace(body)
	}
	text += "func All(f sl.Fragment, uv mgl32.Vec2, in Inputs) mgl32.Vec4 {\n"
	for i := range 32 {
		text += fmt.Sprintf("\tuv = uv.Add(mgl32.Vec2{sl.Noise2(uv.Mul(%d)), sl.Sin(in.Time)}.Mul(0.01))\n", i+1)
	}
	return text + "\treturn Picture0(f, uv, in).Add(Picture1(f, uv, in)).Add(Picture2(f, uv, in))\n}\n"
}

// BenchmarkCompile times parsing, type-checking, compiling and reflecting. Each time the source is new.
// Run alone, its first time includes checking sl, mgl32 and math, which a process does once.
func BenchmarkCompile(b *testing.B) {
	text, times := threeHundredLines(b), make([]time.Duration, 101)
	for i := range times {
		start := time.Now()
		code := Must(compileText(fmt.Sprint(text, "// ", i), "All", ir.Fragment, spirv.Target{Loops: spirv.LimitedLoops}))(b)
		Must(spirv.Reflect(code))(b)
		times[i] = time.Since(start)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(strings.Count(text, "\n")), "lines")
	b.ReportMetric(1e3*times[0].Seconds(), "first-ms")
	slices.Sort(times)
	b.ReportMetric(1e3*times[len(times)/2].Seconds(), "median-ms")
}
