package inputs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/sl"
)

// FindArrays tells the compiler of the arrays in a struct of inputs. It returns nil if there are none.
func FindArrays(inputs reflect.Type) (spirv.Arrays, error) {
	var found spirv.Arrays
	for _, h := range Handles(inputs) {
		if h.IsArray {
			found = arrayFinder{inputs: inputs}
			if _, err := layout.Of(h.Element); err != nil {
				return nil, fmt.Errorf("%v.%s: %w", inputs, h.Path, err)
			}
		}
	}
	return found, nil
}

type arrayFinder struct{ inputs reflect.Type }

// arrayElement returns how the elements of an array type are stored. It is nil for any other type.
func arrayElement(t reflect.Type) *layout.Element {
	if handle.ArrayElementType(t) == nil {
		return nil
	}
	element, _ := layout.Of(handle.ArrayElementType(t)) // FindArrays has checked it
	return element
}

func (a arrayFinder) Element(input string) *layout.Element {
	if f, found := fieldsOf(a.inputs).find(input); found {
		return arrayElement(f.typ)
	}
	return nil
}

func (a arrayFinder) Attribute(name string) (spirv.ArrayAttribute, bool) {
	sources := attributeSources(goValue{typ: a.inputs}, name)
	if len(sources) != 1 || arrayElement(sources[0].buffer.typ) == nil { // matching reports an ambiguous one
		return spirv.ArrayAttribute{}, false
	}
	s := sources[0]
	attribute := spirv.ArrayAttribute{Input: s.buffer.name, Element: arrayElement(s.buffer.typ), PerInstance: s.buffer.tag == tagInstance}
	for _, number := range s.value.scalars(math.MaxInt) {
		attribute.Numbers = append(attribute.Numbers, *attribute.Element.At(number.offset))
	}
	return attribute, true
}

const onlyForGo = "%s is a gpu.Array, whose layout only a shader in Go can follow; use a gpu.Buffer"

// matchArray completes the slot of an array.
func (p *Plan) matchArray(s *slot) error {
	if !s.stage.IsGo() {
		return mismatchf(s.identifier(), onlyForGo, s.value.path)
	}
	s.array = arrayElement(s.value.typ)
	if len(p.arrays) == maxArrays {
		return mismatchf(s.Name, "%s is past the %d arrays that one program can use", s.value.path, maxArrays)
	}
	p.OwnsElements = p.OwnsElements || s.stage.ArrayUses[s.Name].OwnsElements
	p.arrays = append(p.arrays, len(p.slots))
	return nil
}

// joinView finds the slot that a resource is another view of, if there is one, and adds the view's access to it.
func (p *Plan) joinView(view *slot) (binding int, found bool) {
	for _, i := range p.arrays {
		if s := &p.slots[i]; s.stage == view.stage && s.Name == view.Name {
			s.Written = s.Written || view.Written
			s.access.Mask |= view.access.Mask
			return int(s.binding), true
		}
	}
	return 0, false
}

// Layouts holds the layout of each of a program's arrays.
type Layouts [maxArrays]layout.Kind

// maxArrays keeps the key of a pipeline small. An array counts once for each stage.
const maxArrays = 32

// HasArrays reports whether the program uses any.
func (p *Plan) HasArrays() bool { return p.arrays != nil }

// Layouts returns the layouts of the arrays in the struct at in.
func (p *Plan) Layouts(in unsafe.Pointer) (layouts Layouts) {
	for i, slot := range p.arrays {
		kind := layout.Kind(handle.ArrayAt(unsafe.Add(in, p.slots[slot].value.offset)).Layout)
		layouts[i] = max(kind, layout.Structs) // any suits a zero handle
	}
	return layouts
}

// LikelyLayouts returns the layouts that are known, and for the other arrays those that they would get if they were made now.
func (p *Plan) LikelyLayouts(survey *layout.Survey, known Layouts) (layouts Layouts) {
	for i, slot := range p.arrays {
		layouts[i] = cmp.Or(known[i], survey.Choose(p.slots[slot].array))
	}
	return layouts
}

