package etc1s

import (
	"math/rand/v2"
	"testing"

	"github.com/scoria/scoria/assets/internal/bcn"
)

// worstError transcodes a block, whose alpha is its green if it has one, and returns how far any channel has moved.
func worstError(colors palette, selectors uint32, hasAlpha bool) (worst int) {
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
	for i := range got {
		worst = max(worst, int(got[i])-int(want[i]), int(want[i])-int(got[i]))
	}
	return worst
}

func TestBlocksOfOneColorAreExactInBC7(t *testing.T) {
	for base := range 32 {
		for intensity := range modifiers {
			for selector := range uint32(4) {
				colors := newPalette([3]int{base, 31 - base, base / 2}, intensity)
				if worst := worstError(colors, selector*lowBits, base%2 == 0); worst > 0 {
					t.Errorf("%v is off by %d", colors[selector], worst)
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
		// BC7's inner colours are 11/32 of the way out, and its endpoints are rounded to 7 bits.
		tolerance := large*11/32 - small + 3
		if worst := worstError(colors, selectors, i%2 == 0); worst > tolerance {
			t.Fatalf("%v with selectors %x is off by %d, want at most %d", colors, selectors, worst, tolerance)
		}
	}
}
