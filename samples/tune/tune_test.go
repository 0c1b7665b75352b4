package main

import (
	"math"
	"testing"
	"time"

	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

func TestTheWinnerMultiplies(t *testing.T) {
	const side = 37
	d := Open(t)
	m, c := Must(randomMatrices(d, side))(t), Commands(d)
	k, result, err := tune.Kernel(d, shaders.Compute(Multiply), m, multiply, tune.Config{Knobs: []tune.Knob{
		{Name: "columns", Values: []int{2}}, {Name: "rows", Values: []int{1, 4}}, {Name: "scattered", Values: []int{0, 1}},
	}, Budget: time.Hour})
	if Check(t, err); result.Trials[0].Err != nil {
		t.Fatal(result.Trials[0].Err)
	}
	multiply(c, k, result.Best, m)
	product, a, b := Result(t, d, c, m.Product), Result(t, d, c, m.A), Result(t, d, c, m.B)
	for i, got := range product {
		var want float64
		for j := range side {
			want += float64(a[i-i%side+j]) * float64(b[j*side+i%side])
		}
		if !(math.Abs(float64(got)-want) < 1e-4) {
			t.Fatalf("element %d is %v, want %v", i, got, want)
		}
	}
}

// BenchmarkSearch holds a search of a quarter of the variants against trying them all. Both winners' times are from the second.
func BenchmarkSearch(b *testing.B) {
	d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
	if d.Info().Software {
		b.Skip("this takes half an hour on a software driver")
	}
	m := Must(randomMatrices(d, 2048))(b)
	search := func(trials int) tune.Result {
		_, result, err := tune.Kernel(d, shaders.Compute(Multiply), m, multiply, tune.Config{Knobs: knobs, Trials: trials, Budget: time.Hour, Progress: func(tune.Progress) {}})
		Check(b, err)
		return result
	}
	quarter, all := search(0), search(tune.All) // in this order, so that the driver has cached nothing for the first
	best := all.Trials[len(all.Trials)-1].Time.Seconds()
	b.Logf("of all, %v wins; of a quarter, %v", all.Trials[len(all.Trials)-1], quarter.Trials[len(quarter.Trials)-1])
	for _, t := range all.Trials {
		if t.Setting.String() == quarter.Best.String() {
			b.ReportMetric(t.Time.Seconds()/best, "x-best")
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best*1e6, "best-µs")
	b.ReportMetric(all.Trials[len(all.Trials)/2].Time.Seconds()*1e6, "median-µs")
	b.ReportMetric(float64(len(quarter.Trials)), "trials")
	b.ReportMetric(float64(quarter.Settings), "variants")
}
