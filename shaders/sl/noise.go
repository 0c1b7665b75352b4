package sl

import "github.com/go-gl/mathgl/mgl32"

// Noise2 returns smooth gradient noise between -1 and 1, with features about one unit across.
func Noise2(p mgl32.Vec2) float32 {
	cell := Floor(p)
	x, y, f := uint32(int32(cell[0])), uint32(int32(cell[1])), p.Sub(cell)
	return square(x, y, 0, f.Vec3(0))
}

// Noise3 is Noise2 in three dimensions.
func Noise3(p mgl32.Vec3) float32 {
	cell := Floor(p)
	x, y, z, f := uint32(int32(cell[0])), uint32(int32(cell[1])), uint32(int32(cell[2])), p.Sub(cell)
	near, far := square(x, y, z, f), square(x, y, z+1, mgl32.Vec3{f[0], f[1], f[2] - 1})
	return Clamp(Mix(near, far, fade(f[2])), -1, 1) // it could reach 1.5 if eight gradients conspired
}

// FractalNoise adds octaves of Noise3, each twice as fine and half as strong as the last. It stays between -1 and 1.
func FractalNoise(p mgl32.Vec3, octaves int) (sum float32) {
	strength := float32(0.5)
	for range octaves {
		sum += strength * Noise3(p)
		p, strength = Offset(p.Mul(2), 17.3), strength/2 // the offset keeps the octaves' zeros apart
	}
	return sum
}

// CurlNoise returns a smooth flow that has no sources or sinks, so what follows it swirls and never bunches up.
// Its eddies are about one unit across, and its speed is about one.
func CurlNoise(p mgl32.Vec3) (flow mgl32.Vec3) {
	cell := Floor(p)
	f := p.Sub(cell)
	x, y, z := uint32(int32(cell[0])), uint32(int32(cell[1])), uint32(int32(cell[2]))
	for corner := range uint32(8) {
		// Each corner adds the curl of weight * (gradient × offset) / 2.
		dx, dy, dz := corner&1, corner>>1&1, corner>>2
		gradient, offset := gradientAt(x+dx, y+dy, z+dz), f.Sub(mgl32.Vec3{float32(dx), float32(dy), float32(dz)})
		away := Abs(offset)
		near := Offset(away.Mul(-1), 1)
		w, slope := mgl32.Vec3{fade(near[0]), fade(near[1]), fade(near[2])}, Mul(Mul(offset, away), Mul(near, near)).Mul(-30)
		change := mgl32.Vec3{slope[0] * w[1] * w[2], w[0] * slope[1] * w[2], w[0] * w[1] * slope[2]}
		flow = flow.Add(gradient.Mul(w[0] * w[1] * w[2])).Add(change.Cross(gradient.Cross(offset)).Mul(0.5))
	}
	return flow
}

func gradientAt(x, y, z uint32) mgl32.Vec3 {
	h := Hash(x*0x8da6b343 + y*0xd8163841 + z*0xcb1ab31f + golden)
	return Offset(mgl32.Vec3{float32(h & 1023), float32(h >> 10 & 1023), float32(h >> 22)}.Mul(2.0/1023), -1)
}

// square blends the slopes of four lattice points, as seen from offset f.
func square(x, y, z uint32, f mgl32.Vec3) float32 {
	slope := func(dx, dy uint32) float32 {
		return gradientAt(x+dx, y+dy, z).Dot(f.Sub(mgl32.Vec3{float32(dx), float32(dy), 0}))
	}
	across := fade(f[0])
	return Mix(Mix(slope(0, 0), slope(1, 0), across), Mix(slope(0, 1), slope(1, 1), across), fade(f[1]))
}

// fade runs from 0 to 1 with no slope or bend at either end.
func fade(t float32) float32 { return t * t * t * (t*(6*t-15) + 10) }
