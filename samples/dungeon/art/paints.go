package art

import (
	"image"
	"image/color"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// A finish is one of the few materials that all models share. Colours are in the vertices.
type finish int

const (
	matte finish = iota
	metal
	rock
	// facing is rock that covers a plain box, which can cast the shadow for it.
	facing
	glow
	finishCount
)

// A paint's variety is how far the brightness of each shape may stray.
type paint struct {
	finish  finish
	color   vec
	variety float32
}

var (
	plain     = paint{finish: matte, color: vec{1, 1, 1}}
	slate     = paint{finish: rock, color: vec{0.36, 0.37, 0.42}, variety: 0.35}
	flagstone = paint{finish: rock, color: vec{0.3, 0.3, 0.33}, variety: 0.3}
	limestone = paint{finish: rock, color: vec{0.56, 0.53, 0.48}, variety: 0.18}
	sandstone = paint{finish: rock, color: vec{0.66, 0.53, 0.37}, variety: 0.25}
	mortar    = paint{finish: matte, color: vec{0.12, 0.11, 0.1}}
	soot      = paint{finish: matte, color: vec{0.012, 0.01, 0.01}}
	wood      = paint{finish: matte, color: vec{0.17, 0.085, 0.035}, variety: 0.3}
	clay      = paint{finish: matte, color: vec{0.42, 0.17, 0.08}, variety: 0.3}
	ivory     = paint{finish: matte, color: vec{0.78, 0.72, 0.56}, variety: 0.08}
	crimson   = paint{finish: matte, color: vec{0.5, 0.02, 0.025}}
	navy      = paint{finish: matte, color: vec{0.03, 0.09, 0.3}}
	violet    = paint{finish: matte, color: vec{0.12, 0.025, 0.2}}
	turf      = paint{finish: matte, color: vec{0.1, 0.19, 0.025}}
	steel     = paint{finish: metal, color: vec{0.72, 0.76, 0.82}}
	iron      = paint{finish: metal, color: vec{0.2, 0.19, 0.19}}
	gold      = paint{finish: metal, color: vec{1, 0.68, 0.22}}
	embers    = paint{finish: glow, color: vec{1, 0.25, 0.03}}
	ghostly   = paint{finish: glow, color: vec{0.1, 0.75, 1}}
)

var materials = sync.OnceValue(func() [finishCount]*assets.Material {
	white := mgl32.Vec4{1, 1, 1, 1}
	stone := &assets.Material{Name: "rock", Color: white, Roughness: 0.62, NormalScale: 1}
	stone.ColorMap, stone.NormalMap = rockMaps()
	cladding := *stone
	cladding.Name = "facing"
	return [...]*assets.Material{
		matte:  {Name: "matte", Color: white, Roughness: 0.8},
		metal:  {Name: "metal", Color: white, Roughness: 0.38, Metallic: 0.8},
		rock:   stone,
		facing: &cladding,
		glow:   {Name: "glow", Color: mgl32.Vec4{4, 4, 4, 1}, Unlit: true},
	}
})

// textureMetres is how much of a surface the rock's maps cover.
const textureMetres = 4

// rockMaps derives the colours and the normals of chipped stone from one height field.
func rockMaps() (colors, normals assets.Map) {
	const size, steepness = 384, 4
	heights := make([][size + 1]float32, size+1)
	for y := range heights {
		for x := range heights[y] {
			p := vec{float32(x), float32(y), 0.5}.Mul(9.0 / size)
			heights[y][x] = 0.6*sl.FractalNoise(p.Mul(2), 4) - 0.45*sl.Abs(sl.Noise3(p))
		}
	}
	newMap := func() assets.Map {
		picture := image.NewNRGBA(image.Rect(0, 0, size, size))
		return assets.Map{Picture: picture, Transform: mgl32.Scale2D(1.0/textureMetres, 1.0/textureMetres), WrapU: assets.Mirror, WrapV: assets.Mirror}
	}
	colors, normals = newMap(), newMap()
	for y := range size {
		for x := range size {
			h := heights[y][x]
			normal := vec{h - heights[y][x+1], heights[y+1][x] - h, 1.0 / steepness}.Normalize()
			colors.Picture.SetNRGBA(x, y, pixel(sl.Offset(vec{0.3, 0.28, 0.25}.Mul(h), 0.92)))
			normals.Picture.SetNRGBA(x, y, pixel(sl.Offset(normal.Mul(0.5), 0.5)))
		}
	}
	return colors, normals
}

func pixel(c vec) color.NRGBA {
	c = sl.Clamp(c, 0, 1).Mul(255)
	return color.NRGBA{R: uint8(c[0]), G: uint8(c[1]), B: uint8(c[2]), A: 255}
}
