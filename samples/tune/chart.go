package main

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
)

// showChart draws a bar for the speed of each variant that gave the right result.
func showChart(app *engine.App, side int, result tune.Result) error {
	chart, err := canvas.New(app.Device)
	if err != nil {
		return err
	}
	trials := slices.DeleteFunc(result.Trials, func(t tune.Trial) bool { return t.Err != nil })
	best := gigaflops(side, trials[len(trials)-1])
	worst := gigaflops(side, trials[0])
	title := fmt.Sprintf("%d of %d variants: the best is %.1f times as fast as the worst", len(trials), result.Settings, best/worst)
	winner := result.Best.String()

	return app.Run(func(f *engine.Frame) error {
		width, height := float32(f.Width), float32(f.Height)
		margin := height / 20
		chart.Clear(mgl32.Vec4{0.01, 0.012, 0.02, 1})
		chart.Text(title, mgl32.Vec2{margin, margin}, canvas.TextStyle{Size: margin, Font: canvas.Bold()})
		chart.Text(winner, mgl32.Vec2{margin, 2.5 * margin}, canvas.TextStyle{Size: 0.6 * margin, Font: canvas.Mono()})
		pitch := (width - 2*margin) / float32(len(trials))
		for i, t := range trials {
			speed := float32(gigaflops(side, t) / best)
			bar := canvas.Rect{X: margin + pitch*float32(i), Width: 0.8 * pitch, Height: speed * 14 * margin}
			bar.Y = height - margin - bar.Height
			chart.Rect(bar, mgl32.Vec4{speed, 0.3, 1 - speed, 1})
		}
		chart.Render(f.Commands, f.Screen)
		return nil
	})
}
