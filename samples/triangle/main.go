// Triangle is the smallest program, and the place to try hot reload: while it
// runs, change triangle.frag and save.
package main

import (
	"embed"
	"math"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:generate go run github.com/scoria/scoria/cmd/scoria shader .
//go:embed triangle.*
var src embed.FS

// Inputs is matched to the shaders' uniforms by name.
type Inputs struct{ Time, Aspect float32 }

// The shaders' time wraps after timePeriod seconds. A float32 that kept growing would lose precision, and stutter.
const timePeriod = 3600

func main() {
	engine.Main(engine.Config{}, func(app *engine.App) error {
		program := shaders.GLSL[Inputs](src, "triangle.vert", "triangle.frag")
		triangle, err := render.NewPipeline(app.Device, program, render.PipelineConfig{})
		if err != nil {
			return err
		}
		return app.Run(func(f *engine.Frame) error {
			pass := render.Begin(f.Commands, f.Screen, render.PassConfig{Clear: [4]float32{0.01, 0.01, 0.02, 1}})
			triangle.Draw(pass, 3, Inputs{
				Time:   float32(math.Mod(f.Time, timePeriod)),
				Aspect: f.Aspect(),
			})
			pass.End()
			return nil
		})
	})
}
