package command_test

import (
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

func TestDrawingOverDepthsFromABuffer(t *testing.T) {
	d := Open(t)
	maps := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 4, Height: 4, Mips: 2, Layers: 2, Format: gpu.Depth32F}))(t)
	dst := maps.Mip(1).Layer(1)
	depths := BufferOf[float32](t, d, 1, 0, 0.25, 0.75, 0.875, 1).Slice(1, 6)
	halfway := Pipeline[struct{}](t, d, FullScreen, "void main() {}", render.PipelineConfig{})
	c := Commands(d)
	(*command.List)(c).CopyBufferToImage(resource.SubresourceOf(dst), resource.SpanOf(depths))
	pass := render.Begin(c, gpu.Image{}, render.PassConfig{Depth: dst, KeepDepth: true})
	halfway.Draw(pass, 3, struct{}{})
	pass.End()
	Check(t, c.Submit())
	WantEqual(t, Must(gpu.ReadPixels[float32](d, maps.Mip(1)))(t), []float32{0, 0, 0, 0, 0.5, 0.5, 0.75, 0.875})
}

func TestBadCopiesFromABufferToAnImage(t *testing.T) {
	d := Open(t)
	m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Format: gpu.Depth32F}))(t)
	multisampled := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Samples: 4}))(t)
	bytes := Zeros[byte](t, d, 64)
	c := Commands(d)
	for want, bad := range map[string]struct {
		dst gpu.Image
		src gpu.Buffer[byte]
	}{
		"takes 16 bytes":         {dst: m, src: bytes.Slice(0, 12)},
		"need a multiple of 4":   {dst: m, src: bytes.Slice(2, 64)},
		"is multisampled":        {dst: multisampled, src: bytes},
		"buffer is a zero value": {dst: m},
		"image is a zero value":  {src: bytes},
	} {
		(*command.List)(c).CopyBufferToImage(resource.SubresourceOf(bad.dst), resource.SpanOf(bad.src))
		WantError(t, c.Submit(), want)
	}
}

func TestABufferCountsItsWrites(t *testing.T) {
	d := Open(t)
	kernel := Must(compute.NewKernel(d, shaders.Compute(scatter)))(t)
	drawing := Must(render.NewPipeline(d, shaders.Stages(cover, tally), render.PipelineConfig{}))(t)
	m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2}))(t)
	dst, src := Zeros[uint32](t, d, 4), Zeros[uint32](t, d, 4)
	writes := func(b gpu.Buffer[uint32]) uint64 { return resource.SpanOf(b).Writes() }
	c := Commands(d)
	defer c.Discard()
	for name, record := range map[string]func(){
		"write":    func() { gpu.Write(c, dst.Slice(1, 2), []uint32{1}) },
		"copy":     func() { gpu.Copy(c, dst, src) },
		"clear":    func() { gpu.Clear(c, dst) },
		"dispatch": func() { kernel.Dispatch(c, 1, operands{Dst: dst, Src: src}) },
		"draw": func() {
			pass := render.Begin(c, m, render.PassConfig{})
			drawing.Draw(pass, 3, operands{Dst: dst, Src: src})
			pass.End()
		},
	} {
		dstBefore, srcBefore := writes(dst), writes(src)
		record()
		Check(t, c.Err())
		if writes(dst) != dstBefore+1 || writes(src) != srcBefore {
			t.Errorf("a %s counts %d writes of its destination and %d of its source", name, writes(dst)-dstBefore, writes(src)-srcBefore)
		}
	}
}
