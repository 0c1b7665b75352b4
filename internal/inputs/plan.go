// Package inputs matches a Go struct to a program's stages, once, and then uses the
// resulting plan to hand each value of the struct to a dispatch or draw.
package inputs

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/layout"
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
	// OwnsElements is layout.Use's, for any array.
	OwnsElements bool

	inputs goValue
	limits *vk.PhysicalDeviceLimits
	push   packing
	slots  []slot
	// arrays holds the indices of the slots that are arrays.
	arrays []int
	// mayAlias holds those of the pairs of slots whose sharing memory would matter.
	mayAlias [][2]int
	// parameters is indexed by stage.
	parameters [][]parameter
}

// A Report is where a stage tells the host what its checks find.
type Report struct {
	Stage *spirv.Shader
	command.Reporter
}

// A slot is one descriptor: one array element of one binding.
type slot struct {
	spirv.Resource
	stage    *spirv.Shader
	binding  uint32
	access   hazard.Access
	value    goValue
	packing  packing         // of a uniform block
	stride   int             // of a storage buffer
	array    *layout.Element // of a gpu.Array
	textures []int           // the offsets of the images that a sampler is used with
	report   *Report
	// mayBeNil reports a buffer that the shader compares with nil.
	mayBeNil bool
	// These repeat what stage, value and Block say, so that a dispatch follows no pointer for a buffer.
	isGo, isSlice bool
	minBytes      int
}

// StageFlags holds Vulkan's name for each spirv.Stage.
var StageFlags = [...]vk.ShaderStageFlags{
	spirv.Vertex:   vk.ShaderStageVertexBit,
	spirv.Fragment: vk.ShaderStageFragmentBit,
	spirv.Compute:  vk.ShaderStageComputeBit,
}

var pipelineStages = [...]vk.PipelineStageFlags2{
	spirv.Vertex:   vk.PipelineStage2VertexShaderBit,
	spirv.Fragment: vk.PipelineStage2FragmentShaderBit,
	spirv.Compute:  vk.PipelineStage2ComputeShaderBit,
}

var resourceKinds = [...]struct {
	name       string
	descriptor vk.DescriptorType
	read       vk.AccessFlags2
	layout     vk.ImageLayout
}{
	spirv.StorageBuffer: {
		name:       "buffer",
		descriptor: vk.DescriptorTypeStorageBuffer,
		read:       vk.Access2ShaderStorageReadBit,
	},
	spirv.UniformBlock: {name: "uniform block", descriptor: vk.DescriptorTypeUniformBuffer},
	spirv.PushBlock:    {name: "push block", descriptor: vk.DescriptorTypeUniformBuffer},
	spirv.Texture: {
		name:       "texture",
		descriptor: vk.DescriptorTypeSampledImage,
		read:       vk.Access2ShaderSampledReadBit,
		layout:     vk.ImageLayoutShaderReadOnlyOptimal,
	},
	spirv.SampledTexture: {
		name:       "texture",
		descriptor: vk.DescriptorTypeCombinedImageSampler,
		read:       vk.Access2ShaderSampledReadBit,
		layout:     vk.ImageLayoutShaderReadOnlyOptimal,
	},
	spirv.StorageImage: {
		name:       "image",
		descriptor: vk.DescriptorTypeStorageImage,
		read:       vk.Access2ShaderStorageReadBit,
		layout:     vk.ImageLayoutGeneral,
	},
	spirv.Sampler: {name: "sampler", descriptor: vk.DescriptorTypeSampler},
}

// Match returns the plan for a struct type, or every mismatch, each with file:line.
func Match(t reflect.Type, stages []spirv.Shader, limits *vk.PhysicalDeviceLimits) (*Plan, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%s: the inputs must be a struct, not %v", stages[0].File, t)
	}
	p := &Plan{inputs: goValue{path: cmp.Or(t.Name(), "inputs"), typ: t}, limits: limits}
	var errs []error
	for _, stage := range stages {
		for _, err := range p.addStage(stage) {
			errs = append(errs, Locate(stage, withHint(stage, err)))
		}
	}
	p.mayAlias = aliasingPairs(p.slots)
	return p, errors.Join(errs...)
}

