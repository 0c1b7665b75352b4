package draco

// The prediction schemes.
const (
	predictNone               = -2
	predictDifference         = 0
	predictParallelogram      = 1
	predictMultiParallelogram = 4
	predictTexCoords          = 5
	predictNormals            = 6
)

// A predictor turns an attribute's corrections into portable values, in place.
type predictor interface {
	predict(a *attribute) error
}

// A transform combines a prediction with a correction, which it overwrites with the value.
type transform interface {
	correct(correction, prediction []int32)
}

// checkTransform checks the number of the transform, which follows from the coding.
func (a *attribute) checkTransform(given byte) error {
	const wrap, canonicalOctahedron = 1, 3
	want := byte(wrap)
	if a.coding == codingOctahedral {
		want = canonicalOctahedron
	}
	if given != want {
		return unsupported("prediction transform", int(given))
	}
	return nil
}

func (d *decoder) readPredictor(scheme int8, a, position *attribute) (predictor, error) {
	isNormal := a.coding == codingOctahedral
	hasPositions := position != nil && position.coding != codingRaw && position.width == 3
	switch {
	case scheme == predictNone:
		return nil, nil
	case scheme == predictDifference && isNormal:
		octahedron, err := d.readOctahedron()
		return differencePredictor{transform: octahedron}, err
	case scheme == predictDifference:
		return differencePredictor{transform: d.readWrap()}, nil
	case a.order == nil:
		return nil, damaged("a sequential mesh predicts from its connectivity")
	case scheme == predictParallelogram && !isNormal:
		return parallelogramPredictor{wrap: d.readWrap()}, nil
	case scheme == predictMultiParallelogram && !isNormal:
		return d.readMultiParallelogram()
	case scheme == predictTexCoords && !isNormal && a.width == 2 && hasPositions:
		return d.readTexCoordPredictor(a, position)
	case scheme == predictNormals && isNormal && hasPositions:
		return d.readNormalPredictor(position)
	}
	return nil, damaged("an attribute's prediction scheme is unknown, or does not suit it")
}

// A wrapTransform keeps values within a range, so that corrections need at most half of it.
type wrapTransform struct{ low, high int32 }

func (r *reader) readWrap() wrapTransform { return wrapTransform{low: r.int32(), high: r.int32()} }

func (w wrapTransform) correct(correction, prediction []int32) {
	for i := range correction {
		value := min(max(prediction[i], w.low), w.high) + correction[i]
		switch {
		case value > w.high:
			value -= w.high - w.low + 1
		case value < w.low:
			value += w.high - w.low + 1
		}
		correction[i] = value
	}
}

// A differencePredictor expects each entry to be the same as the one before.
type differencePredictor struct{ transform transform }

func (p differencePredictor) predict(a *attribute) error {
	previous := make([]int32, a.width)
	for entry := range int32(a.entries) {
		value := a.entry(entry)
		p.transform.correct(value, previous)
		previous = value
	}
	return nil
}

// copyPrevious is the prediction where a scheme has nothing better.
func (a *attribute) copyPrevious(prediction []int32, entry int32) {
	if entry == 0 {
		clear(prediction)
		return
	}
	copy(prediction, a.entry(entry-1))
}

// A vector is a quantised position, or the difference or product of some.
type vector struct{ x, y, z int64 }

func (a *attribute) vectorAt(c corner) vector {
	value := a.values[3*int(a.order.entryAt(c)):][:3]
	return vector{x: int64(value[0]), y: int64(value[1]), z: int64(value[2])}
}

func (v vector) add(w vector) vector { return vector{x: v.x + w.x, y: v.y + w.y, z: v.z + w.z} }

func (v vector) sub(w vector) vector { return vector{x: v.x - w.x, y: v.y - w.y, z: v.z - w.z} }

func (v vector) mul(n int64) vector { return vector{x: v.x * n, y: v.y * n, z: v.z * n} }

func (v vector) div(n int64) vector { return vector{x: v.x / n, y: v.y / n, z: v.z / n} }

func (v vector) dot(w vector) int64 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) cross(w vector) vector {
	return vector{x: v.y*w.z - v.z*w.y, y: v.z*w.x - v.x*w.z, z: v.x*w.y - v.y*w.x}
}

func (v vector) manhattanLength() int64 { return abs(v.x) + abs(v.y) + abs(v.z) }
