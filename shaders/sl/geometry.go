package sl

import "github.com/go-gl/mathgl/mgl32"

// Distance returns the length of a - b.
func Distance[T Floats](a, b T) float32 {
	d := Sub(a, b)
	return Sqrt(Dot(d, d))
}

// Reflect returns the direction of a ray after it bounces off a surface with a unit normal.
func Reflect[T Floats](ray, normal T) T { return Sub(ray, Scale(normal, 2*Dot(ray, normal))) }

// Refract returns the direction of a unit ray after it enters a surface with a unit normal, or zero
// on total internal reflection. Ratio is the refractive index outside over that inside.
func Refract[T Floats](ray, normal T, ratio float32) T {
	cos := Dot(ray, normal)
	k := 1 - ratio*ratio*(1-cos*cos)
	if k < 0 {
		return Splat[T](0)
	}
	return Sub(Scale(ray, ratio), Scale(normal, ratio*cos+Sqrt(k)))
}

// Rotate turns a point anticlockwise about the origin.
func Rotate(p mgl32.Vec2, angle float32) mgl32.Vec2 {
	sin, cos := Sin(angle), Cos(angle)
	return mgl32.Vec2{cos*p[0] - sin*p[1], sin*p[0] + cos*p[1]}
}
