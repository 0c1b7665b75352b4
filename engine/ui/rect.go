package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

func bottom(r canvas.Rect) float32 { return r.Y + r.Height }
func right(r canvas.Rect) float32  { return r.X + r.Width }

func middle(r canvas.Rect) mgl32.Vec2 { return mgl32.Vec2{r.X + r.Width/2, r.Y + r.Height/2} }

func inset(r canvas.Rect, x, y float32) canvas.Rect {
	return canvas.Rect{X: r.X + x, Y: r.Y + y, Width: r.Width - 2*x, Height: r.Height - 2*y}
}

func moved(r canvas.Rect, by mgl32.Vec2) canvas.Rect {
	r.X += by[0]
	r.Y += by[1]
	return r
}

// around returns a rectangle on whole pixels.
func around(centre mgl32.Vec2, width, height float32) canvas.Rect {
	return canvas.Rect{X: sl.Round(centre[0] - width/2), Y: sl.Round(centre[1] - height/2), Width: width, Height: height}
}

// clamp gives the low end for NaN, and where that is above the high end.
func clamp[T int | float32 | float64](x, low, high T) T {
	if x > low {
		return max(min(x, high), low)
	}
	return low
}
