package assets_test

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// exifData is a directory with one other tag, and then the orientation.
func exifData(t testing.TB, order binary.ByteOrder, orientation uint16) string {
	type entry struct {
		Tag, Type  uint16
		Count      uint32
		Value, Pad uint16
	}
	directory := struct {
		Offset  uint32
		Count   uint16
		Entries [2]entry
	}{8, 2, [2]entry{{Tag: 0x100, Type: 3, Count: 1, Value: 5}, {Tag: 0x112, Type: 3, Count: 1, Value: orientation}}}
	start := map[binary.ByteOrder]string{binary.LittleEndian: "II*\x00", binary.BigEndian: "MM\x00*"}[order]
	return string(Must(binary.Append([]byte(start), order, directory))(t))
}

func pngWithEXIF(file, exif string) string { return pngWithChunk(file, "eXIf", exif) }

func pngWithChunk(file, name, data string) string {
	const headerEnd = 33
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), name+data...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return file[:headerEnd] + string(chunk) + file[headerEnd:]
}

func jpegWithEXIF(file, exif string) string {
	const otherApp1 = "\xff\xe1\x00\x05xmp"
	length := binary.BigEndian.AppendUint16(nil, uint16(8+len(exif)))
	return file[:2] + otherApp1 + "\xff\xff\xe1" + string(length) + "Exif\x00\x00" + exif + file[2:]
}

func loadImage(file string) (image.Image, error) {
	return assets.LoadImage(Files("photo", file), "photo", assets.Limits{})
}

func TestEachOrientation(t *testing.T) {
	file := imageEncode(t, &image.Gray{Pix: []byte("abcdef"), Stride: 3, Rect: image.Rect(0, 0, 3, 2)})
	for orientation, want := range []string{"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			picture := Must(loadImage(pngWithEXIF(file, exifData(t, order, uint16(orientation)))))(t)
			rows := make([]string, picture.Bounds().Dy())
			for y := range rows {
				for x := range picture.Bounds().Dx() {
					rows[y] += string(rune(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y))
				}
			}
			objEqual(t, strings.Join(rows, "/"), want)
		}
	}
}

// turnedPhotos are 5x3 as they are stored, and have an orientation that makes them 3x5.
func turnedPhotos(t testing.TB) map[string]string {
	exif := exifData(t, binary.LittleEndian, 6)
	stored := image.NewGray(image.Rect(0, 0, 5, 3))
	var asJPEG, asTIFF strings.Builder
	Check(t, jpeg.Encode(&asJPEG, stored, nil))
	Check(t, tiff.Encode(&asTIFF, stored, nil))
	// The orientation takes the place of the samples per pixel, which default to 1.
	turnedTIFF := strings.Replace(asTIFF.String(), "\x15\x01\x03\x00\x01\x00\x00\x00\x01", "\x12\x01\x03\x00\x01\x00\x00\x00\x06", 1)
	webp := Must(base64.StdEncoding.DecodeString("UklGRkoAAABXRUJQVlA4TD4AAAAvBIAAEHdAmG30H9EB1R/jGAQCKY5kjQUCSf48w4wjEEhxBgvdgyqA/S+AgQBEMMoFF4xzoQvtjOh/zLjwKw=="))(t)
	webp = append(binary.LittleEndian.AppendUint32(append(webp, "ODD \x01\x00\x00\x00x\x00EXIF"...), uint32(len(exif))), exif...)
	binary.LittleEndian.PutUint32(webp[4:], uint32(len(webp)-8))
	return map[string]string{"JPEG": jpegWithEXIF(asJPEG.String(), exif), "PNG": pngWithEXIF(imageEncode(t, stored), exif), "TIFF": turnedTIFF, "WebP": string(webp)}
}

func TestPhotosAreTurnedAndTexturesAreNot(t *testing.T) {
	for format, file := range turnedPhotos(t) {
		photo, texture := Must(loadImage(file))(t).Bounds().Size(), Must(assets.ImageAsTexture(file))(t).Rect.Size()
		if photo != image.Pt(3, 5) || texture != image.Pt(5, 3) {
			t.Errorf("the %s is %v, and as a texture %v", format, photo, texture)
		}
	}
}

func TestDamagedEXIFIsIgnored(t *testing.T) {
	file, exif := greyPNG(t, 5), exifData(t, binary.BigEndian, 6)
	for n := range len(exif) - 4 {
		objEqual(t, Must(loadImage(pngWithEXIF(file, exif[:n])))(t).Bounds(), Must(loadImage(file))(t).Bounds())
	}
}