// ArrayConstants returns spirv.Variant's Constants. DistinctX reports that no two threads have the same X, and that no
// two inputs share memory.
func (p *Plan) ArrayConstants(layouts *Layouts, distinctX bool) map[string]uint32 {
	constants := map[string]uint32{}
	for i, slot := range p.arrays {
		s := &p.slots[slot]
		constants[s.Name+spirv.MaskSuffix] = layouts[i].Mask()
		if distinctX && s.stage.ArrayUses[s.Name].OwnsElements {
			constants[s.Name+spirv.OwnedSuffix] = 1
		}
	}
	return constants
}

// arrayProperty returns the pseudo-field that a suffix names in an array.
func (f field) arrayProperty(suffix string) (part field, found bool) {
	var view handle.ArrayView
	number := func(t reflect.Type, offset uintptr) (field, bool) {
		return field{name: f.name + suffix, typ: t, offset: f.offset + int(offset)}, true
	}
	switch strings.TrimPrefix(suffix, spirv.AttributesSuffix) {
	case "":
		return f, true
	case spirv.ExistsSuffix:
		return number(reflect.TypeFor[unsafe.Pointer](), 0)
	case spirv.LengthSuffix, spirv.CapacitySuffix:
		return number(reflect.TypeFor[int](), unsafe.Offsetof(view.Length))
	case spirv.FirstSuffix:
		return number(reflect.TypeFor[int](), unsafe.Offsetof(view.First))
	case spirv.StoredSuffix:
		return number(reflect.TypeFor[uint32](), unsafe.Offsetof(view.Capacity))
	case spirv.SeedSuffix:
		return number(seedType, 0)
	}
	return field{}, false
}

// A roundingSeed stands for the number that nextSeed makes from an array's handle.
type roundingSeed uintptr

var seedType = reflect.TypeFor[roundingSeed]()

// hostRoundings is resource.Buffer's Roundings for all arrays in the host's memory.
var hostRoundings atomic.Uint32

// nextSeed returns a new seed for rounding the stores to an array. A program that repeats its commands gets the same seeds.
func nextSeed(array unsafe.Pointer) uint32 {
	count := &hostRoundings
	if b, onDevice := handle.ArrayAt(array).Memory.(*resource.Buffer); onDevice {
		count = &b.Roundings
	}
	return sl.Hash(count.Add(1))
}

// stagedArray returns the layout of the device's copy of an array that is in the host's memory. The copy starts where
// the binding would. It is zero for any other slot.
func (s *slot) stagedArray(in unsafe.Pointer) layout.Range {
	if s.array == nil {
		return layout.Range{}
	}
	r := resource.ArrayAt(unsafe.Add(in, s.value.offset), s.array).Range
	r.First %= layout.BlockLength
	r.Capacity = layout.Capacity(r.First + r.Length)
	return r
}

var errColumnsTooLong = errors.New("a shader sees all the columns of an array at once; use gpu.Blocks, which it can take a Slice at a time")

// checkArraySpan is checkSpan with the remedy for columns, which slicing does not shorten.
func (p *Plan) checkArraySpan(s *slot, in unsafe.Pointer, span resource.Span) error {
	limit := int(p.limits.MaxStorageBufferRange)
	if span.Length > limit && handle.ArrayAt(unsafe.Add(in, s.value.offset)).Layout == uint8(layout.Columns) {
		return fmt.Errorf("%d bytes of %s are past the %d that this device lets a shader see: %w", span.Length, span.Name, limit, errColumnsTooLong)
	}
	return p.checkSpan(s, span)
}

// checkPulledLengths is checkLength for the arrays that attributes are loaded from. With indices, the shader checks.
func (p *Plan) checkPulledLengths(in unsafe.Pointer, vertices, instances uint32) error {
	for _, slot := range p.arrays {
		s := &p.slots[slot]
		name, isPulled := strings.CutSuffix(s.Name, spirv.AttributesSuffix)
		if !isPulled {
			continue
		}
		needed := vertices
		if slices.Contains(p.instanced, name) {
			needed = instances
		}
		if length := handle.ArrayAt(unsafe.Add(in, s.value.offset)).Length; length < int(needed) {
			return fmt.Errorf("%s has %d elements, but the draw reads %d", s.value.path, length, needed)
		}
	}
	return nil
}
