package gpu

import (
	"embed"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// This file holds what shaders in Go can use of the package.
//
//go:embed shared.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Buffer is a typed array on a device. It serves as storage, vertices, indices or
// indirect arguments. T is made of numbers and bools, with no pointers.
type Buffer[T any] = sl.Buffer[T]

// An Image is a texture, storage image or render target on a device; its use decides which.
type Image = sl.Image

// Format is the layout of a pixel.
type Format = sl.Format

// The formats. U is an unsigned integer, F a float, and the rest are normalised (UNORM), from 0 to 1.
const (
	// SRGB8 is colour as files and screens hold it, with linear alpha. Shaders see
	// linear colour, except through a GLSL storage image, which shows the bytes as they are.
	SRGB8    = sl.SRGB8
	RGBA8    = sl.RGBA8
	RG8      = sl.RG8
	R8       = sl.R8
	RGBA16F  = sl.RGBA16F
	RG16F    = sl.RG16F
	R16F     = sl.R16F
	RGBA32F  = sl.RGBA32F
	RG32F    = sl.RG32F
	R32F     = sl.R32F
	R32U     = sl.R32U
	Depth32F = sl.Depth32F
)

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
