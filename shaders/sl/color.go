package sl

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"
)

// ToSRGB encodes a linear colour with the sRGB transfer function.
func ToSRGB(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{toSRGB(c[0]), toSRGB(c[1]), toSRGB(c[2])} }

// FromSRGB is the reverse of ToSRGB.
func FromSRGB(c mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{fromSRGB(c[0]), fromSRGB(c[1]), fromSRGB(c[2])}
}

func toSRGB(x float32) float32 {
	y := 1.055*Pow(x, 1/2.4) - 0.055
	if x < 0.0031308 {
		y = 12.92 * x
	}
	return y
}

func fromSRGB(x float32) float32 {
	y := Pow(x*(1/1.055)+0.055/1.055, 2.4)
	if x < 0.04045 {
		y = x * (1 / 12.92)
	}
	return y
}

// A device's storage image shows an SRGB8 image's bytes as they are, so the compiler calls these two.
func encodeTexel(m Image, c mgl32.Vec4) mgl32.Vec4 {
	if m.Format() == SRGB8 {
		c = ToSRGB(c.Vec3()).Vec4(c[3])
	}
	return c
}

func decodeTexel(m Image, c mgl32.Vec4) mgl32.Vec4 {
	if m.Format() == SRGB8 {
		c = FromSRGB(c.Vec3()).Vec4(c[3])
	}
	return c
}

// PackBytes packs four numbers from 0 to 1 into a byte each, the first in the lowest, like GLSL's packUnorm4x8.
func PackBytes(v mgl32.Vec4) (bits uint32) {
	for i, x := range v {
		bits |= uint32(unorm8(x)) << (8 * i)
	}
	return bits
}

// UnpackBytes is the reverse of PackBytes.
func UnpackBytes(bits uint32) (v mgl32.Vec4) {
	for i := range v {
		v[i] = float32(bits>>(8*i)&255) / 255
	}
	return v
}

// PackHalves packs two numbers as 16-bit floats, the first in the lower bits, like GLSL's packHalf2x16.
func PackHalves(v mgl32.Vec2) uint32 {
	return uint32(float16.Fromfloat32(v[0])) | uint32(float16.Fromfloat32(v[1]))<<16
}

// UnpackHalves is the reverse of PackHalves.
func UnpackHalves(bits uint32) mgl32.Vec2 {
	return mgl32.Vec2{float16.Float16(bits).Float32(), float16.Float16(bits >> 16).Float32()}
}
