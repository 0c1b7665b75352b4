// Package uastc decodes the blocks of UASTC LDR 4x4, and transcodes them to BC7, as the Khronos Data Format Specification describes.
// A block has 16 bytes. An invalid one is magenta.
package uastc

// Decode decodes a block to 4x4 RGBA8 texels.
func Decode(texels, block []byte) {
	var u unpacked
	u.unpack(block)
	if u.mode == nil {
		for i := range 16 {
			*(*[4]byte)(texels[4*i:]) = u.color
		}
		return
	}
	weights := &weights[u.mode.weightBits]
	for i := range 16 {
		pair := &u.endpoints[u.partition.subset(i)]
		texel := (*[4]byte)(texels[4*i:])
		weight := weights[u.indices[0][i]]
		for c := range texel {
			texel[c] = interpolate(pair[0][c], pair[1][c], weight)
		}
		if c := u.secondPlaneChannel; u.mode.dualPlane {
			texel[c] = interpolate(pair[0][c], pair[1][c], weights[u.indices[1][i]])
		}
	}
}

// interpolate works in 16 bits, as ASTC does. Like KTX-Software, it widens by bit replication for sRGB data too.
func interpolate(low, high, weight uint8) uint8 {
	sum := uint32(low)*uint32(64-weight) + uint32(high)*uint32(weight)
	return uint8((sum*0x101 + 32) >> 14)
}
