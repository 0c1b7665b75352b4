// Package intrinsic has the shader built-ins that only the engine's own shaders use. The compiler replaces each
// function of gpu_intrinsic.go with its own code; their bodies are what runs on the CPU.
package intrinsic

import (
	"embed"

	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }
