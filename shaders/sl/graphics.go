package sl

import "github.com/go-gl/mathgl/mgl32"

// A Vertex is one invocation of a vertex shader, which is a func(Vertex, In) (position mgl32.Vec4, varyings V).
//
// For attributes, take a struct that embeds Vertex. Each other field comes from the buffer
// of its name among the inputs, or from the field of its name in a buffer's elements.
type Vertex struct{ Index, Instance int }

// Attributes is a Vertex, or a struct that embeds one.
type Attributes interface{ isVertex() }

func (Vertex) isVertex() {}

// FullScreen returns a corner of the one triangle that covers the target, and its
// texture coordinate, which runs from (0, 0) at the top left to (1, 1) at the bottom right.
func (v Vertex) FullScreen() (position mgl32.Vec4, uv mgl32.Vec2) {
	x, y := float32(v.Index&1*2), float32(v.Index&2)
	return mgl32.Vec4{2*x - 1, 2*y - 1, 0, 1}, mgl32.Vec2{x, 1 - y}
}

// A Fragment is one invocation of a fragment shader, which is a func(Fragment, V, In) Out.
// Out is a colour, or a struct with a field for each of the pass's colour targets.
type Fragment struct {
	// Pixel is the position in the target, from the top left; the first pixel's centre is (0.5, 0.5).
	Pixel mgl32.Vec2
	Depth float32
	// Back reports that the triangle faces away.
	Back bool
	// Point is the coordinate within a point sprite, from (0, 0) to (1, 1).
	Point mgl32.Vec2
	// Discarded is for tests that call a shader themselves. If it is not nil, Discard sets it.
	Discarded *bool
}

// Discard drops the fragment. The shader runs on, for its neighbours' derivatives, but writes nothing.
func (f Fragment) Discard() {
	if f.Discarded != nil {
		*f.Discarded = true
	}
}

// Dx returns the derivative of x from one pixel to the next on its right (GLSL's dFdx). On the CPU it is zero.
func Dx[T Floats](x T) T { return Scale(x, 0) }

// Dy returns the derivative of x from one pixel to the next below it (GLSL's dFdy). On the CPU it is zero.
func Dy[T Floats](x T) T { return Scale(x, 0) }

// Fwidth returns about how much x varies across a pixel.
func Fwidth[T Floats](x T) T { return Add(Abs(Dx(x)), Abs(Dy(x))) }
