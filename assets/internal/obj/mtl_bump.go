package obj

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// normalsOf turns a height map into a normal map. MTL gives heights no unit, so white
// is taken to be above black by a 64th of the picture's width, and by at least four texels.
func (p *textureSet) normalsOf(heights imageChannel, clamp bool) (*image.NRGBA, error) {
	key := bumpKey{heights: heights, clamp: clamp}
	if known := p.bumps[key]; known != nil {
		return known, nil
	}
	size := heights.image.Rect.Max
	if err := p.loader.Reserve(int64(size.Y), 4*int64(size.X)); err != nil {
		return nil, err
	}
	neighbour := func(i, count int) int {
		if clamp {
			return min(max(i, 0), count-1)
		}
		return (i + count) % count
	}
	height := func(x, y int) float32 { return float32(heights.at(x, y, size)) }
	// The differences are central, and so span two texels.
	scale := max(float32(size.X)/64, 4) / (2 * math.MaxUint8)
	out := image.NewNRGBA(heights.image.Rect)
	for y := range size.Y {
		above, below := neighbour(y-1, size.Y), neighbour(y+1, size.Y)
		for x := range size.X {
			left, right := neighbour(x-1, size.X), neighbour(x+1, size.X)
			normal := mgl32.Vec3{(height(left, y) - height(right, y)) * scale, (height(x, below) - height(x, above)) * scale, 1}.Normalize()
			pixel := out.Pix[out.PixOffset(x, y):]
			for i, n := range normal {
				pixel[i] = byte(128 + 127.5*n)
			}
			pixel[3] = math.MaxUint8
		}
	}
	p.bumps[key] = out
	return out, nil
}

type bumpKey struct {
	heights imageChannel
	clamp   bool
}
