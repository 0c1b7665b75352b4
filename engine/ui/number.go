package ui

import (
	"math"
	"reflect"
	"strconv"
	"strings"
)

// A number is a settable integer or float of any type, with the limits that edits keep to.
type number struct {
	reflect.Value
	low, high float64
}

func isNumber(t reflect.Type) bool {
	k := t.Kind()
	return k >= reflect.Int && k <= reflect.Uint64 || k == reflect.Float32 || k == reflect.Float64
}

func (v number) float() float64 {
	switch {
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	}
	return v.Float()
}

// bits tells values apart, NaN and the largest integers too.
func (v number) bits() uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	}
	return math.Float64bits(v.Float())
}

// set saturates at the ends of the type.
func (v number) set(x float64) {
	unused := 64 - v.Type().Bits()
	switch {
	case v.CanInt() && x >= float64(int64(math.MaxInt64)>>unused):
		v.SetInt(math.MaxInt64 >> unused)
	case v.CanInt():
		v.SetInt(int64(max(x, float64(int64(math.MinInt64)>>unused))))
	case v.CanUint() && x >= float64(uint64(math.MaxUint64)>>unused):
		v.SetUint(math.MaxUint64 >> unused)
	case v.CanUint():
		v.SetUint(uint64(max(x, 0)))
	case v.Kind() == reflect.Float32:
		v.SetFloat(clamp(x, -math.MaxFloat32, math.MaxFloat32))
	default:
		v.SetFloat(clamp(x, -math.MaxFloat64, math.MaxFloat64))
	}
}

func (v number) keepToLimits() {
	if x := v.float(); x < v.low || x > v.high {
		v.set(clamp(x, v.low, v.high))
	}
}

// stepDecimals are those of a step of a hundredth to a thousandth of the value.
func (v number) stepDecimals() int {
	const most = 300 // so that ten to that power is finite
	size := math.Abs(v.float())
	if size == 0 || !isFinite(size) {
		size = 1
	}
	return int(clamp(2-math.Floor(math.Log10(size*slack)), -most, most))
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// add keeps integers exact, which floats would not.
func (v number) add(steps, decimals int) {
	x := v.float()
	switch {
	case v.CanFloat() && !isFinite(x):
		v.SetFloat(0)
	case v.CanFloat():
		v.set(roundTo(x+float64(steps)*math.Pow10(-decimals), decimals))
	case v.CanInt():
		sum := v.Int() + int64(steps)
		if v.OverflowInt(sum) || (sum < v.Int()) != (steps < 0) {
			v.set(math.Inf(steps))
		} else {
			v.SetInt(sum)
		}
	default:
		sum := v.Uint() + uint64(steps)
		if v.OverflowUint(sum) || (sum < v.Uint()) != (steps < 0) {
			v.set(math.Inf(steps))
		} else {
			v.SetUint(sum)
		}
	}
	v.keepToLimits()
}

// parse leaves the value alone unless the text is a finite number that the type can hold.
func (v number) parse(text string) (ok bool) {
	text = strings.TrimSpace(text)
	switch {
	case v.CanInt():
		x, err := strconv.ParseInt(text, 10, v.Type().Bits())
		if err != nil {
			return false
		}
		v.SetInt(x)
	case v.CanUint():
		x, err := strconv.ParseUint(text, 10, v.Type().Bits())
		if err != nil {
			return false
		}
		v.SetUint(x)
	default:
		x, err := strconv.ParseFloat(text, v.Type().Bits())
		if err != nil || !isFinite(x) {
			return false
		}
		v.SetFloat(x)
	}
	v.keepToLimits()
	return true
}

func (v number) appendExact(text []byte) []byte {
	switch {
	case v.CanInt():
		return strconv.AppendInt(text, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(text, v.Uint(), 10)
	}
	return strconv.AppendFloat(text, v.Float(), 'g', -1, v.Type().Bits())
}

// appendShort rounds a float to fit its field.
func (v number) appendShort(text []byte) []byte {
	const digits = 4
	if !v.CanFloat() {
		return v.appendExact(text)
	}
	switch size := math.Abs(v.Float()); {
	case size >= 1e3 && size < 1e7:
		return strconv.AppendFloat(text, v.Float(), 'f', 0, 64)
	case size < 1:
		return strconv.AppendFloat(text, v.Float(), 'g', digits-1, 64)
	}
	return strconv.AppendFloat(text, v.Float(), 'g', digits, 64)
}
