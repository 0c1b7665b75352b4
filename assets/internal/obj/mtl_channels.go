package obj

import (
	"image"
	"strings"
)

// An imageChannel is one channel of an image, from 0 for red to luminanceChannel. With no image it is white.
type imageChannel struct {
	image *image.NRGBA
	index int
}

const alphaChannel, luminanceChannel = 3, 4

// chooseChannel follows the letter of an -imfchan option, if there was one.
func chooseChannel(img *image.NRGBA, letter byte, fallback int) imageChannel {
	if index := strings.IndexByte("rgbml", letter); index >= 0 {
		return imageChannel{image: img, index: index}
	}
	return imageChannel{image: img, index: fallback}
}

// at samples the nearest pixel, as if the image were scaled to size.
func (c imageChannel) at(x, y int, size image.Point) byte {
	if c.image == nil {
		return 255
	}
	if own := c.image.Rect.Max; own != size {
		x, y = x*own.X/size.X, y*own.Y/size.Y
	}
	p := c.image.Pix[y*c.image.Stride+4*x:]
	if c.index == luminanceChannel {
		return byte((54*int(p[0]) + 183*int(p[1]) + 19*int(p[2]) + 128) >> 8)
	}
	return p[c.index]
}

// channelSources says where an image's four channels come from.
type channelSources [4]imageChannel

// pack combines channels of several images into one: MTL has a file for each thing that a Material keeps in a channel.
func (p *textureSet) pack(sources channelSources) (*image.NRGBA, error) {
	first := sources[0].image
	unchanged := true
	for i, c := range sources {
		unchanged = unchanged && c == imageChannel{image: first, index: i}
	}
	if unchanged {
		return first, nil
	}
	if known := p.packed[sources]; known != nil {
		return known, nil
	}
	var bounds image.Rectangle
	for _, c := range sources {
		if c.image != nil {
			bounds = bounds.Union(c.image.Rect)
		}
	}
	if err := p.loader.Reserve(int64(bounds.Dy()), 4*int64(bounds.Dx())); err != nil {
		return nil, err
	}
	out := image.NewNRGBA(bounds)
	for y := range bounds.Dy() {
		for i, c := range sources {
			for x := range bounds.Dx() {
				out.Pix[y*out.Stride+4*x+i] = c.at(x, y, bounds.Max)
			}
		}
	}
	p.packed[sources] = out
	return out, nil
}

// imageTraits is what has to be inferred from an image, since MTL does not say it.
type imageTraits struct {
	// opaque means that alpha is 1 everywhere, invisible that it is 0 everywhere, and hardEdged that it is 0 or 1 nearly everywhere.
	opaque, invisible, hardEdged bool
	// normals is set for the light blue of a tangent-space normal map.
	normals bool
}

func (p *textureSet) traitsOf(img *image.NRGBA) imageTraits {
	if known, ok := p.traits[img]; ok {
		return known
	}
	var solid, empty, partial, blue int
	for pix := img.Pix; len(pix) >= 4; pix = pix[4:] {
		switch alpha := pix[3]; {
		case alpha == 255:
			solid++
		case alpha == 0:
			empty++
		case alpha > 15 && alpha < 240:
			partial++
		}
		if pix[2] > max(pix[0], pix[1], 160) {
			blue++
		}
	}
	count := len(img.Pix) / 4
	p.traits[img] = imageTraits{opaque: solid == count, invisible: empty == count, hardEdged: partial <= solid/4, normals: blue > count/2}
	return p.traits[img]
}
