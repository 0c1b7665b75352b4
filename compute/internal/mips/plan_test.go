package mips

import (
	"math/bits"
	"os"
	"testing"
)

// Running the shader at every size would take hours, so this holds the plans to the shader's needs.
func TestEverySizeHasAPlanThatFits(t *testing.T) {
	const scratch = 128 << 20 / scratchTexelSize
	stride := 2                          // how fast the sizes thin out
	if os.Getenv("SCORIA_FULL") == "1" { // gputest.Full, which imports this package
		stride = 0
	}
	for _, caps := range []capabilities{{maxLevels, 32, scratch}, {maxLevels, 4, scratch}, {minLevels, 0, scratch}} {
		for n := 2; n <= 32768; n += 1 + n/512*stride {
			for _, size := range [][2]int{{n, n}, {n, n*7919%16384 + 1}} {
				levels := bits.Len(uint(max(size[0], size[1]))) - 1
				steps, scratchTexels := plan(size, levels, caps), 0
				for from := 0; from < levels; from += steps[from].levels {
					s := steps[from]
					if from > 0 {
						scratchTexels += area(s.source)
					}
					if s.levels < 1 || s.levels > caps.levels || scratchTexels > scratch || s.method == tileMethod && sharedNeed(s) > sharedTexels {
						t.Fatalf("%v from level %d: %+v, with %d scratch texels", size, from, s, scratchTexels)
					}
				}
			}
		}
	}
}

// sharedNeed works upwards from a tile, a texel more for each odd level.
func sharedNeed(s step) (texels int) {
	extent := [2]int{s.tile, s.tile}
	for level := s.levels; level >= 1; level-- {
		size, above := mipSize(s.source, level), mipSize(s.source, level-1)
		texels += min(extent[0], size[0]) * min(extent[1], size[1])
		extent = [2]int{2*extent[0] + above[0]%2, 2*extent[1] + above[1]%2}
	}
	return texels
}
