package pipeline

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/scoria/scoria/internal/spirv"
)

// productFits stands for a shader that multiplies its two parameters.
func productFits(b []spirv.Bounds) bool {
	product := big.NewInt(1)
	for _, each := range b {
		magnitude := big.NewInt(each.High)
		if low := big.NewInt(each.Low); low.CmpAbs(magnitude) > 0 {
			magnitude = low
		}
		product.Mul(product, magnitude)
	}
	return product.BitLen() < 32
}

func TestTheRangeCacheNeverTakesLargeInputsForSmall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		analyses := 0
		stage := &spirv.Shader{Parameters: []string{"Rows" + spirv.LengthSuffix, "Width"}, AreSmall: func(b []spirv.Bounds) bool {
			analyses++
			return productFits(b)
		}}
		cache := newRangeCache(stage)
		for range 50 {
			inputs := make(box, 2)
			for i := range inputs {
				n := rapid.Int64().Draw(t, "input")
				inputs[i] = spirv.Bounds{Low: n, High: n}
			}
			copy(cache.current, inputs)
			small := cache.areSmall(stage)
			if small && !productFits(inputs) {
				t.Fatalf("%v counts as small", inputs)
			}
			if known := cache.smallBox(); small && (!known.contains(inputs) || !productFits(known)) {
				t.Fatalf("%v counts as small by the box %v", inputs, known)
			}
			before := analyses
			copy(cache.current, inputs)
			if cache.areSmall(stage) != small || analyses != before {
				t.Fatalf("asking about %v again gives another answer, or takes another analysis", inputs)
			}
		}
	})
}

func TestAShortListThatChangesCostsLargeInputsNoAnalysis(t *testing.T) {
	analyses := 0
	stage := &spirv.Shader{Parameters: []string{"Lamps" + spirv.LengthSuffix, "Width"}, AreSmall: func(b []spirv.Bounds) bool {
		analyses++
		return productFits(b[1:])
	}}
	cache := newRangeCache(stage)
	for i, lamps := range []int64{20, 9, 3, 0, 100} {
		before := analyses
		copy(cache.current, box{{Low: lamps, High: lamps}, {High: 1 << 40}})
		if cache.areSmall(stage) || i > 0 && analyses > before {
			t.Errorf("with %d lamps it counts as small, or takes %d analyses", lamps, analyses-before)
		}
	}
}
