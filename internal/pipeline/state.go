package pipeline

import (
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// State is the fixed-function state of a graphics pipeline.
type State struct {
	Topology vk.PrimitiveTopology
	Cull     vk.CullModeFlags
	// Blend is for every colour target, and has the write mask.
	Blend vk.PipelineColorBlendAttachmentState
	// DepthTest and DepthWrite apply in passes that have a depth target.
	DepthTest, DepthWrite bool
	DepthCompare          vk.CompareOp
	DepthBias             DepthBias
	// StencilTest needs a pass with stencil. The reference is dynamic state.
	StencilTest               bool
	FrontStencil, BackStencil vk.StencilOpState
}

// DepthBias holds Vulkan's three factors.
type DepthBias struct{ Constant, Slope, Clamp float32 }

func (s *State) writesStencil() bool {
	writes := func(face vk.StencilOpState) bool {
		return face.FailOp != vk.StencilOpKeep || face.DepthFailOp != vk.StencilOpKeep || face.PassOp != vk.StencilOpKeep
	}
	return writes(s.FrontStencil) || writes(s.BackStencil)
}

// blendsByAlpha reports that the fragment's alpha goes into the colour that is written.
func (s *State) blendsByAlpha() bool {
	isAlpha := func(f vk.BlendFactor) bool {
		return f == vk.BlendFactorSrcAlpha || f == vk.BlendFactorOneMinusSrcAlpha || f == vk.BlendFactorSrcAlphaSaturate
	}
	writesColor := s.Blend.ColorWriteMask&^vk.ColorComponentABit != 0
	return writesColor && (isAlpha(s.Blend.SrcColorBlendFactor) || isAlpha(s.Blend.DstColorBlendFactor))
}

func (s *State) rasterization() vk.PipelineRasterizationStateCreateInfo {
	return vk.PipelineRasterizationStateCreateInfo{
		CullMode:                s.Cull,
		FrontFace:               vk.FrontFaceCounterClockwise,
		DepthBiasEnable:         vk.Bool(s.DepthBias != DepthBias{}),
		DepthBiasConstantFactor: s.DepthBias.Constant,
		DepthBiasSlopeFactor:    s.DepthBias.Slope,
		DepthBiasClamp:          s.DepthBias.Clamp,
		LineWidth:               1,
	}
}

func (s *State) depthStencil(formats *command.Formats, role spirv.DrawRole) vk.PipelineDepthStencilStateCreateInfo {
	return vk.PipelineDepthStencilStateCreateInfo{
		DepthTestEnable:   vk.Bool(formats.HasDepth && s.DepthTest),
		DepthWriteEnable:  vk.Bool(formats.HasDepth && s.DepthWrite && role != spirv.ReportOnly),
		DepthCompareOp:    s.DepthCompare,
		StencilTestEnable: vk.Bool(s.StencilTest),
		Front:             s.FrontStencil,
		Back:              s.BackStencil,
	}
}
