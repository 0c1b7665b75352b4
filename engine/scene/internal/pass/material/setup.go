package material

import (
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
)

// A setup is the shading.Setup of a frame: all that decides which variants a material could need in it.
type setup struct {
	samples                                               int
	visibilityBuffer, depthPrepass, writesNormal, bounces bool
}

// Warm has the device's shaders get ready for whatever materials later frames like this one may show.
func (m *Binder) Warm(f *frame.Frame) {
	current := setup{
		samples:          f.Targets.Samples,
		visibilityBuffer: f.Settings.VisibilityBuffer,
		depthPrepass:     f.Settings.DepthPrepass,
		writesNormal:     f.NeedsNormals(),
		bounces:          f.Settings.Bounces,
	}
	if f.Live && current != m.warmed {
		m.warmed = current
		shading.WarmerOf(f.Device).AddSetup(current)
		if current.visibilityBuffer {
			go (*shading.PrivateOf(m.Standard)).Warm(standardSetup(current))
		}
	}
}

// A standardSetup has the variant that only the standard shader needs.
type standardSetup setup

func (s standardSetup) Variants(spirv.Traits) []shading.Variant {
	return []shading.Variant{shading.Variant{Stage: shading.ShadePixels, Bounces: s.bounces}.General()}
}

func (s setup) Variants(traits spirv.Traits) (all []shading.Variant) {
	add := func(v shading.Variant) {
		v.Bounces = s.bounces && v.Shades()
		if v.Stage == shading.DrawColor || traits.Wrappable {
			all = append(all, v.General())
		}
	}
	if s.visibilityBuffer {
		add(shading.Variant{Stage: shading.ShadeQuads})
	}
	if s.bounces {
		add(shading.Variant{Stage: shading.CaptureTriangles, CoverageOnly: true})
	}
	for _, lamps := range [...]bool{false, true} {
		add(shading.Variant{Stage: shading.DrawDepth, Samples: 1, DrawsSun: !lamps, DrawsLamps: lamps})
		add(shading.Variant{Stage: shading.DrawColor, Samples: 1, DrawsSun: !lamps, DrawsLamps: lamps, CoverageOnly: true})
	}
	add(shading.Variant{Stage: shading.MeasureBounds})
	add(shading.Variant{Stage: shading.DrawDepth, Samples: 1})

	for _, config := range [...]render.PipelineConfig{
		{Cull: render.CullBack}, {Cull: render.CullNone}, {Cull: render.CullFront}, {Primitive: render.Lines}, {Primitive: render.Points},
	} {
		stages := s.opaqueStages()
		if config.Primitive != render.Triangles || !traits.Wrappable {
			stages = []shading.Stage{shading.DrawColor}
		}
		for _, stage := range stages {
			add(shading.Variant{Stage: stage, Config: config, Samples: s.samples})
		}
		add(shading.Variant{Stage: shading.DrawColor, Config: blended(config), Samples: s.samples})
	}
	return all
}

func (s setup) opaqueStages() []shading.Stage {
	if s.visibilityBuffer {
		return []shading.Stage{shading.DrawID, shading.DrawCutOutID}
	}
	stages := []shading.Stage{shading.DrawColor}
	if s.writesNormal {
		stages[0] = shading.DrawColorAndNormal
	}
	if s.depthPrepass {
		stages = append(stages, shading.DrawDepth)
	}
	return stages
}
