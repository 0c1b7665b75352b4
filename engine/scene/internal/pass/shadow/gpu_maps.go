package shadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

type mergeInputs struct {
	byKernel           sl.Buffer[uint32]
	byHardware, merged sl.Image
}

// mergedRows is the texels that a thread takes. With one, starting the threads would take longer than the copying.
const mergedRows = 4

// mergeDepths keeps the nearer of each texel's two.
//
//scoria:group 32, 4
func mergeDepths(t sl.Thread, in mergeInputs) {
	width, height := in.merged.Size()
	for row := range mergedRows {
		y := min(mergedRows*t.Y+row, height-1)
		depth := sl.Max(math.Float32frombits(*in.byKernel.At(y*width + t.X)), in.byHardware.Load(t.X, y)[0])
		in.merged.Store(t.X, y, mgl32.Vec4{depth})
	}
}
