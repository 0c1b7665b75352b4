package assets

import (
	"image"
	"strings"
)

// An mtlChannel is one channel of a picture, from 0 for red to mtlLuminance. With no picture it is white.
type mtlChannel struct {
	picture *image.NRGBA
	index   int
}

const mtlAlpha, mtlLuminance = 3, 4

// mtlChannelOf follows the letter of an -imfchan option, if there was one.
func mtlChannelOf(picture *image.NRGBA, letter byte, otherwise int) mtlChannel {
	if index := strings.IndexByte("rgbml", letter); index >= 0 {
		return mtlChannel{picture, index}
	}
	return mtlChannel{picture, otherwise}
}

// at stretches the picture over a size.
func (c mtlChannel) at(x, y int, size image.Point) byte {
	if c.picture == nil {
		return 255
	}
	if own := c.picture.Rect.Max; own != size {
		x, y = x*own.X/size.X, y*own.Y/size.Y
	}
	p := c.picture.Pix[y*c.picture.Stride+4*x:]
	if c.index == mtlLuminance {
		return byte((54*int(p[0]) + 183*int(p[1]) + 19*int(p[2]) + 128) >> 8)
	}
	return p[c.index]
}

// An mtlRecipe says where a picture's four channels come from.
type mtlRecipe [4]mtlChannel

// pack makes one picture of several: MTL has a file for each thing that a Material keeps in a channel.
func (p *mtlPictures) pack(recipe mtlRecipe) (*image.NRGBA, error) {
	if first := recipe[0].picture; recipe == (mtlRecipe{{first, 0}, {first, 1}, {first, 2}, {first, 3}}) {
		return first, nil
	}
	if known := p.packed[recipe]; known != nil {
		return known, nil
	}
	var bounds image.Rectangle
	for _, c := range recipe {
		if c.picture != nil {
			bounds = bounds.Union(c.picture.Rect)
		}
	}
	if err := p.l.reserve(int64(bounds.Dy()), 4*int64(bounds.Dx())); err != nil {
		return nil, err
	}
	out := image.NewNRGBA(bounds)
	for y := range bounds.Dy() {
		for i, c := range recipe {
			for x := range bounds.Dx() {
				out.Pix[y*out.Stride+4*x+i] = c.at(x, y, bounds.Max)
			}
		}
	}
	p.packed[recipe] = out
	return out, nil
}

// mtlTraits is what MTL leaves unsaid about a picture.
type mtlTraits struct {
	// opaque has no use for alpha, and hardEdged is nearly all opaque or clear.
	opaque, hardEdged bool
	// normals is set for the light blue of a tangent-space normal map.
	normals bool
}

func (p *mtlPictures) traitsOf(picture *image.NRGBA) mtlTraits {
	if known, ok := p.traits[picture]; ok {
		return known
	}
	var solid, partial, blue int
	for pix := picture.Pix; len(pix) >= 4; pix = pix[4:] {
		if pix[3] == 255 {
			solid++
		} else if pix[3] > 15 && pix[3] < 240 {
			partial++
		}
		if pix[2] > max(pix[0], pix[1], 160) {
			blue++
		}
	}
	count := len(picture.Pix) / 4
	p.traits[picture] = mtlTraits{opaque: solid == count, hardEdged: partial <= solid/4, normals: blue > count/2}
	return p.traits[picture]
}
