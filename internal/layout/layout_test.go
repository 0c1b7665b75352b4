package layout

import (
	"reflect"
	"strings"
	"testing"
)

func TestElementsArePackedWithoutGaps(t *testing.T) {
	type (
		particle struct {
			Position [3]float32 `gpu:"fixed,bits=21,min=-512,max=512"`
			Alive    bool
			Velocity [3]float32 `gpu:"half"`
			Age      float32    `gpu:"half"`
		}
		padded struct {
			A uint8
			B float64
			C int16
			_ [7]uint32
			D uint8
		}
		nested struct {
			Inner [2]struct{ X, Y float32 } `gpu:"half"`
		}
	)
	for element, words := range map[reflect.Type]int{
		reflect.TypeFor[particle](): 4, reflect.TypeFor[padded](): 3, reflect.TypeFor[nested](): 2, reflect.TypeFor[[33]bool](): 2,
	} {
		if e, err := Of(element); err != nil || e.Words != words {
			t.Errorf("%v takes %+v, %v; want %d words", element, e, err, words)
		}
	}
}

func TestFixedPointCoversItsRangeWithTheFinestStep(t *testing.T) {
	for tag, want := range map[string]Fixed{
		"fixed,bits=8,min=0,max=1":         {Step: 0x1p-8, Highest: 255},
		"fixed,bits=16,min=-100,max=100":   {Step: 0x1p-8, Lowest: -25600, Highest: 25600},
		"fixed, max=-1, min=-2.9, bits=4":  {Step: 0.125, Lowest: -24, Highest: -9, Origin: -9},
		"fixed,bits=24,min=0,max=16777216": {Step: 1, Highest: 1<<24 - 1},
		"fixed,bits=2,min=0.375,max=1.375": {Step: 0.5, Highest: 3},
	} {
		if got, err := parseTag(tag, Number{}); err != nil || got.Fixed != want {
			t.Errorf("%s gives %+v, %v; want %+v", tag, got.Fixed, err, want)
		}
	}
}

func TestBadTagsAndTypesAreExplained(t *testing.T) {
	tagged := func(tag string) reflect.Type {
		return reflect.StructOf([]reflect.StructField{{Name: "X", Type: reflect.TypeFor[float32](), Tag: reflect.StructTag(`gpu:"` + tag + `"`)}})
	}
	for element, want := range map[reflect.Type]string{
		tagged("halve"):                              `it must be "half"`,
		tagged("fixed,bits=8"):                       "of the form",
		tagged("fixed,bits=8,min=0,min=1"):           "of the form",
		tagged("fixed,bits=8,min=0,max=one"):         "of the form",
		tagged("fixed,bits=25,min=0,max=1"):          "from 1 to 24",
		tagged("fixed,bits=NaN,min=0,max=1"):         "from 1 to 24",
		tagged("fixed,bits=8,min=1,max=1"):           "less than max",
		tagged("fixed,bits=8,min=NaN,max=1"):         "less than max",
		tagged("fixed,bits=8,min=0,max=Inf"):         "too wide",
		tagged("fixed,bits=16,min=1e6,max=1000001"):  "use fewer bits",
		reflect.TypeFor[struct{ Name string }]():     ".Name is a string",
		reflect.TypeFor[struct{ _ int32 }]():         "no numbers",
		reflect.TypeFor[[MaxElementSize + 1]uint8](): "use a buffer",
	} {
		if _, err := Of(element); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", element, err, want)
		}
	}
}