// restartJPEGs were made with jpegtran, which keeps the coefficients of the baseline file that starts their name.
func restartJPEGs(t testing.TB) (files fs.FS, names []string) {
	files = os.DirFS(filepath.Join("testdata", "restart"))
	return files, Must(fs.Glob(files, "*-*.jpg"))(t)
}

func TestProgressiveJPEGWithRestartMarkers(t *testing.T) {
	files, names := restartJPEGs(t)
	objEqual(t, len(names), 7)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			baseline, _, _ := strings.Cut(name, "-")
			want := Must(assets.ImageAsTexture(string(Must(fs.ReadFile(files, baseline+".jpg"))(t))))(t)
			file := string(Must(fs.ReadFile(files, name))(t))
			got := Must(assets.ImageAsTexture(file))(t)
			objEqual(t, got.Rect, want.Rect)
			WantEqual(t, got.Pix, want.Pix)
			for n := 2; n < len(file); n += 7 {
				WantError(t, Err(assets.ImageAsTexture(file[:n])), "damaged or unsupported jpeg")
			}
		})
	}
}

func TestRestartMarkersAreNamedWhereTheyCannotBeRead(t *testing.T) {
	files, names := restartJPEGs(t)
	file := string(Must(fs.ReadFile(files, names[0]))(t))
	const jfifEnd, adobeRGB = 20, "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"
	err := Err(loadImage(file[:2] + adobeRGB + file[jfifEnd:]))
	WantError(t, err, "restart markers", "baseline")
	objEqual(t, strings.Contains(err.Error(), "damaged"), false)
}

func tiffEncode(t testing.TB, picture image.Image) string {
	var file strings.Builder
	Check(t, tiff.Encode(&file, picture, &tiff.Options{Compression: tiff.Deflate}))
	return file.String()
}

func TestTIFFAsOtherProgramsSaveIt(t *testing.T) {
	// ImageMagick made these, of a black pixel and a white one.
	for _, name := range []string{"black-is-zero.tif", "white-is-zero.tif"} {
		file := Must(os.ReadFile(filepath.Join("testdata", "tiff", name)))(t)
		WantEqual(t, Must(assets.ImageAsTexture(string(file)))(t).Pix, []byte{0, 0, 0, 255, 255, 255, 255, 255})
	}

	planar := Must(os.ReadFile(filepath.Join("testdata", "tiff", "planar.tif")))(t)
	WantError(t, Err(loadImage(string(planar))), "a plane for each channel", "save it interleaved")

	const extraSamples = "\x52\x01\x03\x00\x01\x00\x00\x00"
	picture := &image.NRGBA{Pix: []byte{200, 100, 50, 9}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	before, after, found := strings.Cut(tiffEncode(t, picture), extraSamples+"\x02")
	objEqual(t, found, true)
	unspecified := before + extraSamples + "\x00" + after
	WantEqual(t, Must(assets.ImageAsTexture(unspecified))(t).Pix, picture.Pix)
}

func TestTIFF(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	for _, c := range []struct {
		picture image.Image
		want    []byte
	}{
		{&image.NRGBA{Pix: []byte{200, 100, 50, 0}, Stride: 4, Rect: one}, []byte{200, 100, 50, 0}},
		{&image.RGBA{Pix: []byte{51, 20, 10, 51}, Stride: 4, Rect: one}, []byte{255, 100, 50, 51}},
		{&image.RGBA64{Pix: []byte{51, 51, 20, 20, 10, 10, 51, 51}, Stride: 8, Rect: one}, []byte{255, 100, 50, 51}},
		{&image.Gray16{Pix: []byte{77, 77}, Stride: 2, Rect: one}, []byte{77, 77, 77, 255}},
		{image.NewPaletted(one, color.Palette{color.RGBA{201, 99, 3, 255}}), []byte{201, 99, 3, 255}},
	} {
		file := tiffEncode(t, c.picture)
		WantEqual(t, Must(assets.ImageAsTexture(file))(t).Pix, c.want)
		WantError(t, Err(assets.ImageAsTexture(file[:len(file)/2])), "damaged or unsupported TIFF")
	}
	large := tiffEncode(t, image.NewGray(image.Rect(0, 0, 1000, 1000)))
	WantError(t, Err(assets.LoadImage(Files("a", large), "a", assets.Limits{Bytes: 1 << 20})), "a is 1000x1000", "Limits.Bytes")

	farDirectory := string(slices.Concat([]byte("II*\x00"), binary.LittleEndian.AppendUint32(nil, 1<<31)))
	if allocated := Allocated(func() { WantError(t, Err(loadImage(farDirectory)), "TIFF") }); allocated > 1<<20 {
		t.Errorf("a file of 8 bytes takes %d", allocated)
	}
}
