package assets_test

import (
	"fmt"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/ktx2test"
	"github.com/scoria/scoria/internal/texture"
)

func FuzzKTX2(f *testing.F) {
	for _, file := range smallKTX2Files() {
		f.Add(file[5:])
	}
	f.Fuzz(func(t *testing.T, rest string) {
		loaded, err := loadKTX2("\xabKTX "+rest, assets.Limits{Bytes: 1 << 18})
		if err != nil {
			WantError(t, err, "wall.ktx2 is ")
			return
		}
		contents := texture.ContentsOf(loaded)
		for level := range loaded.Mips() {
			width, height, _ := contents.Level(level)
			objEqual(t, len(loaded.Picture(level, 0).Pix), 4*width*height)
			for _, hasBC := range []bool{false, true} {
				objEqual(t, len(contents.DeviceLevel(level, hasBC)), contents.LevelBytes(level, hasBC))
			}
		}
	})
}

// BenchmarkKTX2 reads a file of random blocks, and converts it for a device.
func BenchmarkKTX2(b *testing.B) {
	for name, fill := range ktx2Fillers {
		for _, height := range []int{200, 2000} {
			f := ktx2test.File{Width: 2048, Height: height}
			fill(&f)
			file := f.String()
			for target, hasBC := range map[string]bool{"BC7": true, "RGBA8": false} {
				b.Run(fmt.Sprintf("%s/%s/2048x%d", name, target, height), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						texture.ContentsOf(Must(loadKTX2(file, assets.Limits{}))(b)).DeviceLevel(0, hasBC)
					}
				})
			}
		}
	}
}
