package enginetest

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/engine"
)

// Tolerance is how far a picture may differ from the golden image.
// The zero value allows for the differences between devices, and a negative number for none.
type Tolerance struct {
	// Levels is how much a channel may differ, out of 255, before its pixel counts as different. It defaults to 8.
	Levels int
	// Share is the fraction of the pixels that may be different. It defaults to 0.005.
	Share float64
}

// Match fails the test unless a picture matches the PNG file at path. On a mismatch it writes the picture beside
// that as NAME.got.png, and as NAME.diff.png with the pixels that differ in red.
//
// If the file is missing it is written, and the test fails so that you look at it. With SCORIA_UPDATE=1 it is written, and the test passes.
func Match(t testing.TB, picture image.Image, path string, tolerance Tolerance) {
	t.Helper()
	if err := match(picture, path, tolerance); err != nil {
		t.Error(err)
	}
}

func match(got image.Image, path string, tolerance Tolerance) error {
	if math.IsNaN(tolerance.Share) {
		return errors.New("the tolerance's Share is NaN, which would let any picture pass")
	}
	name := strings.TrimSuffix(path, filepath.Ext(path))
	gotPath := name + ".got.png"
	diffPath := name + ".diff.png"
	os.Remove(gotPath)
	os.Remove(diffPath)
	if os.Getenv("SCORIA_UPDATE") == "1" {
		return save(path, got)
	}
	want, err := load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return cmp.Or(save(path, got), fmt.Errorf("%s was missing, and has been written; look at it, and run the test again", path))
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case got.Bounds().Size() != want.Bounds().Size():
		mismatch := fmt.Errorf("%s has a size of %v, and %s of %v", gotPath, got.Bounds().Size(), path, want.Bounds().Size())
		return errors.Join(mismatch, save(gotPath, got))
	}
	levels := max(cmp.Or(tolerance.Levels, 8), 0)
	fraction := max(cmp.Or(tolerance.Share, 0.005), 0)
	diff, different := compare(got, want, levels)
	if pixels := len(diff.Pix) / 4; float64(different) > fraction*float64(pixels) {
		mismatch := fmt.Errorf("%d of %d pixels differ from %s; see %s and %s, and if the change is right, run with SCORIA_UPDATE=1",
			different, pixels, path, gotPath, diffPath)
		return errors.Join(mismatch, save(gotPath, got), save(diffPath, diff))
	}
	return nil
}

// compare returns a dim copy of want, in which the pixels that differ are red.
func compare(got, want image.Image, levels int) (diff *image.NRGBA, different int) {
	diff = image.NewNRGBA(image.Rectangle{Max: want.Bounds().Size()})
	at := func(m image.Image, p image.Point) color.NRGBA {
		return color.NRGBAModel.Convert(m.At(m.Bounds().Min.X+p.X, m.Bounds().Min.Y+p.Y)).(color.NRGBA)
	}
	difference := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	for i := range len(diff.Pix) / 4 {
		p := image.Pt(i%diff.Rect.Dx(), i/diff.Rect.Dx())
		a, b := at(got, p), at(want, p)
		grey := b.R/12 + b.G/6 + b.B/12
		shown := color.NRGBA{R: grey, G: grey, B: grey, A: 255}
		if max(difference(a.R, b.R), difference(a.G, b.G), difference(a.B, b.B), difference(a.A, b.A)) > levels {
			shown = color.NRGBA{R: 255, A: 255}
			different++
		}
		diff.SetNRGBA(p.X, p.Y, shown)
	}
	return diff, different
}

func load(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return png.Decode(file)
}

func save(path string, picture image.Image) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return engine.SavePNG(path, picture)
}
