package scene_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// The references are from Blender's Cycles, and lie beside the corpus.
func TestRoomsMatchAPathTracer(t *testing.T) {
	folder := os.DirFS(filepath.Join(Corpus(t), "..", "lighting"))
	NeedFull(t)
	for name, mostMean := range map[string]float64{"vault": 8, "arcade": 5} {
		t.Run(name, func(t *testing.T) {
			var shot struct {
				ToSun, Eye, Target mgl32.Vec3
				Sunlight, Sky      float32
			}
			Check(t, json.Unmarshal(Must(fs.ReadFile(folder, name+".json"))(t), &shot))
			want := Must(png.Decode(bytes.NewReader(Must(fs.ReadFile(folder, name+".png"))(t))))(t)
			s := studioWith(t, lit.Config{}).evenSky()
			s.resize(want.Bounds().Dx(), want.Bounds().Dy())
			s.Root().AddModel(Must(scene.LoadModel(s.device, folder, name+".gltf", assets.Limits{}))(t))
			s.Look.NoSun = false
			s.Look.ToSun = shot.ToSun
			s.Look.Sunlight = grey(shot.Sunlight)
			s.Look.SkyBrightness = shot.Sky
			s.Camera = lit.Camera{Position: shot.Eye}.LookAt(shot.Target)

			s.play(60)
			levels := blockDifferences(s.pixels, want)
			var mean float64
			for _, level := range levels {
				mean += level / float64(len(levels))
			}
			slices.Sort(levels)
			high := levels[len(levels)*95/100]
			t.Logf("it is %.1f levels of 255 out on average, and %.1f at the 95th percentile", mean, high)
			if !(mean <= mostMean && high <= 20) {
				t.Errorf("want at most %v and 20", mostMean)
			}
		})
	}
}

// blockDifferences compares the means of blocks of pixels, in which the reference's noise has averaged out.
func blockDifferences(got []mgl32.Vec4, want image.Image) (levels []float64) {
	const block = 6
	width, height := want.Bounds().Dx(), want.Bounds().Dy()
	for b := range width / block * (height / block) {
		var gotMean, wantMean [3]float64
		for i := range block * block {
			x, y := b%(width/block)*block+i%block, b/(width/block)*block+i/block
			red, green, blue, _ := want.At(x, y).RGBA()
			for channel, encoded := range [...]uint32{red, green, blue} {
				gotMean[channel] += float64(min(got[y*width+x][channel], 1)) / (block * block)
				wantMean[channel] += Decode(float64(encoded)/0xffff) / (block * block)
			}
		}
		var level float64
		for channel := range gotMean {
			level += 255 * math.Abs(Encode(gotMean[channel])-Encode(wantMean[channel])) / 3
		}
		levels = append(levels, level)
	}
	return levels
}
