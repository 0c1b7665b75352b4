// Code generated from internal/format/table.go. DO NOT EDIT.

package gpu

import "github.com/scoria/scoria/shaders/sl"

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
	// DepthStencil is depth with 8 bits of stencil. The depth is a 32-bit float, or 24-bit UNORM on a device
	// that lacks that pair. Shaders can sample it, but the host cannot read or write the pixels.
	DepthStencil = sl.DepthStencil
	// BC1 to BC7SRGB are compressed in blocks of 4x4 texels, which shaders can read but not write.
	// Nearly every desktop GPU has them. BC1 is opaque, and BC1A has one bit of alpha.
	BC1      = sl.BC1
	BC1SRGB  = sl.BC1SRGB
	BC1A     = sl.BC1A
	BC1ASRGB = sl.BC1ASRGB
	BC2      = sl.BC2
	BC2SRGB  = sl.BC2SRGB
	BC3      = sl.BC3
	BC3SRGB  = sl.BC3SRGB
	BC4      = sl.BC4
	// BC4Signed and BC5Signed run from -1 to 1.
	BC4Signed = sl.BC4Signed
	BC5       = sl.BC5
	BC5Signed = sl.BC5Signed
	// BC6H holds half floats, which only in BC6HSigned can be negative.
	BC6H       = sl.BC6H
	BC6HSigned = sl.BC6HSigned
	BC7        = sl.BC7
	BC7SRGB    = sl.BC7SRGB
)
