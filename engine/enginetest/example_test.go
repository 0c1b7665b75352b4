package enginetest_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/gpu"
)

func ExamplePlay() {
	game := func(app *engine.App) error {
		return app.Run(func(f *engine.Frame) error {
			if f.Held(engine.KeySpace) {
				gpu.ClearImage(f.Commands, f.Screen, mgl32.Vec4{1, 1, 1, 1})
			}
			return nil
		})
	}
	// This is the game's test.
	_ = func(t *testing.T) {
		enginetest.Play(t, engine.Config{}, game, func(p *enginetest.Player) {
			p.Hold(engine.KeySpace)
			p.Wait(1)
			p.Match("testdata/flash.png", enginetest.Tolerance{})
		})
	}
}
