package icc

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A table is a profile's A2B tag: a chain of stages from a device's channels to the connection space.
// The stages are the specification's, and any but the last may be absent.
type table struct {
	aCurves []curve
	grid    *grid
	mCurves []curve
	matrix  []float64 // three rows of three, and then three offsets
	bCurves []curve
	// isLab tells the connection space from XYZ, and scale undoes the tag's encoding of it.
	isLab bool
	scale float64
}

// A grid is a colour lookup table, with three outputs at each point.
type grid struct {
	// These are by input. The last varies fastest.
	points, strides []int
	samples         []byte
	sampleBytes     int
}

// The connection space is encoded so that 1 stands for these. In a lut16 tag, Lab's 1 is 0xff00.
const (
	maxXYZ         = 65535.0 / 32768
	legacyLabScale = 65535.0 / 65280
)

// parseTable returns nil for a tag that is damaged or of another type.
func parseTable(tag []byte, channels int, isLab bool) *table {
	const headerSize, inputsAt, outputsAt = 32, 8, 9
	if len(tag) < headerSize || int(tag[inputsAt]) != channels || tag[outputsAt] != 3 {
		return nil
	}
	t := &table{isLab: isLab, scale: 1}
	var ok bool
	switch string(tag[:4]) {
	case "mft1":
		ok = t.parseLUT(tag, channels, 1)
	case "mft2":
		ok = t.parseLUT(tag, channels, 2)
		t.scale = legacyLabScale
	case "mAB ":
		ok = t.parseAToB(tag, channels)
	}
	if !isLab {
		t.scale = maxXYZ
	}
	if !ok {
		return nil
	}
	return t
}

// parseLUT reads a lut8 or lut16 tag. Its matrix is only for inputs in XYZ.
func (t *table) parseLUT(tag []byte, channels, sampleBytes int) bool {
	const pointsAt, matrixEnd, countsSize = 10, 48, 4
	if len(tag) < matrixEnd+countsSize {
		return false
	}
	rest := tag[matrixEnd:]
	inputEntries, outputEntries := 256, 256
	if sampleBytes == 2 {
		inputEntries, outputEntries = int(binary.BigEndian.Uint16(rest)), int(binary.BigEndian.Uint16(rest[2:]))
		rest = rest[countsSize:]
	}
	curves := func(n, entries int) (all []curve) {
		for size := entries * sampleBytes; len(all) < n && entries >= 2 && size <= len(rest); rest = rest[size:] {
			all = append(all, interpolatedCurve(rest[:size], sampleBytes))
		}
		return all
	}
	t.aCurves = curves(channels, inputEntries)
	t.grid = newGrid(slices.Repeat(tag[pointsAt:][:1], channels), sampleBytes, rest)
	if t.grid == nil {
		return false
	}
	rest = rest[len(t.grid.samples):]
	t.bCurves = curves(3, outputEntries)
	return len(t.aCurves) == channels && len(t.bCurves) == 3
}

// parseAToB reads a lutAToB tag, whose header has the offset of each stage, or zero.
func (t *table) parseAToB(tag []byte, channels int) (ok bool) {
	const bAt, matrixAt, mAt, gridAt, aAt = 12, 16, 20, 24, 28
	const matrixNumbers, gridHeaderSize, precisionAt = 12, 20, 16
	ok = true
	stage := func(at, size int) []byte {
		offset := int(binary.BigEndian.Uint32(tag[at:]))
		if offset == 0 || offset+size > len(tag) {
			ok = ok && offset == 0
			return nil
		}
		return tag[offset:]
	}
	curves := func(at, n int) (all []curve) {
		if data := stage(at, 1); data != nil {
			all = parseCurves(data, n)
			ok = ok && all != nil
		}
		return all
	}
	t.aCurves, t.mCurves, t.bCurves = curves(aAt, channels), curves(mAt, 3), curves(bAt, 3)
	if data := stage(matrixAt, 4*matrixNumbers); data != nil {
		for i := range matrixNumbers {
			t.matrix = append(t.matrix, fixedPoint(data[4*i:]))
		}
	}
	if data := stage(gridAt, gridHeaderSize); data != nil {
		t.grid = newGrid(data[:channels], int(data[precisionAt]), data[gridHeaderSize:])
		ok = ok && t.grid != nil
	}
	return ok && t.bCurves != nil && (t.grid != nil || channels == 3)
}

