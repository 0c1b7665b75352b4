package frame

import (
	"image"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
)

// A Size is that of a picture before it is upscaled.
type Size struct{ Width, Height, Samples int }

// Pixels returns a picture of the size with one sample a pixel.
func (s Size) Pixels(name string, format gpu.Format) gpu.ImageConfig {
	return gpu.ImageConfig{Name: name, Format: format, Width: s.Width, Height: s.Height}
}

// Attachment returns a picture of the size with all its samples.
func (s Size) Attachment(name string, format gpu.Format) gpu.ImageConfig {
	config := s.Pixels(name, format)
	config.Samples = s.Samples
	return config
}

// Bounds returns the whole picture.
func (s Size) Bounds() image.Rectangle { return image.Rect(0, 0, s.Width, s.Height) }

// Targets is the images that passes hand on to one another.
type Targets struct {
	Size
	// Light, Depth and Normals are as in lit.Stage. Nothing draws to them while hooks and blended materials
	// can read them. The last two are zero until something does.
	Light, Depth, Normals gpu.Image
	// The attachments are what the hardware draws to. Each is zero until it has to.
	DepthAttachment, ColorAttachment, NormalAttachment, IDAttachment gpu.Image

	// Backdrop is a copy of the opaque picture, with mips. It is zero until there is glass.
	Backdrop gpu.Image

	cache *PerSize[Targets]
}

// NewTargets makes those that every frame needs, for a cache to keep.
func NewTargets(b *Builder, size Size, cache *PerSize[Targets]) Targets {
	return Targets{
		Size:  size,
		Light: b.Image(size.Pixels("HDR colour", shading.LightFormat)),
		cache: cache,
	}
}

// Require makes an image that is freed with the targets, unless it exists.
func (t *Targets) Require(f *Frame, target *gpu.Image, config gpu.ImageConfig) {
	t.cache.Require(f, target, config)
}

// RequireOutputs makes those of Depth and Normals that the frame reads.
func (t *Targets) RequireOutputs(f *Frame) {
	if f.NeedsDepth() {
		t.Require(f, &t.Depth, t.Pixels("depth", gpu.Depth32F))
	}
	if f.NeedsNormals() {
		t.Require(f, &t.Normals, t.Pixels("normals", shading.NormalFormat))
	}
}

// RequireDepthAttachment makes DepthAttachment, unless it exists.
func (t *Targets) RequireDepthAttachment(f *Frame) {
	t.Require(f, &t.DepthAttachment, t.Attachment("depth attachment", gpu.Depth32F))
}

// RequireAttachments makes DepthAttachment and ColorAttachment, unless they exist.
func (t *Targets) RequireAttachments(f *Frame) {
	t.RequireDepthAttachment(f)
	t.Require(f, &t.ColorAttachment, t.Attachment("colour attachment", shading.LightFormat))
}

// ResolveColor records averaging the samples of an attachment.
func (f *Frame) ResolveColor(dst, attachment gpu.Image) {
	if f.Targets.Samples == 1 {
		gpu.CopyImage(f.Commands, dst, attachment)
		return
	}
	render.Begin(f.Commands, attachment, render.PassConfig{Name: "resolve", Keep: true, Resolve: dst}).End()
}

// ResolveDepth records copying each pixel's first sample of the depth attachment to Targets.Depth.
func (f *Frame) ResolveDepth() {
	t := f.Targets
	f.Depth = t.Depth
	if t.Samples == 1 {
		gpu.CopyImage(f.Commands, t.Depth, t.DepthAttachment)
		return
	}
	render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "resolve", Depth: t.DepthAttachment, KeepDepth: true, ResolveDepth: t.Depth}).End()
}
