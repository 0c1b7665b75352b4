package canvas

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestTransparencyAndShrinkEndAtNothing(t *testing.T) {
	e := newHarness(t, Open(t))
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

func TestWidthAndLineSpacingEndAtZero(t *testing.T) {
	var c Canvas
	// Each character is 12 by 24 pixels.
	for style, want := range map[TextStyle]mgl32.Vec2{
		{}:                              {24, 48},
		{Wrap: true, Width: 25}:         {24, 48},
		{Wrap: true, Width: 0.01}:       {12, 96},
		{Wrap: true}:                    {12, 96},
		{Wrap: true, Width: -1}:         {12, 96},
		{Collapse: 0.5}:                 {24, 36},
		{Collapse: 0.5, LineSpacing: 3}: {24, 60},
		{Collapse: 1}:                   {24, 24},
		{Collapse: 2}:                   {24, 24},
	} {
		style.Font, style.Size = Mono(), 20
		if got := c.Measure("ab\ncd", style); got.Sub(want).Len() > 0.1 {
			t.Errorf("%+v measures %v, want %v", style, got, want)
		}
	}
}

func TestInvisibleTextWarmsTheGlyphCache(t *testing.T) {
	e := newHarness(t, Open(t))
	e.Text("W", mgl32.Vec2{}, TextStyle{Size: 500, Transparency: 1})
	const glyphBytes = 100_000
	if n := Allocated(func() { e.Text("W", mgl32.Vec2{}, TextStyle{Size: 500}) }); n > glyphBytes {
		t.Errorf("showing the glyph allocates %d bytes", n)
	}
}
