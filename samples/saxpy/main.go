// Saxpy is a whole compute program: it works out a*x + y for a million numbers on the GPU.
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

func saxpy(t sl.Thread, in inputs) { in.Y[t.X] += in.A * in.X[t.X] }

func main() {
	x, y := make([]float32, 1_000_000), make([]float32, 1_000_000)
	for i := range x {
		x[i], y[i] = float32(i), 1
	}
	device, err := gpu.Open(gpu.DeviceConfig{})
	if err == nil {
		err = errors.Join(compute.Run(device, shaders.Compute(saxpy), inputs{2, x, y}, len(x)), device.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(y[:4], "...", y[len(y)-1:])
}
