package format

//go:generate go run ./internal/gen

// Table has a row for each image format. To add one, append a row and run go generate, which declares its
// constant in packages sl and gpu. A row's index is its constant's value, so the order must not change.
//
// The Vulkan column has numbers, so that programs without a device do not link the binding. A test checks the rows against vk.xml.
var Table = []Info{
	{
		Name: "SRGB8", Vulkan: 43, Block: texel(4), Channels: 4, Numeric: SRGB, Aspects: Color, GLSL: "rgba8",
		Doc: "is colour as files and screens hold it, with linear alpha. Shaders see\n" +
			"linear colour, except through a GLSL storage image, which shows the bytes as they are.",
	},
	{Name: "RGBA8", Vulkan: 37, Block: texel(4), Channels: 4, Numeric: Unorm, Aspects: Color, GLSL: "rgba8"},
	{Name: "RG8", Vulkan: 16, Block: texel(2), Channels: 2, Numeric: Unorm, Aspects: Color, GLSL: "rg8"},
	{Name: "R8", Vulkan: 9, Block: texel(1), Channels: 1, Numeric: Unorm, Aspects: Color, GLSL: "r8"},
	{Name: "RGBA16F", Vulkan: 97, Block: texel(8), Channels: 4, Numeric: Float, Aspects: Color, GLSL: "rgba16f"},
	{Name: "RG16F", Vulkan: 83, Block: texel(4), Channels: 2, Numeric: Float, Aspects: Color, GLSL: "rg16f"},
	{Name: "R16F", Vulkan: 76, Block: texel(2), Channels: 1, Numeric: Float, Aspects: Color, GLSL: "r16f"},
	{Name: "RGBA32F", Vulkan: 109, Block: texel(16), Channels: 4, Numeric: Float, Aspects: Color, GLSL: "rgba32f"},
	{Name: "RG32F", Vulkan: 103, Block: texel(8), Channels: 2, Numeric: Float, Aspects: Color, GLSL: "rg32f"},
	{Name: "R32F", Vulkan: 100, Block: texel(4), Channels: 1, Numeric: Float, Aspects: Color, GLSL: "r32f"},
	{Name: "R32U", Vulkan: 98, Block: texel(4), Channels: 1, Numeric: Uint, Aspects: Color, GLSL: "r32ui"},
	{Name: "Depth32F", Vulkan: 126, Block: texel(4), Channels: 1, Numeric: Float, Aspects: Depth},
	{
		Name: "DepthStencil", Vulkan: 130, Block: texel(5), Channels: 2, Numeric: Float, Aspects: Depth | Stencil,
		Doc: "is depth with 8 bits of stencil. The depth is a 32-bit float, or 24-bit UNORM on a device\n" +
			"that lacks that pair. Shaders can sample it, but the host cannot read or write the pixels.",
	},
	{
		Name: "BC1", Vulkan: 131, Block: bcBlock(8), Channels: 3, Numeric: Unorm, Aspects: Color,
		Doc: "to BC7SRGB are compressed in blocks of 4x4 texels, which shaders can read but not write.\n" +
			"Nearly every desktop GPU has them. BC1 is opaque, and BC1A has one bit of alpha.",
	},
	{Name: "BC1SRGB", Vulkan: 132, Block: bcBlock(8), Channels: 3, Numeric: SRGB, Aspects: Color},
	{Name: "BC1A", Vulkan: 133, Block: bcBlock(8), Channels: 4, Numeric: Unorm, Aspects: Color},
	{Name: "BC1ASRGB", Vulkan: 134, Block: bcBlock(8), Channels: 4, Numeric: SRGB, Aspects: Color},
	{Name: "BC2", Vulkan: 135, Block: bcBlock(16), Channels: 4, Numeric: Unorm, Aspects: Color},
	{Name: "BC2SRGB", Vulkan: 136, Block: bcBlock(16), Channels: 4, Numeric: SRGB, Aspects: Color},
	{Name: "BC3", Vulkan: 137, Block: bcBlock(16), Channels: 4, Numeric: Unorm, Aspects: Color},
	{Name: "BC3SRGB", Vulkan: 138, Block: bcBlock(16), Channels: 4, Numeric: SRGB, Aspects: Color},
	{Name: "BC4", Vulkan: 139, Block: bcBlock(8), Channels: 1, Numeric: Unorm, Aspects: Color},
	{Name: "BC4Signed", Vulkan: 140, Block: bcBlock(8), Channels: 1, Numeric: Snorm, Aspects: Color, Doc: "and BC5Signed run from -1 to 1."},
	{Name: "BC5", Vulkan: 141, Block: bcBlock(16), Channels: 2, Numeric: Unorm, Aspects: Color},
	{Name: "BC5Signed", Vulkan: 142, Block: bcBlock(16), Channels: 2, Numeric: Snorm, Aspects: Color},
	{Name: "BC6H", Vulkan: 143, Block: bcBlock(16), Channels: 3, Numeric: Float, Aspects: Color, Doc: "holds half floats, which only in BC6HSigned can be negative."},
	{Name: "BC6HSigned", Vulkan: 144, Block: bcBlock(16), Channels: 3, Numeric: Float, Aspects: Color},
	{Name: "BC7", Vulkan: 145, Block: bcBlock(16), Channels: 4, Numeric: Unorm, Aspects: Color},
	{Name: "BC7SRGB", Vulkan: 146, Block: bcBlock(16), Channels: 4, Numeric: SRGB, Aspects: Color},
}

// bcBlock is the block of a BC format.
func bcBlock(bytes int) Block { return Block{Width: 4, Height: 4, Bytes: bytes} }

// texel is the block of an uncompressed format.
func texel(bytes int) Block { return Block{Width: 1, Height: 1, Bytes: bytes} }
