package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// addWater floods the valley to a height of zero. The lake mirrors the last frame's picture, and not
// this one's, so that its material can be opaque: those are shaded by kernels, which is much faster.
func addWater(d *gpu.Device, s *scene.Scene, valleySize float32) error {
	plane, err1 := lit.NewMesh(d, assets.Plane(valleySize, valleySize, 1))
	water, err2 := lit.NewShader(d, shaders.Stages(WaterVertex, WaterFragment))
	keep, err3 := compute.NewKernel(d, shaders.Compute(KeepPicture))
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	s.Root().AddMesh(plane, &lit.Material{Shader: water, NoShadow: true})
	s.Hooks.AfterOpaque = func(stage lit.Stage) {
		width, height := stage.Light.Size()
		stage.Commands.Fail("the lake", water.Inputs.resize(d, width, height))
		keep.Dispatch2D(stage.Commands, width, height, Keeping{Light: stage.Light, Depth: stage.Depth, Kept: water.Inputs.Last})
		water.Inputs.ToClip = stage.ToClip
	}
	return water.Inputs.resize(d, 1, 1)
}

// Keeping is the inputs of KeepPicture.
type Keeping struct{ Light, Depth, Kept gpu.Image }

// depthScale keeps distant depths from vanishing in a half float.
const depthScale = 1 << 14

// KeepPicture copies a pixel's colour, with its depth as alpha.
func KeepPicture(t sl.Thread, in Keeping) {
	in.Kept.Store(t.X, t.Y, in.Light.Load(t.X, t.Y).Vec3().Vec4(depthScale*in.Depth.Load(t.X, t.Y)[0]))
}

// Water is the inputs of the material. Last is what KeepPicture has kept, and ToClip how that was projected.
type Water struct {
	lit.Inputs
	Last   gpu.Image
	ToClip mgl32.Mat4
}

func (w *Water) resize(d *gpu.Device, width, height int) error {
	if oldWidth, oldHeight := w.Last.Size(); width == oldWidth && height == oldHeight {
		return nil
	}
	resized, err := gpu.NewImage(d, gpu.ImageConfig{Name: "last picture", Width: width, Height: height, Format: gpu.RGBA16F})
	if err != nil {
		return err
	}
	old := w.Last
	w.Last = resized
	return old.Close()
}

// WaterVertex leaves the plane flat.
func WaterVertex(v lit.Attributes, w Water) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, w.Inputs, nil)
}

// WaterFragment mirrors the shore where that is on the screen. Elsewhere the scene's own reflection of the sky shows.
func WaterFragment(f sl.Fragment, v lit.Varyings, w Water) mgl32.Vec4 {
	return lit.Shade(f, v, w.Inputs, func(s *lit.Surface) {
		p := mgl32.Vec3{0.35 * s.Position[0], 0.5 * w.Time(), 1.1 * s.Position[2]}
		ripples := mgl32.Vec3{sl.Noise3(p), 0, sl.Noise3(sl.Offset(p.Mul(1.7), 9))}
		s.Normal = s.Normal.Add(ripples.Mul(0.022 / (1 + sl.Fwidth(p).Len()))).Normalize()

		shore := w.trace(s.Position, sl.Reflect(s.ToEye.Mul(-1), s.Normal))
		fresnel := 0.02 + 0.98*sl.Pow(1-sl.Clamp(s.Normal.Dot(s.ToEye), 0, 1), 5)
		s.Emission = shore.Vec3().Mul(shore[3] * fresnel)
		s.Occlusion = 1 - shore[3]
		s.Roughness = 0.05
		s.Color = mgl32.Vec4{0.004, 0.022, 0.026, 1}
	})
}

// trace is screen-space reflection: it marches a ray until that is behind the depth buffer, and then bisects the last step.
// It returns the colour there, with an alpha that is zero for a miss and fades at the screen's edges.
func (w Water) trace(origin, direction mgl32.Vec3) mgl32.Vec4 {
	const steps, bisections, growth = 32, 5, 1.35
	from, along := w.ToClip.Mul4x1(origin.Vec4(1)), w.ToClip.Mul4x1(direction.Vec4(0))
	isBehind := func(distance float32) bool {
		clip := from.Add(along.Mul(distance))
		depth := w.depthAt(screenUV(clip))
		// Depth is reversed. What is nearer than the water itself cannot be in the ray's way.
		return depth > 1.002*clip[2]/clip[3] && depth < from[2]/from[3]
	}
	if from[3] <= 0 { // the last picture lacks the point, or there is none
		return mgl32.Vec4{}
	}
	near, far := float32(0), 0.3+0.01*from[3]
	for range steps {
		if isBehind(far) {
			break
		}
		near, far = far, growth*far
	}
	if !isBehind(far) {
		return mgl32.Vec4{}
	}
	for range bisections {
		if middle := (near + far) / 2; isBehind(middle) {
			far = middle
		} else {
			near = middle
		}
	}
	uv := sl.Clamp(screenUV(from.Add(along.Mul(far))), 0.001, 0.999)
	return w.Last.SampleLevel(uv, 0).Vec3().Vec4(sl.Smoothstep(0, 0.05, uv[1]))
}

func screenUV(clip mgl32.Vec4) mgl32.Vec2 {
	return sl.Offset(mgl32.Vec2{clip[0], -clip[1]}.Mul(0.5/clip[3]), 0.5)
}

func (w Water) depthAt(uv mgl32.Vec2) float32 {
	width, height := w.Last.Size()
	uv = sl.Clamp(uv, 0, 0.9999)
	return w.Last.Load(int(uv[0]*float32(width)), int(uv[1]*float32(height)))[3] / depthScale
}
