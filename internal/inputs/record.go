package inputs

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// Record binds the resources of the struct at in, declares their accesses, and returns its push constants. The
// transfer may be nil.
func (p *Plan) Record(l *command.List, in unsafe.Pointer, transfer *HostTransfer) (constants []byte, err error) {
	for i := range p.slots {
		s := &p.slots[i]
		d := command.Descriptor{Binding: s.binding, Type: resourceKinds[s.Kind].descriptor}
		switch {
		case s.report != nil:
			d.Span, err = l.Report(s.report.Reporter)
		case s.Kind == spirv.UniformBlock || s.Kind == spirv.PushBlock:
			block := l.Bytes(s.Block.Size)
			err = s.packing.pack(block, in)
			if err == nil {
				d.Span, err = l.Stage(block)
			}
		case s.Kind == spirv.StorageBuffer:
			d.Span, err = p.recordBuffer(l, s, in, transfer)
		case s.Kind == spirv.Sampler:
			store := l.Queue().Store()
			sampler := *(*sl.Sampler)(unsafe.Add(in, s.value.offset))
			for _, offset := range s.textures {
				sampler = s.adaptSampler(store, sampler, (*sl.Image)(unsafe.Add(in, offset)).Format())
			}
			d.Sampler, err = store.Sampler(sampler)
		default:
			err = s.recordImage(l, in, transfer, &d)
		}
		if err != nil {
			return nil, s.wrapError(err)
		}
		l.Bind(d)
	}
	constants = l.Bytes(p.PushSize)
	return constants, p.push.pack(constants, in)
}

// wrapError adds the field's path to an error, and what Locate needs for its file:line.
func (s *slot) wrapError(err error) error {
	return &mismatch{identifier: s.identifier(), stage: s.stage, error: fmt.Errorf("%s: %w", s.value.path, err)}
}

// span returns the device's memory for a storage buffer.
func (s *slot) span(in unsafe.Pointer, transfer *HostTransfer) (resource.Span, error) {
	var span resource.Span
	switch at := unsafe.Add(in, s.value.offset); {
	case s.array != nil:
		span = resource.ArrayAt(at, s.array).Binding()
	case !s.isSlice:
		span = resource.SpanAt(at, s.stride)
	}
	if span.Buffer != nil {
		return span, nil
	}
	deviceCopy, err := transfer.find(s, in)
	if deviceCopy != nil {
		span = deviceCopy.span
	}
	return span, err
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
	if s.array != nil && span.Buffer == nil {
		return l.Scratch(s.array.Words * layout.WordSize) // the element that a thread reads after a failed bounds check
	}
	if s.array != nil {
		return span, p.checkArraySpan(s, in, span)
	}
	// GLSL would count the one byte that stands for an empty buffer as an element of one byte.
	if span.Length == 0 && s.minBytes == 0 && (s.stride > 1 || s.isGo) {
		return emptySpan(l, s.stride)
	}
	if s.isGo { // which reads small numbers as parts of words
		span.Length = memory.AlignUp(span.Length, 4)
	}
	return span, p.checkSpan(s, span)
}

// emptySpan is a placeholder for a buffer without elements, which Vulkan cannot bind. Its range is one byte, so the
// shader sees a length of zero. The memory holds a whole element, which a thread reads after a failed bounds check.
func emptySpan(l *command.List, stride int) (resource.Span, error) {
	span, err := l.Scratch(stride)
	span.Length = 1
	return span, err
}

// Aliases reports that the shader writes to a buffer which shares memory with another. It takes the descriptors that Record has bound.
func (p *Plan) Aliases(bound []command.Descriptor) bool {
	for _, pair := range p.mayAlias {
		if bound[pair[0]].Span.Overlaps(bound[pair[1]].Span) {
			return true
		}
	}
	return false
}

