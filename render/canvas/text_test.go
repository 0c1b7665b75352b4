package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// faceOf is the reference: x/image's own way from a font to pixels.
func faceOf(t *testing.T, data []byte, size float64) font.Face {
	return Must(opentype.NewFace(Must(opentype.Parse(data))(t), &opentype.FaceOptions{Size: size, DPI: 72}))(t)
}

// wantLikeDrawer compares with font.Drawer, which blends sRGB values as they are.
func wantLikeDrawer(t *testing.T, e *harness, text string, size, at float32, ink uint8) {
	t.Helper()
	linear, face := float32(ink/255), faceOf(t, goregular.TTF, float64(size))
	e.Clear(mgl32.Vec4{1 - linear, 1 - linear, 1 - linear, 1})
	e.Text(text, mgl32.Vec2{2.2, at + 0.3}, TextStyle{Size: size, Color: mgl32.Vec4{linear, linear, linear, 1}})
	got := e.screen(256, 128)

	want := image.NewRGBA(got.Rect)
	draw.Draw(want, want.Rect, image.NewUniform(color.Gray{255 - ink}), image.Point{}, draw.Src)
	drawer := font.Drawer{Dst: want, Src: image.NewUniform(color.Gray{ink}), Face: face, Dot: fixed.P(2, int(at)+face.Metrics().Ascent.Round())}
	drawer.DrawString(text)

	var gotInk, wantInk, difference float64
	for i := 0; i < len(want.Pix); i += 4 {
		g, w := math.Abs(float64(got.Pix[i])-float64(255-ink)), math.Abs(float64(want.Pix[i])-float64(255-ink))
		gotInk, wantInk, difference = gotInk+g, wantInk+w, difference+math.Abs(g-w)
	}
	wantNear(t, "the weight", float32(gotInk/wantInk), 1, 0.015)
	wantNear(t, "the share of ink that is out of place", float32(difference/wantInk), 0, min(max(1.5/size, 0.04), 0.1))
}

func TestText(t *testing.T) {
	e := newHarness(t, Open(t))
	e.run("matches x/image on both grounds", func(t *testing.T, e *harness) {
		for _, ink := range []uint8{0, 255} {
			for _, size := range []float32{11, 16, 27.5, 90} {
				wantLikeDrawer(t, e, "Ågy fix λж€", size, 3, ink)
			}
			wantLikeDrawer(t, e, "a", 800, -400, ink)
		}
	})
	drawn := func(e *harness, text string, x, y float32, style TextStyle) []mgl32.Vec4 {
		style.Font, style.Size = Mono(), 20 // 12 by 24 pixels
		e.Text(text, mgl32.Vec2{x, y}, style)
		return e.linear(96, 72)
	}
	e.run("lines are aligned and spaced", func(t *testing.T, e *harness) {
		for align, lefts := range map[Align][2]float32{Left: {48, 48}, Center: {30, 42}, Right: {12, 36}} {
			e.Text("abc", mgl32.Vec2{lefts[0], 0}, TextStyle{Font: Mono(), Size: 20})
			want := drawn(e, "d", lefts[1], 36, TextStyle{})
			wantPixels(t, drawn(e, "abc  d", 48, 0, TextStyle{Align: align, Width: 50, LineSpacing: 1.5}), want...)
			wantPixels(t, drawn(e, "abc\r\nd", 48, 0, TextStyle{Align: align, LineSpacing: 1.5}), want...)
		}
	})
	e.run("special characters", func(t *testing.T, e *harness) {
		for text, same := range map[string]string{"a\tb": "a   b", "\u0378a\xff": "\ufffda\ufffd", "\ufeffa\u200d\ufe0fb": "ab"} {
			want := drawn(e, same, 0, 0, TextStyle{})
			wantPixels(t, drawn(e, text, 0, 0, TextStyle{}), want...)
			if area(want) == 0 {
				t.Errorf("%q is blank", same)
			}
		}
	})
	e.run("Arabic is joined, and starts at the right", func(t *testing.T, e *harness) {
		font := Mono().WithFallback(installed(t, "DejaVuSans.ttf"))
		// These are Unicode's presentation forms of the letters, from the left, under an override.
		e.Text("\u202d\ufe8e\ufe92\ufea3\ufeae\ufee3", mgl32.Vec2{}, TextStyle{Font: font, Size: 32})
		want := e.linear(96, 48)
		e.Text("مرحبا", mgl32.Vec2{}, TextStyle{Font: font, Size: 32})
		wantPixels(t, e.linear(96, 48), want...)
		if area(want) < 100 {
			t.Errorf("the word covers %v pixels", area(want))
		}
	})
	e.run("emoji keep their colours, and fade", func(t *testing.T, e *harness) {
		font := Mono().WithFallback(installed(t, "NotoColorEmoji.ttf"))
		e.Text("i🟥", mgl32.Vec2{}, TextStyle{Font: font, Size: 20, Color: green, Transparency: 0.5})
		pixels := e.linear(40, 24)
		square := mgl32.Vec4{float32(Decode(244.0 / 255)), float32(Decode(67.0 / 255)), float32(Decode(54.0 / 255)), 1} // as FreeType reads it
		wantPixels(t, []mgl32.Vec4{pixels[12*40+24], pixels[12*40+38]}, square.Mul(0.5), nothing)
	})
	e.run("clips cut just what is outside", func(t *testing.T, e *harness) {
		text := strings.Repeat(strings.Repeat("Åg", 20)+"\n", 20)
		want := drawn(e, text, -200, -200, TextStyle{})
		for i := range want {
			if !image.Pt(i%96, i/96).In(image.Rect(9, 11, 69, 51)) {
				want[i] = nothing
			}
		}
		e.PushClip(Rect{9, 11, 60, 40})
		e.Text(text, mgl32.Vec2{-200, -200}, TextStyle{Font: Mono(), Size: 20})
		e.PopClip()
		wantPixels(t, e.linear(96, 72), want...)
	})
	e.run("absurd numbers", func(t *testing.T, e *harness) {
		for _, x := range []float32{nan, infinity, -infinity, 1e30, -1, 1e-30} {
			for _, style := range []TextStyle{{Size: x}, {Width: x}, {Width: x, Wrap: true}, {LineSpacing: x}, {Collapse: x}} {
				e.Text("a\tb\nc", mgl32.Vec2{9, 9}, style)
				if size := e.Measure("a\tb\nc", style); !(Rect{0, 0, 1e9, 1e9}).Contains(size) {
					t.Errorf("%+v measures %v", style, size)
				}
			}
			e.Text("a\nb", mgl32.Vec2{x, 9}, TextStyle{})
			e.Text("a\nb", mgl32.Vec2{9, x}, TextStyle{})
		}
		e.want("..", "..")
	})
}
