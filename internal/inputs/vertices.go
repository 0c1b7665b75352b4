package inputs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// The values of a buffer field's gpu tag.
const (
	tagInstance = "instance"
	tagIndex    = "index"
)

// Vertices says which buffers feed a vertex shader's attributes, and which holds indices.
type Vertices struct {
	VertexBindings []vk.VertexInputBindingDescription
	Attributes     []vk.VertexInputAttributeDescription

	buffers   []field // one for each of VertexBindings
	indices   *field
	indexSize int
	// instanced names the arrays that have an element for each instance.
	instanced []string
	// pullable has each attribute of 8- or 16-bit numbers. Only those can be unaligned.
	pullable []pullableAttribute
	pulled   []pulledBuffer
}

func (p *Plan) matchVertices(attributes []spirv.Varying) (errs []error) {
	for _, f := range fieldsOf(p.inputs.typ) {
		switch element := handle.ElementType(f.typ); {
		case f.tag == tagIndex && element != nil && (element.Kind() == reflect.Uint16 || element.Kind() == reflect.Uint32) && p.indices == nil:
			p.indices = &f
			p.indexSize = int(element.Size())
		case f.tag == tagInstance && handle.ArrayElementType(f.typ) != nil:
			p.instanced = append(p.instanced, f.name)
		case f.holdsVertices():
		case f.tag != "":
			errs = append(errs, fmt.Errorf(`%s has the tag gpu:%q; a buffer can be "instance", and one of uint16 or uint32 can be "index"`,
				p.inputs.field(f).path, f.tag))
		}
	}
	for _, attribute := range attributes {
		errs = append(errs, p.matchAttribute(attribute))
	}
	return errs
}

func (f field) holdsVertices() bool {
	return elementOf(f.typ) != nil && (f.tag == "" || f.tag == tagInstance)
}

// An attributeSource is a buffer or array, and the part of its elements that an attribute could come from.
type attributeSource struct {
	buffer field
	value  goValue
}

// attributeSources finds an attribute as a field of a buffer's elements, or as a buffer of its own.
func attributeSources(inputs goValue, name string) (sources []attributeSource) {
	for _, buffer := range fieldsOf(inputs.typ) {
		element := goValue{path: inputs.field(buffer).path, typ: elementOf(buffer.typ)}
		switch {
		case !buffer.holdsVertices():
		case sameName(buffer.name, name):
			sources = append(sources, attributeSource{buffer: buffer, value: element})
		case element.typ.Kind() == reflect.Struct:
			if f, found := fieldsOf(element.typ).find(name); found {
				sources = append(sources, attributeSource{buffer: buffer, value: element.field(f)})
			}
		}
	}
	return sources
}

func (p *Plan) matchAttribute(attribute spirv.Varying) error {
	matches := attributeSources(p.inputs, attribute.Name)
	if len(matches) == 0 {
		return mismatchf(attribute.Name, "%v has no buffer called %s, or whose elements have that field, for the shader's attribute %s",
			p.inputs.typ, goName(attribute.Name), attribute.Name)
	}
	if len(matches) > 1 {
		return mismatchf(attribute.Name, "attribute %s could be %s or %s; rename one", attribute.Name, matches[0].value.path, matches[1].value.path)
	}
	source := matches[0].buffer
	if handle.ArrayElementType(source.typ) != nil { // a shader in Go loads from it, and has no such attribute
		return mismatchf(attribute.Name, onlyForGo, p.inputs.field(source).path)
	}
	binding := slices.Index(p.buffers, source)
	if binding < 0 {
		binding = len(p.buffers)
		p.buffers = append(p.buffers, source)
		description := vk.VertexInputBindingDescription{
			Binding: uint32(binding),
			Stride:  uint32(handle.ElementType(source.typ).Size()),
		}
		if source.tag == tagInstance {
			description.InputRate = vk.VertexInputRateInstance
		}
		if description.Stride > p.limits.MaxVertexInputBindingStride {
			return mismatchf(attribute.Name, "%s has elements past the device's limit of %d bytes", source.name, p.limits.MaxVertexInputBindingStride)
		}
		p.VertexBindings = append(p.VertexBindings, description)
	}
	return p.addAttribute(uint32(binding), matches[0].value, attribute)
}

