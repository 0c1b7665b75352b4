package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// PipelineConfig configures a pipeline. The zero value draws both sides of opaque
// triangles, nearest in front if the pass has a depth image.
type PipelineConfig struct {
	Primitive Primitive
	Blend     Blend
	Cull      Cull
	Depth     Depth
	// DepthCompare passes a fragment where "its depth DepthCompare the stored one" holds. It defaults to GreaterOrEqual.
	DepthCompare gpu.Compare
	DepthBias    DepthBias
	// Stencil is for all primitives, unless BackStencil is set. That is then for the back faces of triangles.
	Stencil, BackStencil Stencil
	// ColorBlend and AlphaBlend, if set, replace Blend's equation for red, green and blue, and for alpha.
	ColorBlend, AlphaBlend BlendEquation
	ColorMask              ColorMask
}

// Primitive is the primitive topology.
type Primitive uint8

// The primitives. A GLSL shader that draws Points sets gl_PointSize.
const (
	Triangles Primitive = iota
	TriangleStrip
	Lines
	LineStrip
	Points
)

// Cull is the cull mode: which faces are not drawn.
type Cull uint8

// The cull modes.
const (
	CullNone Cull = iota
	CullBack
	CullFront
)

// Depth sets the depth test and depth writes.
type Depth uint8

const (
	// DepthReadWrite tests and writes.
	DepthReadWrite Depth = iota
	// DepthReadOnly only tests, as transparent things need.
	DepthReadOnly
	// DepthOff does neither.
	DepthOff
)

// DepthBias is added to the depth of a triangle's fragments. Depth is reversed, so a positive
// bias pulls them nearer, as a decal needs, and a negative one pushes them away, as a shadow map does.
type DepthBias struct {
	// Constant counts the smallest steps that the depth image can hold at the triangle's depth.
	Constant float32
	// Slope multiplies the triangle's greatest change in depth from one pixel to the next.
	Slope float32
	// Clamp, unless it is zero, is the greatest bias if it is positive, and the least if it is negative.
	Clamp float32
}

var (
	topologies = [...]vk.PrimitiveTopology{
		Triangles:     vk.PrimitiveTopologyTriangleList,
		TriangleStrip: vk.PrimitiveTopologyTriangleStrip,
		Lines:         vk.PrimitiveTopologyLineList,
		LineStrip:     vk.PrimitiveTopologyLineStrip,
		Points:        vk.PrimitiveTopologyPointList,
	}
	culls = [...]vk.CullModeFlags{CullBack: vk.CullModeBackBit, CullFront: vk.CullModeFrontBit}
)

func unnamedValue[T BlendEquation | Stencil](field string, value T) error {
	return fmt.Errorf("PipelineConfig.%s is %+v, which has a value that is none of the named ones", field, value)
}

func (b DepthBias) check(store *resource.Store, primitive Primitive) error {
	switch {
	case b == DepthBias{}:
	case !finite.All(b.Constant, b.Slope, b.Clamp):
		return fmt.Errorf("PipelineConfig.DepthBias is %+v, and must be finite", b)
	case primitive != Triangles && primitive != TriangleStrip:
		return errors.New("PipelineConfig.DepthBias applies only to triangles; move lines and points in their vertex shader")
	case b.Clamp > 0 && max(b.Constant, b.Slope) <= 0, b.Clamp < 0 && min(b.Constant, b.Slope) >= 0:
		return fmt.Errorf("PipelineConfig.DepthBias is %+v, where Clamp would do nothing; give it the sign of the bias", b)
	case b.Clamp != 0 && store.Features.DepthBiasClamp == vk.False:
		return fmt.Errorf("PipelineConfig.DepthBias has a Clamp, which %s lacks", store.Name)
	}
	return nil
}

func (c *PipelineConfig) check(store *resource.Store) error {
	if c.Primitive > Points || c.Blend > Multiply || c.Cull > CullFront || c.Depth > DepthOff || c.DepthCompare > gpu.Always {
		return fmt.Errorf("pipeline config %+v has a value that is none of the named ones", *c)
	}
	return errors.Join(
		c.DepthBias.check(store, c.Primitive),
		c.Stencil.check("Stencil"),
		c.BackStencil.check("BackStencil"),
		c.ColorBlend.check("ColorBlend"),
		c.AlphaBlend.check("AlphaBlend"),
		c.ColorMask.check(),
	)
}

// state converts a config that has been checked.
func (c *PipelineConfig) state() *pipeline.State {
	backStencil := cmp.Or(c.BackStencil, c.Stencil)
	return &pipeline.State{
		Topology:     topologies[c.Primitive],
		Cull:         culls[c.Cull],
		Blend:        c.blendState(),
		DepthTest:    c.Depth != DepthOff,
		DepthWrite:   c.Depth == DepthReadWrite,
		DepthCompare: resource.CompareOp(cmp.Or(c.DepthCompare, gpu.GreaterOrEqual)),
		DepthBias:    pipeline.DepthBias(c.DepthBias),
		StencilTest:  backStencil != Stencil{},
		FrontStencil: c.Stencil.vulkan(),
		BackStencil:  backStencil.vulkan(),
	}
}
