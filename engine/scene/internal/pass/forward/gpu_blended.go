package forward

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// viewDepth takes the row of the view matrix that points backward from the camera.
func viewDepth(backward mgl32.Vec4, point mgl32.Vec3) float32 { return -backward.Dot(point.Vec4(1)) }

type keyInputs struct {
	objects  sl.Buffer[shading.Object]
	first    int
	center   mgl32.Vec3
	backward mgl32.Vec4
	depths   sl.Buffer[float32]
	order    sl.Buffer[int32]
}

// keyInstances gives each of a node's instances the view depth of its mesh's centre, to be sorted by.
func keyInstances(t sl.Thread, in keyInputs) {
	matrix := in.objects.At(in.first + t.X).Matrix
	*in.depths.At(t.X) = viewDepth(in.backward, matrix.Apply(in.center.Vec4(1)))
	*in.order.At(t.X) = int32(in.first + t.X)
}
