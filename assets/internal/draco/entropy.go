package draco

import "encoding/binary"

// An ansState is the state of an asymmetric numeral system, which reads its bytes backwards.
type ansState struct {
	data  []byte
	state uint32
	// floor is the state below which more bytes are read.
	floor uint32
}

// readANS reads a length and a stream, whose last two bits say how many more bytes the first state takes.
func (r *reader) readANS(floor uint32) (ansState, error) {
	data := r.bytes(r.count())
	if len(data) == 0 || int(data[len(data)-1]>>6) >= len(data) {
		return ansState{}, damaged("an entropy-coded stream has no initial state")
	}
	size := 1 + int(data[len(data)-1]>>6)
	var word [4]byte
	copy(word[:], data[len(data)-size:])
	state := binary.LittleEndian.Uint32(word[:]) & (1<<(8*size-2) - 1)
	return ansState{data: data[:len(data)-size], state: floor + state, floor: floor}, nil
}

func (s *ansState) refill() {
	for s.state < s.floor && len(s.data) > 0 {
		last := len(s.data) - 1
		s.state = s.state<<8 | uint32(s.data[last])
		s.data = s.data[:last]
	}
}

// A flagDecoder decodes bits that share one probability, with rABS.
type flagDecoder struct {
	ansState
	// chanceOfOne is in 256ths.
	chanceOfOne uint32
}

func (r *reader) readFlags() (*flagDecoder, error) {
	chanceOfZero := r.byte()
	state, err := r.readANS(4096)
	return &flagDecoder{ansState: state, chanceOfOne: uint32(-chanceOfZero)}, err
}

func (f *flagDecoder) next() bool {
	f.refill()
	scaled, slot := f.state>>8*f.chanceOfOne, f.state&0xff
	if slot < f.chanceOfOne {
		f.state = scaled + slot
		return true
	}
	f.state -= scaled + f.chanceOfOne
	return false
}

// A symbolRange is the slots that a symbol has, in proportion to its probability.
type symbolRange struct{ symbol, start, size uint32 }

// A symbolDecoder decodes symbols with rANS.
type symbolDecoder struct {
	ansState
	precision uint
	ranges    []symbolRange
	// slots holds indices into ranges.
	slots []uint32
}

// readSymbolDecoder reads a table of probabilities, in units of 2^-precision, and the stream that follows it.
func (d *decoder) readSymbolDecoder(precision uint) (*symbolDecoder, error) {
	const zeroRun = 3
	symbols, slots := d.count(), 1<<precision
	mostRanges := min(symbols, slots, len(d.data))
	if err := d.reserveScratch(slots+3*mostRanges, 4); err != nil {
		return nil, err
	}
	s := &symbolDecoder{precision: precision, ranges: make([]symbolRange, 0, mostRanges), slots: make([]uint32, 0, slots)}
	for symbol := 0; symbol < symbols && !d.truncated; symbol++ {
		first := uint32(d.byte())
		if first&3 == zeroRun {
			symbol += int(first >> 2)
			continue
		}
		size := first>>2 | d.uint(int(first&3))<<6
		if size == 0 {
			continue
		}
		if int(size) > slots-len(s.slots) {
			return nil, damaged("the probabilities of symbols add up to more than one")
		}
		s.ranges = append(s.ranges, symbolRange{symbol: uint32(symbol), start: uint32(len(s.slots)), size: size})
		for range size {
			s.slots = append(s.slots, uint32(len(s.ranges)-1))
		}
	}
	if len(s.slots) < slots {
		return nil, damaged("the probabilities of symbols add up to less than one")
	}
	var err error
	s.ansState, err = d.readANS(4 << precision)
	return s, err
}

func (s *symbolDecoder) next() uint32 {
	s.refill()
	slot := s.state & uint32(len(s.slots)-1)
	r := &s.ranges[s.slots[slot]]
	s.state = s.state>>(s.precision&31)*r.size + slot - r.start
	return r.symbol
}

// finish checks that the state is back where the encoder started, which damage to the stream seldom leaves it.
func (s *symbolDecoder) finish() error {
	s.refill()
	if s.state != s.floor || len(s.data) > 0 {
		return damaged("an entropy-coded stream does not end where its symbols do")
	}
	return nil
}

// readSymbols reads count unsigned integers, in vectors of some components.
func (d *decoder) readSymbols(count, components int) ([]int32, error) {
	const tagged, raw = 0, 1
	if count == 0 {
		return nil, nil
	}
	scheme := d.byte()
	precision := uint(12)
	switch scheme {
	case tagged:
	case raw:
		precision = min(max(3*uint(d.byte())/2, 12), 20)
	default:
		return nil, unsupported("symbol coding", int(scheme))
	}
	s, err := d.readSymbolDecoder(precision)
	if err != nil {
		return nil, err
	}
	if err := d.reserveScratch(count, 4); err != nil {
		return nil, err
	}
	values := make([]int32, count)
	if scheme == tagged {
		return values, d.readTagged(values, components, s)
	}
	for i := range values {
		values[i] = int32(s.next())
	}
	return values, s.finish()
}

// readTagged reads plain bits, where only the width of each vector's components is entropy-coded.
func (d *decoder) readTagged(values []int32, components int, widths *symbolDecoder) error {
	bits := bitReader{data: d.data}
	for i := 0; i < len(values); i += components {
		width := widths.next()
		if width > 32 {
			return damaged("a value has more than 32 bits")
		}
		for j := range components {
			values[i+j] = int32(bits.read(uint(width)))
		}
	}
	d.bytes(bits.bytesRead())
	return widths.finish()
}
