// Package inputs matches a Go struct to a program's stages, once, and then uses the
// resulting plan to hand each value of the struct to a dispatch or draw.
package inputs

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// A Plan says where each field of the inputs goes.
type Plan struct {
	// Bindings is the descriptor set's layout, and Linkages each stage's view of it.
	Bindings []vk.DescriptorSetLayoutBinding
	Linkages []spirv.Linkage
	// PushSize is the bytes of push constants, which PushStages see.
	PushSize   int
	PushStages vk.ShaderStageFlags
	Vertices
	// Reports has one for each stage with checks. The plan's owner gives each its Reporter.
	Reports []*Report

	inputs goValue
	limits *vk.PhysicalDeviceLimits
	push   packing
	slots  []slot
	// parameters holds those of each stage.
	parameters [][]parameter
}

// A Report is where a stage tells the host what its checks find.
type Report struct {
	Stage *spirv.Shader
	command.Reporter
}

// A slot is one element of one binding.
type slot struct {
	spirv.Resource
	stage    *spirv.Shader
	binding  uint32
	access   hazard.Access
	value    goValue
	packing  packing // of a uniform block
	stride   int     // of a storage buffer
	textures []int   // the offsets of the images that a sampler is used with
	report   *Report
	// mayBeNil reports a buffer that the shader compares with nil.
	mayBeNil bool
}

// StageFlags holds Vulkan's name for each spirv.Stage.
var StageFlags = [...]vk.ShaderStageFlags{
	spirv.Vertex: vk.ShaderStageVertexBit, spirv.Fragment: vk.ShaderStageFragmentBit, spirv.Compute: vk.ShaderStageComputeBit,
}

var pipelineStages = [...]vk.PipelineStageFlags2{
	spirv.Vertex: vk.PipelineStage2VertexShaderBit, spirv.Fragment: vk.PipelineStage2FragmentShaderBit, spirv.Compute: vk.PipelineStage2ComputeShaderBit,
}

var resourceKinds = [...]struct {
	name       string
	descriptor vk.DescriptorType
	read       vk.AccessFlags2
	layout     vk.ImageLayout
}{
	spirv.StorageBuffer:  {"buffer", vk.DescriptorTypeStorageBuffer, vk.Access2ShaderStorageReadBit, 0},
	spirv.UniformBlock:   {"uniform block", vk.DescriptorTypeUniformBuffer, 0, 0},
	spirv.PushBlock:      {"push block", vk.DescriptorTypeUniformBuffer, 0, 0},
	spirv.Texture:        {"texture", vk.DescriptorTypeSampledImage, vk.Access2ShaderSampledReadBit, vk.ImageLayoutShaderReadOnlyOptimal},
	spirv.SampledTexture: {"texture", vk.DescriptorTypeCombinedImageSampler, vk.Access2ShaderSampledReadBit, vk.ImageLayoutShaderReadOnlyOptimal},
	spirv.StorageImage:   {"image", vk.DescriptorTypeStorageImage, vk.Access2ShaderStorageReadBit, vk.ImageLayoutGeneral},
	spirv.Sampler:        {"sampler", vk.DescriptorTypeSampler, 0, 0},
}

// Match returns the plan for a struct type, or every way in which it does not fit, each with file:line.
func Match(t reflect.Type, stages []spirv.Shader, limits *vk.PhysicalDeviceLimits) (*Plan, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%s: the inputs must be a struct, not %v", stages[0].File, t)
	}
	p := &Plan{inputs: goValue{cmp.Or(t.Name(), "inputs"), t, 0}, limits: limits}
	var faults []error
	for _, stage := range stages {
		for _, err := range p.addStage(stage) {
			faults = append(faults, Locate(stage, advise(stage, err)))
		}
	}
	return p, errors.Join(faults...)
}

func (p *Plan) addStage(stage spirv.Shader) (faults []error) {
	var link spirv.Linkage
	first, firstSlot := len(p.Bindings), len(p.slots)
	for _, r := range stage.Resources {
		binding, err := p.addResource(&stage, r)
		link.Bindings, faults = append(link.Bindings, binding), append(faults, err)
	}
	pairSamplers(p.slots[firstSlot:], link.Bindings)
	switch stage.Stage {
	case spirv.Compute:
		link.RangeOffset = memory.AlignUp(p.PushSize, 16) // past the padding of a matrix or struct
		p.PushSize, p.PushStages = link.RangeOffset+command.RangeSize, vk.ShaderStageComputeBit
	case spirv.Vertex:
		faults = append(faults, p.matchVertices(stage.Inputs)...)
	}
	p.Linkages = append(p.Linkages, link)
	p.parameters = append(p.parameters, p.matchParameters(stage))
	faults = append(faults, p.checkCounts(p.Bindings[first:]))
	return slices.DeleteFunc(faults, func(err error) bool { return err == nil })
}

func pairSamplers(slots []slot, bindings []int) {
	for i := range slots {
		for _, texture := range slots {
			if slices.ContainsFunc(slots[i].Textures, func(r int) bool { return bindings[r] == int(texture.binding) }) {
				slots[i].textures = append(slots[i].textures, texture.value.offset)
			}
		}
	}
}

