// Tune finds the fastest form of a tiled matrix product on this device, and lists the forms that it tried from worst to best.
//
// It has no window. -count sets the side of the matrices, and -h lists the other flags.
package main

import (
	"cmp"
	"embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

func main() {
	side := flag.Int("count", 0, "the side of the matrices")
	config := tune.Config{Knobs: knobs, Progress: showProgress}
	flag.IntVar(&config.Trials, "trials", 0, "how many forms to try, or -1 for all; by default a quarter")
	flag.DurationVar(&config.Budget, "budget", time.Minute, "how long to search")
	flag.BoolVar(&config.Again, "again", false, "search even if a winner is remembered")
	flag.Bool("headless", true, "it always is")
	flag.Parse()
	if err := run(*side, config); err != nil {
		log.Fatal(err)
	}
}

func run(side int, config tune.Config) error {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		return err
	}
	if d.Info().Software {
		side = cmp.Or(side, 128)
	}
	m, err := randomMatrices(d, cmp.Or(side, 2048))
	if err == nil {
		config.Case = fmt.Sprint(m.Side)
		var result tune.Result
		if _, result, err = tune.Kernel(d, shaders.Compute(Multiply), m, multiply, config); err == nil {
			showTable(d, m.Side, result)
		}
	}
	return errors.Join(err, d.Close())
}

func multiply(c *gpu.Commands, k *compute.Kernel[Matrices], s tune.Setting, m Matrices) {
	k.Dispatch2D(c, (m.Side+s["columns"]-1)/s["columns"], (m.Side+s["rows"]-1)/s["rows"], m)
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
	return Matrices{a, b, product, side}, errors.Join(err1, err2, err3)
}

func showProgress(p tune.Progress) {
	fmt.Fprintf(os.Stderr, "\r%d of %d tried; the best takes %-12v", p.Tried, p.Planned, p.Best.Time)
}

func showTable(d *gpu.Device, side int, result tune.Result) {
	if result.Trials == nil {
		fmt.Printf("Remembered for %s: %v\nUse -again to search again.\n", d.Info().Name, result.Best)
		return
	}
	fmt.Fprintln(os.Stderr)
	fmt.Printf("%d of %d forms, for a side of %d on %s\n%12s %9s\n", len(result.Trials), result.Settings, side, d.Info().Name, "µs", "GFLOPS")
	for _, t := range result.Trials {
		if t.Err != nil {
			fmt.Printf("%22s  %v: %v\n", "rejected", t.Setting, t.Err)
		} else {
			fmt.Printf("%12.1f %9.1f  %v\n", t.Time.Seconds()*1e6, 2*float64(side*side*side)/float64(t.Time), t.Setting)
		}
	}
}
