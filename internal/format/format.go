// Package format describes the image formats. All that the engine knows of one is its row in [Table].
package format

import "slices"

// Info describes a format.
type Info struct {
	// Name is that of the constant, and Doc, if set, continues its comment.
	Name, Doc string
	// Vulkan is the VkFormat.
	Vulkan   int32
	Block    Block
	Channels int
	Numeric  Numeric
	Aspects  Aspects
	// GLSL is the layout qualifier of a storage image, or "" if the format cannot be one.
	GLSL string
}

// A Block is the smallest unit of an image's memory: a rectangle of texels, and its size.
type Block struct{ Width, Height, Bytes int }

// Grid returns how many blocks it takes to cover a rectangle of texels.
func (b Block) Grid(width, height int) (across, down int) {
	return (width + b.Width - 1) / b.Width, (height + b.Height - 1) / b.Height
}

// Numeric is how a channel's bits stand for a number.
type Numeric uint8

// The numeric formats.
const (
	Unorm Numeric = iota
	SRGB          // Unorm, with all but alpha sRGB-encoded
	Float
	Uint
	Snorm
)

// Aspects is a VkImageAspectFlags.
type Aspects uint32

// The aspects.
const (
	Color Aspects = 1 << iota
	Depth
	Stencil
)

// IsValid reports whether an sl.Format is one of the named ones.
func IsValid[Format ~uint8](f Format) bool { return int(f) < len(Table) }

// Of describes a valid sl.Format.
func Of[Format ~uint8](f Format) *Info { return &Table[f] }

// Named returns the sl.Format that has this name, or one that is not valid.
func Named(name string) uint8 {
	return uint8(slices.IndexFunc(Table, func(f Info) bool { return f.Name == name }))
}

// HasDepth reports whether the format has a depth aspect.
func (f *Info) HasDepth() bool { return f.Aspects&Depth != 0 }

// HasStencil reports whether the format has a stencil aspect.
func (f *Info) HasStencil() bool { return f.Aspects&Stencil != 0 }

// IsCompressed reports whether a block holds more than one texel.
func (f *Info) IsCompressed() bool { return f.Block.Width > 1 }

// ChannelBytes returns the size of each channel of an uncompressed format.
func (f *Info) ChannelBytes() int { return f.Block.Bytes / f.Channels }

// Size returns the bytes in a tightly packed rectangle of texels. Blocks at its edges count whole.
func (f *Info) Size(width, height int) int {
	across, down := f.Block.Grid(width, height)
	return across * down * f.Block.Bytes
}
