package particles_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
)

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	sparks, err := particles.New(d, particles.Config{Capacity: 100})
	if err != nil {
		panic(err)
	}
	sparks.Gravity = mgl32.Vec3{0, -10, 0}
	sparks.Burst(&particles.Emitter{Life: particles.Range{3}}, mgl32.Vec3{0, 20, 0}, 50)
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	sparks.Step(c, 1)
	if err := c.Submit(); err != nil {
		panic(err)
	}
	live, err := sparks.Read()
	if err != nil {
		panic(err)
	}
	fmt.Printf("%d sparks, at a height of %.1f m\n", len(live), live[0].Position.Y())
	// Output: 50 sparks, at a height of 15.0 m
}
