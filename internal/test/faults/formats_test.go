package faults_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

const (
	filtering = vk.FormatFeatureSampledImageFilterLinearBit
	storing   = vk.FormatFeatureStorageImageBit
	blending  = vk.FormatFeatureColorAttachmentBlendBit
)

// optionalFeatures is what the specification's tables of required support leave out, among the engine's formats.
var optionalFeatures = map[vk.Format]vk.FormatFeatureFlags{
	vk.FormatR8g8b8a8Srgb: storing, vk.FormatR8g8Unorm: storing, vk.FormatR8Unorm: storing, vk.FormatR16g16Sfloat: storing, vk.FormatR16Sfloat: storing,
	vk.FormatR32g32b32a32Sfloat: filtering | blending, vk.FormatR32g32Sfloat: filtering | blending, vk.FormatR32Sfloat: filtering | blending,
	vk.FormatD32Sfloat: filtering,
}

// hideFeatures also refuses images that would need them, as a driver does.
func hideFeatures(t *testing.T, hidden map[vk.Format]vk.FormatFeatureFlags) {
	table := Vulkan(t)
	features, limits := table.GetPhysicalDeviceFormatProperties, table.GetPhysicalDeviceImageFormatProperties
	Replace(t, &table.GetPhysicalDeviceFormatProperties, func(d vk.PhysicalDevice, f vk.Format, p *vk.FormatProperties) {
		features(d, f, p)
		p.OptimalTilingFeatures &^= hidden[f]
	})
	Replace(t, &table.GetPhysicalDeviceImageFormatProperties, func(d vk.PhysicalDevice, f vk.Format, kind vk.ImageType, tiling vk.ImageTiling,
		usage vk.ImageUsageFlags, flags vk.ImageCreateFlags, p *vk.ImageFormatProperties,
	) vk.Result {
		if hidden[f]&vk.FormatFeatureSampledImageBit != 0 || hidden[f]&storing != 0 && usage&vk.ImageUsageStorageBit != 0 && flags&vk.ImageCreateExtendedUsageBit == 0 {
			return vk.ErrorFormatNotSupported
		}
		return limits(d, f, kind, tiling, usage, flags, p)
	})
}

func TestASceneNeedsOnlyRequiredFormatFeatures(t *testing.T) {
	Slow(t)
	t.Parallel()
	hideFeatures(t, optionalFeatures)
	app, l := openApp(t, engine.Config{Headless: true}), &sceneLevel{}
	Check(t, l.load(app.Device))
	Check(t, oneFrame(app, l.draw))
	Check(t, l.check(Must(app.Picture())(t)))
}

func TestFormatsWithOnlyRequiredFeatures(t *testing.T) {
	t.Parallel()
	hideFeatures(t, optionalFeatures)
	d := Open(t)
	c, image := Commands(d), func(format gpu.Format) gpu.Image {
		return Must(gpu.NewImage(d, gpu.ImageConfig{Width: 2, Height: 2, Format: format, Mips: gpu.AllMips}))(t)
	}
	floats, bytes, in := image(gpu.R32F), image(gpu.R8), backdrop{Values: Zeros[float32](t, d, 1)}
	gpu.WritePixels(c, floats, []float32{1, 2, 4, 9})
	compute.GenerateMips(c, floats, compute.AverageChannels)
	Check(t, c.Submit())
	WantEqual(t, Must(gpu.ReadPixels[float32](d, floats.Mip(1)))(t), []float32{4})

	// A filter would mix all four.
	in.Texture = floats.Mip(0)
	Check(t, compute.Run(d, shaders.Compute(sampleNearMiddle), in, 1))
	WantEqual(t, Must(gpu.Read(d, in.Values))(t), []float32{9})

	in.Texture = bytes
	WantError(t, compute.Run(d, shaders.Compute(blacken), in, 1), "(R8) cannot be a storage image on this device")
	adding := Must(render.NewPipeline(d, shaders.Stages(cover, tint), render.PipelineConfig{Blend: render.Additive}))(t)
	WantError(t, adding.Prepare(floats, render.PassConfig{}), "cannot blend into R32F")
	Check(t, adding.Prepare(bytes, render.PassConfig{}))
}

func TestMissingFormatsAreNamed(t *testing.T) {
	t.Parallel()
	hideFeatures(t, map[vk.Format]vk.FormatFeatureFlags{vk.FormatD32Sfloat: vk.FormatFeatureDepthStencilAttachmentBit, vk.FormatR16Sfloat: ^vk.FormatFeatureFlags(0)})
	d := Open(t)
	WantError(t, Err(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.R16F})), "the device has no R16F images")
	c, depth := Commands(d), Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.Depth32F}))(t)
	render.Begin(c, gpu.Image{}, render.PassConfig{Depth: depth}).End()
	WantError(t, c.Submit(), "(Depth32F) cannot be a depth target")
	gpu.ClearImage(c, depth, mgl32.Vec4{0.5})
	Check(t, c.Submit())
	WantEqual(t, Must(gpu.ReadPixels[float32](d, depth))(t), []float32{0.5})
}
