package inputs

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// Record declares what the struct at in refers to, and returns its push constants. The transfer may be nil.
func (p *Plan) Record(l *command.List, in unsafe.Pointer, transfer *HostTransfer) (constants []byte, err error) {
	for i := range p.slots {
		s := &p.slots[i]
		d := command.Descriptor{Binding: s.binding, Type: resourceKinds[s.Kind].descriptor}
		switch {
		case s.report != nil:
			d.Span, err = l.Report(s.report.Reporter)
		case s.Kind == spirv.UniformBlock || s.Kind == spirv.PushBlock:
			block := l.Bytes(s.Block.Size)
			if err = s.packing.pack(block, in); err == nil {
				d.Span, err = l.Stage(block)
			}
		case s.Kind == spirv.StorageBuffer:
			d.Span, err = p.recordBuffer(l, s, in, transfer)
		case s.Kind == spirv.Sampler:
			store, sampler := l.Queue().Store(), *(*sl.Sampler)(unsafe.Add(in, s.value.offset))
			for _, offset := range s.textures {
				sampler = s.fitSampler(store, sampler, (*sl.Image)(unsafe.Add(in, offset)).Format())
			}
			d.Sampler, err = store.Sampler(sampler)
		default:
			err = s.recordImage(l, in, transfer, &d)
		}
		if err != nil {
			return nil, s.fault(err)
		}
		l.Bind(d)
	}
	constants = l.Bytes(p.PushSize)
	return constants, p.push.pack(constants, in)
}

func (s *slot) fault(err error) error {
	return &misfit{s.identifier(), s.stage, fmt.Errorf("%s: %w", s.value.path, err)}
}

// span returns the device's memory for a storage buffer.
func (s *slot) span(in unsafe.Pointer, transfer *HostTransfer) (resource.Span, error) {
	switch deviceCopy, err := transfer.find(s, in); {
	case err != nil:
		return resource.Span{}, err
	case deviceCopy != nil:
		return deviceCopy.span, nil
	}
	return resource.SpanAt(unsafe.Add(in, s.value.offset), s.stride), nil
}

func (p *Plan) recordBuffer(l *command.List, s *slot, in unsafe.Pointer, transfer *HostTransfer) (resource.Span, error) {
	span, err := s.span(in, transfer)
	if err != nil {
		return span, err
	}
	if span.Buffer != nil || !s.mayBeNil {
		if err := l.UseBuffer(span, s.access); err != nil {
			return span, err
		}
	}
	// GLSL would count the one byte that stands for an empty buffer as an element of one byte.
	if span.Length == 0 && s.Block.Size == 0 && (s.stride > 1 || s.stage.IsGo()) {
		return emptySpan(l, s.stride)
	}
	if s.stage.IsGo() { // which reads small numbers as parts of words
		span.Length = memory.AlignUp(span.Length, 4)
	}
	return span, p.checkSpan(s, span)
}

// emptySpan stands for a buffer without elements, which Vulkan cannot bind. One byte is
// less than an element. The memory has room for one, since a thread that has panicked reads that.
func emptySpan(l *command.List, stride int) (resource.Span, error) {
	span, err := l.Scratch(stride)
	span.Length = 1
	return span, err
}

// Aliases reports that the shader writes to a buffer which shares memory with another of the inputs at in. They have been recorded.
func (p *Plan) Aliases(in unsafe.Pointer, transfer *HostTransfer) bool {
	isBuffer := func(s *slot) bool { return s.Kind == spirv.StorageBuffer && s.report == nil }
	for i := range p.slots {
		written := &p.slots[i]
		if !written.Written || !isBuffer(written) {
			continue
		}
		x, _ := written.span(in, transfer)
		for j := range p.slots {
			if other := &p.slots[j]; j != i && isBuffer(other) && other.stage == written.stage {
				y, _ := other.span(in, transfer)
				if x.Buffer == y.Buffer && x.Start < y.Start+y.Length && y.Start < x.Start+x.Length {
					return true
				}
			}
		}
	}
	return false
}

