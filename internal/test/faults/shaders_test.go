package faults_test

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed shaders_test.go
var source embed.FS

func init() { shaders.Register(source) }

type numbers struct{ Values gpu.Buffer[float32] }

func double(t sl.Thread, in numbers) { *in.Values.At(t.X) *= 2 }

type backdrop struct {
	Values  gpu.Buffer[float32]
	Texture gpu.Image
}

func cover(v sl.Vertex, _ backdrop) (mgl32.Vec4, mgl32.Vec2) { return v.FullScreen() }

func tint(_ sl.Fragment, uv mgl32.Vec2, in backdrop) mgl32.Vec4 {
	return mgl32.Vec4{*in.Values.At(0), in.Texture.SampleLevel(uv, 2)[1], 0, 1}
}

func sampleNearMiddle(_ sl.Thread, in backdrop) {
	*in.Values.At(0) = in.Texture.SampleLevel(mgl32.Vec2{0.55, 0.55}, 0)[0]
}

func blacken(_ sl.Thread, in backdrop) { in.Texture.Store(0, 0, mgl32.Vec4{}) }

func blackenEach(t sl.Thread, in backdrop) { in.Texture.Store(t.X, t.Y, mgl32.Vec4{}) }

func reportSubgroupSize(t sl.Thread, in numbers) {
	*in.Values.At(0) = sl.SubgroupMax(t, float32(t.SubgroupSize()))
}

// edition is what the tests of reloading change.
const edition = 1000000

func publish(_ sl.Thread, in numbers) { *in.Values.At(0) = edition }
