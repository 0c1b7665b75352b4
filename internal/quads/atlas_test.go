package quads

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// squares is a face whose glyphs fill an em. It counts those that it draws.
type squares struct{ drawn int }

func (s *squares) Rasterize(_ uint32, size, _ float32) image.Image {
	s.drawn++
	return image.NewAlpha(image.Rect(0, 0, int(size), int(size)))
}

func TestChangingSizesTakeBoundedMemory(t *testing.T) {
	d := Open(t)
	var b Batcher
	Check(t, b.Open(d))
	list := Commands(d)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(t)
	var changing, steady squares
	for i := range 300 { // about 20 MB in all
		b.Glyph(&changing, 0, mgl32.Vec2{}, 220+float32(i)/4, mgl32.Vec4{})
		b.Glyph(&steady, 0, mgl32.Vec2{}, 16, mgl32.Vec4{})
		b.Render(list, target)
		Check(t, list.Submit())
		if host, device := cap(b.atlas.pixels), wordSize*b.atlas.buffer.Len(); max(host, device) > 2*atlasBudget {
			t.Fatalf("frame %d has %d bytes on the host and %d on the device", i, host, device)
		}
	}
	if changing.drawn != 300 || steady.drawn != 1 {
		t.Errorf("the changing glyph was rasterised %d times, and the steady one %d", changing.drawn, steady.drawn)
	}
}
