package uastc

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets/internal/bcn"
)

// A layout has a mode's first bits, and the bits at which its fields start, from the specification's summary tables.
type layout struct {
	prefix                                           string
	partition, selector, digits, endpoints, weightAt int
}

var layouts = map[int]layout{
	0:  {prefix: "1000", digits: 19, endpoints: 29, weightAt: 65},
	1:  {prefix: "101011", endpoints: 21, weightAt: 69},
	2:  {prefix: "10111", partition: 20, endpoints: 25, weightAt: 73},
	3:  {prefix: "11000", partition: 20, digits: 24, endpoints: 53, weightAt: 89},
	4:  {prefix: "11001", partition: 20, digits: 25, endpoints: 53, weightAt: 89},
	5:  {prefix: "11010", endpoints: 20, weightAt: 68},
	6:  {prefix: "11011", selector: 20, digits: 22, endpoints: 36, weightAt: 66},
	7:  {prefix: "11100", partition: 20, digits: 25, endpoints: 53, weightAt: 89},
	9:  {prefix: "11110", partition: 28, endpoints: 33, weightAt: 97},
	10: {prefix: "010", digits: 20, endpoints: 33, weightAt: 65},
	11: {prefix: "00", selector: 19, digits: 21, endpoints: 34, weightAt: 66},
	12: {prefix: "011", digits: 20, endpoints: 33, weightAt: 81},
	13: {prefix: "11111", selector: 28, endpoints: 30, weightAt: 94},
	14: {prefix: "10110", endpoints: 28, weightAt: 92},
	15: {prefix: "1010000", endpoints: 30, weightAt: 62},
	16: {prefix: "101010", partition: 29, endpoints: 34, weightAt: 98},
	17: {prefix: "101001", endpoints: 29, weightAt: 61},
	18: {prefix: "1001", endpoints: 19, weightAt: 49},
}

type testBlock [16]byte

func (b *testBlock) field(at, bits int) (value int) {
	for i := range bits {
		value |= int(b[(at+i)/8]>>((at+i)%8)&1) << i
	}
	return value
}

func (b *testBlock) setField(at, bits, value int) {
	for i := range bits {
		b[(at+i)/8] &^= 1 << ((at + i) % 8)
		b[(at+i)/8] |= byte(value>>i&1) << ((at + i) % 8)
	}
}

func randomBlock(random *rand.Rand, number int) (b testBlock) {
	for i := range b {
		b[i] = byte(random.Uint32())
	}
	for i, digit := range layouts[number].prefix {
		b.setField(i, 1, int(digit-'0'))
	}
	if m := &modes[number]; m.subsets > 1 {
		b.setField(layouts[number].partition, int(m.partitionBits), random.IntN(len(m.partitions)))
	}
	return b
}

// idealEndpoint is an endpoint value's place in its range, scaled to 255.
func (b *testBlock) idealEndpoint(m *mode, l layout, i int) float64 {
	count := 2 * m.channels * m.subsets
	bits := (l.weightAt - l.endpoints) / count
	low := b.field(l.endpoints+i*bits, bits)
	if l.digits == 0 {
		return 255 * float64(low) / float64(int(1)<<bits-1)
	}
	radix, perGroup, groupBits := 3, 5, 8
	if m.radix == 5 {
		radix, perGroup, groupBits = 5, 3, 7
	}
	at := l.digits + i/perGroup*groupBits
	digit := b.field(at, min(groupBits, l.endpoints-at)) / int(math.Pow(float64(radix), float64(i%perGroup))) % radix
	place := float64(low>>1*radix+digit) / float64(radix<<bits-1)
	if low%2 == 1 {
		place = 1 - place
	}
	return 255 * place
}

