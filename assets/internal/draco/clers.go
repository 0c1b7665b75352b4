package draco

// A clersSymbol says how a face joins those before it. The encoder peeled faces off the mesh, and the decoder puts them back, last first.
type clersSymbol int32

const (
	symbolC clersSymbol = iota // closes the fan of a vertex
	symbolS                    // joins two pieces
	symbolL                    // adds a vertex, with the left edge open
	symbolR                    // adds a vertex, with the right edge open
	symbolE                    // starts a piece
	noSymbol
)

// A symbolSource gives the symbols of one of edgebreaker's two codings.
type symbolSource interface {
	next() clersSymbol
	// added reports the vertices of the face that the last symbol made, from its active corner on.
	added(tip, next, previous int32)
	// merged reports that an S found two vertices to be the same.
	merged(kept, dropped int32)
}

// standardSymbols have one bit for a C, and three for the others.
type standardSymbols struct{ bits bitReader }

func (s *standardSymbols) next() clersSymbol {
	switch {
	case s.bits.position >= 8*uint(len(s.bits.data)):
		return noSymbol
	case s.bits.read(1) == 0:
		return symbolC
	}
	return symbolS + clersSymbol(s.bits.read(2))
}

func (*standardSymbols) added(_, _, _ int32) {}

func (*standardSymbols) merged(_, _ int32) {}

const minValence, maxValence = 2, 7

// valenceSymbols are entropy-coded in one list for each valence that the next vertex has so far.
type valenceSymbols struct {
	lists    [maxValence - minValence + 1][]int32
	valences []int32
	// active is nil before the first symbol, which is always an E.
	active *[]int32
	last   clersSymbol
}

func (d *decoder) readValenceSymbols(h edgebreakerHeader) (*valenceSymbols, error) {
	s := &valenceSymbols{last: symbolE}
	total := 1
	for i := range s.lists {
		count := d.count()
		if count > h.faces {
			return nil, damaged("it has more symbols than triangles")
		}
		var err error
		s.lists[i], err = d.readSymbols(count, 1)
		if err != nil {
			return nil, err
		}
		total += count
	}
	if total < h.symbols {
		return nil, damaged("it has fewer symbols than it declares")
	}
	if err := d.reserveScratch(h.maxVertices(), 4); err != nil {
		return nil, err
	}
	s.valences = make([]int32, h.maxVertices())
	return s, nil
}

func (s *valenceSymbols) next() clersSymbol {
	if s.active == nil {
		return symbolE
	}
	list := *s.active
	if len(list) == 0 {
		return noSymbol
	}
	s.last = clersSymbol(list[len(list)-1])
	*s.active = list[:len(list)-1]
	return s.last
}

// addedEdges counts the edges that each symbol adds to its face's three vertices.
var addedEdges = [...][3]int32{symbolC: {0, 1, 1}, symbolS: {0, 1, 1}, symbolL: {1, 2, 1}, symbolR: {1, 1, 2}, symbolE: {2, 2, 2}}

func (s *valenceSymbols) added(tip, next, previous int32) {
	edges := &addedEdges[s.last]
	s.valences[tip] += edges[0]
	s.valences[next] += edges[1]
	s.valences[previous] += edges[2]
	s.active = &s.lists[min(max(s.valences[next], minValence), maxValence)-minValence]
}

func (s *valenceSymbols) merged(kept, dropped int32) { s.valences[kept] += s.valences[dropped] }
