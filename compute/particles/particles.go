// Package particles simulates particles entirely on the GPU, and can draw any number of tiny ones.
//
// A [System] holds them, an [Emitter] says how they start, and [Forces] how they move. In a scene,
// lit.Particles draws a system, and emitters are nodes. docs/particles.md is the manual.
//
// The zero value of each plain struct is a good default, but a System, [Source] or [Kernel] needs its constructor.
// Any goroutine can make a system, and one at a time can use it.
//
// The live particles are kept at the front of their buffers, so a step costs what they do and not what the
// capacity does. gpu_pool.go describes the method, and gpu_cache.go and gpu_sort.go how a large system draws its points.
// gpu_coast.go describes the steps that store nothing.
package particles

import (
	"embed"

	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }
