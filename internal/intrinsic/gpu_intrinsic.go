package intrinsic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Interpolate blends the varyings of a triangle's corners as the rasteriser does. Floats are weighted, in 32 bits.
// Integers, bools and fields tagged gpu:"flat" come from a, the provoking vertex.
//
// The weights are barycentric coordinates. The first is taken to be what the other two leave of 1, so a float that is
// the same at all three corners comes out exactly.
func Interpolate[V any](a, b, c V, weights mgl32.Vec3) V { return interpolateOnHost(a, b, c, weights) }

// Helper says whether a kernel's thread is a helper invocation from here on. A helper prints nothing and its panics
// are not reported, but it still gives its neighbours their derivatives. Its stores are made, unless it has panicked.
// Helper(false) forgets such a panic, so pointers that were made since must not be used afterwards.
//
// On the CPU it does nothing.
func Helper(is bool) {} //nolint:revive // the name documents the argument

// IsHelper reports that a fragment is a helper invocation, whose result only its neighbours' derivatives can use. On the CPU it is false.
func IsHelper() bool { return false }

// Private returns the invocation's own variable of type T, which starts at zero. It has one of each type, in any stage.
// If the shader never reads it, the stores to it are dead code. On the CPU each call returns a new variable.
func Private[T any]() *T { return new(T) }

// UninitializedShared is [sl.Shared] for another variable of type T, whose contents are undefined until they are written.
// That spares each workgroup the clearing and its barrier.
func UninitializedShared[T any](t sl.Thread) *T { return &sl.Shared[uninitialized[T]](t).value }

type uninitialized[T any] struct{ value T }

// ClipDistances sets a vertex's gl_ClipDistance: only where all four are positive is a primitive drawn.
// It needs spirv.CapabilityClipDistance. On the CPU it does nothing.
func ClipDistances(distances mgl32.Vec4) {} //nolint:revive // the name documents the argument

// PrimitiveIndex returns the number of a fragment's triangle within its instance (gl_PrimitiveID).
// It needs spirv.CapabilityGeometry. On the CPU it is zero.
func PrimitiveIndex() uint32 { return 0 }

// SampleIndex returns the sample that a fragment shader runs for (gl_SampleID), and so makes it run for each.
// It needs spirv.CapabilitySampleRateShading. On the CPU it is zero.
func SampleIndex() int { return 0 }

// LoadSample returns one sample of a pixel of a multisampled colour or depth image, in any stage. Outside the image,
// and for a sample that it lacks, all four channels are zero. On the CPU an image has one sample.
func LoadSample(m sl.Image, x, y, sample int) mgl32.Vec4 {
	width, height := m.Size()
	if sample != 0 || uint(x) >= uint(width) || uint(y) >= uint(height) {
		return mgl32.Vec4{}
	}
	return m.Load(x, y)
}
