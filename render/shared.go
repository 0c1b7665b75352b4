package render

import (
	"embed"
	"io/fs"

	"github.com/scoria/scoria/shaders"
)

// This file holds what shaders in Go can use of the package.
//
//go:embed shared.go
var source embed.FS

func init() { shaders.Register(struct{ fs.FS }{source}) } // wrapped, so that the engine's folder is not watched

// DrawArgs is the size of an indirect draw.
type DrawArgs struct{ Vertices, Instances, FirstVertex, FirstInstance uint32 }

// IndexedDrawArgs is the size of an indirect, indexed draw. BaseVertex is added to each index.
type IndexedDrawArgs struct {
	Indices, Instances, FirstIndex uint32
	BaseVertex                     int32
	FirstInstance                  uint32
}
