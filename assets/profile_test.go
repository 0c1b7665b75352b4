package assets_test

import (
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

var profiledPhotos = []string{"p3.jpg", "adobe.png", "prophoto.tif", "parametric.webp"}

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

func TestDamagedProfilesAreIgnored(t *testing.T) {
	file, profile := splitProfile(t)
	want := Must(loadImage(file))(t)
	for n := range len(profile) {
		objEqual(t, loadSRGB(t, jpegWithProfile(file, profile[:n])), want)
	}
	objEqual(t, loadSRGB(t, jpegWithProfile(file, strings.Replace(profile, "RGB ", "CMYK", 1))), want)
}
