package inputs

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/spirv"
)

type conversion uint8

const (
	noConversion conversion = iota
	fromBool
	fromPointer
	fromIntToInt32
	fromIntToUint32
	fromFloat64
	fromUint
	fromInt8
	fromInt16
	fromUint8
	fromUint16
	fromArrayToSeed
)

// integerConversions take Go's other integers to the shader's 32 bits.
var integerConversions = map[spirv.Kind]map[reflect.Kind]conversion{
	spirv.Int:  {reflect.Int: fromIntToInt32, reflect.Int8: fromInt8, reflect.Int16: fromInt16},
	spirv.Uint: {reflect.Int: fromIntToUint32, reflect.Uint: fromUint, reflect.Uint8: fromUint8, reflect.Uint16: fromUint16},
}

// A fieldCopy copies bytes from the Go struct to a block, converting them if need be.
type fieldCopy struct {
	from, to, size int
	conversion     conversion
	path           string
}

// A packing fills a uniform or push block from the Go struct, whatever their layouts.
type packing []fieldCopy

func conversionFor(g reflect.Type, s *spirv.Type) (c conversion, ok bool) {
	switch {
	case sameScalar(g, s):
		return noConversion, true
	case s.Size != 4:
		return 0, false
	case g == seedType:
		return fromArrayToSeed, true
	case g.Kind() == reflect.Bool: // which a block holds as a uint
		return fromBool, s.Kind == spirv.Uint
	case g.Kind() == reflect.UnsafePointer:
		return fromPointer, s.Kind == spirv.Uint
	case g.Kind() == reflect.Float64:
		return fromFloat64, s.Kind == spirv.Float
	}
	c, ok = integerConversions[s.Kind][g.Kind()]
	return c, ok
}

// add appends the copy of one scalar. Adjacent scalars that need no conversion merge into one copy.
func (p *packing) add(g goValue, s shaderValue) error {
	c, ok := conversionFor(g.typ, s.typ)
	if !ok {
		return typeMismatch(g, s)
	}
	if n := len(*p); n > 0 && c == noConversion {
		if last := &(*p)[n-1]; last.conversion == noConversion && last.from+last.size == g.offset && last.to+last.size == s.offset {
			last.size += s.typ.Size
			return nil
		}
	}
	*p = append(*p, fieldCopy{from: g.offset, to: s.offset, size: s.typ.Size, conversion: c, path: g.path})
	return nil
}

// planPacking finds a block's members in a struct field of the block's name, or else among the inputs themselves.
func planPacking(inputs goValue, r spirv.Resource) (p packing, err error) {
	own, found := fieldsOf(inputs.typ).find(r.Name, r.Block.Name)
	amongInputs := fieldsOf(inputs.typ).firstMissing(r.Block.Fields) < 0
	switch {
	case !found || own.typ.Kind() != reflect.Struct:
	case handle.ElementType(own.typ) != nil && !amongInputs:
		return nil, mismatchf(r.Block.Name, "%s is a buffer, but the shader's %s is uniform; declare it with buffer, or pass a plain struct",
			inputs.field(own).path, r.Block.Name)
	case !amongInputs || fieldsOf(own.typ).firstMissing(r.Block.Fields) < 0:
		inputs = inputs.field(own)
	}
	fields := fieldsOf(inputs.typ)
	walker := typeWalker{maxElements: math.MaxInt, visit: p.add}
	for _, member := range r.Block.Fields {
		f, found := fields.find(member.Name)
		if !found {
			return nil, missingField(inputs.typ, member.Name, member.Type.Name)
		}
		if err := walker.walk(inputs.field(f), shaderValue{}.member(member)); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p packing) pack(block []byte, in unsafe.Pointer) error {
	for i := range p {
		m := &p[i]
		from := unsafe.Add(in, m.from)
		to := block[m.to : m.to+m.size]
		switch m.conversion {
		case noConversion:
			copy(to, unsafe.Slice((*byte)(from), m.size))
		case fromBool, fromUint8:
			to[0] = *(*byte)(from)
		case fromPointer:
			if *(*unsafe.Pointer)(from) != nil {
				to[0] = 1
			}
		case fromArrayToSeed:
			binary.LittleEndian.PutUint32(to, nextSeed(from))
		case fromUint16:
			binary.LittleEndian.PutUint16(to, *(*uint16)(from))
		case fromInt8:
			binary.LittleEndian.PutUint32(to, uint32(*(*int8)(from)))
		case fromInt16:
			binary.LittleEndian.PutUint32(to, uint32(*(*int16)(from)))
		case fromFloat64:
			binary.LittleEndian.PutUint32(to, math.Float32bits(float32(*(*float64)(from))))
		case fromIntToInt32, fromIntToUint32, fromUint:
			n := *(*int)(from)
			if m.conversion == fromIntToInt32 && n != int(int32(n)) || m.conversion != fromIntToInt32 && n != int(uint32(n)) {
				return fmt.Errorf("%s is %d, which the shader's 32-bit type cannot hold", m.path, n)
			}
			binary.LittleEndian.PutUint32(to, uint32(n))
		}
	}
	return nil
}