func (p *Plan) checkSpan(s *slot, span resource.Span) error {
	switch alignment := int(p.limits.MinStorageBufferOffsetAlignment); {
	case span.Length < max(s.Block.Size, 1):
		return fmt.Errorf("the shader needs at least %d bytes of %s, and is given %d", max(s.Block.Size, 1), span.Name, span.Length)
	case span.Length > int(p.limits.MaxStorageBufferRange):
		return fmt.Errorf("%d bytes of %s are past the %d that this device lets a shader see; pass it a Slice at a time",
			span.Length, span.Name, p.limits.MaxStorageBufferRange)
	case span.Start%alignment != 0:
		return fmt.Errorf("the slice of %s starts at byte %d, and this device needs a multiple of %d (256 suits all)", span.Name, span.Start, alignment)
	}
	return nil
}

var viewTypes = [...]vk.ImageViewType{
	spirv.Flat: vk.ImageViewType2d, spirv.FlatArray: vk.ImageViewType2dArray,
	spirv.Cube: vk.ImageViewTypeCube, spirv.CubeArray: vk.ImageViewTypeCubeArray, spirv.Volume: vk.ImageViewType3d,
}

func (s *slot) recordImage(l *command.List, in unsafe.Pointer, transfer *HostTransfer, d *command.Descriptor) error {
	part, usage := resource.SubresourceOf(*(*sl.Image)(unsafe.Add(in, s.value.offset))), vk.ImageUsageSampledBit
	deviceCopy, err := transfer.find(s, in)
	if err != nil {
		return err
	}
	if deviceCopy != nil {
		if part.Image = deviceCopy.image; part.Volume {
			part.Range = part.All().Range
		}
	}
	if s.Kind == spirv.StorageImage {
		usage, part = vk.ImageUsageStorageBit, part.Top()
	}
	if err := l.UseImage(part, s.access); err != nil {
		return err
	}
	if err := s.checkImage(part, usage); err != nil {
		return err
	}
	d.History, d.Range = part.History, part.Range
	if d.View, err = part.View(viewTypes[s.Image.Shape], usage); err != nil || s.Kind != spirv.SampledTexture {
		return err
	}
	d.Sampler, err = part.Store.Sampler(s.fitSampler(part.Store, part.Sampler, part.Format))
	return err
}

// fitSampler has a sampler compare just if the shader expects it to, and filter only what the device can.
func (s *slot) fitSampler(store *resource.Store, sampler sl.Sampler, format sl.Format) sl.Sampler {
	if sampler.Compare = cmp.Or(sampler.Compare, sl.GreaterOrEqual); !s.Image.Shadow { // depth is reversed
		sampler.Compare = 0
	}
	if !store.Supports(format, vk.FormatFeatureSampledImageFilterLinearBit) {
		sampler.Filter, sampler.MipFilter, sampler.Anisotropy = sl.Nearest, sl.Nearest, 0
	}
	return sampler
}

func (s *slot) identifier() string {
	if s.Name == "" && s.Block != nil {
		return s.Block.Name
	}
	return s.Name
}

func hasShape(p resource.Subresource, shape spirv.Shape) bool {
	layers := p.Layers
	return [...]bool{
		spirv.Flat: !p.Volume && layers == 1, spirv.FlatArray: !p.Volume, spirv.Volume: p.Volume,
		spirv.Cube: p.Cube && layers == 6, spirv.CubeArray: p.Cube && layers%6 == 0,
	}[shape]
}

func (s *slot) checkImage(p resource.Subresource, usage vk.ImageUsageFlags) error {
	declared, texel := &s.Image, spirv.Float
	info := format.Of(p.Format)
	if info.Numeric == format.Uint {
		texel = spirv.Uint
	}
	switch {
	case !hasShape(p, declared.Shape):
		return fmt.Errorf("%s (%v, %d layers) cannot be the shader's %v image", p.Name, p.Extent(), p.Layers, declared.Shape)
	case declared.Multisampled != (p.Samples > 1):
		return fmt.Errorf("%s has %d samples, which is not how the shader declares it", p.Name, p.Samples)
	case p.Usage&usage == 0:
		return fmt.Errorf("%s (%v) cannot be a storage image on this device", p.Name, p.Format)
	case declared.Format != "" && declared.Format != info.GLSL:
		return fmt.Errorf("%s is %v, but the shader declares %s", p.Name, p.Format, declared.Format)
	case declared.Texel != texel:
		return fmt.Errorf("%s is %v, but the shader reads another kind of number from it", p.Name, p.Format)
	case declared.Shadow && !info.HasDepth():
		return fmt.Errorf("%s is %v, but a shadow sampler needs a depth format, such as %v", p.Name, p.Format, sl.Depth32F)
	}
	return nil
}