// aliasingPairs returns the indices of any two buffers of one stage, of which it writes either.
func aliasingPairs(slots []slot) (pairs [][2]int) {
	isBuffer := func(s *slot) bool { return s.Kind == spirv.StorageBuffer && s.report == nil }
	for i := range slots {
		for j := range i {
			a, b := &slots[i], &slots[j]
			if isBuffer(a) && isBuffer(b) && a.stage == b.stage && (a.Written || b.Written) {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

func (p *Plan) checkSpan(s *slot, span resource.Span) error {
	switch alignment := int(p.limits.MinStorageBufferOffsetAlignment); {
	case span.Length < max(s.minBytes, 1):
		return fmt.Errorf("the shader needs at least %d bytes of %s, and is given %d", max(s.minBytes, 1), span.Name, span.Length)
	case span.Length > int(p.limits.MaxStorageBufferRange):
		return fmt.Errorf("%d bytes of %s are past the %d that this device lets a shader see; pass it a Slice at a time",
			span.Length, span.Name, p.limits.MaxStorageBufferRange)
	case span.Start&(alignment-1) != 0: // Vulkan makes it a power of two
		return fmt.Errorf("the slice of %s starts at byte %d, and this device needs a multiple of %d (256 suits all)", span.Name, span.Start, alignment)
	}
	return nil
}

var viewTypes = [...]vk.ImageViewType{
	spirv.Shape2D:        vk.ImageViewType2d,
	spirv.Shape2DArray:   vk.ImageViewType2dArray,
	spirv.ShapeCube:      vk.ImageViewTypeCube,
	spirv.ShapeCubeArray: vk.ImageViewTypeCubeArray,
	spirv.Shape3D:        vk.ImageViewType3d,
}

func (s *slot) recordImage(l *command.List, in unsafe.Pointer, transfer *HostTransfer, d *command.Descriptor) (err error) {
	subresource := resource.SubresourceOf(*(*sl.Image)(unsafe.Add(in, s.value.offset)))
	usage := vk.ImageUsageSampledBit
	if subresource.Image == nil {
		if err := transfer.substituteImage(s, in, &subresource); err != nil {
			return err
		}
	}
	if s.Kind == spirv.StorageImage {
		usage = vk.ImageUsageStorageBit
		subresource = subresource.Top()
	}
	if err := l.UseImage(subresource, s.access); err != nil {
		return err
	}
	if err := s.checkImage(subresource, usage); err != nil {
		return err
	}
	d.History = subresource.History
	d.Range = subresource.Range
	d.View, err = subresource.View(viewTypes[s.Image.Shape], usage)
	if err != nil || s.Kind != spirv.SampledTexture {
		return err
	}
	d.Sampler, err = subresource.Store.Sampler(s.adaptSampler(subresource.Store, subresource.Sampler, subresource.Format))
	return err
}

// adaptSampler turns depth comparison on only if the shader expects it, and linear filtering off if the device cannot
// filter the format.
func (s *slot) adaptSampler(store *resource.Store, sampler sl.Sampler, format sl.Format) sl.Sampler {
	sampler.Compare = cmp.Or(sampler.Compare, sl.GreaterOrEqual) // for reversed Z
	if !s.Image.Shadow {
		sampler.Compare = 0
	}
	if !store.Supports(format, vk.FormatFeatureSampledImageFilterLinearBit) {
		sampler.Filter = sl.Nearest
		sampler.MipFilter = sl.Nearest
		sampler.Anisotropy = 0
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
		spirv.Shape2D:        !p.Volume && layers == 1,
		spirv.Shape2DArray:   !p.Volume,
		spirv.Shape3D:        p.Volume,
		spirv.ShapeCube:      p.Cube && layers == 6,
		spirv.ShapeCubeArray: p.Cube && layers%6 == 0,
	}[shape]
}

func (s *slot) checkImage(p resource.Subresource, usage vk.ImageUsageFlags) error {
	declared := &s.Image
	texel := spirv.Float
	info := format.Of(p.Format)
	if info.Numeric == format.Uint {
		texel = spirv.Uint
	}
	switch {
	case !hasShape(p, declared.Shape):
		return fmt.Errorf("%s (%v, %d layers) cannot be the shader's %v image", p.Name, p.Extent(), p.Layers, declared.Shape)
	case declared.Multisampled && p.Samples == 1:
		return fmt.Errorf("%s is not multisampled, but the shader reads single samples from it", p.Name)
	case !declared.Multisampled && p.Samples > 1:
		return fmt.Errorf("%s has %d samples, but the shader reads it as an image of one; resolve it in a render pass", p.Name, p.Samples)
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
