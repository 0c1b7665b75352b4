package pipeline

import (
	"math"
	"math/bits"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// A sizeCache remembers which inputs a stage's variant for small ones is right for. The shader's
// own answer takes a range analysis, so it is asked about whole boxes of values, and seldom.
type sizeCache struct {
	// Any inputs within a small box are small. Any whose box holds a large one are taken as large.
	small, large []box
	current      box
}

// A box bounds each of a stage's parameters.
type box []spirv.Bounds

// mostBoxes ends the analyses of a program whose inputs keep changing in size. What is not known by then is large.
const mostBoxes = 16

func newSizeCache(parameters int) sizeCache {
	nominal := slices.Repeat(box{{High: spirv.NominalSize}}, parameters)
	return sizeCache{small: []box{nominal}, current: make(box, parameters)}
}

func within(inner, outer spirv.Bounds) bool {
	return inner.Low >= outer.Low && inner.High <= outer.High
}

func (b box) holds(inner box) bool { return slices.EqualFunc(inner, b, within) }

// roundUp takes a magnitude to a power of two.
func roundUp(n int64) int64 {
	switch {
	case n <= 0:
		return 0
	case n > 1<<62:
		return math.MaxInt64
	}
	return 1 << bits.Len64(uint64(n-1))
}

// roundOutwards takes bounds to powers of two.
func roundOutwards(b spirv.Bounds) spirv.Bounds {
	rounded := spirv.Bounds{High: roundUp(b.High)}
	if b.Low < 0 {
		rounded.Low = min(-roundUp(-b.Low), b.Low)
	} else if b.Low > 0 {
		rounded.Low = 1 << (bits.Len64(uint64(b.Low)) - 1)
	}
	return rounded
}

// areSmall answers for the current box, which the caller has filled with the inputs' own values.
func (c *sizeCache) areSmall(stage *spirv.Shader) bool {
	for i, b := range c.current {
		c.current[i] = roundOutwards(b)
	}
	switch {
	case slices.ContainsFunc(c.small, func(b box) bool { return b.holds(c.current) }):
		return true
	case slices.ContainsFunc(c.large, c.current.holds) || len(c.small)+len(c.large) >= mostBoxes:
		return false
	}
	if c.growLast(stage) {
		return true
	}
	// A box that reaches down to zero serves more inputs. But a quotient is small only if its divisor is known to be large.
	fromZero := slices.Clone(c.current)
	for i := range fromZero {
		fromZero[i].Low = min(fromZero[i].Low, 0)
	}
	for _, candidate := range []box{fromZero, c.current} {
		if stage.AreSmall(candidate) {
			c.small = append(c.small, slices.Clone(candidate))
			return true
		}
	}
	c.large = append(c.large, slices.Clone(c.current))
	return false
}

// growLast extends the newest small box to the current one. It leaves as much room as it can, since what has grown once tends to grow again.
func (c *sizeCache) growLast(stage *spirv.Shader) (grew bool) {
	last := &c.small[len(c.small)-1]
	for _, spareBits := range []int{63, 4, 0} {
		grown := slices.Clone(*last)
		for i, b := range c.current {
			if b.High > grown[i].High {
				grown[i].High = b.High << min(spareBits, bits.LeadingZeros64(uint64(b.High))-1)
			}
			if b.Low < grown[i].Low {
				low := min(b.Low, 0)
				grown[i].Low = low << min(spareBits, max(bits.LeadingZeros64(uint64(^low))-1, 0))
			}
		}
		if stage.AreSmall(grown) {
			*last = grown
			return true
		}
	}
	return false
}
