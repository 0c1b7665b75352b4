package faults_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
)

// scatterLanes multiplies each thread's index by 5, modulo the workgroup's size, so that no four neighbouring lanes have neighbouring indices.
func scatterLanes(assembly string) string {
	variable := regexp.MustCompile(`OpDecorate (%\d+) BuiltIn LocalInvocationIndex`).FindStringSubmatch(assembly)
	if variable == nil {
		return assembly
	}
	threads := regexp.MustCompile(`LocalSize (\d+) 1 1`).FindStringSubmatch(assembly)[1]
	assembly = regexp.MustCompile(`(?m)^(%\d+) = OpTypeInt 32 0$`).ReplaceAllString(assembly,
		"$0\n%five = OpConstant $1 5\n%threads = OpConstant $1 "+threads)
	return regexp.MustCompile(`(?m)^%(\d+) = OpLoad (%\d+) `+variable[1]+`$`).ReplaceAllString(assembly,
		"%index$1 = OpLoad $2 "+variable[1]+"\n%product$1 = OpIMul $2 %index$1 %five\n%$1 = OpUMod $2 %product$1 %threads")
}

func checkScan(t *testing.T, d *gpu.Device) {
	t.Helper()
	const n = 50_001
	data, want := make([]uint32, n), make([]uint32, n)
	for i := 1; i < n; i++ {
		data[i] = uint32(i * i)
		want[i] = want[i-1] + data[i-1]
	}
	c, sums := Commands(d), Zeros[uint32](t, d, n)
	compute.Scan(c, sums, BufferOf(t, d, data...), compute.ScanConfig{})
	WantEqual(t, Result(t, d, c, sums), want)
}

func TestKernelsAssumeNoOrderOfLanes(t *testing.T) {
	t.Parallel()
	editShaders(t, scatterLanes)
	d := Open(t)
	checkScan(t, d)

	const side = 64
	above := make([]float32, side*side)
	for i := range above {
		above[i] = float32(i * i % 251)
	}
	c, m := Commands(d), Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side, Format: gpu.R32F, Mips: gpu.AllMips}))(t)
	gpu.WritePixels(c, m, above)
	compute.GenerateMips(c, m, compute.AverageChannels)
	Check(t, c.Submit())
	for mip, width := 1, side/2; width > 0; mip, width = mip+1, width/2 {
		level := Must(gpu.ReadPixels[float32](d, m.Mip(mip)))(t)
		for i, got := range level {
			corner := i/width*4*width + i%width*2
			want := (above[corner] + above[corner+1] + above[corner+2*width] + above[corner+2*width+1]) / 4
			if math.Abs(float64(got-want)) > 1e-3 {
				t.Fatalf("texel %d of level %d is %v, want %v", i, mip, got, want)
			}
		}
		above = level
	}
}

func TestKernelsWithSubgroupsAskToReconverge(t *testing.T) {
	t.Parallel()
	const extension = "VK_KHR_shader_subgroup_uniform_control_flow"
	type feature = vk.PhysicalDeviceShaderSubgroupUniformControlFlowFeatures
	const featureType = 1000323000
	table := Vulkan(t)
	features, create := table.GetPhysicalDeviceFeatures2, table.CreateDevice
	var enabled bool
	ListExtension(table, extension)
	Replace(t, &table.GetPhysicalDeviceFeatures2, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
		if offered := (*feature)(Unlink(unsafe.Pointer(p), featureType)); offered != nil {
			offered.ShaderSubgroupUniformControlFlow = vk.True
			return
		}
		features(d, p)
	})
	Replace(t, &table.CreateDevice, func(d vk.PhysicalDevice, info *vk.DeviceCreateInfo, out *vk.Device) vk.Result {
		asked := (*feature)(Unlink(unsafe.Pointer(info), featureType))
		enabled = DropExtension(info, extension) && asked != nil && asked.ShaderSubgroupUniformControlFlow == vk.True
		return create(d, info, out)
	})
	var asking int
	editShaders(t, func(assembly string) string {
		pipe(t, pipe(t, []byte(assembly), "spirv-as", "--target-env", "vulkan1.3", "-o", "-", "-"), "spirv-val", "--scalar-block-layout", "-")
		asks := strings.Contains(assembly, "SubgroupUniformControlFlowKHR")
		if asks != strings.Contains(assembly, "OpCapability GroupNonUniform") {
			t.Errorf("just the kernels with subgroups should ask:\n%s", assembly)
		}
		if asks {
			asking++
		}
		return regexp.MustCompile(`(?m)^.*(SubgroupUniformControlFlowKHR|SPV_KHR_subgroup_uniform_control_flow).*$`).ReplaceAllString(assembly, "")
	})
	d := Open(t)
	checkScan(t, d)
	Check(t, compute.Run(d, shaders.Compute(double), numbers{Values: Zeros[float32](t, d, 1)}, 1))
	if !enabled || asking == 0 {
		t.Errorf("the feature is enabled: %v; %d kernels ask for it", enabled, asking)
	}
}

// A driver with several sizes picks one for each kernel, unless that requires one.
func TestSubgroupSizeIsWhatKernelsGet(t *testing.T) {
	t.Parallel()
	const requiredSizeType = 1000225001
	for _, canRequire := range []bool{true, false} {
		t.Run(fmt.Sprint("can require ", canRequire), func(t *testing.T) {
			table := Vulkan(t)
			properties, create := table.GetPhysicalDeviceProperties2, table.CreateComputePipelines
			var usual, required uint32
			var flags vk.PipelineShaderStageCreateFlags
			Replace(t, &table.GetPhysicalDeviceProperties2, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties2) {
				properties(d, p)
				v11, _, v13 := VersionedProperties(p)
				usual = v11.SubgroupSize
				v13.MinSubgroupSize, v13.MaxSubgroupSize = usual/2, usual*2
				v13.MaxComputeWorkgroupSubgroups = 1024
				v13.RequiredSubgroupSizeStages = 0
				if canRequire {
					v13.RequiredSubgroupSizeStages = vk.ShaderStageComputeBit
				}
			})
			Replace(t, &table.CreateComputePipelines, func(d vk.Device, cache vk.PipelineCache, n uint32, info *vk.ComputePipelineCreateInfo, out *vk.Pipeline) vk.Result {
				flags = info.Stage.Flags
				if size := Unlink(unsafe.Pointer(&info.Stage), requiredSizeType); size != nil {
					required = (*vk.PipelineShaderStageRequiredSubgroupSizeCreateInfo)(size).RequiredSubgroupSize
				}
				return create(d, cache, n, info, out)
			})
			d := Open(t)
			Check(t, compute.Run(d, shaders.Compute(reportSubgroupSize), numbers{Values: Zeros[float32](t, d, 1)}, 1))

			type outcome struct {
				least, greatest int
				required        uint32
				flags           vk.PipelineShaderStageCreateFlags
			}
			limits := d.Info().Limits
			got := outcome{least: limits.MinSubgroupSize, greatest: limits.SubgroupSize, required: required, flags: flags}
			want := outcome{least: int(usual), greatest: int(usual), required: usual, flags: vk.PipelineShaderStageCreateRequireFullSubgroupsBit}
			if !canRequire {
				want = outcome{least: int(usual / 2), greatest: int(usual * 2), flags: want.flags | vk.PipelineShaderStageCreateAllowVaryingSubgroupSizeBit}
			}
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
			checkScan(t, d)
		})
	}
}