// addResource returns the resource's binding, or -1 for push constants.
func (p *Plan) addResource(stage *spirv.Shader, r spirv.Resource) (binding int, err error) {
	kind := resourceKinds[r.Kind]
	s := slot{
		Resource: r, stage: stage, binding: uint32(len(p.Bindings)),
		access: hazard.Access{Stages: pipelineStages[stage.Stage], Mask: kind.read, Layout: kind.layout},
	}
	if r.Written {
		s.access.Mask |= vk.Access2ShaderStorageWriteBit
	}
	if r.Kind == spirv.UniformBlock || r.Kind == spirv.PushBlock {
		if s.packing, err = p.matchValues(r); err != nil || r.Kind == spirv.PushBlock && p.tryPushing(s) {
			return -1, err
		}
		s.value.path = r.Block.Name
		p.slots = append(p.slots, s)
	} else if r.Name == spirv.ReportName {
		s.report = &Report{Stage: stage}
		p.slots, p.Reports = append(p.slots, s), append(p.Reports, s.report)
	} else if err := p.matchHandles(s); err != nil {
		return -1, err
	}
	p.Bindings = append(p.Bindings, vk.DescriptorSetLayoutBinding{
		Binding: s.binding, DescriptorType: kind.descriptor, DescriptorCount: uint32(max(r.Count, 1)), StageFlags: StageFlags[stage.Stage],
	})
	return int(s.binding), nil
}

func (p *Plan) matchValues(r spirv.Resource) (packing, error) {
	switch limit := int(p.limits.MaxUniformBufferRange); {
	case r.Count > 0 || r.Block.Size == 0:
		return nil, misfitf(r.Block.Name, "uniform block %s is empty or an array; put the array inside the block", r.Block.Name)
	case r.Block.Size > limit:
		return nil, misfitf(r.Block.Name, "block %s has %d bytes, past the device's limit of %d; use a buffer", r.Block.Name, r.Block.Size, limit)
	}
	return planPacking(p.inputs, r)
}

// tryPushing makes a block the push constants, unless it is too large or another stage
// pushes something else. Then it travels as a uniform block, which the shader cannot tell.
func (p *Plan) tryPushing(s slot) bool {
	stage := s.stage.Stage
	room, size := int(p.limits.MaxPushConstantsSize), memory.AlignUp(s.Block.Size, 4)
	if stage == spirv.Compute {
		room = (room - command.RangeSize) &^ 15
	}
	if size > room || p.push != nil && !slices.Equal(p.push, s.packing) {
		return false
	}
	p.push, p.PushSize = s.packing, size
	p.PushStages |= StageFlags[stage]
	return true
}

// matchHandles adds a slot for the buffer, image or sampler that a resource names, or for each of an array.
func (p *Plan) matchHandles(s slot) error {
	names := []string{s.Name}
	if s.Block != nil {
		if names = append(names, s.Block.Name); len(s.Block.Fields) == 1 {
			names = append(names, s.Block.Fields[0].Name)
		}
	}
	name, what := s.identifier(), resourceKinds[s.Kind].name
	f, found := fieldsOf(p.inputs.typ).find(names...)
	if !found {
		return lacks(p.inputs.typ, name, what)
	}
	whole := p.inputs.field(f)
	if s.Count > 0 && (f.typ.Kind() != reflect.Array || f.typ.Len() != s.Count) {
		return misfitf(name, "%s is %v in Go, but an array of %d in the shader", whole.path, f.typ, s.Count)
	}
	for i := range max(s.Count, 1) {
		if s.value = whole; s.Count > 0 {
			s.value = whole.element(i)
		}
		element, needed := handle.ElementType(s.value.typ), "gpu.Image"
		if s.value.typ.Kind() == reflect.Slice {
			element = s.value.typ.Elem()
		}
		fits := s.value.typ == imageType
		switch s.Kind {
		case spirv.StorageBuffer:
			fits, needed = element != nil, "gpu.Buffer"
		case spirv.Sampler:
			fits, needed = s.value.typ == samplerType, "gpu.Sampler"
		}
		if !fits {
			return misfitf(name, "%s is %v, but the shader's %s %s needs a %s", s.value.path, s.value.typ, what, name, needed)
		}
		if element != nil {
			if err := checkBuffer(s.value.path, element, s.Block); err != nil {
				return err
			}
			s.stride = int(element.Size())
			s.mayBeNil = takesUniform(s.stage, s.Name+spirv.ExistsSuffix)
		}
		p.slots = append(p.slots, s)
	}
	return nil
}

func takesUniform(stage *spirv.Shader, name string) bool {
	return slices.ContainsFunc(stage.Resources, func(r spirv.Resource) bool {
		return r.Kind == spirv.PushBlock && slices.ContainsFunc(r.Block.Fields, func(f spirv.Field) bool { return f.Name == name })
	})
}

func (p *Plan) checkCounts(stage []vk.DescriptorSetLayoutBinding) error {
	used := map[vk.DescriptorType]uint32{}
	for _, b := range stage {
		used[b.DescriptorType] += b.DescriptorCount
	}
	combined := used[vk.DescriptorTypeCombinedImageSampler]
	for _, c := range []struct {
		what        string
		used, limit uint32
	}{
		{"buffers", used[vk.DescriptorTypeStorageBuffer], p.limits.MaxPerStageDescriptorStorageBuffers},
		{"uniform blocks", used[vk.DescriptorTypeUniformBuffer], p.limits.MaxPerStageDescriptorUniformBuffers},
		{"storage images", used[vk.DescriptorTypeStorageImage], p.limits.MaxPerStageDescriptorStorageImages},
		{"textures", used[vk.DescriptorTypeSampledImage] + combined, p.limits.MaxPerStageDescriptorSampledImages},
		{"samplers", used[vk.DescriptorTypeSampler] + combined, p.limits.MaxPerStageDescriptorSamplers},
	} {
		if c.used > c.limit {
			return fmt.Errorf("the shader uses %d %s, past the device's limit of %d", c.used, c.what, c.limit)
		}
	}
	return nil
}

// Descriptors returns the number of descriptors in the set.
func (p *Plan) Descriptors() int { return len(p.slots) }
