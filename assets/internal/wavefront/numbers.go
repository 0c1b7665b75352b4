package wavefront

import (
	"bytes"
	"math"
	"strconv"
)

// numbers reads the rest of the statement, keeps as many as fit, and returns how many there were.
// They may be infinite or NaN.
func (s *scanner) numbers(into []float32, least int) (int, error) {
	n := 0
	for ; s.more(); n++ {
		v, ok := s.plainDecimal()
		if !ok {
			field := s.field()
			if v, ok = parseNumber(field); !ok {
				return 0, s.errorf("%.40q is not a number such as -1.5", field)
			}
		}
		if n < len(into) {
			into[n] = v
		}
	}
	if n < least {
		return 0, s.errorf("there are %d numbers, and there must be at least %d", n, least)
	}
	return n, nil
}

func (s *scanner) finiteNumbers(into []float32, least int) (int, error) {
	n, err := s.numbers(into, least)
	if err == nil && !finite(into...) {
		return 0, s.errorf("a number is infinite, NaN or too large for 32 bits")
	}
	return n, err
}

func finite(values ...float32) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}

func parseNumber(field []byte) (float32, bool) {
	v, err := strconv.ParseFloat(string(field), 32)
	if err == nil || math.IsInf(v, 0) {
		return float32(v), true
	}
	return float32(math.NaN()), bytes.Contains(field, []byte("1.#")) || bytes.HasPrefix(field, []byte("-nan"))
}

// plainDecimal takes the next field if it is like -1.5, as nearly all are, faster than strconv would.
func (s *scanner) plainDecimal() (float32, bool) {
	text, divisor := s.rest, 1.0
	if text[0] == '-' {
		text, divisor = text[1:], -1
	}
	n, point, digits := 0, -1, int64(0)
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
