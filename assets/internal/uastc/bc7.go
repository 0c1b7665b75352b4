package uastc

import "github.com/scoria/scoria/assets/internal/bcn"

// fourBitIndices has, for indices of 2, 3 and 5 bits, those of BC7's mode 6 that have the nearest weights.
var fourBitIndices = [6][]uint8{
	2: {0, 5, 10, 15},
	3: {0, 2, 4, 6, 9, 11, 13, 15},
	5: {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 9, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15},
}

// TranscodeToBC7 writes the BC7 block that has the same partition, and the nearest endpoints and weights.
func TranscodeToBC7(dst, block []byte) {
	var u unpacked
	u.unpack(block)
	if u.mode == nil {
		solid := bcn.BC7Block{Mode: 5}
		solid.Endpoints[0] = bcn.EndpointPair{u.color, u.color}
		solid.SetSolidColor([3]uint8(u.color[:]))
		solid.Encode(dst)
		return
	}
	out := bcn.BC7Block{Mode: u.mode.bc7Mode, Partition: u.partition.bc7, Indices: u.indices[0], AlphaIndices: u.indices[1]}
	// BC7 may number the subsets differently, or divide one in two.
	for subset, texel := range out.Anchors() {
		out.Endpoints[subset] = u.endpoints[u.partition.subset(int(texel))]
	}
	switch bits := u.mode.weightBits; {
	case out.Mode == 6 && bits != 4:
		for i, index := range out.Indices {
			out.Indices[i] = fourBitIndices[bits][index]
		}
	case bits == 1: // BC7's narrowest indices have two bits
		for i := range out.Indices {
			out.Indices[i] *= 3
			out.AlphaIndices[i] *= 3
		}
	}
	// BC7's second plane is always alpha, but another channel can take its place.
	if c := u.secondPlaneChannel; c != alphaChannel {
		out.Rotation = uint8(c + 1)
		for e := range 2 {
			endpoint := &out.Endpoints[0][e]
			endpoint[c], endpoint[alphaChannel] = endpoint[alphaChannel], endpoint[c]
		}
	}
	out.Encode(dst)
}
