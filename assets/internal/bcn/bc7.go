package bcn

import "math/bits"

// A bc7Mode has the widths of a block's fields, in bits.
type bc7Mode struct {
	subsets                             int
	partition, rotation, indexSelection uint8
	color, alpha                        uint8
	// A p-bit is one more low bit for all of an endpoint's channels. A subset's two endpoints can share one.
	hasPBits, sharesPBits bool
	index, secondIndex    uint8
}

var bc7Modes = [8]bc7Mode{
	{subsets: 3, partition: 4, color: 4, hasPBits: true, index: 3},
	{subsets: 2, partition: 6, color: 6, hasPBits: true, sharesPBits: true, index: 3},
	{subsets: 3, partition: 6, color: 5, index: 2},
	{subsets: 2, partition: 6, color: 7, hasPBits: true, index: 2},
	{subsets: 1, rotation: 2, indexSelection: 1, color: 5, alpha: 6, index: 2, secondIndex: 3},
	{subsets: 1, rotation: 2, color: 7, alpha: 8, index: 2, secondIndex: 2},
	{subsets: 1, color: 7, alpha: 7, hasPBits: true, index: 4},
	{subsets: 2, partition: 6, color: 5, alpha: 5, hasPBits: true, index: 2},
}

const alphaChannel = 3

func (m *bc7Mode) channels() int {
	if m.alpha == 0 {
		return 3
	}
	return 4
}

func (m *bc7Mode) channelBits(channel int) uint8 {
	if channel == alphaChannel {
		return m.alpha
	}
	return m.color
}

// weights has the interpolation weights, in 64ths, for indices of 2, 3 and 4 bits.
var weights = [5][16]uint8{
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}

func interpolate(first, second int32, weight uint8) int32 {
	return (first*(64-int32(weight)) + second*int32(weight) + 32) >> 6
}

// DecodeBC7 decodes 16 bytes to RGBA8 texels. A block of the reserved mode is transparent black.
func DecodeBC7(texels, block []byte) {
	if block[0] == 0 {
		clear(texels[:64])
		return
	}
	number := uint8(bits.TrailingZeros8(block[0]))
	mode := &bc7Modes[number]
	r := NewBitReader(block)
	r.Read(number + 1)
	partition := partitionOf(mode.subsets, int(r.Read(mode.partition)))
	rotation := r.Read(mode.rotation)
	swapsIndices := r.Read(mode.indexSelection) == 1
	endpoints := mode.readEndpoints(&r)

	colorWeights := readWeights(&r, mode.index, partition)
	alphaWeights := colorWeights
	if mode.secondIndex > 0 {
		alphaWeights = readWeights(&r, mode.secondIndex, partition)
	}
	if swapsIndices {
		colorWeights, alphaWeights = alphaWeights, colorWeights
	}
	for i := range 16 {
		pair := &endpoints[partition.subset(i)]
		texel := (*[4]byte)(texels[4*i:])
		for c, weight := range [4]uint8{colorWeights[i], colorWeights[i], colorWeights[i], alphaWeights[i]} {
			texel[c] = byte(interpolate(int32(pair[0][c]), int32(pair[1][c]), weight))
		}
		if rotation > 0 {
			texel[rotation-1], texel[alphaChannel] = texel[alphaChannel], texel[rotation-1]
		}
	}
}

func (m *bc7Mode) readEndpoints(r *BitReader) (pairs [3]EndpointPair) {
	for c := range m.channels() {
		for s := range m.subsets {
			pairs[s][0][c] = uint8(r.Read(m.channelBits(c)))
			pairs[s][1][c] = uint8(r.Read(m.channelBits(c)))
		}
	}
	for s := range m.subsets {
		var pBit uint8
		for e := range 2 {
			if m.hasPBits && (e == 0 || !m.sharesPBits) {
				pBit = uint8(r.Read(1))
			}
			endpoint := &pairs[s][e]
			for c := range m.channels() {
				endpoint[c] = m.unquantize(endpoint[c], c, pBit)
			}
			if m.alpha == 0 {
				endpoint[alphaChannel] = 255
			}
		}
	}
	return pairs
}

func (m *bc7Mode) unquantize(value uint8, channel int, pBit uint8) uint8 {
	if m.hasPBits {
		return Expand(value<<1|pBit, m.channelBits(channel)+1)
	}
	return Expand(value, m.channelBits(channel))
}

// readWeights reads an index for each texel, and looks up its weight.
func readWeights(r *BitReader, indexBits uint8, p *partition) (texelWeights [16]uint8) {
	for i := range texelWeights {
		texelWeights[i] = weights[indexBits][r.Read(p.storedBits(i, indexBits))]
	}
	return texelWeights
}
