package layout

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const (
	halfBits = 16
	// maxFixedBits is a float32's precision. Every fixed-point value is a float32 exactly.
	maxFixedBits = 24
	// maxStepExponent keeps a step, its reciprocal and their products with any code among the normal floats.
	maxStepExponent = 100
)

// Fixed is a fixed-point format. A value is an integer code times Step. That is a power of two, so every device
// decodes alike, and a value that is loaded and stored again does not change.
type Fixed struct {
	Step float32
	// The codes run from Lowest to Highest. They are stored less Origin, modulo 2^bits. Origin is the code that is nearest
	// to zero, so that cleared memory holds it.
	Lowest, Highest, Origin int32
}

var errTag = errors.New(`it must be "half", or of the form "fixed,bits=16,min=-1,max=1"`)

// parseTag returns the encoding that a field's gpu tag asks for. Without a tag it is the one around the field.
func parseTag(tag string, around Number) (Number, error) {
	switch tag {
	case "", "flat", "pointsize", "depth": // the others are for a struct that also serves as a stage's outputs
		return around, nil
	case "half":
		return Number{Encoding: Half, Bits: halfBits}, nil
	}
	options := strings.Split(strings.ReplaceAll(tag, " ", ""), ",")
	values := map[string]float64{}
	for _, option := range options[1:] {
		name, text, _ := strings.Cut(option, "=")
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || name != "bits" && name != "min" && name != "max" {
			return Number{}, errTag
		}
		values[name] = value
	}
	if options[0] != "fixed" || len(options) != 4 || len(values) != 3 {
		return Number{}, errTag
	}
	bits := values["bits"]
	if bits != math.Trunc(bits) || bits < 1 || bits > maxFixedBits {
		return Number{}, fmt.Errorf("bits must be a whole number from 1 to %d", maxFixedBits)
	}
	fixed, err := newFixed(int(bits), values["min"], values["max"])
	return Number{Encoding: FixedPoint, Bits: int(bits), Fixed: fixed}, err
}

// newFixed finds the finest step with which 2^bits steps cover a range.
func newFixed(bits int, low, high float64) (Fixed, error) {
	if isOrdered := low < high; !isOrdered { // a NaN is not
		return Fixed{}, errors.New("min must be less than max")
	}
	codes := math.Ldexp(1, bits)
	for exponent := -maxStepExponent; exponent <= maxStepExponent; exponent++ {
		step := math.Ldexp(1, exponent)
		lowest := math.Floor(low / step)
		highest := math.Ceil(high / step)
		if covers := highest-lowest <= codes; !covers {
			continue
		}
		if max(-lowest, highest) > 1<<maxFixedBits {
			return Fixed{}, fmt.Errorf("a float32 has no steps of %g so far from zero; use fewer bits, or store an offset", step)
		}
		highest = min(highest, lowest+codes-1)
		return Fixed{Step: float32(step), Lowest: int32(lowest), Highest: int32(highest), Origin: int32(min(max(0, lowest), highest))}, nil
	}
	return Fixed{}, errors.New("the range is too wide")
}
