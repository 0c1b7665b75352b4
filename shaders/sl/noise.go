package sl

import "github.com/go-gl/mathgl/mgl32"

// Noise2 returns smooth gradient (Perlin) noise between -1 and 1, with features about one unit across.
func Noise2(p mgl32.Vec2) float32 {
	cell := Floor(p)
	f := p.Sub(cell)
	x, y := uint32(int32(cell[0])), uint32(int32(cell[1]))
	return blendSlopes(f, func(dx, dy uint32, offset mgl32.Vec2) float32 {
		return gradientAt(x+dx, y+dy, 0).Vec2().Dot(offset)
	})
}

// Noise3 is Noise2 in three dimensions.
func Noise3(p mgl32.Vec3) float32 {
	cell := Floor(p)
	f := p.Sub(cell)
	x, y, z := uint32(int32(cell[0])), uint32(int32(cell[1])), uint32(int32(cell[2]))
	near, far := blendFace(x, y, z, f), blendFace(x, y, z+1, mgl32.Vec3{f[0], f[1], f[2] - 1})
	return Clamp(Mix(near, far, fade(f[2])), -1, 1) // it could reach 1.5 with worst-case gradients
}

// FractalNoise is fractal Brownian motion (fBm): it adds octaves of Noise3, each at twice the frequency and half the
// amplitude of the last. It stays between -1 and 1.
func FractalNoise(p mgl32.Vec3, octaves int) (sum float32) {
	amplitude := float32(0.5)
	for range octaves {
		sum += amplitude * Noise3(p)
		p = Offset(p.Mul(2), 17.3) // the offset keeps the octaves' zeros apart
		amplitude /= 2
	}
	return sum
}

// CurlNoise returns a smooth, divergence-free velocity field, so particles in it swirl and never bunch up.
// Its eddies are about one unit across, and its speed is about one.
func CurlNoise(p mgl32.Vec3) (flow mgl32.Vec3) {
	cell := Floor(p)
	f := p.Sub(cell)
	x, y, z := uint32(int32(cell[0])), uint32(int32(cell[1])), uint32(int32(cell[2]))
	for corner := range uint32(8) {
		// Each corner adds the curl of weight * (gradient × offset) / 2.
		dx, dy, dz := corner&1, corner>>1&1, corner>>2
		gradient := gradientAt(x+dx, y+dy, z+dz)
		offset := f.Sub(mgl32.Vec3{float32(dx), float32(dy), float32(dz)})
		away := Abs(offset)
		near := Offset(away.Mul(-1), 1)
		w := mgl32.Vec3{fade(near[0]), fade(near[1]), fade(near[2])}
		slope := Mul(Mul(offset, away), Mul(near, near)).Mul(-30)
		change := mgl32.Vec3{slope[0] * w[1] * w[2], w[0] * slope[1] * w[2], w[0] * w[1] * slope[2]}
		flow = flow.Add(gradient.Mul(w[0] * w[1] * w[2])).Add(change.Cross(gradient.Cross(offset)).Mul(0.5))
	}
	return flow
}

func gradientAt(x, y, z uint32) mgl32.Vec3 {
	h := Hash(x*0x8da6b343 + y*0xd8163841 + z*0xcb1ab31f + golden)
	return Offset(mgl32.Vec3{float32(h & 1023), float32(h >> 10 & 1023), float32(h >> 22)}.Mul(2.0/1023), -1)
}

// blendFace interpolates the gradients of four lattice points, at offset f from the first.
func blendFace(x, y, z uint32, f mgl32.Vec3) float32 {
	return blendSlopes(f.Vec2(), func(dx, dy uint32, offset mgl32.Vec2) float32 {
		return gradientAt(x+dx, y+dy, z).Dot(offset.Vec3(f[2]))
	})
}

// blendSlopes interpolates what each corner of a square gives at its own offset.
func blendSlopes(f mgl32.Vec2, slopeAt func(dx, dy uint32, offset mgl32.Vec2) float32) float32 {
	slope := func(dx, dy uint32) float32 { return slopeAt(dx, dy, f.Sub(mgl32.Vec2{float32(dx), float32(dy)})) }
	across := fade(f[0])
	return Mix(Mix(slope(0, 0), slope(1, 0), across), Mix(slope(0, 1), slope(1, 1), across), fade(f[1]))
}

// fade is Perlin's quintic: it runs from 0 to 1, with zero first and second derivatives at both ends.
func fade(t float32) float32 { return t * t * t * (t*(6*t-15) + 10) }