// idealTexels decodes a block with real numbers.
func (b *testBlock) idealTexels(number int) (texels [64]float64) {
	m, l := &modes[number], layouts[number]
	subsets := oneSubset[0].subsets
	if m.subsets > 1 {
		subsets = m.partitions[b.field(l.partition, int(m.partitionBits))].subsets
	}
	secondPlane := 3
	if l.selector > 0 {
		secondPlane = b.field(l.selector, 2)
	}
	at := l.weightAt
	for i := range 16 {
		bits := int(m.weightBits)
		if strings.IndexByte(subsets, subsets[i]) == i {
			bits--
		}
		nextWeight := func() float64 {
			at += bits
			return float64(b.field(at-bits, bits)) / float64(int(1)<<m.weightBits-1)
		}
		first := nextWeight()
		texelWeights := [4]float64{first, first, first, first}
		if m.dualPlane {
			texelWeights[secondPlane] = nextWeight()
		}
		for c, stored := range map[int][4]int{2: {0, 0, 0, 1}, 3: {0, 1, 2, -1}, 4: {0, 1, 2, 3}}[m.channels] {
			texels[4*i+c] = 255
			if value := 2 * (int(subsets[i]-'0')*m.channels + stored); stored >= 0 {
				low, high := b.idealEndpoint(m, l, value), b.idealEndpoint(m, l, value+1)
				texels[4*i+c] = low + texelWeights[c]*(high-low)
			}
		}
	}
	return texels
}

func TestEachModeDecodesAsRealNumbersDo(t *testing.T) {
	for number := range layouts {
		random := rand.New(rand.NewPCG(1, uint64(number)))
		// Rounding accounts for two steps. Weights are 64ths, and the finer ones are up to one of those from even spacing.
		tolerance := 2 + 255.0/64*[]float64{1: 0, 2: 0.34, 3: 0.43, 4: 0.87, 5: 0.97}[modes[number].weightBits]
		for range 300 {
			block := randomBlock(random, number)
			var got [64]byte
			Decode(got[:], block[:])
			for i, want := range block.idealTexels(number) {
				if math.Abs(float64(got[i])-want) > tolerance {
					t.Fatalf("mode %d, block %x: byte %d is %d, want %.1f", number, block, i, got[i], want)
				}
			}
		}
	}
}

func TestBC7IsCloseInEachMode(t *testing.T) {
	for number := range layouts {
		random := rand.New(rand.NewPCG(2, uint64(number)))
		// The endpoints of modes 2 and 7 are coarse, and mode 6 has other weights.
		tolerance := map[int]int{1: 3, 2: 5, 3: 2, 5: 2, 6: 6, 7: 5}[modes[number].bc7Mode]
		if number == 18 {
			tolerance = 14 // half of its weights have no equal
		}
		for range 2000 {
			block := randomBlock(random, number)
			want, got := decodeBothWays(block)
			for i := range got {
				isOpaque := i%4 == alphaChannel && modes[number].channels == 3
				if miss := int(got[i]) - int(want[i]); max(miss, -miss) > tolerance || isOpaque && got[i] != 255 {
					t.Fatalf("mode %d, block %x: byte %d is %d, want %d", number, block, i, got[i], want[i])
				}
			}
		}
	}
}

func decodeBothWays(block testBlock) (direct, throughBC7 [64]byte) {
	var transcoded [16]byte
	Decode(direct[:], block[:])
	TranscodeToBC7(transcoded[:], block[:])
	bcn.DecodeBC7(throughBC7[:], transcoded[:])
	return direct, throughBC7
}

func TestSolidAndInvalidBlocksAreExact(t *testing.T) {
	magenta := [4]byte{255, 0, 255, 255}
	cases := map[testBlock][4]byte{{0x45}: magenta}
	for _, number := range []int{2, 3, 4, 7, 9, 16} {
		block := randomBlock(rand.New(rand.NewPCG(3, 0)), number)
		block.setField(layouts[number].partition, int(modes[number].partitionBits), len(modes[number].partitions))
		cases[block] = magenta
	}
	for i := range 256 {
		color := [4]byte{byte(i), byte(255 - i), byte(7 * i), byte(3 * i)}
		block := testBlock{0x17}
		for c, value := range color {
			block.setField(5+8*c, 8, int(value))
		}
		cases[block] = color
	}
	for block, color := range cases {
		direct, throughBC7 := decodeBothWays(block)
		if want := [64]byte(bytes.Repeat(color[:], 16)); direct != want || throughBC7 != want {
			t.Errorf("block %x gives %v, and through BC7 %v, want %v", block, direct, throughBC7, color)
		}
	}
}
