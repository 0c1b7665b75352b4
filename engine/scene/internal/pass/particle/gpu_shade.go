package particle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// maxTextures is how many the sprites of one list can have. With the rest of a shader's, they fit the 16 that every device has.
const maxTextures = 8

// noTexture is the index of none.
const noTexture = -1

// A style is what the sprites of one node share.
type style struct {
	// hardness is one over the distance in which a sprite fades out at a surface.
	hardness float32
	// coverage is 1 for alpha blending, and 0 for additive.
	coverage        float32
	texture         int32
	columns, rows   uint32
	isLit, isRibbon bool
}

// shadeInputs is what the rasteriser and the kernel both need to colour a sprite.
type shadeInputs struct {
	spriteList
	lighting shading.Lighting
	styles   sl.Buffer[style]
	textures [maxTextures]sl.Image
	// depthTerms are those of the projection that give a depth from a view depth.
	depthTerms mgl32.Vec4
	// opaque, far and near have depths. The last two bound the slab that is drawn.
	opaque, far, near sl.Image
	hasNear           bool
}

// A span is the view depths at which sprites show in a pixel, and that of the opaque surface there.
type span struct{ near, far, opaque float32 }

func (in shadeInputs) spanAt(x, y int) span {
	viewDepth := func(depths sl.Image) float32 {
		depth, m := sl.Max(depths.Load(x, y)[0], 1e-20), in.depthTerms
		return (m[2] - depth*m[3]) / (m[0] - depth*m[1])
	}
	s := span{near: -math.MaxFloat32, opaque: viewDepth(in.opaque)}
	s.far = sl.Min(viewDepth(in.far), s.opaque)
	if in.hasNear {
		s.near = viewDepth(in.near)
	}
	return s
}

func (s span) holds(viewDepth float32) bool { return viewDepth >= s.near && viewDepth < s.far }

// shade returns a fragment's colour, with premultiplied alpha. It fades out near the opaque surface behind it.
func (in shadeInputs) shade(f fragment, pixel mgl32.Vec2, depths span) mgl32.Vec4 {
	style := *in.styles.At(int(f.style))
	falloff := sl.Max(1-f.corner.LenSqr(), 0)
	if hasRibbons && style.isRibbon {
		falloff = 1 - f.corner[0]*f.corner[0]
	}
	texel := sl.Splat[mgl32.Vec4](falloff * falloff)
	if textureCount > 0 && style.texture != noTexture {
		texel = in.sampleFlipbook(style, f)
	}
	fade := shading.Saturate((depths.opaque - f.viewDepth) * style.hardness)
	light := f.color.Vec3()
	if hasLit && style.isLit && texel[3] > 0 {
		light = light.Add(sl.Mul(f.albedo.Vec3(), in.directLight(f, pixel)))
	}
	color := sl.Mul(texel, light.Vec4(style.coverage)).Mul(f.color[3] * fade)
	return sl.Clamp(color, 0, shading.MaxRadiance)
}

func (in shadeInputs) directLight(f fragment, pixel mgl32.Vec2) mgl32.Vec3 {
	frame := in.lighting.Frame
	normal := mgl32.Vec3{f.bulge[0], -f.bulge[1], sl.Sqrt(sl.Max(1-f.bulge.LenSqr(), 0))}
	return in.lighting.SmokeDirect(shading.Surface{
		Position:  worldPosition(frame, pixel, f.viewDepth),
		Normal:    toWorld(frame, normal.Normalize()),
		Pixel:     pixel,
		ViewDepth: f.viewDepth,
	}, f.albedo[3])
}

// sampleFlipbook fades from one frame to the next. It returns premultiplied alpha.
func (in shadeInputs) sampleFlipbook(s style, f fragment) (color mgl32.Vec4) {
	columns, rows := max(s.columns, 1), max(s.rows, 1)
	cellSize := mgl32.Vec2{1 / float32(columns), 1 / float32(rows)}
	perCorner := mgl32.Vec2{cellSize[0] / 2, -cellSize[1] / 2}
	sample := func(frame uint32) mgl32.Vec4 {
		middle := sl.Mul(mgl32.Vec2{float32(frame%columns) + 0.5, float32(frame/columns%rows) + 0.5}, cellSize)
		uv := middle.Add(sl.Mul(f.corner, perCorner))
		c := in.sampleTexture(s.texture, uv, sl.Mul(f.dx, perCorner), sl.Mul(f.dy, perCorner))
		return c.Vec3().Mul(c[3]).Vec4(c[3])
	}
	color = sample(uint32(f.frame))
	if columns*rows > 1 {
		color = sl.Mix(color, sample(uint32(f.frame)+1), sl.Fract(f.frame))
	}
	return color
}

// sampleTexture has a branch for each, since not every device can index images.
func (in shadeInputs) sampleTexture(index int32, uv, dx, dy mgl32.Vec2) (texel mgl32.Vec4) {
	for i := range textureCount {
		if index == int32(i) {
			texel = in.textures[i].SampleGrad(uv, dx, dy)
		}
	}
	return texel
}
