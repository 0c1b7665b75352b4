package draco

import "math"

// size is zero for a type that glTF does not have.
func (t DataType) size() int {
	switch t {
	case Int8, Uint8:
		return 1
	case Int16, Uint16:
		return 2
	case Int32, Uint32, Float32:
		return 4
	}
	return 0
}

// number converts the low bits of a value.
func (t DataType) number(bits int32) float32 {
	switch t {
	case Int8:
		return float32(int8(bits))
	case Uint8:
		return float32(uint8(bits))
	case Int16:
		return float32(int16(bits))
	case Uint16:
		return float32(uint16(bits))
	case Int32:
		return float32(bits)
	case Uint32:
		return float32(uint32(bits))
	}
	return math.Float32frombits(uint32(bits))
}

// readValues reads an attribute's corrections and its predictor. The position is nil if none came before it.
func (d *decoder) readValues(a, position *attribute) (err error) {
	count := a.entries * a.width
	if a.coding == codingRaw {
		a.values, err = d.readPlainValues(count, a.Type.size())
		return err
	}
	scheme := int8(d.byte())
	if scheme != predictNone {
		if err := a.checkTransform(d.byte()); err != nil {
			return err
		}
	}
	if isCompressed := d.byte() != 0; isCompressed {
		a.values, err = d.readSymbols(count, a.width)
	} else {
		a.values, err = d.readPlainValues(count, int(d.byte()))
	}
	if err != nil {
		return err
	}
	// Corrections to normals wrap around, and so are never negative.
	if scheme == predictNone || a.coding != codingOctahedral {
		for i, zigzag := range a.values {
			a.values[i] = int32(uint32(zigzag)>>1) ^ -(zigzag & 1)
		}
	}
	a.predictor, err = d.readPredictor(scheme, a, position)
	return err
}

func (d *decoder) readPlainValues(count, size int) ([]int32, error) {
	if size < 1 || size > 4 {
		return nil, damaged("a value does not have 1 to 4 bytes")
	}
	if count > len(d.data)/size {
		return nil, errTruncated
	}
	if err := d.reserveScratch(count, 4); err != nil {
		return nil, err
	}
	values := make([]int32, count)
	for i := range values {
		values[i] = int32(d.uint(size))
	}
	return values, nil
}

// A quantization maps portable values to floats: each is a number of steps from the origin.
type quantization struct {
	origin []float32
	step   float32
}

func (a *attribute) readQuantization(r *reader) error {
	const maxBits = 30
	switch a.coding {
	case codingQuantized:
		a.quantization.origin = make([]float32, a.Components)
		for i := range a.quantization.origin {
			a.quantization.origin[i] = r.float32()
		}
		extent, bits := r.float32(), r.byte()
		if bits < 1 || bits > maxBits {
			return damaged("an attribute is not quantised to 1 to 30 bits")
		}
		a.quantization.step = extent / float32(int32(1)<<bits-1)
	case codingOctahedral:
		bits := r.byte()
		if bits < 2 || bits > maxBits {
			return damaged("a normal is not quantised to 2 to 30 bits")
		}
		a.quantization.step = 2 / float32(int32(1)<<bits-2)
	}
	return nil
}

// pointValues converts the portable values, and puts them in the order of the points.
//
// Here and in unitVector, a product is converted so that no processor fuses it with a sum, and all give the same bits.
func (d *decoder) pointValues(a *attribute) []float32 {
	values := make([]float32, d.mesh.Points*a.Components)
	for point := range d.mesh.Points {
		entry := int32(point)
		if a.order != nil {
			entry = a.order.entryAt(d.pointCorners[point])
		}
		in, out := a.entry(entry), values[point*a.Components:]
		switch a.coding {
		case codingQuantized:
			for i, steps := range in {
				out[i] = float32(float32(steps)*a.quantization.step) + a.quantization.origin[i]
			}
		case codingOctahedral:
			out[0], out[1], out[2] = unitVector(in[0], in[1], a.quantization.step)
		default:
			for i, bits := range in {
				out[i] = a.Type.number(bits)
			}
		}
	}
	return values
}

func (a *attribute) entry(i int32) []int32 { return a.values[int(i)*a.width:][:a.width] }

// unitVector decodes octahedral coordinates.
func unitVector(s, t int32, step float32) (x, y, z float32) {
	y = float32(float32(s)*step) - 1
	z = float32(float32(t)*step) - 1
	x = 1 - abs(y) - abs(z)
	if x < 0 {
		y, z = shrink(y, -x), shrink(z, -x)
	}
	squared := float32(x*x) + float32(y*y) + float32(z*z)
	scale := 1 / float32(math.Sqrt(float64(squared)))
	return x * scale, y * scale, z * scale
}

func shrink(n, by float32) float32 {
	if n < 0 {
		return n + by
	}
	return n - by
}

func abs[T int32 | int64 | float32](n T) T {
	if n < 0 {
		return -n
	}
	return n
}
