package assets_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/assets/internal/metadata"
	. "github.com/scoria/scoria/internal/test/gputest"
)

var profiledPhotos = []string{"p3.jpg", "adobe.png", "prophoto.tif", "parametric.webp", "grey.png", "grey16.png", "lightness.png", "table.png"}

var cmykProfiles = []string{"lut8.icc", "lut16.icc", "atob.icc"}

func readProfiled(t testing.TB, name string) string {
	return string(Must(os.ReadFile(filepath.Join("testdata", "icc", name)))(t))
}

func loadSRGB(t *testing.T, file string) image.Image {
	return Must(assets.LoadSRGBImage(Files("photo", file), "photo", assets.Limits{}))(t)
}

func wantPixels(t *testing.T, got image.Image, want []byte) {
	t.Helper()
	pix := got.(*image.NRGBA).Pix
	objEqual(t, len(pix), len(want))
	for i := range want {
		objNear(t, "a channel", float64(pix[i]), float64(want[i]), 1)
	}
}

func TestProfilesAgreeWithLittleCMS(t *testing.T) {
	for _, name := range profiledPhotos {
		t.Run(name, func(t *testing.T) {
			want := Must(assets.ImageAsTexture(readProfiled(t, name+".srgb.png")))(t)
			wantPixels(t, loadSRGB(t, readProfiled(t, name)), want.Pix)
		})
	}
}

func TestProfilesUseAllSixteenBits(t *testing.T) {
	// The file has 20, 100 and 200, and 1000, 10000 and 65535.
	wantPixels(t, loadSRGB(t, readProfiled(t, "linear16.png")), []byte{1, 5, 10, 255, 33, 109, 255, 255})
}

func TestOnlyOtherProfilesChangePixels(t *testing.T) {
	stored := []byte{234, 51, 35, 255}
	WantEqual(t, loadSRGB(t, readProfiled(t, "srgb.png")).(*image.RGBA).Pix[:4], stored)
	WantEqual(t, Must(loadImage(readProfiled(t, "adobe.png")))(t).(*image.RGBA).Pix[:4], stored)
	WantEqual(t, Must(assets.ImageAsTexture(readProfiled(t, "adobe.png")))(t).Pix[:4], stored)
}

// splitProfile returns a JPEG file without its profile, and that.
func splitProfile(t *testing.T) (file, profile string) {
	const prefix = "ICC_PROFILE\x00\x01\x01"
	before, after, _ := strings.Cut(readProfiled(t, "p3.jpg"), prefix)
	size := binary.BigEndian.Uint32([]byte(after))
	return before[:len(before)-4] + after[size:], after[:size]
}

func jpegWithProfile(file string, parts ...string) string {
	segments := []byte(file[:2])
	for i, part := range parts {
		payload := "ICC_PROFILE\x00" + string([]byte{byte(i + 1), byte(len(parts))}) + part
		segments = binary.BigEndian.AppendUint16(append(segments, 0xff, 0xe2), uint16(2+len(payload)))
		segments = append(segments, payload...)
	}
	return string(segments) + file[2:]
}

func TestATurnedPhotoWithAProfileInParts(t *testing.T) {
	file, profile := splitProfile(t)
	exif := exifData(t, binary.BigEndian, 6)
	want := Must(loadImage(pngWithEXIF(readProfiled(t, "p3.jpg.srgb.png"), exif)))(t).(*image.NRGBA)
	got := loadSRGB(t, jpegWithEXIF(jpegWithProfile(file, profile[:150], profile[150:]), exif))
	objEqual(t, got.Bounds(), image.Rect(0, 0, 3, 4))
	wantPixels(t, got, want.Pix)
}

func TestAProfilesPartsGoByTheirNumbers(t *testing.T) {
	file, profile := splitProfile(t)
	swap := strings.NewReplacer("PROFILE\x00\x01", "PROFILE\x00\x02", "PROFILE\x00\x02", "PROFILE\x00\x01")
	got := loadSRGB(t, swap.Replace(jpegWithProfile(file, profile[150:], profile[:150])))
	wantPixels(t, got, Must(assets.ImageAsTexture(readProfiled(t, "p3.jpg.srgb.png")))(t).Pix)
}

func wantDamagedProfile(t *testing.T, file string) {
	t.Helper()
	_, err := assets.LoadSRGBImage(Files("photo", file), "photo", assets.Limits{})
	WantError(t, err, "photo", "ICC profile", "damaged")
	Must(loadImage(file))(t) // which takes the pixels as they are
}

func TestADamagedProfileIsAnError(t *testing.T) {
	file, profile := splitProfile(t)
	for n := range len(profile) {
		wantDamagedProfile(t, jpegWithProfile(file, profile[:n]))
	}
	wantDamagedProfile(t, jpegWithProfile(file, strings.Replace(profile, "RGB ", "CMYK", 1)))

	for _, name := range []string{"adobe.png", "grey.png"} {
		picture := []byte(readProfiled(t, name))
		nameAt := bytes.Index(picture, []byte("iCCP"))
		end := nameAt + 4 + int(binary.BigEndian.Uint32(picture[nameAt-4:]))
		picture[end-10] ^= 1
		binary.BigEndian.PutUint32(picture[end:], crc32.ChecksumIEEE(picture[nameAt:end]))
		wantDamagedProfile(t, string(picture))
	}
}

