package obj

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scoria/scoria/internal/finite"
)

// numbers reads the rest of the statement, keeps as many as fit, and returns how many there were.
// They may be infinite or NaN. The error has no location.
func (s *scanner) numbers(into []float32, minCount int) (int, error) {
	n := 0
	for ; s.more(); n++ {
		v, ok := s.plainDecimal()
		if !ok {
			field := s.field()
			exact, ok := s.parseNumber(field)
			if !ok {
				return 0, fmt.Errorf("%.40q is not a number such as -1.5", field)
			}
			v = float32(exact)
		}
		if n < len(into) {
			into[n] = v
		}
	}
	if n < minCount {
		return 0, fmt.Errorf("there are %d numbers, and there must be at least %d", n, minCount)
	}
	return n, nil
}

// finiteNumbers is numbers for a material, where exporters write NaN for a value that was never set.
func (s *scanner) finiteNumbers(into []float32) (int, error) {
	n, err := s.numbers(into, 1)
	if err == nil && !finite.All(into...) {
		return 0, errors.New("a number is infinite, NaN or too large for 32 bits")
	}
	return n, err
}

// parseNumber also accepts the ways in which C libraries print NaN, such as -nan(ind) and 1.#QNAN, and
// the decimal comma of an exporter that follows its user's locale.
func (s *scanner) parseNumber(field []byte) (float64, bool) {
	field = bytes.TrimSuffix(field, []byte(",")) // as in "Kd 0.8, 0.1, 0.1"
	before, after, hasComma := bytes.Cut(field, []byte(","))
	if hasComma {
		field = slices.Concat(before, []byte("."), after)
	}
	v, err := strconv.ParseFloat(string(field), 64)
	if err == nil || math.IsInf(v, 0) {
		if hasComma {
			s.warnOnce("commas in numbers are taken as decimal points")
		}
		return v, true
	}
	unsigned := strings.ToLower(strings.TrimLeft(string(field), "+-"))
	return math.NaN(), strings.HasPrefix(unsigned, "1.#") || strings.HasPrefix(unsigned, "nan(") || unsigned == "nan" || unsigned == "nanq"
}

// plainDecimal is the fast path for a field like -1.5, as nearly all are. Up to 15 digits
// and a power of ten are both exact in a float64, so one division gives the value.
func (s *scanner) plainDecimal() (float32, bool) {
	text := s.rest
	divisor := 1.0
	if text[0] == '-' {
		text = text[1:]
		divisor = -1
	}
	n := 0
	point := -1
	digits := int64(0)
	for ; n < len(text) && text[n] > ' '; n++ {
		switch c := text[n]; {
		case c-'0' <= 9:
			digits = 10*digits + int64(c-'0')
		case c == '.' && point < 0:
			point = n
		default:
			return 0, false
		}
	}
	if n == 0 || n > 15 || point == n-1 {
		return 0, false
	}
	if point >= 0 {
		divisor *= math.Pow10(n - 1 - point)
	}
	s.rest = text[n:]
	return float32(float64(digits) / divisor), true
}
