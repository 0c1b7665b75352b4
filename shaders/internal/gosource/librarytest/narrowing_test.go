package librarytest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type powerCall struct {
	X      float32
	Powers [12]float32
}

type powerCalls struct{ Calls []powerCall }

//nolint:staticcheck // Pow of a small whole number is under test
func powersWithConstants(t sl.Thread, in powerCalls) {
	c := &in.Calls[t.X]
	x := float64(c.X)
	c.Powers = [...]float32{
		float32(math.Pow(x, 2)), float32(math.Pow(x, 3)), float32(math.Pow(x, 4)), float32(math.Pow(x, 5)), float32(math.Pow(x, 0.5)),
		float32(math.Pow(x, 2.2)), float32(math.Pow(x, 1.0/3)), float32(math.Pow(x, -77.7)), float32(math.Pow(x, 1<<24+1)),
		float32(math.Pow(0.99, x)), float32(math.Pow(math.E, x)), float32(math.Pow(10, x)),
	}
}

func TestPowWithAConstant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	arguments := append(specialValues[float32](), 27, 1000, 4, 5, 6, 9)
	exactCases := len(arguments) - 6
	for range *samples {
		arguments = append(arguments, randomValue[float32](random))
	}
	want := make([]powerCall, len(arguments))
	for i, x := range arguments {
		want[i].X = flushed(x)
	}
	got := slices.Clone(want)
	Check(t, compute.Run(open(t), shaders.Compute(powersWithConstants), powerCalls{Calls: got}, len(got)))
	bound := statedErrors(t, 0)["Pow"]
	for i := range want {
		powersWithConstants(sl.Thread{X: i}, powerCalls{Calls: want})
		for j, power := range want[i].Powers {
			ulps := ulpsApart(got[i].Powers[j], power)
			isExact := i >= exactCases && i < exactCases+6 && power < 1<<24 && float64(power) == math.Trunc(float64(power))
			if ulps > bound || isExact && ulps > 0 {
				t.Fatalf("power %d of %v is %v, and in Go %v", j, want[i].X, got[i].Powers[j], power)
			}
		}
	}
}

func allOfFloat32(t sl.Thread, in calls[float32]) { evaluate32(&in.Calls[t.X], in.Calls[t.X].Function) }

//scoria:float64
func allOfFloat64(t sl.Thread, in calls[float64]) { evaluate64(&in.Calls[t.X], in.Calls[t.X].Function) }

func declaresFloat64[In any](t *testing.T, kernel func(sl.Thread, In)) bool {
	const opCapability, float64Capability = 2<<16 | 17, 10
	code := Must(spirv.SourceOf(shaders.Compute(kernel)).Load(spirv.Target{}))(t)[0].Code
	for rest := code[5:]; rest[0] == opCapability; rest = rest[2:] {
		if rest[1] == float64Capability {
			return true
		}
	}
	return false
}

func TestFloat32FormsNeedNoDoubles(t *testing.T) {
	if !declaresFloat64(t, allOfFloat64) {
		t.Fatal("the capability was not found where it must be")
	}
	if declaresFloat64(t, allOfFloat32) || declaresFloat64(t, powersWithConstants) {
		t.Error("a float32 form of math uses doubles")
	}
	for i, kernel := range []func(sl.Thread, matrixCalls){lengths, rotations, interpolations, inverses} {
		if declaresFloat64(t, kernel) {
			t.Errorf("kernel %d of mgl32 uses doubles", i)
		}
	}
}
