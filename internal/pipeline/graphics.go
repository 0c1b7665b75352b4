package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// blendStates returns the state of each colour target. One that the shader has no output for is left as it is.
func (v *version) blendStates(formats *command.Formats) ([]vk.PipelineColorBlendAttachmentState, error) {
	targets := make([]vk.PipelineColorBlendAttachmentState, formats.NumColors)
	blend := v.program.graphics.Blend
	if len(v.stages) < 2 || formats.NumColors == 0 {
		return targets, nil
	}
	channels, err := writtenChannels(v.stages[1], formats, v.program.graphics.blendsByAlpha())
	if err != nil {
		return nil, err
	}
	for i, f := range formats.Colors[:formats.NumColors] {
		if channels[i] == 0 {
			continue
		}
		if format.Of(f).Numeric != format.Uint { // ids and the like are never blended
			targets[i] = blend
		}
		if targets[i].BlendEnable == vk.True && !v.Store.Supports(f, vk.FormatFeatureColorAttachmentBlendBit) {
			return nil, fmt.Errorf("this device cannot blend into %v", f)
		}
		targets[i].ColorWriteMask = blend.ColorWriteMask & (1<<channels[i] - 1)
	}
	if v.Store.Features.IndependentBlend == vk.False && len(slices.Compact(slices.Clone(targets))) > 1 {
		return nil, errors.New("this device needs all colour targets of a pass written and blended alike")
	}
	return targets, nil
}

func (v *version) createGraphics(
	a *vk.Arena, stages []vk.PipelineShaderStageCreateInfo, formats *command.Formats, role spirv.DrawRole,
) (vk.Pipeline, error) {
	state := v.program.graphics
	if state.StencilTest && !formats.HasStencil() {
		return 0, fmt.Errorf("the pipeline has a stencil test, but %w", command.ErrNoStencil)
	}
	plan := v.plan
	blends, err := v.blendStates(formats)
	if err != nil {
		return 0, err
	}
	if role == spirv.ReportOnly {
		clear(blends) // which masks all writes
	}
	colors := vk.Make[vk.Format](a, formats.NumColors)
	for i := range colors {
		colors[i] = v.Store.VulkanFormat(formats.Colors[i])
	}
	rendering := vk.New(a, vk.PipelineRenderingCreateInfo{
		ColorAttachmentCount:    uint32(len(colors)),
		PColorAttachmentFormats: unsafe.SliceData(colors),
	})
	if formats.HasDepth {
		rendering.DepthAttachmentFormat = v.Store.VulkanFormat(formats.Depth)
	}
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor}
	if formats.HasStencil() {
		rendering.StencilAttachmentFormat = rendering.DepthAttachmentFormat
		// A pipeline without the test has it too, or binding that would undo the pass's reference.
		dynamic = append(dynamic, vk.DynamicStateStencilReference)
	}
	bindings := plan.FetchedBindings()
	info := vk.New(a, vk.GraphicsPipelineCreateInfo{
		PNext:      unsafe.Pointer(rendering),
		Layout:     v.layout.Pipeline,
		StageCount: uint32(len(stages)),
		PStages:    &stages[0],
		PVertexInputState: vk.New(a, vk.PipelineVertexInputStateCreateInfo{
			VertexBindingDescriptionCount:   uint32(len(bindings)),
			PVertexBindingDescriptions:      vk.Slice(a, bindings...),
			VertexAttributeDescriptionCount: uint32(len(plan.Attributes)),
			PVertexAttributeDescriptions:    vk.Slice(a, plan.Attributes...),
		}),
		PInputAssemblyState: vk.New(a, vk.PipelineInputAssemblyStateCreateInfo{Topology: state.Topology}),
		PViewportState:      vk.New(a, vk.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1}),
		PRasterizationState: vk.New(a, state.rasterization()),
		PMultisampleState:   vk.New(a, vk.PipelineMultisampleStateCreateInfo{RasterizationSamples: vk.SampleCountFlags(formats.Samples)}),
		PDepthStencilState:  vk.New(a, state.depthStencil(formats, role)),
		PColorBlendState: vk.New(a, vk.PipelineColorBlendStateCreateInfo{
			AttachmentCount: uint32(len(blends)),
			PAttachments:    vk.Slice(a, blends...),
		}),
		PDynamicState: vk.New(a, vk.PipelineDynamicStateCreateInfo{
			DynamicStateCount: uint32(len(dynamic)),
			PDynamicStates:    vk.Slice(a, dynamic...),
		}),
	})
	return vk.Create("building "+v.program.Label, func(out *vk.Pipeline) vk.Result {
		return v.Store.VK.CreateGraphicsPipelines(v.Store.Handle, v.Store.Cache.Handle, 1, info, out)
	})
}

// Prepare builds the pipeline for a kind of pass ahead of the first draw.
func (p *Program) Prepare(q *command.Queue, formats *command.Formats) error {
	l := command.NewList(q, false)
	defer l.Discard()
	v, err := p.pin(l)
	if err == nil {
		err = v.prepare(variantKey{formats: *formats})
	}
	return err
}
