package glsl

import (
	"runtime"
	"testing"
	"weak"
)

// A reload's reader refers to the version before, so a unit that kept it would keep every version.
func TestAUnitDoesNotKeepItsReader(t *testing.T) {
	source := new([]byte("void main() {}"))
	held := weak.Make(source)
	unit, err := Expand("a.comp", func(string) ([]byte, error) { return *source, nil })
	if err != nil {
		t.Fatal(err)
	}
	if runtime.GC(); held.Value() != nil {
		t.Error("what the reader refers to is still alive")
	}
	runtime.KeepAlive(unit)
}
