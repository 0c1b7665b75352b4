package gputest

import (
	"path/filepath"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// Program is the source of a kernel as a file called test.comp.
func Program[In any](source string) shaders.Program[In] {
	return shaders.GLSL[In](precompiledFiles("test.comp", source), "test.comp")
}

// Kernel compiles a source.
func Kernel[In any](t testing.TB, d *gpu.Device, source string, constants ...shaders.Constant) *compute.Kernel[In] {
	t.Helper()
	return Must(compute.NewKernel(d, Program[In](source).With(constants...)))(t)
}

// Zeros makes a buffer of n elements.
func Zeros[T any](t testing.TB, d *gpu.Device, n int) gpu.Buffer[T] {
	t.Helper()
	return Must(gpu.NewBuffer[T](d, n, gpu.BufferConfig{}))(t)
}

// Result submits the list and reads a buffer.
func Result[T any](t testing.TB, d *gpu.Device, c *gpu.Commands, b gpu.Buffer[T]) []T {
	t.Helper()
	Check(t, c.Submit())
	return Must(gpu.Read(d, b))(t)
}

// WantEqual ends the test at the first difference.
func WantEqual[T comparable](t testing.TB, got, want []T) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("element %d is %v, want %v", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d elements, want %d", len(got), len(want))
	}
}

// BufferOf uploads elements.
func BufferOf[T any](t testing.TB, d *gpu.Device, elements ...T) gpu.Buffer[T] {
	t.Helper()
	return Must(gpu.NewBufferFrom(d, elements, gpu.BufferConfig{}))(t)
}

// FullScreen is a vertex shader whose three vertices cover the target.
const FullScreen = `void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.5, 1); }`

// Stages is the sources of a pipeline as files called test.vert and test.frag.
func Stages[In any](vertex, fragment string) shaders.Program[In] {
	return shaders.GLSL[In](precompiledFiles("test.vert", vertex, "test.frag", fragment), "test.vert", "test.frag")
}

// Pipeline compiles two sources.
func Pipeline[In any](t testing.TB, d *gpu.Device, vertex, fragment string, config render.PipelineConfig) *render.Pipeline[In] {
	t.Helper()
	return Must(render.NewPipeline(d, Stages[In](vertex, fragment), config))(t)
}

// WithoutSourcePaths is a flag for go build that makes main packages under root forget where their source is, as in a shipped game.
// Unlike -trimpath, it does not compile all that they import over again.
func WithoutSourcePaths(root string) string {
	root, _ = filepath.Abs(root) // it fails only without a working folder, and then so does the build
	// The quotes allow for spaces. They may not come first, hence the harmless -e.
	return "-gcflags=-e '-trimpath=" + root + "=>shipped'"
}
