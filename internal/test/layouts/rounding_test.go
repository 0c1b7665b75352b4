package layouts_test

import (
	"math"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

// The steps of rounded's fields. The half's is that from 1 to 2.
const (
	halfStep     = 0x1p-10
	fixedStep    = 0x1p-11
	positiveStep = 0x1p-6
)

func TestSmallStepsAddUp(t *testing.T) {
	d := Open(t)
	k := Must(compute.NewKernel(d, shaders.Compute(addSteps)))(t)
	const (
		n        = 2048
		total    = 640
		fraction = 1.0 / 64 // of a step, which rounding to nearest would lose every time
	)
	start := rounded{Half: 1, Fixed: 0.25, Positive: 11}
	small := rounded{Half: fraction * halfStep, Fixed: -fraction * fixedStep, Positive: fraction * positiveStep}
	run := func(layout gpu.Layout, dispatches int) []rounded {
		a := arrayOf(t, d, layout, slices.Repeat([]rounded{start}, n))
		c := Commands(d)
		for range dispatches {
			k.Dispatch(c, n, roundingInputs{Items: a, Step: small, Times: int32(total / dispatches)})
		}
		Check(t, c.Run())
		return Must(gpu.ReadArray(d, a))(t)
	}
	moves := map[string]func(rounded) float32{
		"half":     func(r rounded) float32 { return (r.Half - start.Half) / halfStep },
		"fixed":    func(r rounded) float32 { return (start.Fixed - r.Fixed) / fixedStep },
		"positive": func(r rounded) float32 { return (r.Positive - start.Positive) / positiveStep },
	}
	// Independent roundings make a binomial distribution, whether they are in one thread's loop or in many dispatches.
	const wantMean, wantVariance = total * fraction, total * fraction * (1 - fraction)
	for _, dispatches := range []int{1, total} {
		result := run(gpu.Blocks, dispatches)
		for name, moved := range moves {
			var mean, variance float64
			for _, r := range result {
				mean += float64(moved(r)) / n
				variance += math.Pow(float64(moved(r))-wantMean, 2) / n
			}
			if math.Abs(mean-wantMean) > 4*math.Sqrt(wantVariance/n) || math.Abs(variance/wantVariance-1) > 0.15 {
				t.Errorf("in %d dispatches, %s moves %.2f steps with variance %.2f, want %v and %.2f", dispatches, name, mean, variance, wantMean, wantVariance)
			}
		}
	}
	WantEqual(t, run(gpu.Structs, 4), run(gpu.Blocks, 4))
}

func TestAStoredValueSurvivesALoadAndAStore(t *testing.T) {
	d := Open(t)
	var want []rounded
	for bits := range 1 << 16 {
		if half := float16.Frombits(uint16(bits)); !half.IsNaN() {
			want = append(want, rounded{Half: half.Float32(), Fixed: -512 + float32(bits*32+bits%32)*fixedStep, Positive: 10 + float32(bits%256)*positiveStep})
		}
	}
	a := arrayOf(t, d, 0, want)
	Check(t, compute.Run(d, shaders.Compute(addSteps), roundingInputs{Items: a, Times: 3}, len(want)))
	WantEqual(t, Must(gpu.ReadArray(d, a))(t), want)
}

func TestValuesRoundToANeighbourAndClamp(t *testing.T) {
	d := Open(t)
	infinity := float32(math.Inf(1))
	const highest, highestPositive = 512 - fixedStep, 14 - positiveStep
	// Each value lies between two that can be stored, and is nearer the first.
	cases := []struct {
		value     float32
		near, far rounded
	}{
		{value: 0, near: rounded{Positive: 10}, far: rounded{Positive: 10}},
		{value: 1 + 0x1p-13, near: rounded{1, 1, 10}, far: rounded{1 + halfStep, 1 + fixedStep, 10}},
		{value: -1 - 0x1p-13, near: rounded{-1, -1, 10}, far: rounded{-1 - halfStep, -1 - fixedStep, 10}},
		{value: 0x1.4p-24, near: rounded{0x1p-24, 0, 10}, far: rounded{0x1p-23, fixedStep, 10}},
		{value: 12 - 0x1p-13, near: rounded{12, 12, 12}, far: rounded{12 - 0x1p-7, 12 - fixedStep, 12 - positiveStep}},
		{value: 1e9, near: rounded{infinity, highest, highestPositive}, far: rounded{infinity, highest, highestPositive}},
		{value: -infinity, near: rounded{-infinity, -512, 10}, far: rounded{-infinity, -512, 10}},
	}
	const copies = 256
	k := Must(compute.NewKernel(d, shaders.Compute(storeValues)))(t)
	store := func(x float32) (uploaded rounded, stored []rounded) {
		a := arrayOf(t, d, 0, slices.Repeat([]rounded{{x, x, x}}, copies))
		uploaded = Must(gpu.ReadArray(d, a))(t)[0]
		Check(t, k.Run(roundingInputs{Items: a, Values: BufferOf(t, d, slices.Repeat([]float32{x}, copies)...)}, copies))
		return uploaded, Must(gpu.ReadArray(d, a))(t)
	}
	for _, c := range cases {
		uploaded, stored := store(c.value)
		if uploaded != c.near {
			t.Errorf("%v is uploaded as %v, want %v", c.value, uploaded, c.near)
		}
		for _, r := range stored {
			if r.Half != c.near.Half && r.Half != c.far.Half || r.Fixed != c.near.Fixed && r.Fixed != c.far.Fixed ||
				r.Positive != c.near.Positive && r.Positive != c.far.Positive {
				t.Fatalf("%v is stored as %v, want each field from %v or %v", c.value, r, c.near, c.far)
			}
		}
		if !slices.Contains(stored, c.near) || !slices.ContainsFunc(stored, func(r rounded) bool { return r.Half == c.far.Half }) {
			t.Errorf("%v is always rounded one way", c.value)
		}
	}
	uploaded, stored := store(math.Float32frombits(0x7fff_ffff))
	for _, r := range append(stored, uploaded) {
		if !math.IsNaN(float64(r.Half)) || r.Fixed != 0 || r.Positive != 10 {
			t.Fatalf("NaN becomes %v", r)
		}
	}
}
