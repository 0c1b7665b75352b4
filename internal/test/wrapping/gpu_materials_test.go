package wrapping_test

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	"github.com/scoria/scoria/internal/test/wrapping/testdata/waves"
	"github.com/scoria/scoria/shaders/sl"
)

type inputs struct {
	renderer.Inputs
	Texture, Layers, Cube, Volume gpu.Image
	Table                         gpu.Buffer[float32]
	Steps                         int
	// Name is of a type that no shader can take, so a copy of the inputs would not compile.
	Name string
	// Unset is never given a buffer.
	Unset gpu.Buffer[float32]
}

type varyings struct {
	UV      mgl32.Vec2
	Held    mgl32.Vec2 `gpu:"flat"`
	Vertex  int
	IsFirst bool
	// Level is what the vertex function saw of the texture.
	Level float32
	Inner [2]struct {
		Weight, Constant float32
		Tag              uint8
	}
}

func place(v renderer.Attributes, in inputs) (mgl32.Vec4, varyings) {
	out := varyings{UV: v.UV, Held: sl.Offset(v.UV, 2), Vertex: v.Index, IsFirst: v.Index == 0}
	out.Level = in.Texture.Sample(v.UV)[1]
	out.Inner[1].Weight = v.UV[0] * v.UV[1]
	out.Inner[1].Constant = 0.1 * float32(in.Steps)
	out.Inner[1].Tag = uint8(7 + v.Index)
	return v.Position, out
}

func interpolated(_ sl.Fragment, v varyings, _ inputs) mgl32.Vec4 {
	return mgl32.Vec4{v.UV[0], v.UV[1], v.Inner[1].Weight, v.Level}
}

func flat(_ sl.Fragment, v varyings, _ inputs) mgl32.Vec4 {
	color := mgl32.Vec4{v.Held[0], float32(v.Vertex), float32(v.Inner[1].Tag), 0}
	if v.IsFirst {
		color[3] = 1
	}
	return color
}

func derivatives(f sl.Fragment, v varyings, _ inputs) mgl32.Vec4 {
	signs := sl.Dx(f.Pixel).Add(sl.Dy(f.Pixel).Mul(2))
	return mgl32.Vec4{10 * sl.Dx(v.UV[0]), 10 * sl.Dy(v.UV)[1], 10 * sl.Fwidth(v.UV[0]), signs[0] + 10*signs[1]}
}

// constantSlope is huge unless a product of constants has a derivative of exactly zero.
func constantSlope(_ sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	return mgl32.Vec4{1e12 * sl.Dx(0.7*float32(in.Steps)), 1e12 * sl.Dy(v.Inner[1].Constant), 0, 1}
}

func mipmapped(_ sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	layer := in.Layers.Layer(1).Sample(v.UV.Mul(4))
	return mgl32.Vec4{in.Texture.Sample(v.UV.Mul(2))[1], layer[1], layer[2], in.Texture.Mip(1).Sample(v.UV.Mul(9))[1]}
}

func cubeAndVolume(_ sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	face := in.Cube.SampleCube(sl.Offset(v.UV, -0.5).Mul(1.8).Vec3(1))
	return mgl32.Vec4{face[1], face[2], in.Volume.Sample3D(v.UV.Mul(3).Vec3(0.5))[1], 1}
}

func dependentRead(_ sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	scale := 1 + 3*in.Texture.Sample(v.UV)[0]
	return in.Texture.Sample(v.UV.Mul(scale))
}

// chosenImage picks its image by pixel, and so within a quad.
func chosenImage(f sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	images := [2]gpu.Image{in.Texture, in.Layers.Layer(1)}
	return images[int(f.Pixel[0])&1].Sample(v.UV.Mul(3))
}

// slope is long and takes plain data, so it becomes a function of its own.
func slope(x, scale float32) float32 {
	across := sl.Dx(x * scale)
	down := sl.Dy(x * scale)
	lengthSquared := across*across + down*down
	return sl.Sqrt(lengthSquared) + 0*sl.Fwidth(x)
}

func derivativeInLoop(_ sl.Fragment, v varyings, in inputs) (color mgl32.Vec4) {
	for i := 0; i < in.Steps+v.Vertex; i++ {
		color[0] += slope(v.UV[0], float32(i))
		if v.IsFirst {
			color[1] += in.Texture.Sample(v.UV.Mul(2))[1] / 4
		}
	}
	for n := int32(1); n < 100; n *= int32(in.Steps) {
		color[2] += sl.Fwidth(v.UV[1])
	}
	return color
}

func stripes(f sl.Fragment, v varyings, _ inputs) mgl32.Vec4 {
	if int(f.Pixel[0])%3 == 0 {
		f.Discard()
	}
	return mgl32.Vec4{10 * sl.Dx(v.UV[0]), 0, 0, 1}
}

// helpersPanic indexes out of range only outside the triangles.
func helpersPanic(_ sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	outside := 0
	if sl.Min(v.UV[0], v.UV[1]) < -0.002 {
		outside = 1
	}
	return mgl32.Vec4{*in.Table.At(outside), 10 * sl.Fwidth(v.UV[0]), sl.Fwidth(float32(outside)), 1}
}

func onePixelPanics(f sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	if f.Pixel == (mgl32.Vec2{10.5, 10.5}) && in.Steps > 0 {
		panic("this pixel")
	}
	return mgl32.Vec4{10 * sl.Dx(v.UV[0]), 0, 0, 1}
}

func printing(sl.Fragment, varyings, inputs) mgl32.Vec4 {
	println("pixel")
	return mgl32.Vec4{1, 1, 1, 1}
}

func queriesLevel(_ sl.Fragment, v varyings, in inputs) mgl32.Vec4 {
	return mgl32.Vec4{in.Texture.Level(v.UV)}
}

func usesSubgroup(_ sl.Fragment, v varyings, _ inputs) mgl32.Vec4 {
	return mgl32.Vec4{sl.SubgroupSum(sl.Thread{}, v.UV[0])}
}

// slopedVertex calls a function that the fragment function may call, and it may not.
func slopedVertex(v renderer.Attributes, _ inputs) (mgl32.Vec4, varyings) {
	return v.Position, varyings{Level: slope(v.UV[0], 1)}
}

// displace moves a vertex by the texture's green channel, which is zero only in the first level.
func displace(v renderer.Attributes, in inputs) (mgl32.Vec4, varyings) {
	uv := mgl32.Vec2{v.Position[0] * 50, v.Position[1] * 50}
	return v.Position.Add(mgl32.Vec4{0, 0, in.Texture.Sample(uv)[1] + 0.125}), varyings{}
}

func ownAttributes(v sl.Vertex, _ inputs) (mgl32.Vec4, varyings) {
	position, _ := v.FullScreen()
	return position, varyings{}
}

const gain = 1

func withGain(_ sl.Fragment, fromVertex float32, _ waves.Inputs) mgl32.Vec4 {
	return mgl32.Vec4{fromVertex, gain}
}
