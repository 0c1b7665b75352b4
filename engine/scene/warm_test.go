package scene_test

import (
	"bytes"
	"runtime/debug"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

// countStalls counts the pipelines that the driver compiles on a goroutine that is drawing a frame.
func countStalls(table *vk.Table, stalls *atomic.Int32) {
	note := func() {
		if bytes.Contains(debug.Stack(), []byte(".tryRender(")) {
			stalls.Add(1)
		}
	}
	graphics, kernels := table.CreateGraphicsPipelines, table.CreateComputePipelines
	table.CreateGraphicsPipelines = func(d vk.Device, cache vk.PipelineCache, n uint32, info *vk.GraphicsPipelineCreateInfo, out *vk.Pipeline) vk.Result {
		note()
		return graphics(d, cache, n, info, out)
	}
	table.CreateComputePipelines = func(d vk.Device, cache vk.PipelineCache, n uint32, info *vk.ComputePipelineCreateInfo, out *vk.Pipeline) vk.Result {
		note()
		return kernels(d, cache, n, info, out)
	}
}

func TestNoFrameOfAGameWaitsForAMaterial(t *testing.T) {
	Slow(t)
	for _, method := range []string{"forward", "compute"} {
		t.Run(method, func(t *testing.T) {
			if method != "forward" && RaceDetector() {
				t.Skip("one method is enough to race the background compiles")
			}
			t.Setenv(methodVariable, method)
			var stalls atomic.Int32
			d := OpenEdited(t, func(table *vk.Table) { countStalls(table, &stalls) })
			s := setUpStudio(t, d, Must(scene.New(d, lit.Config{Quality: lit.Medium}))(t))
			s.goLive()
			s.sunFromTheEast()
			s.Root().AddMesh(s.floor, nil)
			s.Root().AddMesh(s.box, &lit.Material{Alpha: assets.Blended}).SetPosition(mgl32.Vec3{3, 0, 3})
			s.render()
			if stalls.Swap(0) == 0 {
				t.Fatal("the first frame compiled nothing, so the count is blind")
			}

			shader := Must(lit.NewShader(d, shaders.Stages(drift, tint)))(t)
			shader.Inputs.Tint = green.Color
			stripes := lit.Map{Image: s.stripes()}
			for _, material := range []lit.Material{
				{},
				{ColorMap: stripes, DoubleSided: true},
				{Alpha: assets.Cutout},
				{Alpha: assets.Blended, NormalMap: stripes},
			} {
				material.Shader = shader
				material.Unlit = true
				box := s.Root().AddMesh(s.box, &material).SetPosition(mgl32.Vec3{0, 1, 0})
				s.render().want("the new material", 0, 0, green.Color.Vec3())
				if n := stalls.Swap(0); n > 0 {
					t.Errorf("the first frame with %+v compiled %d pipelines", material, n)
				}
				box.Remove()
			}
		})
	}
}