func (p *Plan) addStage(stage spirv.Shader) (errs []error) {
	var link spirv.Linkage
	first := len(p.Bindings)
	firstSlot := len(p.slots)
	for _, r := range stage.Resources {
		binding, err := p.addResource(&stage, r)
		link.Bindings = append(link.Bindings, binding)
		errs = append(errs, err)
	}
	pairSamplers(p.slots[firstSlot:], link.Bindings)
	switch stage.Stage {
	case spirv.Compute:
		link.RangeOffset = memory.AlignUp(p.PushSize, 16) // past the padding of a matrix or struct
		p.PushSize = link.RangeOffset + command.RangeSize
		p.PushStages = vk.ShaderStageComputeBit
	case spirv.Vertex:
		errs = append(errs, p.matchVertices(stage.Inputs)...)
	}
	p.Linkages = append(p.Linkages, link)
	p.parameters = append(p.parameters, p.matchParameters(stage))
	errs = append(errs, p.checkDescriptorLimits(p.Bindings[first:]))
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

// pairSamplers tells each sampler which images it samples, since their formats limit its filtering.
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
		Resource: r,
		stage:    stage,
		binding:  uint32(len(p.Bindings)),
		access:   hazard.Access{Stages: pipelineStages[stage.Stage], Mask: kind.read, Layout: kind.layout},
	}
	if r.Written {
		s.access.Mask |= vk.Access2ShaderStorageWriteBit
	}
	if binding, isView := p.joinView(&s); isView {
		return binding, nil
	}
	if r.Kind == spirv.UniformBlock || r.Kind == spirv.PushBlock {
		s.packing, err = p.matchValues(r)
		if err != nil || r.Kind == spirv.PushBlock && p.tryPushing(s) {
			return -1, err
		}
		s.value.path = r.Block.Name
		p.slots = append(p.slots, s)
	} else if r.Name == spirv.ReportName {
		s.report = &Report{Stage: stage}
		p.slots = append(p.slots, s)
		p.Reports = append(p.Reports, s.report)
	} else if err := p.matchHandles(s); err != nil {
		return -1, err
	}
	p.Bindings = append(p.Bindings, vk.DescriptorSetLayoutBinding{
		Binding:         s.binding,
		DescriptorType:  kind.descriptor,
		DescriptorCount: uint32(max(r.Count, 1)),
		StageFlags:      StageFlags[stage.Stage],
	})
	return int(s.binding), nil
}

func (p *Plan) matchValues(r spirv.Resource) (packing, error) {
	switch limit := int(p.limits.MaxUniformBufferRange); {
	case r.Count > 0 || r.Block.Size == 0:
		return nil, mismatchf(r.Block.Name, "uniform block %s is empty or an array; put the array inside the block", r.Block.Name)
	case r.Block.Size > limit:
		return nil, mismatchf(r.Block.Name, "block %s has %d bytes, past the device's limit of %d; use a buffer", r.Block.Name, r.Block.Size, limit)
	}
	return planPacking(p.inputs, r)
}

// tryPushing makes a block the push constants, unless it is too large or another stage
// pushes something else. It then becomes a uniform block, which makes no difference to the shader.
func (p *Plan) tryPushing(s slot) bool {
	stage := s.stage.Stage
	capacity := int(p.limits.MaxPushConstantsSize)
	size := memory.AlignUp(s.Block.Size, 4)
	if stage == spirv.Compute {
		capacity = (capacity - command.RangeSize) &^ 15
	}
	if size > capacity || p.push != nil && !slices.Equal(p.push, s.packing) {
		return false
	}
	p.push = s.packing
	p.PushSize = size
	p.PushStages |= StageFlags[stage]
	return true
}

