// Package waves has a vertex function for a material whose fragment function is in another package.
package waves

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	"github.com/scoria/scoria/shaders"
)

//go:embed waves.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

const gain = 1

// Inputs is the material's.
type Inputs struct{ renderer.Inputs }

// Vertex returns the vertex function, which is not exported.
func Vertex() func(renderer.Attributes, Inputs) (mgl32.Vec4, float32) { return vertex }

func vertex(v renderer.Attributes, _ Inputs) (mgl32.Vec4, float32) { return v.Position, gain }
