package gpu

import (
	"embed"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// This file holds what shaders in Go can use of the package.
//
//go:embed shared.go format_gen.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Buffer is a typed array on a device. It serves as storage, vertices, indices or
// indirect arguments. T is made of numbers and bools, with no pointers.
type Buffer[T any] = sl.Buffer[T]

// An Array is a Buffer whose layout the engine chooses, and whose fields can be stored in fewer bits. It is for shaders in Go.
type Array[T any] = sl.Array[T]

// An Image is a texture, storage image or render target on a device; its use decides which.
type Image = sl.Image

// Format is the layout of a pixel.
type Format = sl.Format

// A Sampler says how a texture is read. It is a plain value; the zero one is trilinear and repeats.
type Sampler = sl.Sampler

// Filter is how a sampler interpolates between texels.
type Filter = sl.Filter

// The filters.
const (
	Linear  = sl.Linear
	Nearest = sl.Nearest
)

// Wrap is a sampler's address mode: what it reads outside the texture.
type Wrap = sl.Wrap

// The address modes. Border is transparent black, or a depth of zero.
const (
	Repeat      = sl.Repeat
	ClampToEdge = sl.ClampToEdge
	Mirror      = sl.Mirror
	Border      = sl.Border
)

// Compare is a depth comparison. Depth is reversed: the greater is the nearer.
type Compare = sl.Compare

// The comparisons.
const (
	Less           = sl.Less
	Equal          = sl.Equal
	LessOrEqual    = sl.LessOrEqual
	Greater        = sl.Greater
	NotEqual       = sl.NotEqual
	GreaterOrEqual = sl.GreaterOrEqual
	Always         = sl.Always
)