// matchHandles adds a slot for the buffer, image or sampler that a resource names, or for each of an array.
func (p *Plan) matchHandles(s slot) error {
	names := []string{s.Name}
	if s.Block != nil {
		names = append(names, s.Block.Name)
		if len(s.Block.Fields) == 1 {
			names = append(names, s.Block.Fields[0].Name)
		}
	}
	name := s.identifier()
	what := resourceKinds[s.Kind].name
	f, found := fieldsOf(p.inputs.typ).find(names...)
	if !found {
		return missingField(p.inputs.typ, name, what)
	}
	whole := p.inputs.field(f)
	if s.Count > 0 && (f.typ.Kind() != reflect.Array || f.typ.Len() != s.Count) {
		return mismatchf(name, "%s is %v in Go, but an array of %d in the shader", whole.path, f.typ, s.Count)
	}
	for i := range max(s.Count, 1) {
		s.value = whole
		if s.Count > 0 {
			s.value = whole.element(i)
		}
		element := elementOf(s.value.typ)
		needed := "gpu.Image"
		if s.value.typ.Kind() == reflect.Slice {
			element = s.value.typ.Elem()
		}
		fits := s.value.typ == imageType
		switch s.Kind {
		case spirv.StorageBuffer:
			fits = element != nil
			needed = "gpu.Buffer"
		case spirv.Sampler:
			fits = s.value.typ == samplerType
			needed = "gpu.Sampler"
		}
		if !fits {
			return mismatchf(name, "%s is %v, but the shader's %s %s needs a %s", s.value.path, s.value.typ, what, name, needed)
		}
		if element != nil {
			if err := p.matchElements(&s, element); err != nil {
				return err
			}
		}
		p.slots = append(p.slots, s)
	}
	return nil
}

// elementOf returns the element of a buffer or array, and nil for any other type.
func elementOf(t reflect.Type) reflect.Type {
	return cmp.Or(handle.ElementType(t), handle.ArrayElementType(t))
}

// matchElements completes the slot of a slice, buffer or array.
func (p *Plan) matchElements(s *slot, element reflect.Type) error {
	s.stride = int(element.Size())
	s.isGo = s.stage.IsGo()
	s.isSlice = s.value.typ.Kind() == reflect.Slice
	s.minBytes = s.Block.Size
	s.mayBeNil = takesUniform(s.stage, s.Name+spirv.ExistsSuffix)
	if handle.ArrayElementType(s.value.typ) != nil {
		if err := p.matchArray(s); err != nil || strings.HasSuffix(s.Name, spirv.AttributesSuffix) { // which has no type in the source
			return err
		}
	}
	return checkBuffer(s.value.path, element, s.Block)
}

func takesUniform(stage *spirv.Shader, name string) bool {
	return slices.ContainsFunc(stage.Resources, func(r spirv.Resource) bool {
		return r.Kind == spirv.PushBlock && slices.ContainsFunc(r.Block.Fields, func(f spirv.Field) bool { return f.Name == name })
	})
}

// checkDescriptorLimits compares one stage's descriptors with the device's limits.
func (p *Plan) checkDescriptorLimits(stage []vk.DescriptorSetLayoutBinding) error {
	used := map[vk.DescriptorType]uint32{}
	for _, b := range stage {
		used[b.DescriptorType] += b.DescriptorCount
	}
	combined := used[vk.DescriptorTypeCombinedImageSampler]
	limits := p.limits
	counts := []struct {
		what        string
		used, limit uint32
	}{
		{what: "buffers", used: used[vk.DescriptorTypeStorageBuffer], limit: limits.MaxPerStageDescriptorStorageBuffers},
		{what: "uniform blocks", used: used[vk.DescriptorTypeUniformBuffer], limit: limits.MaxPerStageDescriptorUniformBuffers},
		{what: "storage images", used: used[vk.DescriptorTypeStorageImage], limit: limits.MaxPerStageDescriptorStorageImages},
		{what: "textures", used: used[vk.DescriptorTypeSampledImage] + combined, limit: limits.MaxPerStageDescriptorSampledImages},
		{what: "samplers", used: used[vk.DescriptorTypeSampler] + combined, limit: limits.MaxPerStageDescriptorSamplers},
	}
	for _, c := range counts {
		if c.used > c.limit {
			return fmt.Errorf("the shader uses %d %s, past the device's limit of %d", c.used, c.what, c.limit)
		}
	}
	return nil
}

// Descriptors returns the number of descriptors in the set.
func (p *Plan) Descriptors() int { return len(p.slots) }
