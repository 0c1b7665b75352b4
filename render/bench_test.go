package render_test

import (
	"embed"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed bench_test.go
var benchSource embed.FS

func init() { shaders.Register(benchSource) }

type layered struct {
	Colors gpu.Buffer[mgl32.Vec4]
	Cutoff float32
}

// layerCorner puts each instance behind the one before.
func layerCorner(v sl.Vertex, _ layered) (position mgl32.Vec4, uv mgl32.Vec2) {
	position, uv = v.FullScreen()
	position[2] = 1 / float32(2+v.Instance)
	return position, uv
}

// costlyColor has an index that must be checked, so it can report a panic.
func costlyColor(_ sl.Fragment, uv mgl32.Vec2, in layered) mgl32.Vec4 {
	return in.Colors.At(int(int32(uv[0] * 15))).Mul(1 + sl.FractalNoise(uv.Vec3(0).Mul(8), 3))
}

func costlyCutOut(f sl.Fragment, uv mgl32.Vec2, in layered) mgl32.Vec4 {
	color := costlyColor(f, uv, in)
	if color[3] < in.Cutoff {
		f.Discard()
	}
	return color
}

// BenchmarkOverdraw draws one layer and then 32, nearest first. With an early depth test the hidden ones are not shaded.
func BenchmarkOverdraw(b *testing.B) {
	for name, fragment := range map[string]func(sl.Fragment, mgl32.Vec2, layered) mgl32.Vec4{"opaque": costlyColor, "cut-out": costlyCutOut} {
		b.Run(name, func(b *testing.B) {
			d, width, height := OpenForBench(b), 1920, 1080
			if d.Info().Software {
				width, height = 192, 108
			}
			p := Must(render.NewPipeline(d, shaders.Stages(layerCorner, fragment), render.PipelineConfig{}))(b)
			target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: width, Height: height}))(b)
			depth := Must(gpu.NewImage(d, gpu.ImageConfig{Width: width, Height: height, Format: gpu.Depth32F}))(b)
			in := layered{Colors: Zeros[mgl32.Vec4](b, d, 16)}
			b.ReportMetric(0, "ns/op")
			for unit, layers := range map[string]int{"1-layer-µs": 1, "32-layers-µs": 32} {
				b.ReportMetric(GPUMicros(b, d, 1, func(c *gpu.Commands, _ int) {
					pass := render.Begin(c, target, render.PassConfig{Depth: depth})
					p.DrawInstanced(pass, 3, layers, in)
					pass.End()
				}), unit)
			}
		})
	}
}
