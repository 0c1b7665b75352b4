package engine_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
)

// A game would call Main, which opens a window. Here a script holds a key for half a second.
func Example() {
	app, err := engine.New(engine.Config{Headless: true, Width: 16, Height: 16})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	app.Script(func(s *engine.Script) {
		s.Wait(1)
		s.Hold(engine.KeyD)
		s.Wait(30)
	})
	var x float32
	err = app.Run(func(f *engine.Frame) error {
		for _, step := range f.Steps {
			x += 4 * step.Direction().X() * step.Dt
		}
		gpu.ClearImage(f.Commands, f.Screen, mgl32.Vec4{x, 0, 0, 1})
		return nil
	})
	fmt.Printf("%.1f m, %v\n", x, err)
	// Output: 2.0 m, <nil>
}
