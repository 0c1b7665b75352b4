package assets_test

import (
	"math"
	"testing"

	"github.com/scoria/scoria/assets"
)

func TestSampleKeys(t *testing.T) {
	c := assets.Channel{Property: assets.Weights, Times: []float32{1, 2, 2, 3, 11}, Values: []float32{0, 1, 10, 1, 20, 1, 40, 1, 120, 1}}
	out := make([]float32, 2)
	for _, want := range [][3]float32{{-5, 0, 0}, {float32(math.NaN()), 0, 0}, {1.5, 5, 0}, {2, 20, 20}, {2.5, 30, 20}, {9, 100, 40}, {11, 120, 120}, {99, 120, 120}} {
		for i, interpolation := range []assets.Interpolation{assets.Linear, assets.Step} {
			c.Interpolation = interpolation
			c.Sample(want[0], out)
			wantNumbers(t, out, 1e-5, want[1+i], 1)
		}
	}
}

func TestSampleSplineReproducesACubic(t *testing.T) {
	// t³ has the slope 3t². The outer tangents are never used.
	c := assets.Channel{Property: assets.Weights, Interpolation: assets.Cubic, Times: []float32{1, 3, 3.5}, Values: []float32{99, 1, 3, 27, 27, 27, 36.75, 42.875, 99}}
	out := make([]float32, 1)
	for time := float32(0); time < 4; time += 0.125 {
		c.Sample(time, out)
		held := min(max(time, 1), 3.5)
		wantNumbers(t, out, 1e-4, held*held*held)
	}
	c = assets.Channel{Property: assets.Rotation, Interpolation: assets.Cubic, Times: []float32{0, 1}, Values: []float32{7: 1, 16: 1, 23: 0}}
	out = make([]float32, 4)
	c.Sample(0.5, out)
	wantNumbers(t, out, 1e-6, math.Sqrt2/2, 0, 0, math.Sqrt2/2)
}

func turnAboutAxis(angle, sign float64) []float32 {
	sin, cos := math.Sincos(angle / 2)
	return []float32{float32(sign * sin * 0.6), 0, float32(sign * sin * 0.8), float32(sign * cos)}
}

func TestSampleTurnsSteadilyTheShortWay(t *testing.T) {
	out := make([]float32, 4)
	for angle := 0.0; angle < math.Pi; angle += 0.01 {
		for _, sign := range []float64{1, -1} {
			c := assets.Channel{Property: assets.Rotation, Times: []float32{0, 1}, Values: append(turnAboutAxis(1, 1), turnAboutAxis(1+angle, sign)...)}
			for time := 0.0; time < 1; time += 0.125 {
				c.Sample(float32(time), out)
				wantNumbers(t, out, 1e-6, turnAboutAxis(1+angle*time, 1)...)
			}
			if n := testing.AllocsPerRun(1, func() { c.Sample(0.5, make([]float32, 4)) }); n > 0 {
				t.Fatalf("it allocates %v times", n)
			}
		}
	}
}

func BenchmarkSampleRotation(b *testing.B) {
	c := assets.Channel{Property: assets.Rotation}
	for key := range 61 {
		c.Times, c.Values = append(c.Times, float32(key)/30), append(c.Values, turnAboutAxis(float64(key)/10, 1)...)
	}
	var out [4]float32
	for i := 0; b.Loop(); i++ {
		c.Sample(float32(i&1023)/512, out[:])
	}
}
