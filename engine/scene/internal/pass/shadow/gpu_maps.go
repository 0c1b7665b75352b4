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

// merge keeps the nearer of a texel's two depths.
func (in mergeInputs) merge(x, y int) {
	width, _ := in.merged.Size()
	depth := sl.Max(math.Float32frombits(*in.byKernel.At(y*width + x)), in.byHardware.Load(x, y)[0])
	in.merged.Store(x, y, mgl32.Vec4{depth})
}

// mergedRows is the texels that a thread takes. With one, starting the threads would take longer than the copying.
const mergedRows = 4

//scoria:group 32, 4
func mergeDepths(t sl.Thread, in mergeInputs) {
	_, height := in.merged.Size()
	for row := range mergedRows {
		in.merge(t.X, min(mergedRows*t.Y+row, height-1))
	}
}
