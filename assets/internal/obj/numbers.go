package obj

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scoria/scoria/internal/finite"
)

// numbers reads the rest of the statement, keeps as many as fit, and returns how many there were.
// They may be infinite or NaN.
func (s *scanner) numbers(into []float32, minCount int) (int, error) {
	n := 0
	for ; s.more(); n++ {
		v, ok := s.plainDecimal()
		if !ok {
			field := s.field()
			v, ok = parseNumber(field)
			if !ok {
				return 0, s.errorf("%.40q is not a number such as -1.5", field)
			}
		}
		if n < len(into) {
			into[n] = v
		}
	}
	if n < minCount {
		return 0, s.errorf("there are %d numbers, and there must be at least %d", n, minCount)
	}
	return n, nil
}

var errNotFinite = errors.New("a number is infinite, NaN or too large for 32 bits")

// materialNumbers returns a count of zero if one is NaN, which is how exporters write a value that was never set.
func (s *scanner) materialNumbers(into []float32) (int, error) {
	n, err := s.numbers(into, 1)
	if err == nil && slices.ContainsFunc(into, func(v float32) bool { return math.IsNaN(float64(v)) }) {
		s.warnOnce("a statement that has NaN is ignored")
		return 0, nil
	}
	if err == nil && !finite.All(into...) {
		return 0, s.errorf("%w", errNotFinite)
	}
	return n, err
}

// parseNumber also accepts the ways in which C libraries print NaN, such as -nan(ind) and 1.#QNAN.
func parseNumber(field []byte) (float32, bool) {
	v, err := strconv.ParseFloat(string(field), 32)
	if err == nil || math.IsInf(v, 0) {
		return float32(v), true
	}
	unsigned := strings.ToLower(strings.TrimLeft(string(field), "+-"))
	return float32(math.NaN()), strings.HasPrefix(unsigned, "1.#") || strings.HasPrefix(unsigned, "nan(") || unsigned == "nan" || unsigned == "nanq"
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
