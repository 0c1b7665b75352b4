package compute_test

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

type Scaling struct {
	Values gpu.Buffer[float32]
	Factor float32
}

// Scale is a kernel. Its package has passed its source to shaders.Register.
func Scale(t sl.Thread, in Scaling) { *in.Values.At(t.X) *= in.Factor }

// scaleTwice keeps the data on the device between two dispatches.
func scaleTwice(d *gpu.Device, data []float32, factor float32) ([]float32, error) {
	kernel, err := compute.NewKernel(d, shaders.Compute(Scale))
	if err != nil {
		return nil, err
	}
	values, err := gpu.NewBufferFrom(d, data, gpu.BufferConfig{})
	if err != nil {
		return nil, err
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	kernel.Dispatch(c, values.Len(), Scaling{values, factor})
	kernel.Dispatch(c, values.Len(), Scaling{values, factor})
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return gpu.Read(d, values)
}

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	fmt.Println(scaleTwice(d, []float32{1, 2, 3}, 10))
	// Output: [100 200 300] <nil>
}

func ExampleSortPairs() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	distances, err1 := gpu.NewBufferFrom(d, []float32{2.5, 9, 0.5}, gpu.BufferConfig{})
	objects, err2 := gpu.NewBufferFrom(d, []uint32{0, 1, 2}, gpu.BufferConfig{})
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	compute.SortPairs(c, distances, objects, compute.SortConfig{Descending: true})
	if err := errors.Join(err1, err2, c.Submit()); err != nil {
		panic(err)
	}
	fmt.Println(gpu.Read(d, objects))
	// Output: [1 0 2] <nil>
}
