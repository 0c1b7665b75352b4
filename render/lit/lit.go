// Package lit draws meshes with physically based shading, shadows and light from the sky.
//
// Most programs use it through package scene, which keeps a [World] for them, and meet only its
// meshes, materials, cameras and looks. docs/scenes.md is the manual.
//
// The zero value of each plain struct is a good default, except that a [Node] needs all of its fields. Types with a constructor need
// that. Constructors are safe from any goroutine. A renderer, and whatever it draws, is changed only by the goroutine that renders.
//
// The host uploads just the nodes that have changed. Kernels then work out world matrices, pose
// skinned meshes, cull objects into indirect draws, and sort lights into the cells of the view.
package lit

import (
	"embed"

	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }
