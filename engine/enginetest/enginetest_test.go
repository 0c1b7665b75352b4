package enginetest_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A witness keeps the failures that a test would have had.
type witness struct {
	testing.TB
	said string
}

func (w *witness) Error(args ...any) { w.said += fmt.Sprint(args...) }

func (w *witness) want(text string) {
	w.Helper()
	if !strings.Contains(w.said, text) || text == "" && w.said != "" {
		w.Errorf("it said %q, want %q", w.said, text)
	}
	w.said = ""
}

// spotted is grey, with some pixels a number of levels lighter.
func spotted(width, pixels int, levels uint8) image.Image {
	m := image.NewGray(image.Rect(5, 5, 5+width, 25))
	for i := range m.Pix {
		if m.Pix[i] = 100; i < pixels {
			m.Pix[i] += levels
		}
	}
	return m
}

func TestMatch(t *testing.T) {
	w, dir := &witness{TB: t}, filepath.Join(t.TempDir(), "new")
	match := func(picture image.Image, tolerance enginetest.Tolerance, want string) {
		t.Helper()
		enginetest.Match(w, picture, filepath.Join(dir, "a.png"), tolerance)
		w.want(want)
	}
	var usual enginetest.Tolerance
	match(spotted(50, 0, 0), usual, "has been written")
	match(spotted(50, 1000, 8), usual, "")
	match(spotted(50, 1, 1), enginetest.Tolerance{Levels: -1, Share: -1}, "1 of 1000")
	match(spotted(50, 1000, 99), enginetest.Tolerance{Share: math.NaN()}, "Share is NaN")
	match(spotted(49, 0, 0), usual, "size of (49,20)")
	match(spotted(50, 6, 9), usual, "6 of 1000")
	file := Must(os.Open(filepath.Join(dir, "a.diff.png")))(t)
	defer file.Close()
	if diff, red := Must(png.Decode(file))(t), (color.RGBA{R: 255, A: 255}); diff.At(5, 0) != red || diff.At(6, 0) == red {
		t.Errorf("the difference has %v and %v", diff.At(5, 0), diff.At(6, 0))
	}
	if match(spotted(50, 5, 99), usual, ""); len(Must(os.ReadDir(dir))(t)) != 1 {
		t.Error("a match left the last failure's files")
	}
	t.Setenv("SCORIA_UPDATE", "1")
	match(spotted(49, 0, 0), usual, "")
	t.Setenv("SCORIA_UPDATE", "")
	match(spotted(49, 0, 0), usual, "")
}

func TestPlay(t *testing.T) {
	w, path := &witness{TB: t}, filepath.Join(t.TempDir(), "a.png")
	game := func(app *engine.App) error {
		return app.Run(func(f *engine.Frame) error {
			if f.Pressed(engine.KeyQ) {
				return engine.Quit
			}
			if f.Held(engine.KeyR) {
				gpu.ClearImage(f.Commands, f.Screen, [4]float32{1, 0, 0, 1})
			}
			return nil
		})
	}
	enginetest.Play(w, engine.Config{}, game, func(p *enginetest.Player) {
		p.Wait(1)
		p.Match(path, enginetest.Tolerance{})
		w.want("has been written")
		p.Hold(engine.KeyR)
		p.Wait(1)
		p.Match(path, enginetest.Tolerance{})
		w.want("57600 of 57600")
		p.Tap(engine.KeyQ)
		p.Wait(2)
	})
	w.want("ended before the script")
}
