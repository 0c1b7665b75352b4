package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// These kernels bake an environment for image-based lighting. Z is the cube's face.

type filterInputs struct {
	source, target sl.Image
	roughness      float32
}

// cubeDirection returns the direction of a place on a cube map, in texels, and the solid angle that a texel has there.
func cubeDirection(face int, x, y float32, size int) (direction mgl32.Vec3, solidAngle float32) {
	u, v := 2*x/float32(size)-1, 2*y/float32(size)-1
	direction = [6]mgl32.Vec3{{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}}[face]
	inverseLength := sl.InvSqrt(direction.LenSqr())
	return direction.Mul(inverseLength), 4 / float32(size*size) * inverseLength * inverseLength * inverseLength
}

// equirectToCube takes a panorama whose middle is at -Z. Each texel has 4x4 samples, so that it cannot miss a small sun.
//
//scoria:group 8, 8
func equirectToCube(t sl.Thread, in filterInputs) {
	size, _ := in.target.Size()
	var sum mgl32.Vec4
	for i := range 16 {
		d, _ := cubeDirection(t.Z, float32(t.X)+(float32(i%4)+0.5)/4, float32(t.Y)+(float32(i/4)+0.5)/4, size)
		uv := mgl32.Vec2{0.5 + sl.Atan2(d[0], -d[2])/(2*math.Pi), sl.Acos(sl.Clamp(d[1], -1, 1)) / math.Pi}
		sum = sum.Add(in.source.SampleLevel(uv, 0))
	}
	in.target.Layer(t.Z).Store(t.X, t.Y, sum.Mul(1.0/16))
}

// convolve returns the weighted mean of every texel in a cube's 16x16 level. Unlike sampling, that has no noise, however bright the sun.
func convolve(cube sl.Image, axis mgl32.Vec3, weight func(cos float32) float32) mgl32.Vec4 {
	level := max(cube.Mips()-5, 0)
	size, _ := cube.Mip(level).Size()
	var sum mgl32.Vec4
	for i := range 6 * size * size {
		d, solidAngle := cubeDirection(i/(size*size), float32(i%size)+0.5, float32(i/size%size)+0.5, size)
		radiance := cube.SampleCubeLevel(d, float32(level)).Vec3()
		sum = sum.Add(radiance.Vec4(1).Mul(weight(shading.Saturate(d.Dot(axis))) * solidAngle))
	}
	return sum.Mul(1 / sum[3])
}

// convolveIrradiance makes the light that a diffuse surface gets.
//
//scoria:group 8, 8
func convolveIrradiance(t sl.Thread, in filterInputs) {
	size, _ := in.target.Size()
	normal, _ := cubeDirection(t.Z, float32(t.X)+0.5, float32(t.Y)+0.5, size)
	irradiance := convolve(in.source, normal, func(cos float32) float32 { return cos })
	in.target.Layer(t.Z).Store(t.X, t.Y, irradiance)
}

// prefilterSpecular blurs the sky with the GGX lobe of one roughness, seen head on as the split-sum approximation has it.
//
//scoria:group 8, 8
func prefilterSpecular(t sl.Thread, in filterInputs) {
	size, _ := in.target.Size()
	sourceSize, _ := in.source.Size()
	normal, _ := cubeDirection(t.Z, float32(t.X)+0.5, float32(t.Y)+0.5, size)
	alpha := in.roughness * in.roughness
	var sum mgl32.Vec4
	switch {
	case in.roughness == 0:
		sum = in.source.SampleCubeLevel(normal, sl.Log2(float32(sourceSize)/float32(size)))
	case in.roughness > 0.5:
		sum = convolve(in.source, normal, func(cos float32) float32 { return cos * shading.GGX(sl.Sqrt((1+cos)/2), alpha) })
	default:
		// Filtered importance sampling: each sample reads the mip whose texels are as large as its share of the lobe, so few are needed.
		const samples = 128
		tangent := shading.Normalize(mgl32.Vec3{normal[2], 0, -normal[0]})
		for i := range samples {
			half := shading.SampleGGX(i, samples, alpha)
			toLight := sl.Reflect(mgl32.Vec3{0, 0, -1}, half)
			solidAngle := 4 / (samples * shading.GGX(half[2], alpha))
			level := 0.5*sl.Log2(solidAngle*float32(6*sourceSize*sourceSize)/(4*math.Pi)) + 1
			d := tangent.Mul(toLight[0]).Add(normal.Cross(tangent).Mul(toLight[1])).Add(normal.Mul(toLight[2]))
			sum = sum.Add(in.source.SampleCubeLevel(d, level).Vec3().Vec4(1).Mul(sl.Max(toLight[2], 0)))
		}
	}
	in.target.Layer(t.Z).Store(t.X, t.Y, sum.Mul(1/sum[3]))
}