func TestCMYKProfilesAgreeWithLittleCMS(t *testing.T) {
	for _, name := range cmykProfiles {
		t.Run(name, func(t *testing.T) {
			file, profile := readProfiled(t, "cmyk.jpg"), readProfiled(t, name)
			want := Must(assets.ImageAsTexture(readProfiled(t, name+".srgb.png")))(t)
			wantPixels(t, loadSRGB(t, jpegWithProfile(file, profile)), want.Pix)

			// A table that says it is shorter than it is must not be read past that.
			const tableSizeAt = 140
			short := []byte(profile)
			for size := uint32(0); size < binary.BigEndian.Uint32([]byte(profile[tableSizeAt:])); size += 7 {
				binary.BigEndian.PutUint32(short[tableSizeAt:], size)
				wantDamagedProfile(t, jpegWithProfile(file, string(short)))
			}
		})
	}
}

func TestProfilesForOtherPicturesAreIgnored(t *testing.T) {
	colors, rgbProfile := splitProfile(t)
	inks := readProfiled(t, "cmyk.jpg")
	objEqual(t, loadSRGB(t, jpegWithProfile(colors, readProfiled(t, "lut16.icc"))), Must(loadImage(colors))(t))
	objEqual(t, loadSRGB(t, jpegWithProfile(inks, rgbProfile)), Must(loadImage(inks))(t))
	greyProfile := string(metadata.ProfileOf([]byte(readProfiled(t, "grey.png"))))
	wantPixels(t, loadSRGB(t, jpegWithProfile(colors, greyProfile)), Must(assets.ImageAsTexture(colors))(t).Pix)
}

func TestAProfileInABMP(t *testing.T) {
	_, profile := splitProfile(t)
	stored := Must(assets.ImageAsTexture(readProfiled(t, "p3.jpg")))(t)
	const pixelsAt, headerSize, embedded = 138, 124, 0x4d424544
	header := [headerSize / 4]uint32{0: headerSize, 1: 1, 2: 1, 3: 24<<16 | 1, 14: embedded, 28: headerSize + 4, 29: uint32(len(profile))}
	file := Must(binary.Append([]byte("BM"), binary.LittleEndian, slices.Concat([]uint32{0, 0, pixelsAt}, header[:])))(t)
	file = append(file, stored.Pix[2], stored.Pix[1], stored.Pix[0], 0)
	want := Must(assets.ImageAsTexture(readProfiled(t, "p3.jpg.srgb.png")))(t)
	wantPixels(t, loadSRGB(t, string(file)+profile), want.Pix[:4])
}

func encodePNG(t *testing.T, m image.Image) string {
	var file strings.Builder
	Check(t, png.Encode(&file, m))
	return file.String()
}

// pngWithNumbers adds a chunk of numbers, in hundred thousandths.
func pngWithNumbers(t *testing.T, file, name string, numbers ...uint32) string {
	return pngWithChunk(file, name, string(Must(binary.Append(nil, binary.BigEndian, numbers))(t)))
}

func TestGammaAndChromaticitiesAgreeWithAProfile(t *testing.T) {
	stored := Must(assets.ImageAsTexture(readProfiled(t, "adobe.png")))(t)
	asAdobeRGB := func(file string) string {
		return pngWithNumbers(t, pngWithNumbers(t, file, "gAMA", 45471), "cHRM", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
	}
	file := asAdobeRGB(encodePNG(t, stored))
	wantPixels(t, loadSRGB(t, file), Must(assets.ImageAsTexture(readProfiled(t, "adobe.png.srgb.png")))(t).Pix)

	WantEqual(t, Must(assets.ImageAsTexture(file))(t).Pix, stored.Pix)
	WantEqual(t, loadSRGB(t, pngWithChunk(file, "sRGB", "\x00")).(*image.RGBA).Pix, stored.Pix)
	objEqual(t, loadSRGB(t, asAdobeRGB(readProfiled(t, "srgb.png"))), loadSRGB(t, readProfiled(t, "srgb.png")))
}

func TestGammaInEachKindOfPNG(t *testing.T) {
	const grey, alpha = 51, 128
	row := image.Rect(0, 0, 1, 1)
	for _, m := range []image.Image{
		&image.Gray{Pix: []byte{grey}, Stride: 1, Rect: row},
		&image.Gray16{Pix: []byte{grey, grey}, Stride: 2, Rect: row},
		&image.NRGBA{Pix: []byte{grey, grey, grey, alpha}, Stride: 4, Rect: row},
		&image.Paletted{Pix: []byte{0}, Stride: 1, Rect: row, Palette: color.Palette{color.Gray{Y: grey}}},
	} {
		file := encodePNG(t, m)
		a := color.NRGBAModel.Convert(m.At(0, 0)).(color.NRGBA).A
		for gamma, exponent := range map[uint32]float64{100000: 1, 55556: 1.8} {
			level := byte(math.Round(255 * Encode(math.Pow(grey/255.0, exponent))))
			wantPixels(t, loadSRGB(t, pngWithNumbers(t, file, "gAMA", gamma)), []byte{level, level, level, a})
		}
		// These mean sRGB, or nothing at all.
		asSRGB := pngWithNumbers(t, file, "cHRM", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
		for _, same := range []string{
			pngWithNumbers(t, file, "gAMA", 45455), pngWithNumbers(t, asSRGB, "gAMA", 45455),
			pngWithNumbers(t, file, "gAMA", 0), pngWithNumbers(t, file, "cHRM", make([]uint32, 8)...),
		} {
			objEqual(t, loadSRGB(t, same), loadSRGB(t, file))
		}
	}
}
