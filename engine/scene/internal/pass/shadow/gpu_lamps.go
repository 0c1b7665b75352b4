package shadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type clearInputs struct {
	lights    sl.Buffer[shading.Light]
	states    sl.Buffer[cull.LampState]
	atlasSize mgl32.Vec2
	depths    sl.Buffer[uint32]
}

// tilesOf returns the texels of a lamp that are to be filled, and with what depth: the far plane's to clear them, or the near one's to black them out.
func (in clearInputs) tilesOf(lamp int) (corner, size mgl32.Vec2, depth float32) {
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
func clearVertex(v sl.Vertex, in clearInputs) (mgl32.Vec4, struct{}) {
	first, size, depth := in.tilesOf(v.Instance)
	corner := v.Index%3 + v.Index/3
	uv := sl.Div(first.Add(sl.Mul(mgl32.Vec2{float32(corner & 1), float32(corner >> 1)}, size)), in.atlasSize)
	return mgl32.Vec4{2*uv[0] - 1, 1 - 2*uv[1], depth, 1}, struct{}{}
}

func clearFragment(sl.Fragment, struct{}, clearInputs) mgl32.Vec4 { return mgl32.Vec4{} }

// A patch of threads steps over each lamp's tiles.
const clearWidth, clearHeight = 64, 64

// clearTiles fills those of lamp Y, for the kernel rasteriser.
func clearTiles(t sl.Thread, in clearInputs) {
	corner, size, depth := in.tilesOf(t.Y)
	start := uint32(corner[1])*uint32(in.atlasSize[0]) + uint32(corner[0])
	for y := uint32(t.X) / clearWidth; y < uint32(size[1]); y += clearHeight {
		for x := uint32(t.X) % clearWidth; x < uint32(size[0]); x += clearWidth {
			*in.depths.At(int(start + y*uint32(in.atlasSize[0]) + x)) = math.Float32bits(depth)
		}
	}
}
