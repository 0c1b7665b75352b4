package canvas

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestContains(t *testing.T) {
	for p, want := range map[mgl32.Vec2]bool{{1, 2}: true, {3.9, 5.9}: true, {4, 3}: false, {2, 6}: false, {0.9, 3}: false, {2, 1.9}: false} {
		if got := (Rect{1, 2, 3, 4}).Contains(p); got != want {
			t.Errorf("Contains(%v) is %v", p, got)
		}
	}
}

func TestShapes(t *testing.T) {
	e := newHarness(t, Open(t))
	e.run("later ones lie on top", func(_ *testing.T, e *harness) {
		e.Rect(Rect{1, 0, 3, 2}, red)
		e.Rect(Rect{3, 1, 1e30, infinity}, green)
		e.Line(mgl32.Vec2{2.5, 1}, mgl32.Vec2{2.5, 3}, 1, blue)
		e.want(".RRR.", ".RBGG", "..BGG", "...GG")
	})
	e.run("parts of pixels", func(t *testing.T, e *harness) {
		e.Rect(Rect{0.75, 0, 1.75, 0.5}, red)
		e.Rect(Rect{3.1, 0, 0.2, 1}, red)
		wantPixels(t, e.linear(5, 1), red.Mul(0.125), red.Mul(0.5), red.Mul(0.25), red.Mul(0.2), nothing)
	})
	e.run("alpha is straight", func(t *testing.T, e *harness) {
		e.Clear(blue)
		e.Rect(Rect{0, 0, 1, 1}, mgl32.Vec4{2, 0, 0, 0.25})
		wantPixels(t, e.linear(2, 1), mgl32.Vec4{0.5, 0, 0.75, 1}, blue)
	})
	e.run("round corners", func(t *testing.T, e *harness) {
		e.RoundRect(Rect{2, 2, 40, 30}, 10, white)
		wantNear(t, "the area", area(e.linear(48, 48)), 40*30-(4-math.Pi)*100, 1)
		e.RoundRect(Rect{2.3, 2.6, 40, 40}, infinity, white)
		wantNear(t, "a disc's area", area(e.linear(48, 48)), math.Pi*400, 1)
	})
	e.run("slanted lines", func(t *testing.T, e *harness) {
		for _, width := range []float32{0.25, 1, 5} {
			e.Line(mgl32.Vec2{44, 4}, mgl32.Vec2{4, 34}, width, white)
			pixels := e.linear(48, 40)
			wantNear(t, "the area", area(pixels), 50*width, width)
			wantNear(t, "a pixel 0.3 from the middle", pixels[11*48+34][3], min(width, 0.2+width/2, 1), 0.01)
		}
	})
	e.run("empty ones", func(_ *testing.T, e *harness) {
		e.Rect(Rect{2, 0, -2, 1}, red)
		e.Rect(Rect{0, 0, nan, 1}, red)
		e.Line(mgl32.Vec2{1, 1}, mgl32.Vec2{1, 1}, 4, red)
		e.Line(mgl32.Vec2{}, mgl32.Vec2{2, 1}, -1, red)
		e.Line(mgl32.Vec2{}, mgl32.Vec2{nan, 1}, 1, red)
		e.RoundRect(Rect{2, 0, 1, 1}, nan, green)
		e.want("..G")
	})
	e.run("clips intersect", func(_ *testing.T, e *harness) {
		e.PushClip(Rect{0.6, -5, 3.3, 7})
		e.Rect(Rect{0, 0, 9, 9}, red)
		e.PushClip(Rect{2, 1, infinity, 9})
		e.Rect(Rect{0, 0, 9, 9}, green)
		e.PushClip(Rect{4, 2, -4, -2})
		e.Rect(Rect{0, 0, 9, 9}, white)
		e.PopClip()
		e.PopClip()
		e.Rect(Rect{3, 0, 9, 1}, blue)
		e.PopClip()
		e.Rect(Rect{4, 2, 1, 1}, white)
		e.want(".RRB.", ".RGG.", "....W")
	})
}
