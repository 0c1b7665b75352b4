// Package sl is the standard library of shaders written in Go: buffers and images, threads and
// vertices, atomics, float32 maths, random numbers and noise. docs/language.md is the reference.
//
// All of it works on the CPU too, and it needs neither cgo nor a device. Package gpu makes
// buffers and images on a device; [BufferOf] and [ImageOf] wrap the host's own memory.
//
// A Buffer or Image is as safe to share as a slice: threads that write the same element need the atomics.
package sl

import (
	"embed"

	"github.com/scoria/scoria/shaders/internal/registry"
)

// The compiler has intrinsics for some of these functions, and compiles the rest as it would a user's.
//
//go:embed append.go array.go atomic.go buffer.go color.go format_gen.go geometry.go graphics.go half.go image.go
//go:embed math.go noise.go random.go sampler.go subgroup.go texture.go thread.go
var source embed.FS

func init() { registry.Add(source, registry.Embedded, 0) }
