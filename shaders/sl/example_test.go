package sl_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// The maths takes a number or any vector.
func ExampleMix() {
	fmt.Println(sl.Mix[float32](2, 4, 0.25), sl.Mix(mgl32.Vec2{0, 8}, mgl32.Vec2{4, 0}, 0.25))
	// Output: 2.5 [1 6]
}

// A kernel is a function, so one thread of it can be called on the host's own memory.
func ExampleBufferOf() {
	double := func(t sl.Thread, values sl.Buffer[float32]) { *values.At(t.X) *= 2 }
	values := []float32{1, 2, 3}
	double(sl.Thread{X: 2}, sl.BufferOf(values))
	fmt.Println(values)
	// Output: [1 2 6]
}
