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
	runs                               sl.Buffer[runs]
	binStarts, entryBins, entrySprites sl.Buffer[uint32]
	columns                            int32
	// A dispatch that blendsRuns writes the partials, and the one after it reads them.
	blendsRuns bool
	partials   sl.Buffer[blend]
	// firstColumn and firstRow are the tile of the second one's first workgroup.
	firstColumn, firstRow int32
	target                sl.Image
}

// A blend is what some sprites do to a pixel.
type blend struct {
	light         mgl32.Vec3
	transmittance float32
}

func (b *blend) addBehind(other blend) {
	b.light = b.light.Add(other.light.Mul(b.transmittance))
	b.transmittance *= other.transmittance
}

// A tileJob is a workgroup's tile, and its range of entries. The runs in that range have been blended already.
type tileJob struct {
	column, row      int32
	start, end       int32
	firstRun, endRun int32
}

func (in blendInputs) jobOf(group sl.ID, r runs) (job tileJob) {
	if in.blendsRuns {
		run, column, row := r.ofPartial(int32(group.X))
		first, last := run*r.length, (run+1)*r.length-1
		bin, columns := *in.entryBins.At(int(first)), max(uint32(in.columns), 1)
		if bin == *in.entryBins.At(int(last)) {
			job = tileJob{column: int32(bin%columns)<<r.level + column, row: int32(bin/columns)<<r.level + row, start: first, end: last + 1}
		}
		return job
	}
	job.column = in.firstColumn + int32(group.X)
	job.row = in.firstRow + int32(group.Y)
	bin := int(job.row>>r.level*in.columns + job.column>>r.level)
	job.start = int32(*in.binStarts.At(bin))
	job.end = int32(*in.binStarts.At(bin + 1))
	job.firstRun, job.endRun = r.within(job.start, job.end)
	return job
}

// A tileBatch is some sprites of a tile's bin, nearest first.
type tileBatch struct {
	sprites [tilePixels]sprite
	indices [tilePixels]uint32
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
	runs := *in.runs.At(0)
	job := in.jobOf(t.Group, runs)
	if job.start == job.end {
		return
	}

	thread := uint32(t.Index) % tilePixels
	localX, localY := thread%tileSide, thread/tileSide
	x, y := job.column*tileSide+int32(localX), job.row*tileSide+int32(localY)
	pixel := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
	var depths span
	if pixel[0] < in.resolution[0] && pixel[1] < in.resolution[1] {
		depths = in.spanAt(int(x), int(y))
	}
	isOpen := depths.near < depths.far
	if !isOpen {
		sl.AtomicAdd(&batch.finished, 1)
	}

	sum := blend{transmittance: 1}
	for job.end > job.start {
		if job.endRun > job.firstRun && job.end == job.endRun*runs.length {
			for ; job.endRun > job.firstRun; job.endRun-- {
				sum.addBehind(*in.partials.At(int(runs.partial(job.endRun-1, job.column, job.row)*tilePixels + int32(thread))))
			}
			job.end = job.firstRun * runs.length
		}
		t.Barrier()
		if batch.finished == tilePixels {
			break
		}
		in.stage(batch, &job, runs.length, thread)
		t.Barrier()
		batch.transpose(thread)
		t.Barrier()
		if !isOpen {
			continue
		}
		batch.eachAt(localX, localY, func(i uint32) {
			f, covered := in.fragmentAt(batch.sprites[i], batch.indices[i], pixel)
			if covered && depths.holds(f.viewDepth) {
				color := in.shade(f, pixel, depths)
				sum.addBehind(blend{light: color.Vec3(), transmittance: 1 - color[3]})
			}
		})
		if sum.transmittance < minTransmittance {
			isOpen = false
			sl.AtomicAdd(&batch.finished, 1)
		}
	}
	if in.blendsRuns {
		*in.partials.At(t.Group.X*tilePixels + int(thread)) = sum
	} else if sum != (blend{transmittance: 1}) {
		blended := in.target.Load(int(x), int(y)).Mul(sum.transmittance).Add(sum.light.Vec4(1 - sum.transmittance))
		in.target.Store(int(x), int(y), sl.Min(blended, sl.Splat[mgl32.Vec4](maxHalf)))
	}
}

// stage takes a batch off the end of a job, up to its runs. Each thread loads one sprite.
func (in blendInputs) stage(batch *tileBatch, job *tileJob, runLength int32, thread uint32) {
	start := job.start
	if job.endRun > job.firstRun {
		start = job.endRun * runLength
	}
	lines := uint32(0)
	if entry := job.end - 1 - int32(thread); entry >= start {
		index := *in.entrySprites.At(int(entry))
		s := *in.sprites.At(int(index))
		batch.sprites[thread] = s
		batch.indices[thread] = index
		lines = in.pixels(s, index).linesIn(job.column*tileSide, job.row*tileSide)
	}
	batch.linesOf[thread] = lines
	job.end = max(job.end-tilePixels, start)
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
