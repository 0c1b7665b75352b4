package lit

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// constants is what every draw of a frame shares.
type constants struct {
	view mgl32.Mat4
	// toClip holds each view's projection times its view matrix.
	toClip [views]mgl32.Mat4
	frusta [views]frustum
	// eye is a point, or for an orthographic camera the direction back towards it.
	eye mgl32.Vec4
	// Half of the picture's width and height, at a distance d, is half + d*spread.
	half, spread, pixels mgl32.Vec2
	// The cell at a distance d is slice log2(d)*sliceScale + sliceBias.
	sliceScale, sliceBias float32
	lightWords            int32

	toSun, sunlight mgl32.Vec3
	// cascadeEnds are distances, and zero without shadows. Texels are their sizes in metres.
	cascadeEnds, texels    mgl32.Vec4
	skyBrightness, skyTurn float32
	fogColor               mgl32.Vec3
	fogDensity, time       float32
}

// A lamp is a light as the device has it. It is directional if its reach is zero.
type lamp struct {
	position  mgl32.Vec3
	reach     float32
	direction mgl32.Vec3
	// The cone's share is the square of cos*coneScale + coneBias.
	coneScale float32
	light     mgl32.Vec3
	coneBias  float32
}

// The view is cut into cells, each with a bit for every lamp that may reach it. So no cell can overflow.
const (
	columns, rows, layers = 16, 9, 24
	cells                 = columns * rows * layers
)

type binning struct {
	constants sl.Buffer[constants]
	lamps     sl.Buffer[lamp]
	bits      sl.Buffer[uint32]
	count     int
}

// bin fills in word Y of cell X.
func bin(t sl.Thread, in binning) {
	k := in.constants.At(0)
	column, row, slice := t.X%columns, t.X/columns%rows, t.X/(columns*rows)
	near, far := sl.Exp2((float32(slice)-k.sliceBias)/k.sliceScale), sl.Exp2((float32(slice+1)-k.sliceBias)/k.sliceScale)
	switch slice {
	case 0:
		near = 0
	case layers - 1:
		far *= 1e4
	}
	corner := func(dx, dy int, distance float32) mgl32.Vec2 {
		return sl.Mul(mgl32.Vec2{float32(column+dx)*2/columns - 1, 1 - float32(row+dy)*2/rows}, k.half.Add(k.spread.Mul(distance)))
	}
	least, most := sl.Min(corner(0, 1, near), corner(0, 1, far)).Vec3(-far), sl.Max(corner(1, 0, near), corner(1, 0, far)).Vec3(-near)
	var word uint32
	for i := range min(in.count-32*t.Y, 32) {
		l := in.lamps.At(32*t.Y + i)
		centre := k.view.Mul4x1(l.position.Vec4(1)).Vec3()
		if l.reach == 0 || sl.Distance(centre, sl.Min(sl.Max(centre, least), most)) < l.reach {
			word |= 1 << i
		}
	}
	*in.bits.At(t.X*int(k.lightWords) + t.Y) = word
}

// lighting is the light that reaches a frame's surfaces.
type lighting struct {
	// constants is by value, since lavapipe reads a buffer once for each pixel even where all want the same.
	constants constants
	lamps     sl.Buffer[lamp]
	bits      sl.Buffer[uint32]
	shadows   sl.Image
	// Diffuse and specular are the sky's light. Albedo is the share that a rough mirror gives back.
	diffuse, specular, albedo sl.Image
}

// eachLamp calls shine with the direction to each lamp near a point, and the light that arrives from it.
func (l lighting) eachLamp(pixel mgl32.Vec2, distance float32, p mgl32.Vec3, shine func(towards, light mgl32.Vec3)) {
	k := l.constants
	slice := int(int32(sl.Clamp(sl.Log2(sl.Max(distance, 1e-6))*k.sliceScale+k.sliceBias, 0, layers-1)))
	cell := (slice*rows+int(int32(pixel[1]/k.pixels[1]*rows)))*columns + int(int32(pixel[0]/k.pixels[0]*columns))
	for word := range int(k.lightWords) {
		for set := *l.bits.At(cell*int(k.lightWords) + word); set != 0; set &= set - 1 {
			lamp := *l.lamps.At(32*word + bits.TrailingZeros32(set))
			towards, share := lamp.direction.Mul(-1), float32(1)
			if lamp.reach > 0 {
				offset := lamp.position.Sub(p)
				squared := sl.Max(offset.LenSqr(), 1e-4)
				towards = offset.Mul(sl.InvSqrt(squared))
				along := squared / (lamp.reach * lamp.reach)
				cone := saturate(-towards.Dot(lamp.direction)*lamp.coneScale + lamp.coneBias)
				share = saturate(1-along*along) * cone * cone / squared
			}
			shine(towards, lamp.light.Mul(share))
		}
	}
}

func saturate(x float32) float32 { return sl.Clamp(x, 0, 1) }

// sunlit returns the share of the sun that a point sees. Each cascade fades into the next, and the last into none.
func (l lighting) sunlit(p, normal mgl32.Vec3, distance float32) float32 {
	k := l.constants
	sum, left := float32(0), float32(1)
	for cascade := 0; cascade < cascades && left > 0; cascade++ {
		if end := k.cascadeEnds[cascade]; distance < end {
			share := left * saturate((end-distance)/(0.1*end))
			sum, left = sum+share*l.shadowIn(cascade, p, normal), left-share
		}
	}
	return sum + left
}

// shadowIn looks from a little off the surface, by as much as its filter is wide, so that the surface does not shade itself.
func (l lighting) shadowIn(cascade int, p, normal mgl32.Vec3) (sum float32) {
	k := l.constants
	texel, facing := k.texels[cascade], normal.Dot(k.toSun)
	at := k.toClip[1+cascade].Mul4x1(p.Add(normal.Mul(2.9 * texel * sl.Sqrt(saturate(1-facing*facing)))).Add(k.toSun.Mul(texel)).Vec4(1))
	uv := mgl32.Vec2{0.5 + at[0]/2, 0.5 - at[1]/2}
	if !softensShadows {
		return l.shadows.Layer(cascade).SampleShadow(uv, at[2])
	}
	side, _ := l.shadows.Size()
	for tap := range 9 {
		offset := mgl32.Vec2{float32(tap%3 - 1), float32(tap/3 - 1)}.Mul(1 / float32(side))
		sum += l.shadows.Layer(cascade).SampleShadow(uv.Add(offset), at[2])
	}
	return sum / 9
}
