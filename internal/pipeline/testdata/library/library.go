// Package library is shader code in another package. The tests edit a copy of it.
package library

import (
	"embed"
	"os"

	"github.com/scoria/scoria/shaders"
)

//go:embed library.go
var Source embed.FS

// RegisterFolder stands for a package's own call, made where its folder exists.
func RegisterFolder(dir string) { shaders.Register(os.DirFS(dir)) }

func Scaled(x uint32) uint32 { return x * 1 }
