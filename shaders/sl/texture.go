package sl

import "github.com/go-gl/mathgl/mgl32"

// Load returns a pixel, counted from the top left, as linear colour. Outside the image its colour is zero.
//
// In a shader, Mip and Layer choose a level or a layer for this and the methods like it. On the CPU
// they panic unless the image is from [ImageOf].
func (m Image) Load(x, y int) mgl32.Vec4 { return m.Load3D(x, y, 0) }

// Store sets a pixel of the first level to a linear colour. Outside the image it does nothing.
func (m Image) Store(x, y int, color mgl32.Vec4) { m.Store3D(x, y, 0, color) }

// Load3D is Load for a 3D image.
func (m Image) Load3D(x, y, z int) mgl32.Vec4 { return decodeTexel(m, m.unpack(m.pixel(x, y, z))) }

// Store3D is Store for a 3D image.
func (m Image) Store3D(x, y, z int, color mgl32.Vec4) {
	m.pack(m.pixel(x, y, z), encodeTexel(m, color))
}

// LoadUint is Load for an R32U image.
func (m Image) LoadUint(x, y int) uint32 { return *m.word(x, y) }

// StoreUint is Store for an R32U image.
func (m Image) StoreUint(x, y int, value uint32) { *m.word(x, y) = value }

// AtUint returns the address of a pixel of an R32U image, for the atomics. It panics outside the image.
func (m Image) AtUint(x, y int) *uint32 {
	width, height := m.Size()
	checkIndex("column", x, int32(width))
	checkIndex("row", y, int32(height))
	return m.word(x, y)
}

// Sample returns the linear colour at uv, through the image's sampler. (0, 0) is the top left and
// (1, 1) the bottom right. A fragment shader picks the level that suits its pixel; others take the first.
func (m Image) Sample(uv mgl32.Vec2) mgl32.Vec4 { return m.filter(uv.Vec3(0), 2, m.Load3D) }

// SampleLevel is Sample at a level, or between two.
func (m Image) SampleLevel(uv mgl32.Vec2, level float32) mgl32.Vec4 { return m.Sample(uv) } //nolint:revive // the host has one level

// SampleGrad is Sample for a pixel across which uv changes by dx, and down which it changes by dy.
func (m Image) SampleGrad(uv, dx, dy mgl32.Vec2) mgl32.Vec4 { return m.Sample(uv) } //nolint:revive // as above

// Level returns the level of detail that Sample uses in a fragment shader.
func (m Image) Level(uv mgl32.Vec2) float32 { return 0 } //nolint:revive // as above

// Sample3D is Sample for a 3D image.
func (m Image) Sample3D(uvw mgl32.Vec3) mgl32.Vec4 { return m.filter(uvw, 3, m.Load3D) }

// SampleCube is Sample for a cube, in a direction from its centre.
func (m Image) SampleCube(direction mgl32.Vec3) mgl32.Vec4 {
	face, uv := cubeFace(direction)
	return m.Layer(face).WithSampler(Sampler{Filter: m.view().Sampler.Filter, WrapU: ClampToEdge, WrapV: ClampToEdge}).Sample(uv)
}

// SampleCubeLevel is SampleLevel for a cube.
func (m Image) SampleCubeLevel(direction mgl32.Vec3, level float32) mgl32.Vec4 { //nolint:revive // as above
	return m.SampleCube(direction)
}

// SampleShadow compares depth with the first level of a Depth32F image, by the sampler's Compare.
// It returns the weighted fraction of the texels around uv that pass (percentage-closer filtering).
func (m Image) SampleShadow(uv mgl32.Vec2, depth float32) float32 {
	return m.filter(uv.Vec3(0), 2, func(x, y, z int) mgl32.Vec4 {
		return mgl32.Vec4{m.view().Sampler.Compare.test(depth, m.Load3D(x, y, z)[0])}
	})[0]
}

// Gather returns the first channel of the four texels that Sample would blend at the first level:
// bottom left, bottom right, top right and top left.
func (m Image) Gather(uv mgl32.Vec2) (channel mgl32.Vec4) {
	for i, at := range m.footprint(uv) {
		channel[i] = m.Load(at[0], at[1])[0]
	}
	return channel
}

// GatherUint is Gather for an R32U image.
func (m Image) GatherUint(uv mgl32.Vec2) (values [4]uint32) {
	for i, at := range m.footprint(uv) {
		values[i] = m.LoadUint(at[0], at[1])
	}
	return values
}
