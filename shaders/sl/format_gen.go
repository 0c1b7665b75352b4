// Code generated from internal/format/table.go. DO NOT EDIT.

package sl

// The formats. U is an unsigned integer, F a float, and the rest are normalised (UNORM), from 0 to 1.
const (
	// SRGB8 is colour as files and screens hold it, with linear alpha. Shaders see
	// linear colour, except through a GLSL storage image, which shows the bytes as they are.
	SRGB8    Format = 0
	RGBA8    Format = 1
	RG8      Format = 2
	R8       Format = 3
	RGBA16F  Format = 4
	RG16F    Format = 5
	R16F     Format = 6
	RGBA32F  Format = 7
	RG32F    Format = 8
	R32F     Format = 9
	R32U     Format = 10
	Depth32F Format = 11
	// DepthStencil is depth with 8 bits of stencil. The depth is a 32-bit float, or 24-bit UNORM on a device
	// that lacks that pair. Shaders can sample it, but the host cannot read or write the pixels.
	DepthStencil Format = 12
	// BC1 to BC7SRGB are compressed in blocks of 4x4 texels, which shaders can read but not write.
	// Nearly every desktop GPU has them. BC1 is opaque, and BC1A has one bit of alpha.
	BC1      Format = 13
	BC1SRGB  Format = 14
	BC1A     Format = 15
	BC1ASRGB Format = 16
	BC2      Format = 17
	BC2SRGB  Format = 18
	BC3      Format = 19
	BC3SRGB  Format = 20
	BC4      Format = 21
	// BC4Signed and BC5Signed run from -1 to 1.
	BC4Signed Format = 22
	BC5       Format = 23
	BC5Signed Format = 24
	// BC6H holds half floats, which only in BC6HSigned can be negative.
	BC6H       Format = 25
	BC6HSigned Format = 26
	BC7        Format = 27
	BC7SRGB    Format = 28
)
