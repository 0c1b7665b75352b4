package renderer

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// A postPass takes the HDR colour through bloom and tone mapping.
type postPass struct {
	downsample, upsample *compute.Kernel[bloomInputs]
	toneMap              *compute.Kernel[toneMapInputs]
}

func (r *Renderer) postProcess(c *gpu.Commands, look *lit.Look, targets *renderTargets, output gpu.Image) {
	bloom := targets.color // which is bound, and not read, without bloom
	if look.Bloom > 0 {
		bloom = r.post.bloom(c, targets)
	}
	width, height := output.Size()
	r.post.toneMap.Dispatch2D(c, width, height, toneMapInputs{
		color:         targets.color,
		bloom:         bloom,
		target:        output,
		bloomStrength: look.Bloom,
		exposure:      look.Exposure,
		appliesCurve:  !look.NoToneMapping,
	})
}

// bloom returns the blurred image, at half the size.
func (p *postPass) bloom(c *gpu.Commands, targets *renderTargets) gpu.Image {
	c.BeginGroup("bloom")
	defer c.EndGroup()
	levels := targets.bloomDown.Mips()
	latest := targets.color
	for level := range levels {
		target := targets.bloomDown.Mip(level)
		width, height := target.Size()
		p.downsample.Dispatch2D(c, width, height, bloomInputs{source: latest, target: target})
		latest = target
	}
	for level := levels - 2; level >= 0; level-- {
		target := targets.bloomUp.Mip(level)
		width, height := target.Size()
		smallerLevels := float32(levels - 1 - level)
		p.upsample.Dispatch2D(c, width, height, bloomInputs{
			source:        targets.bloomDown.Mip(level),
			smaller:       latest,
			target:        target,
			smallerWeight: smallerLevels / (smallerLevels + 1), // so that every level ends up with the same weight
		})
		latest = target
	}
	return latest
}
