package canvas

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestTransparencyAndShrinkEndAtNothing(t *testing.T) {
	e := newEasel(t, Open(t))
	picture, black := e.picture("WWWW", "WWWW", "WWWW", "WWWW"), mgl32.Vec4{3: 1}
	textArea := func(style TextStyle) float32 {
		e.Text("H", mgl32.Vec2{}, style)
		return area(e.linear(64, 64))
	}
	for _, c := range []struct{ transparency, shrink, share float32 }{
		{0, 0, 1}, {0.75, 0, 0.25}, {1, 0, 0}, {2, 0, 0}, {nan, 0, 0}, {0, 0.5, 0.25}, {0.5, 0.5, 0.125}, {0, 1, 0}, {0, 2, 0}, {0, nan, 0},
	} {
		for _, color := range []mgl32.Vec4{{}, black} {
			e.Sprite(&Sprite{Image: picture, Position: mgl32.Vec2{4, 4}, Tint: color, Transparency: c.transparency, Shrink: c.shrink})
			wantNear(t, "the sprite's area", area(e.linear(8, 8)), 16*c.share, 1e-3)

			whole := textArea(TextStyle{Size: 48, Color: color})
			faded := textArea(TextStyle{Size: 48, Color: color, Transparency: c.transparency, Shrink: c.shrink})
			wantNear(t, "the text's share", faded/whole, c.share, c.share/5)
		}
	}
}
