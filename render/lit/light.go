package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
)

// A Light is a point, spot or directional light, which casts no shadow. The zero value is a white point light of one
// candela, which ends where it is too dim to see. [assets.Light.FillDefaults] writes those defaults into it when it is first used.
type Light = assets.Light

// A PlacedLight shines from a node of the world, along its -Z.
type PlacedLight struct {
	*Light
	Node int
}

// dimmest is the light on a surface under which a lamp without a range ends.
const dimmest = 0.004

func lampOf(l *Light, matrix affine) lamp {
	light := l.Color.Mul(l.Intensity)
	p := lamp{position: matrix.apply(mgl32.Vec4{3: 1}), direction: unit(matrix.apply(mgl32.Vec4{2: -1})), light: light, coneBias: 1}
	if l.Kind != assets.DirectionalLight {
		reach := l.Range
		if reach > math.MaxFloat32 {
			reach = float32(math.Sqrt(float64(max(light[0], light[1], light[2], 0)) / dimmest))
		}
		p.reach = max(reach, 1e-6)
	}
	if l.Kind == assets.SpotLight {
		inner, outer := math.Cos(float64(l.InnerAngle)), math.Cos(float64(l.OuterAngle))
		p.coneScale = float32(1 / max(inner-outer, 1e-3))
		p.coneBias = -float32(outer) * p.coneScale
	}
	return p
}

// shines reports whether the lamp gives any light. One with a NaN or an infinity would spoil every pixel that it reaches.
func (p *lamp) shines() bool {
	return p.light != mgl32.Vec3{} && finite.All(p.light[:]...) && finite.All(p.position[:]...) &&
		finite.All(p.direction[:]...) && finite.All(p.reach, p.coneScale, p.coneBias)
}

// gatherLamps lists those in view, and spreads the cells' slices over the distances that they reach.
func (r *Renderer) gatherLamps(w *World, k *constants, near float32) {
	r.lamps.items = r.lamps.items[:0]
	near = max(near, 1e-9) // an orthographic camera's can be zero or negative
	far := 2 * near
	for _, l := range w.Lights {
		l.FillDefaults()
		at := w.place(l.Node)
		p := lampOf(l.Light, at.matrix)
		inView := p.reach == 0 || l.Range > 0 && k.frusta[0].touches(p.position.Vec4(p.reach))
		if at.hidden == 0 && inView && p.shines() {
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
