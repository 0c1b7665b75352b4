package lights

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// buildGrid spreads the slabs over the lights' positions, and a little beyond.
func (p *Pass) buildGrid(f *frame.Frame) shading.LightGrid {
	const margin = 4
	lights := p.lights.Items
	low, high := sl.Splat[mgl32.Vec3](shading.Everywhere), sl.Splat[mgl32.Vec3](-shading.Everywhere)
	for i := range lights {
		low = sl.Min(low, sl.Offset(lights[i].Position, -margin))
		high = sl.Max(high, sl.Offset(lights[i].Position, margin))
	}
	sides := sl.Max(high.Sub(low), sl.Splat[mgl32.Vec3](margin))
	g := shading.LightGrid{Words: f.Constants.MaskWords, Origin: low, Scale: sl.Div(sl.Splat[mgl32.Vec3](shading.LightSlabs), sides)}

	length := int(g.MaskAt(3, 0))
	masks := slices.Grow(p.grid.Items[:0], length)[:length]
	clear(masks)
	for axis := range 3 {
		markEnds(masks, g, axis, lights)
		spreadMarks(masks, g, axis)
	}
	p.grid.Items = masks
	p.grid.Upload(f.Recorder)
	g.Masks = p.grid.Buffer
	return g
}

// markEnds sets each light's bit in the slabs where it starts and ends.
func markEnds(masks []uint32, g shading.LightGrid, axis int, lights []shading.Light) {
	for i := range lights {
		middle, reach := lights[i].Position[axis], lights[i].Range
		if reach == 0 {
			reach = shading.Everywhere
		}
		word, bit := int32(i/32), uint32(1)<<(i%32)
		masks[g.MaskAt(axis, g.Slab(axis, middle-reach))+word] |= bit
		masks[g.MaskAt(axis, g.Slab(axis, middle+reach))+g.Words+word] |= bit
	}
}

// spreadMarks carries the starts on to the later slabs, and the ends back to the earlier ones.
func spreadMarks(masks []uint32, g shading.LightGrid, axis int) {
	const last = shading.LightSlabs - 1
	for slab := range int32(last) {
		for word := range g.Words {
			masks[g.MaskAt(axis, slab+1)+word] |= masks[g.MaskAt(axis, slab)+word]
			masks[g.MaskAt(axis, last-slab-1)+g.Words+word] |= masks[g.MaskAt(axis, last-slab)+g.Words+word]
		}
	}
}
