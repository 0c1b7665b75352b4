package icc

import (
	"encoding/binary"
	"math"
)

// A curve takes an encoded value, from 0 to 1, to a linear one.
type curve func(float64) float64

// parseCurve returns nil for a tag that is damaged or of another type.
func parseCurve(tag []byte) curve {
	const headerSize = 12
	if len(tag) < headerSize {
		return nil
	}
	switch string(tag[:4]) {
	case "curv":
		return sampledCurve(int(binary.BigEndian.Uint32(tag[8:])), tag[headerSize:])
	case "para":
		return parametricCurve(int(binary.BigEndian.Uint16(tag[8:])), tag[headerSize:])
	}
	return nil
}

func sampledCurve(count int, samples []byte) curve {
	sample := func(i int) float64 { return float64(binary.BigEndian.Uint16(samples[2*i:])) }
	switch {
	case len(samples) < 2*count:
		return nil
	case count == 0:
		return func(x float64) float64 { return x }
	case count == 1: // a gamma, with 8 bits of fraction
		return func(x float64) float64 { return math.Pow(x, sample(0)/256) }
	}
	return func(x float64) float64 {
		position := x * float64(count-1)
		i := min(int(position), count-2)
		return (sample(i) + (sample(i+1)-sample(i))*(position-float64(i))) / math.MaxUint16
	}
}

// parametricCurve makes each function type a case of the last: (ax + b)^g + e from d upwards, and cx + f below.
func parametricCurve(functionType int, parameters []byte) curve {
	counts := [...]int{1, 3, 4, 5, 7}
	if functionType >= len(counts) || len(parameters) < 4*counts[functionType] {
		return nil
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
	}
}
