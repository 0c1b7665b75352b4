package particle

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	tilePixels = tileSide * tileSide
	// A tile takes its sprites in batches, one for each thread.
	batchWords = tilePixels / wordBits
	// A tile's lines are its columns and then its rows.
	tileLines = 2 * tileSide
	// minTransmittance is that through which even the brightest sprite would not show.
	minTransmittance = 1.0 / 4096 / shading.MaxRadiance
)

type blendInputs struct {
	shadeInputs
	census                  sl.Buffer[census]
	binStarts, entrySprites sl.Buffer[uint32]
	columns                 int32
	// firstColumn and firstRow are the tile of the first workgroup.
	firstColumn, firstRow int32
	target                sl.Image
}

// A tileBatch is some sprites of a tile's bin, nearest first.
type tileBatch struct {
	sprites [tilePixels]sprite
	// linesOf has a bit for each line that a sprite touches. spritesOn is its transpose.
	linesOf   [tilePixels]uint32
	spritesOn [batchWords][tileLines]uint32
	// finished counts the pixels in which nothing more can show.
	finished uint32
}

// linesIn returns a bit for each line of a tile that the box touches, given the tile's first pixel.
func (b box) linesIn(left, top int32) uint32 {
	between := func(first, last int32) uint32 {
		return 1<<uint32(min(max(last+1, 0), tileSide)) - 1<<uint32(min(max(first, 0), tileSide))
	}
	return between(b.left-left, b.right-left) | between(b.top-top, b.bottom-top)<<tileSide
}

// blendTiles has a workgroup for each tile, and a thread for each pixel. It blends from front to back, so it can stop once the tile is covered.
// A pixel visits only the sprites that touch both its column and its row.
//
//scoria:group tilePixels
func blendTiles(t sl.Thread, in blendInputs) {
	batch := sl.Shared[tileBatch](t)
	column, row := in.firstColumn+int32(t.Group.X), in.firstRow+int32(t.Group.Y)
	level := in.census.At(0).level()
	bin := int(row>>level*in.columns + column>>level)
	start, end := int32(*in.binStarts.At(bin)), int32(*in.binStarts.At(bin + 1))
	if start == end {
		return
	}

	thread := uint32(t.Index) % tilePixels
	localX, localY := thread%tileSide, thread/tileSide
	x, y := column*tileSide+int32(localX), row*tileSide+int32(localY)
	pixel := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
	var depths span
	if pixel[0] < in.resolution[0] && pixel[1] < in.resolution[1] {
		depths = in.spanAt(int(x), int(y))
	}
	isOpen := depths.near < depths.far
	if !isOpen {
		sl.AtomicAdd(&batch.finished, 1)
	}

	var light mgl32.Vec3
	transmittance := float32(1)
	for ; end > start; end -= tilePixels {
		t.Barrier()
		if batch.finished == tilePixels {
			break
		}
		lines := uint32(0)
		if entry := end - 1 - int32(thread); entry >= start {
			s := *in.sprites.At(int(*in.entrySprites.At(int(entry))))
			batch.sprites[thread] = s
			lines = s.pixels(in.resolution).linesIn(column*tileSide, row*tileSide)
		}
		batch.linesOf[thread] = lines
		t.Barrier()
		batch.transpose(thread)
		t.Barrier()
		if !isOpen {
			continue
		}
		batch.eachAt(localX, localY, func(i uint32) {
			f, covered := batch.sprites[i].fragmentAt(pixel)
			if covered && depths.holds(f.viewDepth) {
				color := in.shade(f, depths)
				light = light.Add(color.Vec3().Mul(transmittance))
				transmittance *= 1 - color[3]
			}
		})
		if transmittance < minTransmittance {
			isOpen = false
			sl.AtomicAdd(&batch.finished, 1)
		}
	}
	if transmittance < 1 || light != (mgl32.Vec3{}) {
		blended := in.target.Load(int(x), int(y)).Mul(transmittance).Add(light.Vec4(1 - transmittance))
		in.target.Store(int(x), int(y), sl.Min(blended, sl.Splat[mgl32.Vec4](maxHalf)))
	}
}

// maxHalf is the greatest half float.
const maxHalf = 65504

// transpose has each thread gather one word of spritesOn.
func (b *tileBatch) transpose(thread uint32) {
	word, line := thread/tileLines, thread%tileLines
	mask := uint32(0)
	for bit := range uint32(wordBits) {
		mask |= b.linesOf[word*wordBits+bit] >> line & 1 << bit
	}
	b.spritesOn[word][line] = mask
}

// eachAt visits the sprites whose boxes hold a pixel, in order. It is one loop, so that lanes do not wait for each other at every word.
func (b *tileBatch) eachAt(x, y uint32, visit func(i uint32)) {
	maskOf := func(word uint32) uint32 { return b.spritesOn[word][x] & b.spritesOn[word][tileSide+y] }
	var words, word, mask uint32
	for i := range uint32(batchWords) {
		words |= min(maskOf(i), 1) << i
	}
	for words|mask != 0 {
		if mask == 0 {
			word = uint32(bits.TrailingZeros32(words)) % batchWords
			words &= words - 1
			mask = maskOf(word)
		}
		visit(word*wordBits + uint32(bits.TrailingZeros32(mask))%wordBits)
		mask &= mask - 1
	}
}
