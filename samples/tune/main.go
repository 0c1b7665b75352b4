// Tune is an autotuner demo. It finds the fastest variant of a tiled matrix multiplication on this device,
// and lists the variants that it tried from worst to best.
//
// -count sets the side of the matrices. With -screenshot, or in a window with -headless=false, it also draws a chart.
package main

import (
	"cmp"
	"embed"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

func main() {
	config := tune.Config{Knobs: knobs, Progress: showProgress}
	flag.IntVar(&config.Trials, "trials", 0, "how many variants to try, or -1 for all; by default a quarter")
	flag.DurationVar(&config.Budget, "budget", time.Minute, "how long to search")
	flag.BoolVar(&config.Again, "again", false, "search even if a winner is remembered")
	engine.Main(engine.Config{Headless: true}, func(app *engine.App) error { return run(app, config) })
}

func run(app *engine.App, config tune.Config) error {
	d := app.Device
	side := 2048
	if d.Info().Software {
		side = 128
	}
	m, err := randomMatrices(d, cmp.Or(app.Config.Count, side))
	if err != nil {
		return err
	}
	draws := !app.Config.Headless || app.Config.Frames > 0
	config.Case = fmt.Sprint(m.Side)
	config.Again = config.Again || draws // a remembered winner has no trials to draw
	_, result, err := tune.Kernel(d, shaders.Compute(Multiply), m, multiply, config)
	if err != nil {
		return err
	}
	showTable(d, m.Side, result)
	if draws {
		return showChart(app, m.Side, result)
	}
	return nil
}

// multiply dispatches one variant. Its setting decides how many threads that takes.
func multiply(c *gpu.Commands, k *compute.Kernel[Matrices], s tune.Setting, m Matrices) {
	threadsAcross := (m.Side + s["columns"] - 1) / s["columns"]
	threadsDown := (m.Side + s["rows"] - 1) / s["rows"]
	k.Dispatch2D(c, threadsAcross, threadsDown, m)
}

func randomMatrices(d *gpu.Device, side int) (Matrices, error) {
	if side < 1 || side > 1<<14 {
		return Matrices{}, fmt.Errorf("the side is %d, and must be from 1 to 16384", side)
	}
	random := func() (gpu.Buffer[float32], error) {
		numbers := make([]float32, side*side)
		for i := range numbers {
			numbers[i] = 2*rand.Float32() - 1
		}
		return gpu.NewBufferFrom(d, numbers, gpu.BufferConfig{})
	}
	a, err1 := random()
	b, err2 := random()
	product, err3 := random()
	return Matrices{A: a, B: b, Product: product, Side: side}, errors.Join(err1, err2, err3)
}

func gigaflops(side int, t tune.Trial) float64 { return 2 * float64(side*side*side) / float64(t.Time) }

func showProgress(p tune.Progress) {
	fmt.Fprintf(os.Stderr, "\r%d of %d tried; the best takes %-12v", p.Tried, p.Planned, p.Best.Time)
}

func showTable(d *gpu.Device, side int, result tune.Result) {
	if result.Trials == nil {
		fmt.Printf("Remembered for %s: %v\nUse -again to search again.\n", d.Info().Name, result.Best)
		return
	}
	fmt.Fprintln(os.Stderr)
	fmt.Printf("%d of %d variants, for a side of %d on %s\n%12s %9s\n", len(result.Trials), result.Settings, side, d.Info().Name, "µs", "GFLOPS")
	for _, t := range result.Trials {
		if t.Err != nil {
			fmt.Printf("%22s  %v: %v\n", "rejected", t.Setting, t.Err)
		} else {
			fmt.Printf("%12.1f %9.1f  %v\n", t.Time.Seconds()*1e6, gigaflops(side, t), t.Setting)
		}
	}
}
