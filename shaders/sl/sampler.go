package sl

// A Sampler says how a texture is read. It is a plain value: there is nothing to
// create or close. The zero value is trilinear and repeats.
type Sampler struct {
	// Filter applies within a level, and MipFilter between levels.
	Filter, MipFilter Filter
	// WrapU, WrapV and WrapW apply along the width, height and depth.
	WrapU, WrapV, WrapW Wrap
	// Anisotropy is the maximum level of anisotropic filtering. It is clamped to the device's limit.
	Anisotropy uint8
	// Compare is for shadow samplers, which pass where "reference Compare texel" holds. It defaults to GreaterOrEqual.
	Compare Compare
}

// Filter is how texels are interpolated. Where the device cannot filter a format, Linear acts as Nearest.
type Filter uint8

// The filters.
const (
	Linear Filter = iota
	Nearest
)

// Wrap is the address mode: what is sampled outside a texture.
type Wrap uint8

// The address modes.
const (
	Repeat Wrap = iota
	ClampToEdge
	Mirror
	Border // transparent black, or a depth of zero
)

// Compare is a test between two depths. The zero value leaves the choice to whatever holds it.
type Compare uint8

// The comparisons.
const (
	Less Compare = iota + 1
	Equal
	LessOrEqual
	Greater
	NotEqual
	GreaterOrEqual
	Always
)
