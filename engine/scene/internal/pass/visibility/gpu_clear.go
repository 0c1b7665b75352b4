package visibility

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A tile is the pixels of one of countQuads' workgroups.
const (
	tileWidth       = 2 * sortGroupWidth
	tileHeight      = 2 * sortGroupHeight
	verticesPerTile = 6
)

type clearInputs struct {
	dirtyTiles sl.Buffer[uint32]
	columns    int
	size       mgl32.Vec2
}

// clearVertex covers a dirty tile with two triangles at the farthest depth. Those of a clean one have no area.
func clearVertex(v sl.Vertex, in clearInputs) (mgl32.Vec4, struct{}) {
	tile, index := v.Index/verticesPerTile, v.Index%verticesPerTile
	corner := 0
	if *in.dirtyTiles.At(tile) != 0 {
		corner = index%3 + index/3 // 0, 1, 2 and 1, 2, 3
	}
	column := tile%in.columns + corner%2
	row := tile/in.columns + corner/2
	uv := sl.Div(mgl32.Vec2{float32(column * tileWidth), float32(row * tileHeight)}, in.size)
	return mgl32.Vec4{2*uv[0] - 1, 1 - 2*uv[1], 0, 1}, struct{}{}
}

func clearFragment(sl.Fragment, struct{}, clearInputs) mgl32.Vec4 { return mgl32.Vec4{} }
