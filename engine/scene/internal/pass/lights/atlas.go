package lights

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// An atlasPacker shares out the lamps' shadow atlas. A lamp gets a block of 3x2 faces, whose side is a power of two, and the
// atlas has the shape of one block. Laid along a Z-order curve from the largest down, they leave no gaps.
type atlasPacker struct{ lamps []lamp }

type lamp struct {
	// index is among the frame's lights.
	index      int
	importance float32
	side       int
}

// No face has fewer texels along its side than minFace. The atlas's own faces are the size of
// the sun's maps, or more if so many lamps need it, up to maxAtlasFace.
const (
	minFace      = shading.CoarseTile
	maxAtlasFace = 1024
	// smallestFace is for lamps beyond that.
	smallestFace = 4
)

// leastHeight keeps a small picture's shadows where a large one has them.
const leastHeight = 256

// noticeable is the illuminance under which a blurred shadow goes unnoticed.
const noticeable = 0.05

// importance is about the share of the picture that a lamp lights noticeably.
func importance(f *frame.Frame, l *shading.Light) float32 {
	reach := min(l.Range, sl.Sqrt(max(l.Color[0], l.Color[1], l.Color[2], 0)/noticeable))
	c := &f.Constants
	extent := c.HalfExtent[1] + c.ExtentSlope[1]*sl.Distance(l.Position, f.View.Camera.Position)
	share := reach / (reach + 3*extent + frame.MinDistance)
	if !c.Frustum.Intersects(l.Position.Vec4(l.Range)) {
		share /= 8
	}
	return share * share
}

func powerOfTwoBelow(x int) int { return 1 << (bits.Len(uint(max(x, 1))) - 1) }

// pack gives each lamp its tile, and the frame the atlas's size.
func (a *atlasPacker) pack(f *frame.Frame, lights []shading.Light) {
	if len(a.lamps) == 0 {
		return
	}
	// With so many of the smallest blocks across it, half of the atlas is left for the important lamps.
	blocksAcross := 2 * powerOfTwoBelow(int(math.Sqrt(float64(2*len(a.lamps)))))
	side := max(powerOfTwoBelow(f.Settings.ShadowSize), minFace*blocksAcross)
	side = min(side, maxAtlasFace)
	side = max(side, smallestFace*blocksAcross)
	a.fit(side, min(side/blocksAcross, minFace), 4*max(f.Constants.Resolution[1], leastHeight))
	slices.SortFunc(a.lamps, func(x, y lamp) int { return cmp.Or(y.side-x.side, x.index-y.index) })
	f.Constants.AtlasSize = mgl32.Vec2{3, 2}.Mul(float32(side))

	var used uint64
	for _, l := range a.lamps {
		light := &lights[l.index]
		light.Tile = mgl32.Vec2{3 * evenBits(used), 2 * evenBits(used>>1)}
		light.TileSize = float32(l.side)
		if light.Spread > 0 {
			light.TileSize *= 2
		}
		used += uint64(l.side * l.side)
	}
}

// fit shrinks all the lamps' sides together, from a scale that suits the picture, until they fit.
func (a *atlasPacker) fit(atlasSide, least int, scale float32) {
	for area := math.MaxInt; area > atlasSide*atlasSide; scale /= math.Sqrt2 {
		area = 0
		for i := range a.lamps {
			l := &a.lamps[i]
			l.side = min(max(powerOfTwoBelow(int(scale*l.importance)), least), atlasSide)
			area += l.side * l.side
		}
	}
}

// evenBits packs every other bit of a place on the Z-order curve, which gives one of its coordinates.
func evenBits(z uint64) float32 {
	var x uint64
	for bit := 0; z != 0; bit++ {
		x |= z & 1 << bit
		z >>= 2
	}
	return float32(x)
}
