package ui_test

import (
	"fmt"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
)

// A game would call engine.Main, which opens a window. Here a script turns the volume down with a gamepad, and leaves.
func Example() {
	app, err := engine.New(engine.Config{Headless: true, Width: 400, Height: 200})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	app.Script(func(s *engine.Script) {
		for _, button := range []engine.Key{engine.GamepadLeft, engine.GamepadDown, engine.GamepadA} {
			s.Wait(1)
			s.Tap(button)
		}
		s.Wait(1)
	})
	u, err := ui.New(app)
	if err != nil {
		panic(err)
	}
	volume := float32(0.8)
	err = app.Run(func(f *engine.Frame) error {
		u.Begin(f)
		u.Panel("settings", ui.PanelConfig{}, func() {
			u.Heading("Settings")
			u.Slider("Volume", &volume, 0, 1)
			if u.Button("Done") || u.Back() {
				fmt.Println("volume", volume)
			}
		})
		u.Render(f.Commands, f.Screen)
		return nil
	})
	if err != nil {
		panic(err)
	}
	// Output: volume 0.75
}
