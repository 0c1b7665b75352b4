package gpu_test

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/gpu"
)

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	numbers, err := gpu.NewBufferFrom(d, []int32{1, 2, 3, 4}, gpu.BufferConfig{})
	if err != nil {
		panic(err)
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	gpu.Write(c, numbers, []int32{7})
	gpu.Copy(c, numbers.Slice(2, 4), numbers.Slice(0, 2)) // which needs no barrier to see the 7
	if err := c.Submit(); err != nil {
		panic(err)
	}
	fmt.Println(gpu.Read(d, numbers))
	// Output: [7 2 7 2] <nil>
}

func ExampleDevice_Scope() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	level := d.Scope()
	terrain, err := gpu.NewBuffer[float32](level, 1000, gpu.BufferConfig{})
	if err != nil {
		panic(err)
	}
	if err := level.Close(); err != nil {
		panic(err)
	}
	_, err = gpu.Read(d, terrain)
	fmt.Println(errors.Is(err, gpu.ErrClosed))
	// Output: true
}
