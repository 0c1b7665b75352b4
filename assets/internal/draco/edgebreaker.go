package draco

type edgebreakerHeader struct {
	vertices, faces, symbols, splitSymbols int
	// seamedAttributes counts those that have their own connectivity.
	seamedAttributes int
}

// maxVertices includes the ones that an S merges away.
func (h edgebreakerHeader) maxVertices() int { return min(h.vertices+h.splitSymbols, 3*h.faces) }

// A topologySplit marks a handle or hole: the S that is symbol split joins onto an edge of the face of symbol source.
// Both count in the decoder's order.
type topologySplit struct {
	source, split int
	rightEdge     bool
}

func (d *decoder) readEdgebreaker() error {
	const standard, valence = 0, 2
	coding := d.byte()
	if coding != standard && coding != valence {
		return unsupported("edgebreaker coding", int(coding))
	}
	h, err := d.readEdgebreakerHeader()
	if err != nil {
		return err
	}
	splits, err := d.readTopologySplits(h)
	if err != nil {
		return err
	}
	var symbols symbolSource
	if coding == standard {
		bits := d.bytes(d.count())
		if h.symbols > 8*len(bits) {
			return damaged("it has fewer symbols than it declares")
		}
		symbols = &standardSymbols{bits: bitReader{data: bits}}
	}
	// The first flags say which pieces are closed, and the others which edges are an attribute's seams.
	flags := make([]*flagDecoder, 1+h.seamedAttributes)
	for i := range flags {
		flags[i], err = d.readFlags()
		if err != nil {
			return err
		}
	}
	if coding == valence {
		symbols, err = d.readValenceSymbols(h)
		if err != nil {
			return err
		}
	}
	if err := d.reserveScratch(6*h.faces+3*h.maxVertices(), 4); err != nil {
		return err
	}
	d.corners, err = buildConnectivity(h, symbols, splits, flags[0])
	if err != nil {
		return err
	}
	if err := d.cutSeams(flags[1:]); err != nil {
		return err
	}
	return d.assignPoints()
}

func (d *decoder) readEdgebreakerHeader() (h edgebreakerHeader, err error) {
	h.vertices = d.count()
	h.faces = d.count()
	h.seamedAttributes = int(d.byte())
	h.symbols = d.count()
	h.splitSymbols = d.count()
	// Only the first face of a closed piece has no symbol, and that piece has at least one more.
	if h.faces > maxFaces || h.symbols > h.faces || h.faces > 2*h.symbols || h.splitSymbols > h.symbols {
		return h, damaged("its numbers of triangles and symbols disagree")
	}
	return h, nil
}

// readTopologySplits returns them with the first to be needed last.
func (d *decoder) readTopologySplits(h edgebreakerHeader) ([]topologySplit, error) {
	count := d.count()
	if count > len(d.data)/2 {
		return nil, errTruncated
	}
	if err := d.reserveScratch(count, 64); err != nil { // with room for the map of their corners
		return nil, err
	}
	splits := make([]topologySplit, count)
	source := h.symbols - 1
	for i := range splits {
		source -= d.count()
		splits[i] = topologySplit{source: source, split: source + d.count()}
		if source < 0 || splits[i].split >= h.symbols {
			return nil, damaged("a topology split is out of range")
		}
	}
	edges := bitReader{data: d.bytes((count + 7) / 8)}
	for i := range splits {
		splits[i].rightEdge = edges.read(1) == 1
	}
	return splits, nil
}
