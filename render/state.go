package render

import (
	"cmp"
	"fmt"

	"github.com/scoria/scoria/gpu"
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

// Blend is the blend mode: how a fragment combines with the target's pixel.
type Blend uint8

const (
	// Opaque replaces the pixel.
	Opaque Blend = iota
	// Alpha is the "over" operator, for straight alpha.
	Alpha
	// Premultiplied is Alpha for a colour that has been multiplied by its alpha.
	Premultiplied
	// Additive adds all four channels.
	Additive
	// Multiply multiplies all four channels.
	Multiply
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

func blend(source, target, sourceAlpha vk.BlendFactor) vk.PipelineColorBlendAttachmentState {
	return vk.PipelineColorBlendAttachmentState{
		BlendEnable:         vk.True,
		SrcColorBlendFactor: source,
		DstColorBlendFactor: target,
		SrcAlphaBlendFactor: sourceAlpha,
		DstAlphaBlendFactor: target,
	}
}

var (
	topologies = [...]vk.PrimitiveTopology{
		Triangles:     vk.PrimitiveTopologyTriangleList,
		TriangleStrip: vk.PrimitiveTopologyTriangleStrip,
		Lines:         vk.PrimitiveTopologyLineList,
		LineStrip:     vk.PrimitiveTopologyLineStrip,
		Points:        vk.PrimitiveTopologyPointList,
	}
	culls  = [...]vk.CullModeFlags{CullBack: vk.CullModeBackBit, CullFront: vk.CullModeFrontBit}
	blends = [...]vk.PipelineColorBlendAttachmentState{
		Alpha:         blend(vk.BlendFactorSrcAlpha, vk.BlendFactorOneMinusSrcAlpha, vk.BlendFactorOne),
		Premultiplied: blend(vk.BlendFactorOne, vk.BlendFactorOneMinusSrcAlpha, vk.BlendFactorOne),
		Additive:      blend(vk.BlendFactorOne, vk.BlendFactorOne, vk.BlendFactorOne),
		Multiply:      blend(vk.BlendFactorDstColor, vk.BlendFactorZero, vk.BlendFactorDstAlpha),
	}
)

func (c PipelineConfig) state() (*pipeline.State, error) {
	if c.Primitive > Points || c.Blend > Multiply || c.Cull > CullFront || c.Depth > DepthOff || c.DepthCompare > gpu.Always {
		return nil, fmt.Errorf("pipeline config %+v has a value that is none of the named ones", c)
	}
	return &pipeline.State{
		Topology:     topologies[c.Primitive],
		Cull:         culls[c.Cull],
		Blend:        blends[c.Blend],
		DepthTest:    c.Depth != DepthOff,
		DepthWrite:   c.Depth == DepthReadWrite,
		DepthCompare: resource.CompareOp(cmp.Or(c.DepthCompare, gpu.GreaterOrEqual)),
	}, nil
}
