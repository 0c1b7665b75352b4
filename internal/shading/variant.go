package shading

import (
	"reflect"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// A Stage is what a material's two functions are run for. All but the first need a shader that is spirv.Traits.Wrappable.
type Stage uint8

const (
	// DrawColor runs them as they are.
	DrawColor Stage = iota
	// DrawColorAndNormal also writes the surface's normal, to a second target.
	DrawColorAndNormal
	// DrawDepth runs only the vertex function.
	DrawDepth
	// DrawID writes each sample's [TriangleID].
	DrawID
	// DrawCutOutID also runs the fragment function, in case it discards.
	DrawCutOutID
	// ShadeQuads is a kernel that shades the visibility buffer.
	ShadeQuads
	// ShadePixels does that with no helper lanes, for a shader that takes no derivatives of its own.
	ShadePixels
	// MeasureBounds is a kernel that finds where the vertex function puts each object's vertices.
	MeasureBounds
	// CaptureTriangles is a kernel that writes the triangles that rays are traced against.
	CaptureTriangles
)

// IsKernel reports that the stage is dispatched, and not drawn.
func (s Stage) IsKernel() bool { return s >= ShadeQuads }

// IsVertexOnly reports that the stage leaves out the fragment function.
func (s Stage) IsVertexOnly() bool { return s == DrawDepth || s == DrawID || s == MeasureBounds }

// A Variant is one of the pipelines or kernels that are compiled from a material's shader.
type Variant struct {
	Stage                                           Stage
	Textured, AlphaTest, HardShadows, ShowsClusters bool
	// CoverageOnly leaves out the lighting, for a shadow map. The other two say whose that is.
	CoverageOnly, DrawsSun, DrawsLamps bool
	// Bounces takes the ambient light from probes, and ScreenSpace adds occlusion and reflections from the last picture.
	// Glossy is for a material that may be smooth enough to show those reflections.
	LampShadows, Bounces, ScreenSpace, Glossy bool
	Features                                  Features
	// Config and Samples are zero for a kernel.
	Config  render.PipelineConfig
	Samples int
}

// Features are the material extensions that a variant has.
type Features struct{ Specular, Clearcoat, Sheen, Anisotropy, Transmission bool }

// General returns the variant that can stand in for this one, whatever the material. It is slower, and lacks the extensions.
func (v Variant) General() Variant {
	if !v.Stage.IsVertexOnly() {
		v.Textured = true
		v.AlphaTest = !v.Stage.IsKernel()
		v.HardShadows = false
		v.ShowsClusters = false
	}
	if v.Shades() {
		v.Features = Features{}
		v.LampShadows = true
		v.ScreenSpace = v.Bounces
		v.Glossy = v.Bounces
	}
	return v
}

// Shades reports that the variant lights its surfaces.
func (v Variant) Shades() bool {
	return !v.CoverageOnly && (v.Stage == DrawColor || v.Stage == DrawColorAndNormal || v.Stage == ShadeQuads || v.Stage == ShadePixels)
}

// Constants returns the values that select the variant when compiling.
func (v Variant) Constants() []shaders.Constant {
	prefix := reflect.TypeFor[Variant]().PkgPath() + "."
	return []shaders.Constant{
		shaders.Switch(prefix+"Textured", v.Textured),
		shaders.Switch(prefix+"AlphaTest", v.AlphaTest),
		shaders.Switch(prefix+"CoverageOnly", v.CoverageOnly),
		shaders.Switch(prefix+"ShowsClusters", v.ShowsClusters),
		shaders.Switch(prefix+"DrawsSun", v.DrawsSun),
		shaders.Switch(prefix+"ShadesPixels", v.Stage == ShadePixels),
		shaders.Switch(prefix+"DrawsLamps", v.DrawsLamps),
		shaders.Switch(prefix+"softShadows", !v.HardShadows),
		shaders.Switch(prefix+"lampShadows", v.LampShadows),
		shaders.Switch(prefix+"bounces", v.Bounces),
		shaders.Switch(prefix+"screenSpace", v.ScreenSpace),
		shaders.Switch(prefix+"glossy", v.Glossy),
		shaders.Switch(prefix+"HasSpecular", v.Features.Specular),
		shaders.Switch(prefix+"HasClearcoat", v.Features.Clearcoat),
		shaders.Switch(prefix+"HasSheen", v.Features.Sheen),
		shaders.Switch(prefix+"HasAnisotropy", v.Features.Anisotropy),
		shaders.Switch(prefix+"HasTransmission", v.Features.Transmission),
	}
}

// A Setup is a way in which a renderer draws. It is comparable.
type Setup interface {
	// Variants lists the general ones that it may need of a shader, the likeliest first.
	Variants(spirv.Traits) []Variant
}
