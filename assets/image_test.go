package assets_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestLoadImage(t *testing.T) {
	grey := &image.Gray{Pix: slices.Repeat([]byte{100}, 24), Stride: 6, Rect: image.Rect(0, 0, 6, 4)}
	var asPNG, asJPEG bytes.Buffer
	Check(t, png.Encode(&asPNG, grey))
	Check(t, jpeg.Encode(&asJPEG, grey, &jpeg.Options{Quality: 100}))
	load := func(data []byte, limits assets.Limits) (image.Image, error) {
		return assets.LoadImage(Files("wall.bmp", string(data)), "wall.bmp", limits)
	}
	for _, data := range [][]byte{asPNG.Bytes(), asJPEG.Bytes()} {
		if got := Must(load(data, assets.Limits{}))(t); got.Bounds() != grey.Rect || got.At(5, 3) != grey.At(5, 3) {
			t.Errorf("got %v of %v", got.At(5, 3), got.Bounds())
		}
		WantError(t, Err(load(data, assets.Limits{ImageSize: 5})), "wall.bmp is 6x4", "limit of 5")
		for n := range len(data) - 2 {
			WantError(t, Err(load(data[:n], assets.Limits{})), "wall.bmp is ")
		}
	}

	// The header alone claims a terabyte.
	huge := slices.Clone(asPNG.Bytes())
	binary.BigEndian.PutUint64(huge[16:], 1<<52|1<<20)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	WantError(t, Err(load(huge, assets.Limits{})), "is 1048576x1048576", "limit of 16384")
}
