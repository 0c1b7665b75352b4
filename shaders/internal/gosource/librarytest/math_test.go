package librarytest

import (
	"flag"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

var (
	samples = flag.Int("samples", 20_000, "random calls of each function of math")
	manual  = flag.String("manual", "../../../../docs/shader-math.md", "the page that states their errors")
)

var (
	tableRow     = regexp.MustCompile("(?m)^\\| (`.*`) \\| (\\d+) \\| (\\d+) \\|")
	functionName = regexp.MustCompile("`(\\w+)`")
)

// statedErrors returns the manual's bound on each function's error: in its first column for float32, or its second for float64.
func statedErrors(t *testing.T, column int) map[string]uint64 {
	stated := map[string]uint64{}
	for _, row := range tableRow.FindAllStringSubmatch(string(Must(os.ReadFile(*manual))(t)), -1) {
		for _, name := range functionName.FindAllStringSubmatch(row[1], -1) {
			if !slices.Contains(functionNames[:], name[1]) {
				t.Errorf("the manual states the error of %s, which is not measured", name[1])
			}
			stated[name[1]] = Must(strconv.ParseUint(row[2+column], 10, 64))(t)
		}
	}
	return stated
}

func TestMathOfFloat32s(t *testing.T) { testMath(t, mathOfFloat32s, statedErrors(t, 0)) }

func TestMathOfFloat64s(t *testing.T) {
	Slow(t)
	testMath(t, mathOfFloat64s, statedErrors(t, 1))
}

func testMath[T float](t *testing.T, kernel func(sl.Thread, calls[T]), stated map[string]uint64) {
	d, allExact := open(t), exactCalls[T]()
	var measured []string
	for fn := range function(len(functionNames)) {
		bound, has := stated[fn.String()]
		if !has {
			t.Errorf("the manual does not state the error of %v", fn)
		}
		exact := slices.DeleteFunc(slices.Clone(allExact), func(c call[T]) bool { return c.Function != fn })
		all := slices.Concat(exact, sampleCalls[T](fn, *samples))
		program := shaders.Compute(kernel).With(shaders.Const("tested", fn))
		Check(t, compute.Run(d, program, calls[T]{Calls: all}, len(all)))

		if i := slices.IndexFunc(all[:len(exact)], func(got call[T]) bool { return distance(got, onHost(got)) != 0 }); i >= 0 {
			t.Errorf("%v is not exact", all[i])
		}
		var worst call[T]
		var most uint64
		for _, got := range all {
			if ulps := errorOf(got); ulps > most {
				worst, most = got, ulps
			}
		}
		if most > bound {
			t.Errorf("%v is %d ULPs off, and the manual says %d", worst, most, bound)
		}
		measured = append(measured, fmt.Sprint(fn, " ", most))
	}
	t.Log("greatest errors in ULPs:", strings.Join(measured, ", "))
}

// Acos(Cos(x)) and Sqrt(1 - Sin(x)*Sin(x)) would be NaN after an error of one ULP in the wrong direction.
func TestSinAndCosStayWithinOne(t *testing.T) {
	d := open(t)
	for fn, firstPeak := range map[function]float64{fnSin: math.Pi / 2, fnCos: 0} {
		all := make([]call[float32], 1<<14)
		for i := range all {
			peak := firstPeak + math.Pi*float64(i%4)
			all[i] = call[float32]{Function: fn, X: float32(peak + float64(i-len(all)/2)*0x1p-23)}
		}
		program := shaders.Compute(mathOfFloat32s).With(shaders.Const("tested", fn))
		Check(t, compute.Run(d, program, calls[float32]{Calls: all}, len(all)))
		for _, got := range all {
			if size := max(got.First, -got.First); !(size > 0.999 && size <= 1) {
				t.Fatal(got)
			}
		}
	}
}

func (c call[T]) String() string {
	want := onHost(c)
	return fmt.Sprintf("%v(x=%v y=%v z=%v n=%v) = %v, %v (in Go %v, %v)", c.Function, c.X, c.Y, c.Z, c.N, c.First, c.Second, want.First, want.Second)
}

func distance[T float](got, want call[T]) uint64 {
	return max(ulpsApart(got.First, want.First), ulpsApart(got.Second, want.Second))
}

// errorOf returns how far a result is from the host's, or from the true value where the host is itself off.
// The device may take any subnormal argument for zero.
func errorOf[T float](got call[T]) uint64 {
	ulps := distance(got, onHost(got))
	if ulps > 2 {
		ulps = min(ulps, distance(got, corrected(got)))
	}
	for _, argument := range [...]*T{&got.X, &got.Y, &got.Z} {
		if original := *argument; ulps > 0 && original != 0 && flushed(original) == 0 {
			*argument = flushed(original)
			zeroed := got
			zeroed.First = flushed(got.First)
			ulps = min(ulps, errorOf(got), errorOf(zeroed))
			*argument = original
		}
	}
	return ulps
}