func newGrid(points []byte, sampleBytes int, data []byte) *grid {
	g := &grid{points: make([]int, len(points)), strides: make([]int, len(points)), sampleBytes: sampleBytes}
	samples := 3
	for i, n := range slices.Backward(points) {
		g.points[i] = int(n)
		g.strides[i] = samples
		samples *= int(n)
	}
	if slices.Min(points) < 2 || sampleBytes < 1 || sampleBytes > 2 || samples*sampleBytes > len(data) {
		return nil
	}
	g.samples = data[:samples*sampleBytes]
	return g
}

// at interpolates as colour engines do: within a tetrahedron for three inputs, which keeps greys grey, and linearly
// between two of those for four.
func (g *grid) at(in [maxChannels]float64) (out [maxChannels]float64) {
	type step struct {
		stride   int
		fraction float64
	}
	var all [maxChannels]step
	steps := all[:len(g.points)]
	corner := 0
	for i, points := range g.points {
		position := in[i] * float64(points-1)
		cell := min(int(position), points-2)
		corner += cell * g.strides[i]
		steps[i] = step{stride: g.strides[i], fraction: position - float64(cell)}
	}
	var outer step
	if len(steps) == maxChannels {
		outer, steps = steps[0], steps[1:]
	}
	for i := range steps { // an insertion sort, largest first
		for k := i; k > 0 && steps[k].fraction > steps[k-1].fraction; k-- {
			steps[k], steps[k-1] = steps[k-1], steps[k]
		}
	}
	add := func(weight float64) {
		for c := range 3 {
			near, far := sampleAt(g.samples, corner+c, g.sampleBytes), sampleAt(g.samples, corner+outer.stride+c, g.sampleBytes)
			out[c] += weight * (near + (far-near)*outer.fraction)
		}
	}
	rest := 1.0
	for _, s := range steps {
		add(rest - s.fraction)
		rest = s.fraction
		corner += s.stride
	}
	add(rest)
	return out
}

// toXYZ takes a device's channels, each from 0 to 1.
func (t *table) toXYZ(v [maxChannels]float64) mgl32.Vec3 {
	apply := func(curves []curve) {
		for i, c := range curves {
			v[i] = clampUnit(c(clampUnit(v[i])))
		}
	}
	apply(t.aCurves)
	if t.grid != nil {
		v = t.grid.at(v)
	}
	apply(t.mCurves)
	if m := t.matrix; m != nil {
		in := v
		for row := range 3 {
			v[row] = m[3*row]*in[0] + m[3*row+1]*in[1] + m[3*row+2]*in[2] + m[9+row]
		}
	}
	apply(t.bCurves)
	x, y, z := v[0]*t.scale, v[1]*t.scale, v[2]*t.scale
	if t.isLab {
		return labToXYZ(100*x, 255*y-128, 255*z-128)
	}
	return mgl32.Vec3{float32(x), float32(y), float32(z)}
}

func labToXYZ(l, a, b float64) (xyz mgl32.Vec3) {
	const knee = 6.0 / 29
	y := (l + 16) / 116
	for i, f := range [3]float64{y + a/500, y, y - b/200} {
		linear := f * f * f
		if f < knee {
			linear = 3 * knee * knee * (f - 4.0/29)
		}
		xyz[i] = d50[i] * float32(linear)
	}
	return xyz
}

// clampUnit takes NaN to zero.
func clampUnit(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return min(max(x, 0), 1)
}
