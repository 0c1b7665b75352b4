// Package lit describes what a scene shows: meshes, physically based materials, lights, particles, cameras and the look.
// Package scene places and draws them. A custom material is Go code that calls [Place] and [Shade]. docs/scenes.md is the manual.
//
// The zero value of each plain struct is a good default. Types with a constructor need that. Constructors are safe
// from any goroutine. Whatever a scene draws is changed only by the goroutine that renders it.
package lit

import (
	"embed"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Light is a point, spot or directional light, which casts no shadow. The zero value is a white point light of one
// candela, which ends where it is too dim to see. [assets.Light.FillDefaults] writes those defaults into it when it is first used.
type Light = assets.Light
