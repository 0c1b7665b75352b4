package assets_test

import (
	"image"
	"io/fs"
	"math/rand/v2"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// fuzzImage wants any file to give an error that names it, or a picture that is all there.
func fuzzImage(f *testing.F) {
	f.Fuzz(func(t *testing.T, file string) {
		picture, err := assets.LoadSRGBImage(Files("photo", file), "photo", assets.Limits{Bytes: 1 << 18})
		if err != nil {
			WantError(t, err, "photo")
			return
		}
		bounds := picture.Bounds()
		if bounds.Empty() || 4*bounds.Dx()*bounds.Dy() > 1<<18 || picture.At(bounds.Max.X-1, bounds.Max.Y-1) == nil {
			t.Errorf("the picture is %v", bounds)
		}
	})
}

func FuzzTGA(f *testing.F) {
	for seed := range uint64(12) {
		file, _, _ := randomTGA(rand.New(rand.NewPCG(seed, 0)))
		f.Add(file)
	}
	f.Add(rowTGA(32, 8, 4, 10, 20, 51, 51))
	fuzzImage(f)
}

func FuzzBMP(f *testing.F) {
	random := rand.New(rand.NewPCG(0, 0))
	masked := randomBMP(random, 56, 16)
	masked.compression = 3
	masked.masks = []uint32{0x0f00, 0x00f0, 0x000f, 0xf000}
	rle4, _ := randomRunLengthBMP(random, 4)
	rle8, _ := randomRunLengthBMP(random, 8)
	for _, file := range []bmpFile{masked, rle4, rle8, randomBMP(random, 12, 1), randomBMP(random, 40, 24)} {
		f.Add(file.String())
	}
	fuzzImage(f)
}

// FuzzPhoto covers restart markers, EXIF, ICC profiles and TIFF.
func FuzzPhoto(f *testing.F) {
	files, names := restartJPEGs(f)
	for _, name := range names {
		f.Add(string(Must(fs.ReadFile(files, name))(f)))
	}
	for _, file := range turnedPhotos(f) {
		f.Add(file)
	}
	for _, name := range profiledPhotos {
		f.Add(readProfiled(f, name))
	}
	for _, name := range cmykProfiles {
		f.Add(jpegWithProfile(readProfiled(f, "cmyk.jpg"), readProfiled(f, name)))
	}
	f.Add(tiffEncode(f, image.NewNRGBA64(image.Rect(0, 0, 9, 9))))
	fuzzImage(f)
}
