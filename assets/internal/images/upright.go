package images

import (
	"image"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/metadata"
)

// DecodeUpright is Decode for a picture that stands alone, and so follows its EXIF orientation.
// A model's texture does not, since its texture coordinates refer to the pixels as they are stored.
func DecodeUpright(l *loader.Loader, name string, data []byte) (image.Image, error) {
	orientation := metadata.OrientationOf(data)
	if orientation == (metadata.Orientation{}) {
		return Decode(l, name, data)
	}
	stored, err := DecodeTexture(l, name, data)
	if err != nil {
		return nil, err
	}
	return turnUpright(l, name, stored, orientation)
}

func turnUpright(l *loader.Loader, name string, stored *image.NRGBA, orientation metadata.Orientation) (image.Image, error) {
	if orientation == (metadata.Orientation{}) {
		return stored, nil
	}
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	if err := reserveImage(l, name, width, height, 4); err != nil {
		return nil, err
	}
	// The upright picture starts at this byte of the stored one, and goes right and down by these steps.
	start, right, down := 0, 4, stored.Stride
	if orientation.FlipX {
		start += (width - 1) * right
		right = -right
	}
	if orientation.FlipY {
		start += (height - 1) * down
		down = -down
	}
	if orientation.Transpose {
		width, height = height, width
		right, down = down, right
	}
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			*(*[4]byte)(out.Pix[y*out.Stride+4*x:]) = [4]byte(stored.Pix[start+x*right+y*down:])
		}
	}
	return out, nil
}