func (p *Plan) addAttribute(binding uint32, g goValue, attribute spirv.Varying) error {
	s := shaderValue{name: attribute.Name, typ: attribute.Type}
	if s.typ.Kind > spirv.Matrix {
		return mismatchf(s.name, "attribute %s must be a number, vector or matrix", s.name)
	}
	want := s.scalars()
	columns := 1
	if s.typ.Kind == spirv.Matrix {
		columns = s.typ.Len // each takes a location
	}
	have := g.scalars(len(want) + 1)
	// Vulkan pads a shorter vector with 0, 0, 1.
	if len(have) == 0 || len(have) > len(want) || len(have) < len(want) && columns > 1 {
		return typeMismatch(g, s)
	}
	size := int(have[0].typ.Size())
	rows := len(have) / columns
	for i, number := range have {
		if number.typ.Kind() != have[0].typ.Kind() || number.offset != have[0].offset+i*size {
			return typeMismatch(g, s)
		}
	}
	format, ok := attributeFormat(have[0].typ.Kind(), rows, want[0].typ)
	if !ok {
		return fmt.Errorf("%w; 8- and 16-bit attributes have 1, 2 or 4 components", typeMismatch(g, s))
	}
	if attribute.Location+columns > int(p.limits.MaxVertexInputAttributes) {
		return mismatchf(s.name, "attribute %s is past the device's limit of %d locations", s.name, p.limits.MaxVertexInputAttributes)
	}
	if size < 4 {
		kind := have[0].typ.Kind()
		p.pullable = append(p.pullable, pullableAttribute{
			vertexBinding: binding,
			columns:       columns,
			PulledAttribute: spirv.PulledAttribute{
				Location:       attribute.Location,
				Offset:         have[0].offset,
				Components:     rows,
				ComponentBytes: size,
				Signed:         kind == reflect.Int8 || kind == reflect.Int16,
			},
		})
	}
	for c := range columns {
		p.Attributes = append(p.Attributes, vk.VertexInputAttributeDescription{
			Location: uint32(attribute.Location + c),
			Binding:  binding,
			Format:   format,
			Offset:   uint32(have[c*rows].offset),
		})
	}
	return nil
}

// attributeFormat uses the fact that Vulkan numbers the variants of each size in the same order.
// Small integers that a shader reads as floats are normalized, as UNORM or SNORM.
func attributeFormat(number reflect.Kind, components int, wanted *spirv.Type) (format vk.Format, ok bool) {
	const (
		snorm    = vk.FormatR8Snorm - vk.FormatR8Unorm
		unsigned = vk.FormatR8Uint - vk.FormatR8Unorm
		signed   = vk.FormatR8Sint - vk.FormatR8Unorm
	)
	bytes := [...]vk.Format{vk.FormatR8Unorm, vk.FormatR8g8Unorm, 0, vk.FormatR8g8b8a8Unorm}[components-1]
	shorts := [...]vk.Format{vk.FormatR16Unorm, vk.FormatR16g16Unorm, 0, vk.FormatR16g16b16a16Unorm}[components-1]
	words := [...]vk.Format{vk.FormatR32Uint, vk.FormatR32g32Uint, vk.FormatR32g32b32Uint, vk.FormatR32g32b32a32Uint}[components-1]
	type variants map[spirv.Kind]vk.Format
	choice := map[reflect.Kind]struct {
		first vk.Format
		variants
	}{
		reflect.Uint8:   {first: bytes, variants: variants{spirv.Float: 0, spirv.Uint: unsigned}},
		reflect.Int8:    {first: bytes, variants: variants{spirv.Float: snorm, spirv.Int: signed}},
		reflect.Uint16:  {first: shorts, variants: variants{spirv.Float: 0, spirv.Uint: unsigned}},
		reflect.Int16:   {first: shorts, variants: variants{spirv.Float: snorm, spirv.Int: signed}},
		reflect.Uint32:  {first: words, variants: variants{spirv.Uint: 0}},
		reflect.Int32:   {first: words, variants: variants{spirv.Int: vk.FormatR32Sint - vk.FormatR32Uint}},
		reflect.Float32: {first: words, variants: variants{spirv.Float: vk.FormatR32Sfloat - vk.FormatR32Uint}},
	}[number]
	variant, ok := choice.variants[wanted.Kind]
	return choice.first + variant, ok && choice.first != 0 && wanted.Size == 4
}

func (f *field) span(in unsafe.Pointer, stride int) resource.Span {
	return resource.SpanAt(unsafe.Add(in, f.offset), stride)
}

// RecordVertices declares a draw's vertex buffers and fills in its indices. Counts that
// the host knows are checked against the buffers' lengths.
func (p *Plan) RecordVertices(l *command.List, in unsafe.Pointer, g *command.Geometry) error {
	if p.indices != nil {
		g.IndexSize = p.indexSize
		g.Indices = p.indices.span(in, g.IndexSize)
		if g.Indices.Buffer != nil {
			if err := p.checkLength(p.indices, g.Indices.Length/g.IndexSize, g.Count); err != nil {
				return err
			}
		}
	}
	for i, binding := range p.VertexBindings {
		span := p.buffers[i].span(in, int(binding.Stride))
		needed := g.Count
		if binding.InputRate == vk.VertexInputRateInstance {
			needed = g.Instances
		} else if g.Indices.Buffer != nil {
			needed = 1
		}
		if err := l.BindVertices(span); err != nil {
			return fmt.Errorf("%s: %w", p.inputs.field(p.buffers[i]).path, err)
		}
		if err := p.checkLength(&p.buffers[i], span.Length/int(binding.Stride), needed); err != nil {
			return err
		}
	}
	if g.Indices.Buffer != nil {
		return p.checkPulledLengths(in, 0, g.Instances)
	}
	return p.checkPulledLengths(in, g.Count, g.Instances)
}

func (p *Plan) checkLength(f *field, length int, needed uint32) error {
	needed = max(needed, 1)
	if length < int(needed) {
		return fmt.Errorf("%s has %d elements, but the draw reads %d", p.inputs.field(*f).path, length, needed)
	}
	return nil
}
