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
	"github.com/scoria/scoria/internal/layout"
)

var errDiffers = errors.New("its result differs")

// A component is one number within an element or a pixel.
type component struct {
	offset, size int
	// value is nil for an integer, which must match exactly.
	value func([]byte) float64
	// These are what one unit in the last place adds to the tolerance: as a fraction of the value, and outright.
	relativeULP, absoluteULP float64
}

var (
	byteComponent   = component{size: 1, value: func(b []byte) float64 { return float64(b[0]) }, absoluteULP: 1}
	halfComponent   = component{size: 2, value: func(b []byte) float64 { return float64(float16.Frombits(binary.LittleEndian.Uint16(b)).Float32()) }, relativeULP: 1.0 / 1024}
	floatComponent  = component{size: 4, value: func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }}
	doubleComponent = component{size: 8, value: func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }}
)

func componentsOf(t reflect.Type, offset int) (all []component) {
	one := component{size: int(t.Size())}
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				all = append(all, componentsOf(f.Type, offset+int(f.Offset))...)
			}
		}
		return all
	case reflect.Array:
		for i := range t.Len() {
			all = append(all, componentsOf(t.Elem(), offset+i*int(t.Elem().Size()))...)
		}
		return all
	case reflect.Complex64:
		return componentsOf(reflect.TypeFor[[2]float32](), offset)
	case reflect.Complex128:
		return componentsOf(reflect.TypeFor[[2]float64](), offset)
	case reflect.Float32:
		one = floatComponent
	case reflect.Float64:
		one = doubleComponent
	default:
	}
	one.offset = offset
	return []component{one}
}

// arrayComponents lets a number that is stored in fewer bits be rounded the other way.
func (a *argument) arrayComponents() []component {
	all := componentsOf(a.Element, 0)
	for i := range all {
		switch n := a.packing().At(all[i].offset); n.Encoding {
		case layout.Half:
			all[i].relativeULP = halfComponent.relativeULP
		case layout.FixedPoint:
			all[i].absoluteULP = float64(n.Fixed.Step)
		case layout.Plain:
		}
	}
	return all
}

// layout returns the size of the argument's elements or pixels, and their components.
func (a *argument) layout() (size int, all []component) {
	if a.IsArray {
		return int(a.Element.Size()), a.arrayComponents()
	}
	if a.Element != nil {
		return int(a.Element.Size()), componentsOf(a.Element, 0)
	}
	info := format.Of((*gpu.Image)(a.at).Format())
	channel := component{size: info.ChannelBytes()}
	switch {
	case info.Numeric == format.Uint:
	case channel.size == byteComponent.size:
		channel = byteComponent
	case info.Numeric == format.Float && channel.size == halfComponent.size:
		channel = halfComponent
	case info.Numeric == format.Float && channel.size == floatComponent.size:
		channel = floatComponent
	}
	for size = info.Block.Bytes; channel.offset < size; channel.offset += channel.size {
		all = append(all, channel)
	}
	return size, all
}

// check compares the argument with the first setting's result.
func (a *argument) check(d *gpu.Device, tolerance float64) error {
	got, err := a.read(d)
	if err != nil || bytes.Equal(got, a.want) {
		return err
	}
	stride, components := a.layout()
	for _, c := range components {
		typical := c.meanMagnitude(a.want, stride)
		for at := c.offset; at < len(got); at += stride {
			have, want := got[at:at+c.size], a.want[at:at+c.size]
			switch {
			case bytes.Equal(have, want):
			case c.value == nil:
				return fmt.Errorf("%w in element %d of %s: its bytes are % x, not % x", errDiffers, at/stride, a.Path, have, want)
			case !c.near(c.value(have), c.value(want), typical, tolerance):
				return fmt.Errorf("%w in element %d of %s: %.7g, not %.7g", errDiffers, at/stride, a.Path, c.value(have), c.value(want))
			}
		}
	}
	return nil
}

// meanMagnitude is the mean magnitude of the finite values. A sum that nearly cancels is no more exact than its terms.
func (c component) meanMagnitude(data []byte, stride int) (mean float64) {
	for at := c.offset; c.value != nil && at < len(data); at += stride {
		if x := math.Abs(c.value(data[at:])); x <= math.MaxFloat64 {
			mean += x / float64(len(data)/stride)
		}
	}
	return mean
}

func (c component) near(got, want, typical, tolerance float64) bool {
	if math.IsNaN(want) || math.IsInf(want, 0) {
		return math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Abs(got-want) <= tolerance*typical+(tolerance+c.relativeULP)*math.Abs(want)+c.absoluteULP
}
