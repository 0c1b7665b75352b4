package meshlet

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A vec has doubles, so that no product of float32 coordinates overflows. Unlike mgl64's arrays, it stays in registers.
type vec struct{ x, y, z float64 }

func vecOf(v mgl32.Vec3) vec { return vec{x: float64(v[0]), y: float64(v[1]), z: float64(v[2])} }

func (a vec) vec3() mgl32.Vec3       { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a vec) add(b vec) vec          { return vec{x: a.x + b.x, y: a.y + b.y, z: a.z + b.z} }
func (a vec) sub(b vec) vec          { return vec{x: a.x - b.x, y: a.y - b.y, z: a.z - b.z} }
func (a vec) scale(s float64) vec    { return vec{x: a.x * s, y: a.y * s, z: a.z * s} }
func (a vec) dot(b vec) float64      { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) lengthSquared() float64 { return a.dot(a) }
func (a vec) length() float64        { return math.Sqrt(a.dot(a)) }

func (a vec) cross(b vec) vec {
	return vec{x: a.y*b.z - a.z*b.y, y: a.z*b.x - a.x*b.z, z: a.x*b.y - a.y*b.x}
}

// unit leaves a zero vector as it is.
func (a vec) unit() vec {
	length := a.length()
	if length == 0 {
		return a
	}
	return a.scale(1 / length)
}
