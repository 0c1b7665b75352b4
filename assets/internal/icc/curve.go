package icc

import (
	"encoding/binary"
	"math"
)

// A curve takes an encoded value, from 0 to 1, to a linear one.
type curve func(float64) float64

// parseCurve also returns the tag's size. The curve is nil for a tag that is damaged or of another type.
func parseCurve(tag []byte) (c curve, size int) {
	const headerSize = 12
	if len(tag) < headerSize {
		return nil, 0
	}
	switch string(tag[:4]) {
	case "curv":
		c, size = sampledCurve(int(binary.BigEndian.Uint32(tag[8:])), tag[headerSize:])
	case "para":
		c, size = parametricCurve(int(binary.BigEndian.Uint16(tag[8:])), tag[headerSize:])
	}
	return c, headerSize + size
}

// parseCurves reads n curves, each padded to whole words, or returns nil.
func parseCurves(data []byte, n int) (all []curve) {
	for range n {
		c, size := parseCurve(data)
		if c == nil {
			return nil
		}
		all = append(all, c)
		data = data[min((size+3)&^3, len(data)):]
	}
	return all
}

func sampledCurve(count int, samples []byte) (c curve, size int) {
	size = 2 * count
	switch {
	case len(samples) < size:
		return nil, 0
	case count == 0:
		return func(x float64) float64 { return x }, size
	case count == 1: // a gamma, with 8 bits of fraction
		gamma := float64(binary.BigEndian.Uint16(samples)) / 256
		return func(x float64) float64 { return math.Pow(x, gamma) }, size
	}
	return interpolatedCurve(samples[:size], 2), size
}

// interpolatedCurve takes two samples or more.
func interpolatedCurve(samples []byte, sampleBytes int) curve {
	count := len(samples) / sampleBytes
	return func(x float64) float64 {
		position := x * float64(count-1)
		i := min(int(position), count-2)
		low, high := sampleAt(samples, i, sampleBytes), sampleAt(samples, i+1, sampleBytes)
		return low + (high-low)*(position-float64(i))
	}
}

// sampleAt returns a number of one or two bytes, as from 0 to 1.
func sampleAt(samples []byte, i, sampleBytes int) float64 {
	if sampleBytes == 1 {
		return float64(samples[i]) * (1.0 / math.MaxUint8)
	}
	return float64(binary.BigEndian.Uint16(samples[2*i:])) * (1.0 / math.MaxUint16)
}

// parametricCurve makes each function type a case of the last: (ax + b)^g + e from d upwards, and cx + f below.
func parametricCurve(functionType int, parameters []byte) (_ curve, size int) {
	counts := [...]int{1, 3, 4, 5, 7}
	if functionType >= len(counts) || len(parameters) < 4*counts[functionType] {
		return nil, 0
	}
	p := [7]float64{1: 1}
	for i := range counts[functionType] {
		p[i] = fixedPoint(parameters[4*i:])
	}
	g, a, b, c, d, e, f := p[0], p[1], p[2], p[3], p[4], p[5], p[6]
	if functionType == 1 || functionType == 2 { // whose c is an offset
		e, f = c, c
		c = 0
		d = -b / a
	}
	return func(x float64) float64 {
		if x < d {
			return c*x + f
		}
		return math.Pow(a*x+b, g) + e
	}, 4 * counts[functionType]
}
