package shadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type tileInputs struct {
	lights    sl.Buffer[shading.Light]
	states    sl.Buffer[cull.LampState]
	atlasSize mgl32.Vec2
	maps      mergeInputs
}

// tilesOf returns the texels of a lamp that are to be filled, and with what depth: the far plane's to clear them, or the near one's to black them out.
func (in tileInputs) tilesOf(lamp int) (corner, size mgl32.Vec2, depth float32) {
	light := in.lights.At(lamp)
	size = mgl32.Vec2{3, 2}.Mul(light.TileSize)
	if light.Spread > 0 {
		size = mgl32.Vec2{light.TileSize, light.TileSize}
	}
	switch in.states.At(lamp).Action {
	case cull.KeepMap:
		size = mgl32.Vec2{}
	case cull.BlackOutMap:
		depth = 1
	case cull.DrawMap:
	}
	return light.Tile, size, depth
}

// clearVertex covers the tiles of one lamp with two triangles.
func clearVertex(v sl.Vertex, in tileInputs) (mgl32.Vec4, struct{}) {
	first, size, depth := in.tilesOf(v.Instance)
	corner := v.Index%3 + v.Index/3
	uv := sl.Div(first.Add(sl.Mul(mgl32.Vec2{float32(corner & 1), float32(corner >> 1)}, size)), in.atlasSize)
	return mgl32.Vec4{2*uv[0] - 1, 1 - 2*uv[1], depth, 1}, struct{}{}
}

func clearFragment(sl.Fragment, struct{}, tileInputs) mgl32.Vec4 { return mgl32.Vec4{} }

// A patch of threads steps over each lamp's tiles.
const patchSide = 128

// eachTexel visits a thread's of those of lamp Y.
func (in tileInputs) eachTexel(t sl.Thread, visit func(x, y uint32, depth float32)) {
	corner, size, depth := in.tilesOf(t.Y)
	for y := uint32(t.X) / patchSide; y < uint32(size[1]); y += patchSide {
		for x := uint32(t.X) % patchSide; x < uint32(size[0]); x += patchSide {
			visit(uint32(corner[0])+x, uint32(corner[1])+y, depth)
		}
	}
}

// clearTiles is for the kernel rasteriser.
func clearTiles(t sl.Thread, in tileInputs) {
	in.eachTexel(t, func(x, y uint32, depth float32) {
		*in.maps.byKernel.At(int(y*uint32(in.atlasSize[0]) + x)) = math.Float32bits(depth)
	})
}

// mergeTiles passes over the maps that were kept, which in a still scene is all of them.
func mergeTiles(t sl.Thread, in tileInputs) {
	in.eachTexel(t, func(x, y uint32, _ float32) { in.maps.merge(int(x), int(y)) })
}
