package shading

import (
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// ColorFormats returns those of the attachments that the variant draws to, if it is not a kernel.
func (v Variant) ColorFormats() []gpu.Format {
	switch {
	case v.Stage == DrawDepth || v.CoverageOnly:
		return nil
	case v.Stage == DrawID || v.Stage == DrawCutOutID:
		return []gpu.Format{IDFormat}
	case v.Stage == DrawColorAndNormal:
		return []gpu.Format{LightFormat, NormalFormat}
	}
	return []gpu.Format{LightFormat}
}

// Prepare has the driver compile a pipeline for a pass with depth, before that pass's attachments exist.
func Prepare[In any](d *gpu.Device, p *render.Pipeline[In], samples int, colors ...gpu.Format) (err error) {
	scope := d.Scope()
	defer func() { _ = scope.Close() }() // a scope's cannot fail
	standIn := func(format gpu.Format) (image gpu.Image) {
		if err == nil {
			image, err = gpu.NewImage(scope, gpu.ImageConfig{Width: 1, Height: 1, Format: format, Samples: samples})
		}
		return image
	}
	var first gpu.Image
	pass := render.PassConfig{Depth: standIn(gpu.Depth32F)}
	for i, format := range colors {
		if i == 0 {
			first = standIn(format)
		} else {
			pass.More = append(pass.More, render.Target{Image: standIn(format)})
		}
	}
	if err != nil {
		return err
	}
	return p.Prepare(first, pass)
}
