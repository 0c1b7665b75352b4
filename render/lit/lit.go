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

// Config sets the quality of a scene's pictures.
type Config struct {
	// Samples is for MSAA, and 1 turns it off. It defaults to 4, which every device has.
	Samples int
	// ShadowSize is the side of each of the four shadow maps. It defaults to 2048, or to 1024 on a software driver.
	ShadowSize int
	// HardShadows samples the shadow map once for a pixel, in place of 3x3 percentage-closer filtering.
	HardShadows bool
	// Resolution, up to 1, is the render scale: the scene is drawn at that share of the target's width and height, and upscaled. It defaults to 1.
	Resolution float32
}

// A Light is a point, spot or directional light, which casts no shadow. The zero value is a white point light of one
// candela, which ends where it is too dim to see. [assets.Light.FillDefaults] writes those defaults into it when it is first used.
type Light = assets.Light
