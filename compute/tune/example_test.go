package tune_test

import (
	"embed"
	"fmt"
	"slices"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed example_test.go
var exampleSource embed.FS

func init() { shaders.Register(exampleSource) }

// perThread is the knob.
const perThread = 1

type Halving struct{ Values gpu.Buffer[float32] }

func Halve(t sl.Thread, in Halving) {
	for i := range perThread {
		*in.Values.At(t.X*perThread + i) /= 2
	}
}

func ExampleKernel() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	values, err := gpu.NewBufferFrom(d, slices.Repeat([]float32{8}, 4096), gpu.BufferConfig{})
	if err != nil {
		panic(err)
	}
	run := func(c *gpu.Commands, k *compute.Kernel[Halving], s tune.Setting, in Halving) {
		k.Dispatch(c, in.Values.Len()/s["perThread"], in)
	}
	kernel, result, err := tune.Kernel(d, shaders.Compute(Halve), Halving{values}, run,
		tune.Config{Knobs: []tune.Knob{{Name: "perThread", Values: []int{1, 2, 4}}}})
	if err != nil {
		panic(err)
	}

	// The trials worked on copies, so this is the first change to the values.
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	run(c, kernel, result.Best, Halving{values})
	if err := c.Submit(); err != nil {
		panic(err)
	}
	fmt.Println(gpu.Read(d, values.Slice(4094, 4096)))
	// Output: [4 4] <nil>
}
