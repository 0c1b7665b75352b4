package draco

// A parallelogram is the entries of a face that is already decoded. Its fourth vertex, a + b - far, is a prediction.
type parallelogram struct{ a, b, far int32 }

// parallelogramAt returns the face opposite a corner, and whether it comes wholly before an entry.
func (t *traversal) parallelogramAt(c corner, entry int32) (parallelogram, bool) {
	far := t.opposite[c]
	if far == none {
		return parallelogram{}, false
	}
	p := parallelogram{a: t.entryAt(far.next()), b: t.entryAt(far.previous()), far: t.entryAt(far)}
	return p, max(p.a, p.b, p.far) < entry
}

func (p parallelogram) addTo(sum []int32, values *attribute) {
	a, b, far := values.entry(p.a), values.entry(p.b), values.entry(p.far)
	for i := range sum {
		sum[i] += a[i] + b[i] - far[i]
	}
}

// A parallelogramPredictor uses the face from which the traversal reached each vertex.
type parallelogramPredictor struct{ wrap wrapTransform }

func (p parallelogramPredictor) predict(a *attribute) error {
	prediction := make([]int32, a.width)
	for entry := range int32(a.entries) {
		if face, isDecoded := a.order.parallelogramAt(a.order.corners[entry], entry); isDecoded {
			clear(prediction)
			face.addTo(prediction, a)
		} else {
			a.copyPrevious(prediction, entry)
		}
		p.wrap.correct(a.entry(entry), prediction)
	}
	return nil
}

const maxParallelograms = 4

// A multiParallelogramPredictor averages several faces around each vertex, except those across a crease.
type multiParallelogramPredictor struct {
	wrap wrapTransform
	// creases has a list of flags for the vertices that have one parallelogram, one for those with two, and so on.
	creases   [maxParallelograms]*flagDecoder
	flagsLeft [maxParallelograms]int
}

func (r *reader) readMultiParallelogram() (predictor, error) {
	p := &multiParallelogramPredictor{}
	for i := range p.creases {
		p.flagsLeft[i] = r.count()
		if p.flagsLeft[i] == 0 {
			continue
		}
		var err error
		p.creases[i], err = r.readFlags()
		if err != nil {
			return nil, err
		}
	}
	p.wrap = r.readWrap()
	return p, nil
}

func (p *multiParallelogramPredictor) predict(a *attribute) error {
	prediction := make([]int32, a.width)
	faces := make([]parallelogram, 0, maxParallelograms)
	for entry := range int32(a.entries) {
		faces = faces[:0]
		for c := range a.order.around(a.order.corners[entry]) {
			if face, isDecoded := a.order.parallelogramAt(c, entry); isDecoded && len(faces) < maxParallelograms {
				faces = append(faces, face)
			}
		}
		clear(prediction)
		used := int32(0)
		for _, face := range faces {
			list := len(faces) - 1
			if p.flagsLeft[list] == 0 {
				return damaged("it has too few crease flags")
			}
			p.flagsLeft[list]--
			if !p.creases[list].next() {
				face.addTo(prediction, a)
				used++
			}
		}
		if used == 0 {
			a.copyPrevious(prediction, entry)
		} else {
			for i := range prediction {
				prediction[i] /= used
			}
		}
		p.wrap.correct(a.entry(entry), prediction)
	}
	return nil
}
