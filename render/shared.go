package render

import (
	"embed"

	"github.com/scoria/scoria/shaders"
)

// This file holds what shaders in Go can use of the package.
//
//go:embed shared.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// DrawArgs is the arguments of an indirect draw.
type DrawArgs struct{ Vertices, Instances, FirstVertex, FirstInstance uint32 }

// IndexedDrawArgs is the arguments of an indirect, indexed draw. BaseVertex is added to each index.
type IndexedDrawArgs struct {
	Indices, Instances, FirstIndex uint32
	BaseVertex                     int32
	FirstInstance                  uint32
}
