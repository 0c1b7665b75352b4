package inputs

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

type pullableAttribute struct {
	spirv.PulledAttribute
	vertexBinding uint32
	columns       int
}

// A pulledBuffer is a vertex buffer that the shader reads as a storage buffer.
type pulledBuffer struct {
	vertexBinding uint32
	// binding is the storage buffer's. The next is a uniform block, which says where in it the vertices start.
	binding uint32
}

var pullRead = hazard.Access{Stages: vk.PipelineStage2VertexShaderBit, Mask: vk.Access2ShaderStorageReadBit}

// PullUnalignedAttributes switches to vertex pulling for the attributes that the device cannot fetch:
// those whose stride or offset is not a multiple of alignment. Their descriptors come after all others.
func (p *Plan) PullUnalignedAttributes(alignment int) error {
	for _, a := range p.pullable {
		source := p.VertexBindings[a.vertexBinding]
		if int(source.Stride)%alignment == 0 && a.Offset%alignment == 0 && (a.columns == 1 || a.Components*a.ComponentBytes%alignment == 0) {
			continue
		}
		a.Stride = int(source.Stride)
		a.PerInstance = source.InputRate == vk.VertexInputRateInstance
		a.Binding = int(p.bindPulled(a.vertexBinding))
		p.Linkages[0].Pulled = append(p.Linkages[0].Pulled, a.PulledAttribute)
		p.Attributes = slices.DeleteFunc(p.Attributes, func(d vk.VertexInputAttributeDescription) bool {
			return int(d.Location) >= a.Location && int(d.Location) < a.Location+a.columns
		})
	}
	return p.checkDescriptorLimits(slices.DeleteFunc(slices.Clone(p.Bindings), func(b vk.DescriptorSetLayoutBinding) bool {
		return b.StageFlags != vk.ShaderStageVertexBit
	}))
}

// bindPulled returns the binding through which the shader reads a vertex buffer, adding it the first time.
func (p *Plan) bindPulled(vertexBinding uint32) uint32 {
	for _, b := range p.pulled {
		if b.vertexBinding == vertexBinding {
			return b.binding
		}
	}
	binding := uint32(len(p.Bindings))
	p.pulled = append(p.pulled, pulledBuffer{vertexBinding: vertexBinding, binding: binding})
	for i, kind := range []vk.DescriptorType{vk.DescriptorTypeStorageBuffer, vk.DescriptorTypeUniformBuffer} {
		p.Bindings = append(p.Bindings, vk.DescriptorSetLayoutBinding{
			Binding:         binding + uint32(i),
			DescriptorType:  kind,
			DescriptorCount: 1,
			StageFlags:      vk.ShaderStageVertexBit,
		})
	}
	return binding
}

// PullDescriptors returns the number of descriptors that pulled attributes add to the set.
func (v *Vertices) PullDescriptors() int { return 2 * len(v.pulled) }

// FetchedBindings returns those of VertexBindings from which the device itself fetches attributes.
func (v *Vertices) FetchedBindings() []vk.VertexInputBindingDescription {
	return slices.DeleteFunc(slices.Clone(v.VertexBindings), func(b vk.VertexInputBindingDescription) bool {
		return !slices.ContainsFunc(v.Attributes, func(a vk.VertexInputAttributeDescription) bool { return a.Binding == b.Binding })
	})
}

// RecordPulled declares the buffers that attributes are pulled from. It follows Record.
func (p *Plan) RecordPulled(l *command.List, in unsafe.Pointer) error {
	for _, b := range p.pulled {
		if err := p.recordPulledBuffer(l, b, in); err != nil {
			return fmt.Errorf("%s: %w", p.inputs.field(p.buffers[b.vertexBinding]).path, err)
		}
	}
	return nil
}

func (p *Plan) recordPulledBuffer(l *command.List, b pulledBuffer, in unsafe.Pointer) error {
	// A slice of vertices can start anywhere, but a storage buffer starts at an aligned byte and holds whole words.
	span := p.buffers[b.vertexBinding].span(in, int(p.VertexBindings[b.vertexBinding].Stride))
	skipped := span.Start % max(int(p.limits.MinStorageBufferOffsetAlignment), 4)
	span.Start -= skipped
	span.Length = memory.AlignUp(skipped+span.Length, 4)
	if limit := int(p.limits.MaxStorageBufferRange); span.Length > limit {
		return fmt.Errorf("%d bytes of unaligned vertices are past this device's limit of %d; draw a Slice at a time", span.Length, limit)
	}
	if err := l.UseBuffer(span, pullRead); err != nil {
		return err
	}
	var block [16]byte
	binary.LittleEndian.PutUint32(block[:], uint32(skipped))
	start, err := l.Stage(block[:])
	if err != nil {
		return err
	}
	l.Bind(command.Descriptor{Binding: b.binding, Type: vk.DescriptorTypeStorageBuffer, Span: span})
	l.Bind(command.Descriptor{Binding: b.binding + 1, Type: vk.DescriptorTypeUniformBuffer, Span: start})
	return nil
}
