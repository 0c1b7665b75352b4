package opaque

import (
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/pyramid"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
)

// Direct is the [Method] that shades triangles in a fragment shader, as they are drawn. It leaves them in the attachments.
type Direct struct {
	Materials *material.Binder
	// normals is here so that a frame does not allocate it.
	normals [1]render.Target
}

// Draw adds one phase's clusters.
func (d *Direct) Draw(f *frame.Frame, s raster.Scene, lists *cull.Lists, isFirst bool) {
	t := f.Targets
	t.RequireAttachments(f)
	config := render.PassConfig{Name: "light", Depth: t.DepthAttachment, Keep: !isFirst, KeepDepth: !isFirst}
	if f.Settings.DepthPrepass {
		d.drawDepths(f, s, lists, isFirst)
		config.KeepDepth = true
	}
	stage := shading.DrawColor
	if f.NeedsNormals() {
		t.Require(f, &t.NormalAttachment, t.Attachment("normal attachment", shading.NormalFormat))
		d.normals[0] = render.Target{Image: t.NormalAttachment, Keep: !isFirst}
		config.More = d.normals[:]
		stage = shading.DrawColorAndNormal
	}
	pass := render.Begin(f.Commands, t.ColorAttachment, config)
	for b := range s.Plan.Shown() {
		if b.Route == batch.Opaque {
			d.Materials.DrawCulled(f, pass, b, stage, frame.CameraView, lists)
		}
	}
	pass.End()
}

// drawDepths leaves out custom shaders, which run their hidden fragments all the same.
func (d *Direct) drawDepths(f *frame.Frame, s raster.Scene, lists *cull.Lists, isFirst bool) {
	pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "depth prepass", Depth: f.Targets.DepthAttachment, KeepDepth: !isFirst})
	for b := range s.Plan.Shown() {
		if b.Route == batch.Opaque && b.Material.Shader == nil && !b.Discards() {
			d.Materials.DrawCulled(f, pass, b, shading.DrawDepth, frame.CameraView, lists)
		}
	}
	pass.End()
}

// Drawn returns where the depths are.
func (*Direct) Drawn(f *frame.Frame) pyramid.Source {
	return pyramid.Source{Attachment: f.Targets.DepthAttachment}
}

// Finish resolves the normals.
func (*Direct) Finish(f *frame.Frame, _ raster.Scene, _ shading.VisibleList) {
	if f.NeedsNormals() {
		f.ResolveColor(f.Targets.Normals, f.Targets.NormalAttachment)
	}
}
