// Package render draws: pipelines, and the passes that they draw in.
//
// +Y is up and front faces are counter-clockwise. Depth is reversed: 1 is near and 0 is far.
//
// [Begin] starts a [Pass], which belongs to the goroutine that records its list. Any number can share a [Pipeline].
// Neither has a useful zero value, as the configs do. docs/rendering.md is the manual.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
)

// PassConfig configures a pass. The zero value clears one target to transparent black.
type PassConfig struct {
	// Name shows in timings, errors and debuggers. It defaults to "render".
	Name string
	// Clear is the linear colour that the target is cleared to. Keep loads its pixels instead.
	Clear mgl32.Vec4
	Keep  bool
	// Resolve receives the result of a multisampled target.
	Resolve gpu.Image
	// More holds the targets of the fragment shader's outputs after the first.
	More []Target

	// Depth is a Depth32F or DepthStencil image to test against. It is cleared to 0, the farthest, unless KeepDepth is set.
	Depth     gpu.Image
	KeepDepth bool
	// ResolveDepth receives the first sample of each pixel of a multisampled Depth, with its stencil if it has one.
	ResolveDepth gpu.Image
	// ClearStencil is what the stencil of a DepthStencil image is cleared to. KeepStencil loads it instead.
	ClearStencil uint8
	KeepStencil  bool
}

// A Target is a further colour attachment of a pass, for multiple render targets. Its fields are as in PassConfig.
type Target struct {
	Image   gpu.Image
	Clear   mgl32.Vec4
	Keep    bool
	Resolve gpu.Image
}

func (t Target) attachment() command.Target {
	return command.Target{Subresource: resource.SubresourceOf(t.Image), Resolve: resource.SubresourceOf(t.Resolve), Keep: t.Keep, Clear: t.Clear}
}

func (config *PassConfig) targets(first gpu.Image) (ts command.Targets, err error) {
	depthAndStencil := mgl32.Vec4{0, float32(config.ClearStencil)}
	ts.Depth = Target{Image: config.Depth, Clear: depthAndStencil, Keep: config.KeepDepth, Resolve: config.ResolveDepth}.attachment()
	ts.KeepStencil = config.KeepStencil
	if ts.Depth.Image == nil && config.ResolveDepth != (gpu.Image{}) {
		return ts, errors.New("ResolveDepth is set, but Depth is not")
	}
	if first == (gpu.Image{}) && len(config.More) == 0 {
		return ts, nil
	}
	ts.NumColors = 1 + len(config.More)
	if ts.NumColors > command.MaxColors {
		return ts, fmt.Errorf("%d colour targets are past the limit of %d", ts.NumColors, command.MaxColors)
	}
	ts.Colors[0] = Target{Image: first, Clear: config.Clear, Keep: config.Keep, Resolve: config.Resolve}.attachment()
	for i := range config.More {
		ts.Colors[1+i] = config.More[i].attachment()
	}
	return ts, nil
}

// A Pass is a render pass: draws to the same targets, from Begin to End. Nothing else can be recorded in between.
type Pass struct {
	list   *command.List
	number uint64
}

// Begin starts a pass onto the screen's image or any other; Mip and Layer pick a part of one.
// A pass that draws depth alone takes the zero Image as its target.
func Begin(c *gpu.Commands, target gpu.Image, config PassConfig) Pass {
	l := (*command.List)(c)
	name := cmp.Or(config.Name, "render")
	targets, err := config.targets(target)
	l.Fail(name, err)
	return Pass{list: l, number: l.BeginPass(name, &targets)}
}

// SetViewport maps the following draws to a rectangle of pixels, counted from the top left.
func (p Pass) SetViewport(r image.Rectangle) {
	if p.list.InPass("SetViewport", p.number) {
		p.list.Fail("SetViewport", p.list.SetViewport(r))
	}
}

// SetClip sets the scissor: it keeps the following draws inside a rectangle of pixels.
func (p Pass) SetClip(r image.Rectangle) {
	if p.list.InPass("SetClip", p.number) {
		p.list.SetScissor(r)
	}
}

// SetStencilReference sets the value that the following draws' stencil tests compare with, and that StencilReplace stores. It starts at 0.
func (p Pass) SetStencilReference(reference uint8) {
	if p.list.InPass("SetStencilReference", p.number) {
		p.list.Fail("SetStencilReference", p.list.SetStencilReference(reference))
	}
}

// End ends the pass.
func (p Pass) End() {
	if p.list.InPass("End", p.number) {
		p.list.EndPass()
	}
}
