package pipeline_test

import (
	"os"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

func TestSPIRVFromTheFirstReleaseRuns(t *testing.T) {
	type inputs struct {
		Picture gpu.Image
		Count   int
		Scale   float64
		Out     []uint32
	}
	d, files := Open(t), os.DirFS("testdata/stored-v1")
	t.Setenv("PATH", "") // so that no compiler can stand in for the stored code
	t.Setenv("SCORIA_SOURCE", "off")
	picture := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 16, Height: 8, Layers: 2, Mips: 3, Format: gpu.RGBA16F}))(t)
	in := inputs{Picture: picture, Count: 7, Scale: 2.5, Out: make([]uint32, 9)}

	Check(t, compute.Run(d, shaders.SPIRV[inputs](files, "Describe.comp.spv"), in, len(in.Out)))
	WantEqual(t, in.Out, []uint32{8, 4, 1, 3, 2, uint32(gpu.RGBA16F), 7, 10, 9})

	Check(t, compute.Run(d, shaders.GLSL[inputs](files, "add.comp"), in, 2))
	WantEqual(t, in.Out[:3], []uint32{15, 11, 1})
}
