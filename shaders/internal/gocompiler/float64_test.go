package gocompiler_test

import (
	"strings"
	"testing"

	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/ir"
)

func TestDoublesThatSurviveAreWarnedOfOrRefused(t *testing.T) {
	t.Parallel()
	const head = `package text
import ("math"; "github.com/scoria/scoria/shaders/sl")
type In struct{ X []float32; Scale float64 }
var _ = math.Pi
`
	for _, each := range []struct {
		source              string
		hasDoubles, isMeant bool
	}{
		{source: "func K(t sl.Thread, a In) { a.X[0] = float32(math.Sin(float64(a.X[1]))) }"},
		{source: "func K(t sl.Thread, a In) { a.X[0] = float32(math.Pow(float64(a.X[1]), 2.2)) * float32(a.Scale) }"},
		{source: "func K(t sl.Thread, a In) { if math.Abs(float64(a.X[1])) < 0.1 { a.X[0] = 1 } }"},
		{source: "func K(t sl.Thread, a In) { x := 0.5; for range t.X { x *= 1.1 }; a.X[0] = float32(x) }", hasDoubles: true},
		{source: "func K(t sl.Thread, a In) { a.X[0] = float32(a.Scale - float64(a.X[1])) }", hasDoubles: true},
		{source: "//scoria:float64\nfunc K(t sl.Thread, a In) { a.X[0] = f(a.X[1]) }\nfunc f(x float32) float32 { return float32(1 - math.Cos(float64(x))) }", hasDoubles: true, isMeant: true},
	} {
		program := Must(loadText(head + each.source))(t)
		warning := Must(gocompiler.Compile(program, "K", ir.Compute, spirv.Target{}))(t).Warning
		if strings.HasPrefix(warning, "a.go:5: this computes in float64") != (each.hasDoubles && !each.isMeant) {
			t.Errorf("for %s\nthe warning is %q", each.source, warning)
		}
		_, err := gocompiler.Compile(program, "K", ir.Compute, spirv.Target{NoFloat64: true})
		if each.hasDoubles {
			WantError(t, err, "a.go:", "float64, which the device lacks")
		} else {
			Check(t, err)
		}
	}
}
