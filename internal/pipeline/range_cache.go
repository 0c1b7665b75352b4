package pipeline

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/scoria/scoria/internal/spirv"
)

// A rangeCache remembers for which inputs a stage's 32-bit variant is right. Asking the shader runs a range analysis,
// which is too slow for every dispatch. So the cache asks about boxes, with an interval for each parameter rounded
// out to powers of two, and later inputs mostly fall within a known one.
type rangeCache struct {
	// Any inputs within a small box are small. Any whose box contains a large one are taken as large.
	small, large []box
	current      box
}

// A box bounds each of a stage's parameters.
type box []spirv.Bounds

// maxBoxes caps the analyses for a program whose inputs keep changing in size. After that, unknown inputs count as
// large.
const maxBoxes = 16

// newRangeCache starts with buffers of any length, if the stage allows that. Then one that grows costs no analysis in the middle of a game.
func newRangeCache(stage *spirv.Shader) rangeCache {
	first := slices.Repeat(box{{High: spirv.NominalSize}}, len(stage.Parameters))
	anyLengths := slices.Clone(first)
	for i, name := range stage.Parameters {
		if strings.HasSuffix(name, spirv.LengthSuffix) {
			anyLengths[i].High = 1 << 31
		}
	}
	if !slices.Equal(anyLengths, first) && stage.AreSmall(anyLengths) {
		first = anyLengths
	}
	return rangeCache{small: []box{first}, current: make(box, len(first))}
}

func within(inner, outer spirv.Bounds) bool {
	return inner.Low >= outer.Low && inner.High <= outer.High
}

func (b box) contains(inner box) bool { return slices.EqualFunc(inner, b, within) }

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

// smallBox returns a known one that contains the current box, or nil.
func (c *rangeCache) smallBox() box {
	if i := slices.IndexFunc(c.small, func(b box) bool { return b.contains(c.current) }); i >= 0 {
		return c.small[i]
	}
	return nil
}

// areSmall answers for the current box, which the caller has filled with the inputs' own values.
func (c *rangeCache) areSmall(stage *spirv.Shader) bool {
	if c.smallBox() != nil {
		return true
	}
	for i, b := range c.current {
		c.current[i] = roundOutwards(b)
	}
	if slices.ContainsFunc(c.large, c.current.contains) || len(c.small)+len(c.large) >= maxBoxes {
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
	c.large = append(c.large, withoutShortLengths(c.current, stage))
	return false
}

// withoutShortLengths empties the bounds of short buffers, which are seldom why inputs are large. So a list that shrinks costs no analysis.
func withoutShortLengths(b box, stage *spirv.Shader) box {
	b = slices.Clone(b)
	for i, name := range stage.Parameters {
		if strings.HasSuffix(name, spirv.LengthSuffix) && b[i].High <= spirv.NominalSize {
			b[i] = spirv.Bounds{Low: math.MaxInt64, High: math.MinInt64}
		}
	}
	return b
}

// growLast extends the newest small box to cover the current one. It leaves as much headroom as it can, since a value
// that has grown tends to grow again.
func (c *rangeCache) growLast(stage *spirv.Shader) (grew bool) {
	last := &c.small[len(c.small)-1]
	for _, headroomBits := range []int{63, 4, 0} {
		grown := slices.Clone(*last)
		for i, b := range c.current {
			if b.High > grown[i].High {
				grown[i].High = b.High << min(headroomBits, bits.LeadingZeros64(uint64(b.High))-1)
			}
			if b.Low < grown[i].Low {
				low := min(b.Low, 0)
				grown[i].Low = low << min(headroomBits, max(bits.LeadingZeros64(uint64(^low))-1, 0))
			}
		}
		if stage.AreSmall(grown) {
			*last = grown
			return true
		}
	}
	return false
}
