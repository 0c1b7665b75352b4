package lit

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
)

// A Light is a point, spot or directional light, which casts no shadow. A zero Color is white, a zero
// Intensity 1, and a zero OuterAngle 45 degrees. Without a Range it ends where it is too dim to see.
type Light = assets.Light

// A PlacedLight shines from a node of the world, along its -Z.
type PlacedLight struct {
	*Light
	Node int
}

// dimmest is the light on a surface under which a lamp without a range ends.
const dimmest = 0.004

func lampOf(l *Light, matrix affine) lamp {
	light := cmp.Or(l.Color, mgl32.Vec3{1, 1, 1}).Mul(cmp.Or(l.Intensity, 1))
	p := lamp{position: matrix.apply(mgl32.Vec4{3: 1}), direction: unit(matrix.apply(mgl32.Vec4{2: -1})), light: light, coneBias: 1}
	if l.Kind != assets.DirectionalLight {
		p.reach = max(cmp.Or(l.Range, float32(math.Sqrt(float64(max(light[0], light[1], light[2], 0))/dimmest))), 1e-6)
	}
	if l.Kind == assets.SpotLight {
		inner, outer := math.Cos(float64(l.InnerAngle)), math.Cos(float64(cmp.Or(l.OuterAngle, math.Pi/4)))
		p.coneScale = float32(1 / max(inner-outer, 1e-3))
		p.coneBias = -float32(outer) * p.coneScale
	}
	return p
}

// gatherLamps lists those in view, and spreads the cells' slices over the distances that they reach.
func (r *Renderer) gatherLamps(w *World, k *constants, near float32) {
	r.lamps.items = r.lamps.items[:0]
	far := 2 * near
	for _, l := range w.Lights {
		at := w.place(l.Node)
		p := lampOf(l.Light, at.matrix)
		if at.hidden == 0 && (p.reach == 0 || k.frusta[0].touches(p.position.Vec4(p.reach))) {
			r.lamps.items, far = append(r.lamps.items, p), max(far, p.reach-k.view.Row(2).Dot(p.position.Vec4(1)))
		}
	}
	near = max(near, far/500)
	k.lightWords = int32(len(r.lamps.items)+31) / 32
	k.sliceScale = (layers - 1) / float32(math.Log2(float64(far/near)))
	k.sliceBias = -k.sliceScale * float32(math.Log2(float64(near)))
}

func (r *Renderer) binLamps(c *gpu.Commands, words int) {
	r.lamps.upload(r, c)
	if r.lampBits.reserve(r, cells*words); words > 0 {
		r.bin.Dispatch2D(c, cells, words, binning{r.constants.buffer, r.lamps.buffer, r.lampBits.buffer, len(r.lamps.items)})
	}
}
