package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
)

func TestASaveIsNotBlamedForRunningOutOfMemory(t *testing.T) {
	type inputs struct {
		Total gpu.Buffer[uint32]
		Gain  uint32
	}
	log, dir, d := CaptureLog(t), t.TempDir(), Open(t)
	save(t, filepath.Join(dir, "add.comp"), adds("1"))
	kernel, in := Must(compute.NewKernel(d, shaders.GLSL[inputs](os.DirFS(dir), "add.comp")))(t), inputs{Zeros[uint32](t, d, 1), 10}
	Check(t, kernel.Run(in, 1))
	// Only the new version needs a staging buffer.
	save(t, filepath.Join(dir, "add.comp"), "uniform P { uint gain; };\n"+adds("gain"))
	log.Await(t, "reloaded add.comp")
	table := VulkanOf(d)
	create := Replace(t, &table.CreateBuffer, func(vk.Device, *vk.BufferCreateInfo, *vk.Buffer) vk.Result { return vk.ErrorOutOfDeviceMemory })
	if err := kernel.Run(in, 1); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("got %v", err)
	}
	table.CreateBuffer = create
	Check(t, kernel.Run(in, 1))
	WantEqual(t, Must(gpu.Read(d, in.Total))(t), []uint32{11})
}
