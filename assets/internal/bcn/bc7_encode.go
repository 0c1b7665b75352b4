package bcn

// An EndpointPair is the two RGBA8 colours between which the texels of a subset are interpolated.
type EndpointPair [2][4]uint8

// A BC7Block is what a transcoder has chosen for a block, before it is quantized and packed.
type BC7Block struct {
	// Mode is any but 4.
	Mode, Partition int
	// Rotation, if not zero, is one more than the channel that has changed places with alpha in Endpoints.
	Rotation  uint8
	Endpoints [3]EndpointPair
	// AlphaIndices are for mode 5 alone.
	Indices, AlphaIndices [16]uint8
}

// Anchors returns one texel of each of the block's subsets.
func (b *BC7Block) Anchors() []uint8 {
	subsets := bc7Modes[b.Mode].subsets
	return partitionOf(subsets, b.Partition).anchors[:subsets]
}

// SetSolidColor gives every texel of a block of mode 5 exactly this colour, whatever its alpha.
func (b *BC7Block) SetSolidColor(color [3]uint8) {
	// A value that 7 bits cannot hold lies a third of the way from one that they can to the next.
	for c, value := range color {
		first := value >> 1
		second := first
		switch nearest := Expand(first, 7); {
		case nearest < value:
			second++
		case nearest > value:
			second--
		}
		b.Endpoints[0][0][c] = Expand(first, 7)
		b.Endpoints[0][1][c] = Expand(second, 7)
	}
	for i := range b.Indices {
		b.Indices[i] = 1
	}
}

// Encode writes the block's 16 bytes. It may reverse the block's endpoints and indices.
func (b *BC7Block) Encode(block []byte) {
	mode := &bc7Modes[b.Mode]
	partition := partitionOf(mode.subsets, b.Partition)
	if mode.secondIndex > 0 {
		b.clearAnchorBits(&b.Indices, partition, 0, alphaChannel)
		b.clearAnchorBits(&b.AlphaIndices, partition, alphaChannel, 4)
	} else {
		b.clearAnchorBits(&b.Indices, partition, 0, 4)
	}

	var w bitWriter
	w.write(1<<b.Mode, uint8(b.Mode)+1)
	w.write(uint8(b.Partition), mode.partition)
	w.write(b.Rotation, mode.rotation)
	mode.writeEndpoints(&w, &b.Endpoints)
	for i, index := range b.Indices {
		w.write(index, partition.storedBits(i, mode.index))
	}
	if mode.secondIndex > 0 {
		for i, index := range b.AlphaIndices {
			w.write(index, partition.storedBits(i, mode.secondIndex))
		}
	}
	w.store(block)
}

// clearAnchorBits reverses a range of channels in each subset whose anchor's index has its top bit set, since that bit is not stored.
func (b *BC7Block) clearAnchorBits(indices *[16]uint8, p *partition, firstChannel, endChannel int) {
	greatest := uint8(1)<<bc7Modes[b.Mode].index - 1
	for s, anchor := range b.Anchors() {
		if indices[anchor] <= greatest/2 {
			continue
		}
		pair := &b.Endpoints[s]
		for c := firstChannel; c < endChannel; c++ {
			pair[0][c], pair[1][c] = pair[1][c], pair[0][c]
		}
		for i := range indices {
			if p.subset(i) == s {
				indices[i] = greatest - indices[i]
			}
		}
	}
}

func (m *bc7Mode) writeEndpoints(w *bitWriter, pairs *[3]EndpointPair) {
	var pBits [3][2]uint8
	for s := 0; m.hasPBits && s < m.subsets; s++ {
		pBits[s] = m.choosePBits(&pairs[s])
	}
	for c := range m.channels() {
		for s := range m.subsets {
			w.write(m.quantize(pairs[s][0][c], c, pBits[s][0]), m.channelBits(c))
			w.write(m.quantize(pairs[s][1][c], c, pBits[s][1]), m.channelBits(c))
		}
	}
	for s := 0; m.hasPBits && s < m.subsets; s++ {
		w.write(pBits[s][0], 1)
		if !m.sharesPBits {
			w.write(pBits[s][1], 1)
		}
	}
}

func (m *bc7Mode) choosePBits(pair *EndpointPair) (pBits [2]uint8) {
	gains := [2]int{m.pBitGain(&pair[0]), m.pBitGain(&pair[1])}
	if m.sharesPBits {
		both := gains[0] + gains[1]
		gains = [2]int{both, both}
	}
	for e, gain := range gains {
		if gain > 0 {
			pBits[e] = 1
		}
	}
	return pBits
}

// pBitGain is positive if an endpoint is better off with a p-bit of one.
func (m *bc7Mode) pBitGain(endpoint *[4]uint8) (gain int) {
	// What is opaque must stay so, and what is transparent too, at any small cost to the colour.
	switch alpha := endpoint[alphaChannel]; {
	case m.alpha > 0 && alpha == 255:
		return 1
	case m.alpha > 0 && alpha == 0:
		return -1
	}
	for c, value := range endpoint[:m.channels()] {
		withZero := int(m.unquantize(m.quantize(value, c, 0), c, 0)) - int(value)
		withOne := int(m.unquantize(m.quantize(value, c, 1), c, 1)) - int(value)
		gain += withZero*withZero - withOne*withOne
	}
	return gain
}

func (m *bc7Mode) quantize(value uint8, channel int, pBit uint8) uint8 {
	greatest := uint32(1)<<m.channelBits(channel) - 1
	if !m.hasPBits {
		return uint8((uint32(value)*greatest + 127) / 255)
	}
	scaled := uint32(value) * (2*greatest + 1)
	return uint8(min((scaled+255-255*uint32(pBit))/510, greatest))
}
