package assets_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A progressLog has no lock, so the race detector checks that reports come one at a time.
type progressLog struct {
	fractions []float32
	reports   map[string]int
}

func (p *progressLog) Report(fraction float32, status string) {
	p.fractions = append(p.fractions, fraction)
	p.reports[status]++
}

func TestProgress(t *testing.T) {
	f, members := gltfDraco(t)
	members += `,"materials":[{"normalTexture":{"index":0},"emissiveTexture":{"index":1}}],"textures":[{"source":0},{"source":1}],"images":[{"uri":"a.png"},{"uri":"b.png"}]`
	files := Files("a.glb", f.glb(members), "a.png", greyPNG(t, 1), "b.png", greyPNG(t, 2), "a.mtl", "newmtl a\nnorm a.png",
		"a.obj", strings.Repeat("# "+strings.Repeat("x", 1<<20)+"\nvt 0 0\n", 3)+objSquare+"usemtl a\ns 1\nf 1/1 2/2 3/3")
	// A stage reports its start, and then each piece of work.
	for name, want := range map[string]map[string]int{
		"a.glb": {"Reading a.glb": 1, "Decoding meshes": 1 + 2, "Decoding textures": 1 + 2, "Decoded": 2},
		"a.obj": {"Reading a.obj": 1, "Decoding meshes": 1 + 3, "Decoding textures": 1 + 1, "Building meshes": 1 + 1, "Generating tangents": 1 + 1, "Decoded": 2},
	} {
		log := &progressLog{reports: map[string]int{}}
		Must(assets.LoadModel(files, name, assets.Limits{Progress: log}))(t)
		objEqual(t, log.reports, want)
		if !slices.IsSorted(log.fractions) || log.fractions[0] != 0 || slices.Max(log.fractions) != 1 {
			t.Errorf("%s: the fractions are %v", name, log.fractions)
		}
	}
}
