package assets_test

import (
	"encoding/base64"
	"encoding/hex"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/bmp"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// imagePNG encodes one row of straight RGBA.
func imagePNG(t testing.TB, pix ...byte) string {
	return imageEncode(t, &image.NRGBA{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, len(pix)/4, 1)})
}

func imageEncode(t testing.TB, picture image.Image) string {
	var file strings.Builder
	Check(t, png.Encode(&file, picture))
	return file.String()
}

func TestImageCorpus(t *testing.T) {
	// The checksums of the RGBA pixels, and the means, are Pillow's.
	checksums := map[string]uint32{
		"basi6a08": 0xa74df32c, "basn6a08": 0xa74df32c, "basn0g01": 0x0da28714, "basn0g08": 0xc395683c,
		"basn4a08": 0x905d5b60, "s07i3p02": 0xf3a27b20, "tbbn3p08": 0x9d56cd67, "tbrn2c08": 0x0370ef89,
	}
	means := map[string][]float64{
		"rocket": {52.27, 61.29, 82.27}, "sunrise-progressive": {132.61, 106.55, 115.5},
		"basn2c16": {127.5, 127.5, 43.77, 255}, "basn6a16": {127.5, 127.5, 63.75, 79.69},
	}
	files, expected := objCorpus(t)
	for name, want := range expected.Images {
		t.Run(name, func(t *testing.T) {
			loaded := Must(assets.LoadImage(files, want.File, assets.Limits{}))(t)
			texture := Must(assets.ImageAsTexture(string(Must(fs.ReadFile(files, want.File))(t))))(t)
			size := image.Rect(0, 0, want.Width, want.Height)
			objEqual(t, [2]image.Rectangle{loaded.Bounds(), texture.Rect}, [2]image.Rectangle{size, size})
			if sum, ok := checksums[name]; ok {
				objEqual(t, crc32.ChecksumIEEE(texture.Pix), sum)
			}
			for channel, mean := range means[name] {
				sum := 0
				for i := channel; i < len(texture.Pix); i += 4 {
					sum += int(texture.Pix[i])
				}
				objNear(t, "a channel's mean", float64(sum)/float64(want.Width*want.Height), mean, 0.6)
			}
			if strings.HasSuffix(want.File, ".hdr") {
				// The corpus divides mantissas by 255, and Radiance by 256.
				pix := loaded.(*assets.HDR).Pix
				var mean mgl32.Vec3
				for channel := range mean {
					sum := 0.0
					for _, p := range pix {
						sum += float64(p[channel])
					}
					mean[channel] = float32(sum / float64(len(pix)))
				}
				_, most := objBounds(pix)
				objNearVec(t, "the mean", mean.Mul(256.0/255), want.MeanRGB)
				objNearVec(t, "the maximum", most.Mul(256.0/255), want.MaxRGB)
			}
		})
	}
}

func TestImageTexturesAreExact(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	var asBMP strings.Builder
	Check(t, bmp.Encode(&asBMP, &image.RGBA{Pix: []byte{9, 8, 7, 255}, Stride: 4, Rect: one}))
	for file, want := range map[string][]byte{
		asBMP.String():               {9, 8, 7, 255},
		imagePNG(t, 200, 100, 50, 0): {200, 100, 50, 0},
		imageEncode(t, &image.NRGBA64{Pix: []byte{200, 200, 0, 255, 255, 255, 0, 0}, Stride: 8, Rect: one}): {200, 1, 255, 0},
		imageEncode(t, &image.Gray16{Pix: []byte{77, 77}, Stride: 2, Rect: one}):                            {77, 77, 77, 255},
		imageEncode(t, image.NewPaletted(one, color.Palette{color.NRGBA{201, 99, 3, 1}})):                   {201, 99, 3, 1},
		"#?RGBE\n\n-Y 1 +X 1\n\x20\xff\x00\x82":                                                             {188, 255, 0, 255},
	} {
		objEqual(t, Must(assets.ImageAsTexture(file))(t).Pix, want)
	}
}

func TestImageWebP(t *testing.T) {
	// A 5x3 gradient, and its pixels as libwebp decodes them.
	for name, c := range map[string]struct {
		file, pix string
		tolerance float64
	}{
		"lossy": {
			"UklGRnIAAABXRUJQVlA4IGYAAAAwBACdASoFAAMAAMASJbACdLoB+AFGA/AC4AP4B6gH8AvQD9AAYGs2wAAA/guXv+kH5IOkajzsbf/fNk/rXW02fih3wZfEqOMD8NLP/19tO+f+3P7v6y+/uNyd3/B9iACv+8NgAAA=",
			"ca2212ffaa1e22ff6f1d46ff401c6aff161985ffee6d34ffcd6844ff93676aff64678cff3a63a7fffcc740ffdbc250ffa0c174ff72c297ff48beb2ff", 1,
		},
		"lossy with alpha": {
			"UklGRp4AAABXRUJQVlA4WAoAAAAQAAAABAAAAgAAQUxQSBAAAAAA/8OHSw//w4dLD//Dh0sPVlA4IGgAAAAwBACdASoFAAMAAMASJbACdLoB+AFGA/AC4AP4B6gH8AvQD9AAYGs29wAA/guXv+kH5IOkajzsbf/fNk/rXXdYL/IY/m+ZvFG1ij1sZH/1Sldef+3P7v6rk/uNyd3++Q1FW3/dnwAAAA==",
			"d11f12ffb01b20c3741c4087431c644b1618870ff56934ffd46542c3986664876766864b3a63a90fffc340ffe1bf4ec3a5c06e8775c1934b48beb40f", 1,
		},
		"lossless": {
			"UklGRkoAAABXRUJQVlA4TD4AAAAvBIAAEHdAmG30H9EB1R/jGAQCKY5kjQUCSf48w4wjEEhxBgvdgyqA/S+AgQBEMMoFF4xzoQvtjOh/zLjwKw==",
			"fa0a14ffc30a3cc38c0a6487550a8c4b1e0ab40ffa6e14ffc36e3cc38c6e6487556e8c4b1e6eb40ffad214ffc3d23cc38cd2648755d28c4b1ed2b40f", 0,
		},
	} {
		file := string(Must(base64.StdEncoding.DecodeString(c.file))(t))
		got := Must(assets.LoadImage(Files("a.png", file), "a.png", assets.Limits{}))(t).(*image.NRGBA)
		for i, want := range Must(hex.DecodeString(c.pix))(t) {
			objNear(t, name, float64(got.Pix[i]), float64(want), c.tolerance)
		}
		WantError(t, Err(assets.ImageAsTexture(file[:len(file)/2])), "damaged or unsupported webp")
		WantError(t, Err(assets.LoadImage(Files("a", file), "a", assets.Limits{Bytes: int64(len(file)) + 50})), "a is 5x3", "Limits.Bytes")
	}
}
