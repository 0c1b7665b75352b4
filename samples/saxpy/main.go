// Saxpy is a whole compute program: it computes a*x + y for a million numbers on the GPU.
package main

import (
	"embed"
	"errors"
	"fmt"
	"log"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed main.go
var source embed.FS

func init() { shaders.Register(source) }

type inputs struct {
	A    float32
	X, Y []float32
}

// saxpy is the kernel. It runs on the GPU, with one thread for each element.
func saxpy(t sl.Thread, in inputs) { in.Y[t.X] += in.A * in.X[t.X] }

func main() {
	x, y := make([]float32, 1_000_000), make([]float32, 1_000_000)
	for i := range x {
		x[i] = float32(i)
		y[i] = 1
	}
	device, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		log.Fatal(err)
	}
	// Run uploads x and y, dispatches the kernel, waits, and downloads y.
	err = compute.Run(device, shaders.Compute(saxpy), inputs{A: 2, X: x, Y: y}, len(x))
	if err := errors.Join(err, device.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(y[:4], "...", y[len(y)-1:])
}
