package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"sync"
)

// filter returns the function that turns decoded elements into their final form, in place, or nil if there is none.
func (f Format) filter() (func([]byte), error) {
	if f.Filter == "" || f.Filter == "NONE" {
		return nil, nil
	}
	if f.Mode != "ATTRIBUTES" {
		return nil, fmt.Errorf("filter %q is given, and only mode ATTRIBUTES has filters", f.Filter)
	}
	var byStride map[int]func([]byte)
	switch f.Filter {
	case "EXPONENTIAL":
		return exponential, nil
	case "OCTAHEDRAL":
		byStride = map[int]func([]byte){4: octahedral8, 8: octahedral16}
	case "QUATERNION":
		byStride = map[int]func([]byte){8: quaternion}
	case "COLOR":
		byStride = map[int]func([]byte){4: color8, 8: color16}
	default:
		return nil, fmt.Errorf("filter %q is not NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR", f.Filter)
	}
	if byStride[f.Stride] == nil {
		return nil, fmt.Errorf("filter %s does not work on a byteStride of %d", f.Filter, f.Stride)
	}
	return byStride[f.Stride], nil
}

// A normalTable has the result for each pair of 8-bit coordinates, at one radius.
type normalTable struct {
	fill    sync.Once
	normals [1 << 16]uint32
}

// normalTables is by the bits of the radius, which encoders make all ones. A table takes no memory until it is filled.
var normalTables [8]normalTable

// octahedral8 looks up the elements that have the first one's radius, as a stream has one precision throughout.
func octahedral8(data []byte) {
	if len(data) == 0 {
		return
	}
	radiusBits := bits.Len8(data[2] & math.MaxInt8)
	radius := uint32(1<<radiusBits-1) << 16
	table := &normalTables[radiusBits]
	table.fill.Do(func() {
		for coordinates := range table.normals {
			table.normals[coordinates] = normal8(uint32(coordinates) | radius)
		}
	})
	for i := 0; i < len(data)-3; i += 4 {
		e := (*[4]byte)(data[i:])
		stored := binary.LittleEndian.Uint32(e[:])
		normal := table.normals[uint16(stored)]
		if stored&0xff0000 != radius {
			normal = normal8(stored)
		}
		binary.LittleEndian.PutUint32(e[:], normal|stored&0xff000000)
	}
}

// normal8 decodes the low three bytes of an element.
func normal8(stored uint32) uint32 {
	x, y, z := unfold(int32(int8(stored)), int32(int8(stored>>8)), int32(int8(stored>>16)))
	scale := math.MaxInt8 / sqrt(x*x+y*y+z*z)
	return uint32(byte(round(x*scale))) | uint32(byte(round(y*scale)))<<8 | uint32(byte(round(z*scale)))<<16
}

func octahedral16(data []byte) {
	for i := 0; i < len(data)-7; i += 8 {
		e := (*shorts)(data[i:])
		x, y, z := unfold(e.signed(0), e.signed(1), e.signed(2))
		scale := math.MaxInt16 / sqrt(x*x+y*y+z*z)
		e.set(0, round(x*scale))
		e.set(1, round(y*scale))
		e.set(2, round(z*scale))
	}
}

// unfold returns the point on an octahedron of a radius that has the coordinates u and v.
// It has no branches, since the signs of normals are hard to predict.
func unfold(u, v, radius int32) (x, y, z float32) {
	signU, signV := u>>31|1, v>>31|1
	height := radius - u*signU - v*signV
	fold := height & (height >> 31)
	return float32(u + fold*signU), float32(v + fold*signV), float32(height)
}

// quaternion restores the largest component, whose index is in the low bits of the scale.
func quaternion(data []byte) {
	for i := 0; i < len(data)-7; i += 8 {
		e := (*shorts)(data[i:])
		largest := int(e.signed(3) & 3)
		scale := (math.MaxInt16 / math.Sqrt2) / float32(e.signed(3)|3)
		x, y, z := float32(e.signed(0))*scale, float32(e.signed(1))*scale, float32(e.signed(2))*scale
		wSquared := math.MaxInt16*math.MaxInt16 - x*x - y*y - z*z
		if wSquared < 0 {
			wSquared = 0
		}
		e.set(largest, round(sqrt(wSquared)))
		e.set((largest+1)&3, round(x))
		e.set((largest+2)&3, round(y))
		e.set((largest+3)&3, round(z))
	}
}

