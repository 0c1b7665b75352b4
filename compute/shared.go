package compute

import (
	"embed"

	"github.com/scoria/scoria/shaders"
)

// This file holds what shaders in Go can use of the package.
//
//go:embed shared.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// Groups is the size of an indirect dispatch, in workgroups. It must stay within the device's Limits.Groups.
type Groups struct{ X, Y, Z uint32 }
