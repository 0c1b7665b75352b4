package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func readPicture(t *testing.T, fsys fs.FS, name string) *image.NRGBA {
	file := Must(fsys.Open(name))(t)
	defer file.Close()
	decoded := Must(png.Decode(file))(t)
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// compare returns the silhouettes' intersection over their union, and the mean difference of the colours inside both.
func compare(a, b *image.NRGBA) (overlap, difference float64) {
	var both, either float64
	for i := range len(a.Pix) / 4 {
		p, q := a.Pix[4*i:], b.Pix[4*i:]
		if p[3] >= 128 || q[3] >= 128 {
			either++
		}
		if p[3] >= 128 && q[3] >= 128 {
			both++
			for c := range 3 {
				difference += math.Abs(float64(p[c])-float64(q[c])) / 3
			}
		}
	}
	return both / either, difference / both
}

type corpusShot struct {
	Reference string
	Clips     []int
	Time      float32
}

// TestNeutralViewsMatchAnotherEngine leaves its pictures in the folder that SCORIA_PICTURES names, if any.
func TestNeutralViewsMatchAnotherEngine(t *testing.T) {
	corpus := Corpus(t)
	t.Run("core", func(t *testing.T) { compareViews(t, corpus, "Fox", "AnimatedMorphCube") })
	t.Run("extensions", func(t *testing.T) {
		compareViews(t, filepath.Join(corpus, "extensions"), "BasisuQuadsDraco", "SpecularTest")
	})
}

// compareViews takes a few of a folder's models, or all of them with SCORIA_FULL=1.
func compareViews(t *testing.T, corpus string, quickModels ...string) {
	var expected struct {
		Models map[string]struct {
			File, Reference string
			Camera          struct{ Eye, Target mgl64.Vec3 }
			Poses           []corpusShot
		}
	}
	Check(t, json.Unmarshal(Must(os.ReadFile(filepath.Join(corpus, "expected.json")))(t), &expected))
	for _, name := range quickModels {
		if _, ok := expected.Models[name]; !ok {
			t.Fatalf("the corpus has no %s", name)
		}
	}
	t.Setenv("SCORIA_VALIDATE", "1")
	t.Setenv("SCORIA_CACHE", "off")
	CaptureLog(t)
	app := Must(engine.New(engine.Config{Headless: true, Frames: 1, Width: 256, Height: 256, KeepAlpha: true}))(t)
	defer func() { Check(t, app.Close()) }()
	v, out := Must(newViewer(app, viewOptions{neutral: true}))(t), cmp.Or(os.Getenv("SCORIA_PICTURES"), t.TempDir())
	for name, model := range expected.Models {
		if !Full() && !slices.Contains(quickModels, name) {
			continue
		}
		for _, shot := range append(model.Poses, corpusShot{Reference: model.Reference}) {
			t.Run(filepath.Base(shot.Reference), func(t *testing.T) {
				v.eye, v.target, v.clips, v.time = &model.Camera.Eye, &model.Camera.Target, nil, nil
				for _, clip := range shot.Clips {
					v.clips, v.time = append(v.clips, fmt.Sprint(clip)), &shot.Time
				}
				Check(t, v.run(filepath.Join(corpus, model.File)))
				Check(t, app.Screenshot(filepath.Join(out, filepath.Base(shot.Reference))))
				overlap, difference := compare(readPicture(t, os.DirFS(out), filepath.Base(shot.Reference)), readPicture(t, os.DirFS(corpus), shot.Reference))
				if t.Logf("overlap %.1f%%, difference %.1f", 100*overlap, difference); !(overlap >= 0.97 && difference <= 10) {
					t.Fail()
				}
			})
		}
	}
}