// exponential turns an 8-bit exponent and a 24-bit mantissa, both signed, into a float.
func exponential(data []byte) {
	const exponentBias, mantissaBits = 127, 23
	for i := 0; i < len(data)-3; i += 4 {
		e := (*[4]byte)(data[i:])
		v := int32(binary.LittleEndian.Uint32(e[:]))
		power := math.Float32frombits(uint32(v>>24+exponentBias) << mantissaBits)
		binary.LittleEndian.PutUint32(e[:], math.Float32bits(power*float32(v<<8>>8)))
	}
}

// colorTables scales the components of 8-bit colours to their full range.
var colorTables struct {
	fill sync.Once
	// byAlpha points to the table for the precision that a stored alpha marks.
	byAlpha    [256]*[256]byte
	components [8][256]byte
	alphas     [256]byte
}

func fillColorTables() {
	t := &colorTables
	var p colorPrecision
	for alpha := range int32(256) {
		p.follow(alpha, math.MaxUint8)
		t.alphas[alpha] = byte(p.expandAlpha(alpha))
		t.byAlpha[alpha] = &t.components[bits.Len32(uint32(alpha>>1))]
		if alpha != p.one {
			continue
		}
		for component := range t.byAlpha[alpha] {
			t.byAlpha[alpha][component] = byte(p.expand(int32(component)))
		}
	}
}

func color8(data []byte) {
	t := &colorTables
	t.fill.Do(fillColorTables)
	for i := 0; i < len(data)-3; i += 4 {
		e := (*[4]byte)(data[i:])
		y, co, cg, alpha := e[0], e[1], e[2], e[3]
		expanded := t.byAlpha[alpha]
		red, green, blue := uint32(expanded[y+co-cg]), uint32(expanded[y+cg]), uint32(expanded[y-co-cg])
		binary.LittleEndian.PutUint32(e[:], red|green<<8|blue<<16|uint32(t.alphas[alpha])<<24)
	}
}

func color16(data []byte) {
	var p colorPrecision
	for i := 0; i < len(data)-7; i += 8 {
		e := (*shorts)(data[i:])
		y, co, cg, alpha := e.unsigned(0), e.signed(1), e.signed(2), e.unsigned(3)
		p.follow(alpha, math.MaxUint16)
		e.set(0, p.expand(y+co-cg))
		e.set(1, p.expand(y+cg))
		e.set(2, p.expand(y-co-cg))
		e.set(3, p.expandAlpha(alpha))
	}
}

// A colorPrecision scales components up to the full range of their type.
type colorPrecision struct {
	one int32
	// scale has 32 bits of fraction.
	scale int64
}

// follow takes the precision from the highest bit of a stored alpha. It seldom changes, which saves the division.
func (p *colorPrecision) follow(alpha int32, full int64) {
	if alpha > p.one || alpha <= p.one>>1 {
		p.one = 1<<bits.Len32(uint32(alpha|1)) - 1
		p.scale = full << 32 / int64(p.one)
	}
}

func (p *colorPrecision) expand(component int32) uint16 {
	return uint16((int64(component)*p.scale + 1<<31) >> 32)
}

// expandAlpha drops the bit that marks the precision, and repeats the lowest in its place.
func (p *colorPrecision) expandAlpha(alpha int32) uint16 { return p.expand(alpha<<1&p.one | alpha&1) }

// shorts is an element of four 16-bit components.
type shorts [8]byte

func (s *shorts) unsigned(i int) int32 { return int32(binary.LittleEndian.Uint16(s[2*i:])) }

func (s *shorts) signed(i int) int32 { return int32(int16(binary.LittleEndian.Uint16(s[2*i:]))) }

func (s *shorts) set(i int, n uint16) { binary.LittleEndian.PutUint16(s[2*i:], n) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// round returns the nearest integer, in two's complement. The addition leaves it in the low bits of the mantissa.
func round(x float32) uint16 { return uint16(math.Float32bits(x + 3<<22)) }
