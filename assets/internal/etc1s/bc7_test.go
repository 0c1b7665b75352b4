package etc1s

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/assets/internal/bcn"
)

// rmsError transcodes a block, whose alpha is its green if it has one, and returns the error of its worst channel.
func rmsError(colors palette, selectors uint32, hasAlpha bool) float64 {
	codebook := Codebook{palettes: []palette{colors}, selectors: []uint32{selectors}}
	block := make([]byte, IndexBytes)
	if hasAlpha {
		block = make([]byte, 2*IndexBytes)
	}
	var transcoded [16]byte
	var want, got [64]byte
	codebook.Decode(want[:], block)
	codebook.TranscodeToBC7(transcoded[:], block)
	bcn.DecodeBC7(got[:], transcoded[:])
	var sums [4]float64
	for i := range got {
		sums[i%4] += math.Pow(float64(got[i])-float64(want[i]), 2)
	}
	return math.Sqrt(slices.Max(sums[:]) / 16)
}

func TestBlocksOfOneColorAreExactInBC7(t *testing.T) {
	for base := range 32 {
		for intensity := range modifiers {
			for selector := range uint32(4) {
				colors := newPalette([3]int{base, 31 - base, base / 2}, intensity)
				if worst := rmsError(colors, selector*lowBits, base%2 == 0); worst > 0 {
					t.Errorf("%v is off by %.1f", colors[selector], worst)
				}
			}
		}
	}
}

func TestUnclampedBlocksAreCloseInBC7(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 20000 {
		intensity := random.IntN(7) // the last table is always clamped
		small, large := modifiers[intensity][2], modifiers[intensity][3]
		margin := large/8 + 1
		channel := func() int { return margin + random.IntN(32-2*margin) }
		colors, selectors := newPalette([3]int{channel(), channel(), channel()}, intensity), random.Uint32()
		// With exact endpoints, BC7's inner colours would be 11/32 of the way out. Rounding to 7 bits adds to that.
		tolerance := float64(large)*11/32 - float64(small) + 1.5
		if worst := rmsError(colors, selectors, i%2 == 0); worst > tolerance {
			t.Fatalf("%v with selectors %x is off by %.1f, want at most %.1f", colors, selectors, worst, tolerance)
		}
	}
}
