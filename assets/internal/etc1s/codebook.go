// Package etc1s decodes BasisLZ, the supercompression of ETC1S textures that the KTX 2.0 specification describes, and transcodes it to BC7.
//
// A file has one [Codebook] and one set of [Tables]. Each of its images has a slice of colour, and may have one of alpha.
// A slice unpacks to a pair of indices into the codebook for each block of 4x4 texels.
package etc1s

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/scoria/scoria/assets/internal/bcn"
)

const (
	// IndexBytes is the size of a block's indices in an unpacked slice: those of its endpoint and its selectors, in 16 bits each.
	IndexBytes = 4
	// EndpointBytes is what each endpoint takes in a codebook.
	EndpointBytes = 16
	// SelectorBytes is what each set of selectors takes there.
	SelectorBytes = 4
)

// A Codebook holds what blocks are made of.
type Codebook struct {
	// palettes has the four colours of each endpoint, from the darkest to the lightest.
	palettes []palette
	// selectors has two bits for each texel, which choose its colour.
	selectors []uint32
}

type palette [4][4]uint8

// modifiers are what each of ETC1's intensity tables adds to a base colour.
var modifiers = [8][4]int{
	{-8, -2, 2, 8}, {-17, -5, 5, 17}, {-29, -9, 9, 29}, {-42, -13, 13, 42},
	{-60, -18, 18, 60}, {-80, -24, 24, 80}, {-106, -33, 33, 106}, {-183, -47, 47, 183},
}

// ReadCodebook decodes the endpoints and the selectors of a file's global data.
func ReadCodebook(endpointCount int, endpoints []byte, selectorCount int, selectors []byte) (*Codebook, error) {
	if endpointCount == 0 || selectorCount == 0 {
		return nil, errors.New("the codebook is empty")
	}
	c := &Codebook{palettes: make([]palette, endpointCount), selectors: make([]uint32, selectorCount)}
	if err := c.readEndpoints(&bitReader{data: endpoints}); err != nil {
		return nil, fmt.Errorf("the codebook of endpoints: %w", err)
	}
	if err := c.readSelectors(&bitReader{data: selectors}); err != nil {
		return nil, fmt.Errorf("the codebook of selectors: %w", err)
	}
	return c, nil
}

func (c *Codebook) readEndpoints(r *bitReader) error {
	// A channel's difference from the last endpoint is coded by whether it was low, middling or high there.
	low := r.readHuffmanTable()
	middle := r.readHuffmanTable()
	high := r.readHuffmanTable()
	intensityTable := r.readHuffmanTable()
	isGrey := r.read(1) == 1
	next := func(previous int) int {
		table := middle
		if previous <= 9 {
			table = low
		} else if previous >= 22 {
			table = high
		}
		return (previous + r.readSymbol(table)) & 31
	}

	intensity := 0
	base := [3]int{16, 16, 16}
	for i := 0; i < len(c.palettes) && r.err == nil; i++ {
		intensity = (intensity + r.readSymbol(intensityTable)) & 7
		base[0] = next(base[0])
		if isGrey {
			base[1], base[2] = base[0], base[0]
		} else {
			base[1] = next(base[1])
			base[2] = next(base[2])
		}
		c.palettes[i] = newPalette(base, intensity)
	}
	return r.err
}

// newPalette takes a base colour of 5 bits a channel.
func newPalette(base [3]int, intensity int) (p palette) {
	for i, modifier := range modifiers[intensity] {
		for c, value := range base {
			p[i][c] = uint8(min(max(int(bcn.Expand(uint8(value), 5))+modifier, 0), 255))
		}
		p[i][alphaChannel] = 255
	}
	return p
}

func (c *Codebook) readSelectors(r *bitReader) error {
	if r.read(2) != 0 {
		return errors.New("it refers to a global codebook, which KTX2 does not allow")
	}
	var differences *huffmanTable
	if isRaw := r.read(1) == 1; !isRaw {
		differences = r.readHuffmanTable()
	}
	var rows [4]byte
	for i := 0; i < len(c.selectors) && r.err == nil; i++ {
		for y := range rows {
			if differences == nil || i == 0 {
				rows[y] = byte(r.read(8))
			} else {
				rows[y] ^= byte(r.readSymbol(differences))
			}
		}
		c.selectors[i] = binary.LittleEndian.Uint32(rows[:])
	}
	return r.err
}

// The second slice of an image is grey, and its green is the alpha.
const greenChannel, alphaChannel = 1, 3

func (c *Codebook) lookUp(indices []byte) (*palette, uint32) {
	return &c.palettes[binary.LittleEndian.Uint16(indices)], c.selectors[binary.LittleEndian.Uint16(indices[2:])]
}

// Decode decodes a block to 4x4 RGBA8 texels. The block is the indices of its colour, and then any of its alpha.
func (c *Codebook) Decode(texels, block []byte) {
	colors, selectors := c.lookUp(block)
	for i := range 16 {
		*(*[4]byte)(texels[4*i:]) = colors[selectors>>(2*i)&3]
	}
	if len(block) == IndexBytes {
		return
	}
	alphas, selectors := c.lookUp(block[IndexBytes:])
	for i := range 16 {
		texels[4*i+alphaChannel] = alphas[selectors>>(2*i)&3][greenChannel]
	}
}
