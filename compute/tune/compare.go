package tune

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/x448/float16"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/format"
)

var errDiffers = errors.New("its result differs")

// A number is one within an element or a pixel.
type number struct {
	offset, size int
	// value is nil for an integer, which must match exactly. Step is what rounding may add to the tolerance, as a share of the value and outright.
	value                 func([]byte) float64
	relativeStep, oneStep float64
}

var (
	byteNumber   = number{size: 1, value: func(b []byte) float64 { return float64(b[0]) }, oneStep: 1}
	halfNumber   = number{size: 2, value: func(b []byte) float64 { return float64(float16.Frombits(binary.LittleEndian.Uint16(b)).Float32()) }, relativeStep: 1.0 / 1024}
	floatNumber  = number{size: 4, value: func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }}
	doubleNumber = number{size: 8, value: func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }}
)

func numbersOf(t reflect.Type, offset int) (all []number) {
	one := number{size: int(t.Size())}
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				all = append(all, numbersOf(f.Type, offset+int(f.Offset))...)
			}
		}
		return all
	case reflect.Array:
		for i := range t.Len() {
			all = append(all, numbersOf(t.Elem(), offset+i*int(t.Elem().Size()))...)
		}
		return all
	case reflect.Float32:
		one = floatNumber
	case reflect.Float64:
		one = doubleNumber
	default:
	}
	one.offset = offset
	return []number{one}
}

// layout returns the size of the argument's elements or pixels, and their numbers.
func (a *argument) layout() (size int, all []number) {
	if a.Element != nil {
		return int(a.Element.Size()), numbersOf(a.Element, 0)
	}
	info := format.Of((*gpu.Image)(a.at).Format())
	channel := number{size: info.ChannelBytes()}
	switch {
	case info.Numeric == format.Uint:
	case channel.size == byteNumber.size:
		channel = byteNumber
	case info.Numeric == format.Float && channel.size == halfNumber.size:
		channel = halfNumber
	case info.Numeric == format.Float && channel.size == floatNumber.size:
		channel = floatNumber
	}
	for size = info.Block.Bytes; channel.offset < size; channel.offset += channel.size {
		all = append(all, channel)
	}
	return size, all
}

// check holds the argument against the first setting's result.
func (a *argument) check(d *gpu.Device, tolerance float64) error {
	got, err := a.read(d)
	if err != nil || bytes.Equal(got, a.want) {
		return err
	}
	stride, numbers := a.layout()
	for _, n := range numbers {
		usual := n.usualSize(a.want, stride)
		for at := n.offset; at < len(got); at += stride {
			have, want := got[at:at+n.size], a.want[at:at+n.size]
			switch {
			case bytes.Equal(have, want):
			case n.value == nil:
				return fmt.Errorf("%w in element %d of %s: its bytes are % x, not % x", errDiffers, at/stride, a.Path, have, want)
			case !n.near(n.value(have), n.value(want), usual, tolerance):
				return fmt.Errorf("%w in element %d of %s: %.7g, not %.7g", errDiffers, at/stride, a.Path, n.value(have), n.value(want))
			}
		}
	}
	return nil
}

// usualSize is the mean magnitude of the finite values. A sum that nearly cancels is no more exact than its terms.
func (n number) usualSize(data []byte, stride int) (mean float64) {
	for at := n.offset; n.value != nil && at < len(data); at += stride {
		if x := math.Abs(n.value(data[at:])); x <= math.MaxFloat64 {
			mean += x / float64(len(data)/stride)
		}
	}
	return mean
}

func (n number) near(got, want, usual, tolerance float64) bool {
	if math.IsNaN(want) || math.IsInf(want, 0) {
		return math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Abs(got-want) <= tolerance*usual+(tolerance+n.relativeStep)*math.Abs(want)+n.oneStep
}
