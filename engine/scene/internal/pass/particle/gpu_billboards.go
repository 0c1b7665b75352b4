package particle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

type billboardSetupInputs struct {
	part      particles.Part
	modelView mgl32.Mat4
	sortKeys  sl.Buffer[float32]
	order     sl.Buffer[uint32]
	drawArgs  sl.Buffer[render.DrawArgs]
	sorts     bool
}

// setUpBillboards sizes their indirect draw, and gives each its view depth to be sorted by.
func setUpBillboards(t sl.Thread, in billboardSetupInputs) {
	used := *in.part.Used.At(0)
	if t.X == 0 {
		*in.drawArgs.At(0) = render.DrawArgs{Vertices: 6 * used, Instances: 1}
	}
	if in.sorts && t.X < int(used) {
		p, _ := in.part.At(t.X)
		*in.sortKeys.At(t.X) = -in.modelView.Row(2).Dot(p.Position.Vec4(1))
		*in.order.At(t.X) = uint32(t.X)
	}
}

type billboardInputs struct {
	part                  particles.Part
	order                 sl.Buffer[uint32]
	modelView, projection mgl32.Mat4
	// scale is that of the system's node. A pixel is pixelSize metres wide where clip space's w is one.
	scale, pixelSize float32
	texture, depth   sl.Image
	// alphaBlended billboards are drawn in sorted order. The others are additive.
	textured, alphaBlended             bool
	columns, rows                      int
	frameRate, stretch, softness, spin float32
	stretched, rotated, looping        bool
	fogColor                           mgl32.Vec3
	fogDensity                         float32
	// probes light the fog, if the frame bounces.
	probes  shading.Probes
	bounces bool
}

type billboardVaryings struct {
	// corner runs from -1 to 1, with +Y at the top of the texture.
	corner           mgl32.Vec2
	color            mgl32.Vec4 `gpu:"flat"`
	viewDepth, frame float32    `gpu:"flat"`
}

// quadCorner returns one of the six vertices of two triangles. Each mask has a bit for each vertex.
func quadCorner(vertex uint32) mgl32.Vec2 {
	const right, top uint32 = 0b110010, 0b101100
	return mgl32.Vec2{float32(right>>vertex&1)*2 - 1, float32(top>>vertex&1)*2 - 1}
}

func billboardVertex(v sl.Vertex, in billboardInputs) (mgl32.Vec4, billboardVaryings) {
	slot := v.Index / 6
	if in.alphaBlended {
		slot = int(*in.order.At(slot))
	}
	p, alive := in.part.At(slot)
	if !alive {
		return mgl32.Vec4{0, 0, -1, 1}, billboardVaryings{} // which is clipped
	}
	center := in.modelView.Mul4x1(p.Position.Vec4(1))
	out := billboardVaryings{corner: quadCorner(uint32(v.Index % 6)), viewDepth: -center[2]}

	// One that is under two pixels wide would flicker, so it is drawn that wide and fainter.
	width := sl.Max(p.Size*in.scale, 0)
	drawnWidth := sl.Max(sl.Max(width, 2*in.pixelSize*in.projection.Row(3).Dot(center)), 1e-9)
	up := mgl32.Vec2{0, 1}
	trail := float32(0)
	if in.stretched {
		// In perspective, motion along the view axis also moves it across the screen.
		velocity := in.modelView.Mul4x1(p.Velocity.Vec4(0))
		parallax := center.Vec2().Mul(-in.projection[11] * velocity[2] / sl.Max(out.viewDepth, 1e-6))
		motion := velocity.Vec2().Add(parallax)
		speed := motion.Len()
		trail = speed * sl.Abs(in.stretch)
		if speed > 1e-9 {
			up = motion.Mul(1 / speed)
		}
		if in.stretch < 0 {
			up = up.Mul(-1)
		}
	} else if in.rotated {
		random := sl.NewRand(0, p.Seed)
		up = sl.Rotate(up, random.Between(-math.Pi, math.Pi)+random.Between(-in.spin, in.spin)*p.Age)
	}
	right := mgl32.Vec2{up[1], -up[0]}
	offset := right.Mul(out.corner[0] * drawnWidth / 2).Add(up.Mul((out.corner[1]*(drawnWidth+trail) - trail) / 2))

	transmittance := sl.Exp(-in.fogDensity * sl.Max(out.viewDepth, 0))
	light := p.Color.Vec3().Mul(transmittance)
	if in.alphaBlended {
		fog := in.fogColor
		if in.bounces {
			fog = shading.LitFog(fog, in.probes.AtEye())
		}
		light = light.Add(fog.Mul(1 - transmittance))
	}
	opacity := sl.Clamp(p.Color[3], 0, 1) * width / drawnWidth * (width + trail) / (drawnWidth + trail)
	out.color = light.Vec4(opacity)
	out.frame = p.Age * in.frameRate
	if !in.looping {
		out.frame = p.Age / p.Life * float32(in.columns*in.rows-1)
	}
	return in.projection.Mul4x1(center.Add(offset.Vec4(0, 0))), out
}

// sampleFlipbook returns a frame's colour, with premultiplied alpha.
func (in billboardInputs) sampleFlipbook(frame uint32, corner mgl32.Vec2) mgl32.Vec4 {
	columns, rows := max(uint32(in.columns), 1), max(uint32(in.rows), 1)
	cell := mgl32.Vec2{float32(frame % columns), float32(frame / columns % rows)}
	uv := cell.Add(mgl32.Vec2{0.5 + corner[0]/2, 0.5 - corner[1]/2})
	c := in.texture.Sample(sl.Div(uv, mgl32.Vec2{float32(in.columns), float32(in.rows)}))
	return c.Vec3().Mul(c[3]).Vec4(c[3])
}

// billboardFragment draws soft particles: in place of a depth test, it reads the depth buffer and fades out near what is behind it.
func billboardFragment(f sl.Fragment, v billboardVaryings, in billboardInputs) mgl32.Vec4 {
	falloff := sl.Max(1-v.corner.LenSqr(), 0)
	color := sl.Splat[mgl32.Vec4](falloff * falloff)
	frame := uint32(v.frame)
	if in.textured {
		color = in.sampleFlipbook(frame, v.corner)
	}
	if in.columns*in.rows > 1 {
		color = sl.Mix(color, in.sampleFlipbook(frame+1, v.corner), sl.Fract(v.frame))
	}
	depth := sl.Max(in.depth.Load(int(int32(f.Pixel[0])), int(int32(f.Pixel[1])))[0], 1e-20)
	m := in.projection
	sceneViewDepth := (m[14] - depth*m[15]) / (m[10] - depth*m[11])
	fade := shading.Saturate((sceneViewDepth - v.viewDepth) / sl.Max(in.softness, 1e-6))
	color = sl.Mul(color, v.color.Vec3().Vec4(1)).Mul(v.color[3] * fade)
	if !in.alphaBlended { // with premultiplied blending, an alpha of zero adds
		color[3] = 0
	}
	return sl.Clamp(color, 0, shading.MaxRadiance)
}
