package visibility

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// These are set when compiling.
const (
	multisampled = false
	usesHardware = true
)

// A workgroup covers sortGroupWidth by sortGroupHeight quads, with a thread for each.
const (
	sortGroupWidth  = 16
	sortGroupHeight = 8
)

type binInputs struct {
	// ids and depth are what the hardware has drawn. If usesKernel is set, samples starts with what the kernel has.
	ids, depth sl.Image
	samples    sl.Buffer[shading.Sample]
	usesKernel bool
	grid       shading.SampleGrid
	visible    shading.VisibleList
	objects    sl.Buffer[shading.Object]
	// If marksTiles is set, dirtyTiles receives a 1 for each tile in which the hardware has drawn, and a 0 for the rest.
	dirtyTiles sl.Buffer[uint32]
	marksTiles bool

	// firsts has a bit for each sample of a quad that is to be listed: the first with its triangle, in the quad or in its pixel.
	firsts sl.Buffer[uint32]
	// These are by batch. Lanes is the threads that shade one of its items: 4 for a quad, or 1 for a pixel.
	lanes, counts, starts sl.Buffer[uint32]
	work                  sl.Buffer[uint32]
	ranges                sl.Buffer[shading.Range]
}

// A tally sums a workgroup's counts for a few batches, since a million atomics on one address would queue up.
// A batch whose place is taken goes straight to the global counter.
type tally struct {
	owner, count, start [tallyPlaces]uint32
	// isDirty is 1 if the hardware has drawn in the workgroup's tile.
	isDirty uint32
}

const tallyPlaces = 32

// claim returns the batch's place, and whether it has that.
func (s *tally) claim(batch uint32) (place uint32, claimed bool) {
	place = batch % tallyPlaces
	owner := sl.AtomicCompareAndSwap(&s.owner[place], 0, batch+1)
	return place, owner == 0 || owner == batch+1
}

// quadOf returns a thread's quad. The last workgroups have threads with none.
func (in binInputs) quadOf(t sl.Thread) (quad uint32, exists bool) {
	quad = uint32(t.Y)*in.grid.QuadsPerRow + uint32(t.X)
	return quad, uint32(t.X) < in.grid.QuadsPerRow && int(quad) < in.firsts.Len()
}

// eachRun visits some of a quad's samples, with those together that follow one another and are of one batch.
func (in binInputs) eachRun(quad, samples uint32, visit func(run, batch uint32)) {
	var run, batch uint32
	entry := -1
	for ; samples != 0; samples &= samples - 1 {
		own := in.samples.At(int(in.firstOf(quad, samples))).ID.Entry()
		if own != entry {
			entry = own
			next := uint32(in.objects.At(in.visible.Object(entry)).Batch)
			if next != batch && run != 0 {
				visit(run, batch)
				run = 0
			}
			batch = next
		}
		run |= samples & -samples
	}
	if run != 0 {
		visit(run, batch)
	}
}

// firstOf returns the index of the first of some samples of a quad.
func (in binInputs) firstOf(quad, samples uint32) uint32 {
	return 4*quad*in.grid.SamplesPerPixel + uint32(bits.TrailingZeros32(samples))
}

func countOf(samples uint32) uint32 { return uint32(bits.OnesCount32(samples)) }

// hardwareSample is zero outside the picture, and where nothing was drawn.
func (in binInputs) hardwareSample(x, y, sample int) shading.Sample {
	depth := loadSample(in.depth, x, y, sample)[0]
	if width, height := in.ids.Size(); x >= width || y >= height || depth == 0 {
		return shading.Sample{}
	}
	id := sl.PackBytes(loadSample(in.ids, x, y, sample))
	return shading.Sample{ID: shading.TriangleID(id), Depth: depth}
}

func loadSample(attachment sl.Image, x, y, sample int) mgl32.Vec4 {
	if multisampled {
		return intrinsic.LoadSample(attachment, x, y, sample)
	}
	return attachment.Load(x, y)
}

// isNearer settles a tie by the ids, as the kernel rasteriser does.
func isNearer(a, b shading.Sample) bool {
	return a.Depth > b.Depth || a.Depth == b.Depth && a.ID > b.ID
}

// merge keeps the nearer of each sample's two triangles, and returns which samples are the first with theirs,
// and whether the hardware has drawn to any.
func (in binInputs) merge(t sl.Thread, quad uint32) (inPixel, inQuad uint32, isDirty bool) {
	perPixel := 1
	if multisampled {
		perPixel = shading.MaxSamples
	}
	var ids [4 * shading.MaxSamples]shading.TriangleID
	for i := range ids {
		if i >= 4*perPixel {
			continue
		}
		pixel := i / perPixel
		stored := in.samples.At(int(quad*uint32(4*perPixel) + uint32(i)))
		nearest := *stored
		if usesHardware {
			drawn := in.hardwareSample(2*t.X+pixel%2, 2*t.Y+pixel/2, i%perPixel)
			isDirty = isDirty || drawn.Depth != 0
			if !in.usesKernel || isNearer(drawn, nearest) {
				nearest = drawn
				*stored = drawn
			}
		}
		ids[i] = nearest.ID
		isFirstInPixel, isFirstInQuad := ids[i] != 0, ids[i] != 0
		for j := range ids {
			isRepeat := j < i && ids[j] == ids[i]
			isFirstInPixel = isFirstInPixel && (!isRepeat || j/perPixel != pixel)
			isFirstInQuad = isFirstInQuad && !isRepeat
		}
		if isFirstInPixel {
			inPixel |= 1 << i
		}
		if isFirstInQuad {
			inQuad |= 1 << i
		}
	}
	return inPixel, inQuad, isDirty
}

// countQuads counts, for each batch, the triangles that show in each quad or pixel.
//
//scoria:group sortGroupWidth, sortGroupHeight
func countQuads(t sl.Thread, in binInputs) {
	local := sl.Shared[tally](t)
	if quad, exists := in.quadOf(t); exists {
		inPixel, inQuad, isDirty := in.merge(t, quad)
		if isDirty {
			sl.AtomicMax(&local.isDirty, 1)
		}
		var firsts uint32
		in.eachRun(quad, inPixel, func(run, batch uint32) {
			if *in.lanes.At(int(batch)) > 1 {
				run &= inQuad
			}
			firsts |= run
			if place, claimed := local.claim(batch); claimed {
				sl.AtomicAdd(&local.count[place], countOf(run))
			} else {
				sl.AtomicAdd(in.counts.At(int(batch)), countOf(run))
			}
		})
		*in.firsts.At(int(quad)) = firsts
	}
	t.Barrier()
	if t.Index < tallyPlaces && local.count[t.Index] > 0 {
		sl.AtomicAdd(in.counts.At(int(local.owner[t.Index]-1)), local.count[t.Index])
	}
	if usesHardware && in.marksTiles && t.Index == 0 {
		*in.dirtyTiles.At(t.Group.Y*t.Groups.X + t.Group.X) = local.isDirty
	}
}

// take returns the start of n places in a batch's part of the list. It uses up the batch's count.
func (in binInputs) take(batch, n uint32) uint32 {
	left := sl.AtomicAdd(in.counts.At(int(batch)), -n) - n
	return *in.starts.At(int(batch)) + left
}

// listQuads writes the list. A workgroup's quads of one batch stay together, so that they share texture cache lines.
//
//scoria:group sortGroupWidth, sortGroupHeight
func listQuads(t sl.Thread, in binInputs) {
	local := sl.Shared[tally](t)
	var firsts uint32
	quad, exists := in.quadOf(t)
	if exists {
		firsts = *in.firsts.At(int(quad))
	}
	in.eachRun(quad, firsts, func(run, batch uint32) {
		if place, claimed := local.claim(batch); claimed {
			sl.AtomicAdd(&local.count[place], countOf(run))
		}
	})
	t.Barrier()
	if t.Index < tallyPlaces && local.count[t.Index] > 0 {
		local.start[t.Index] = in.take(local.owner[t.Index]-1, local.count[t.Index])
	}
	t.Barrier()
	in.eachRun(quad, firsts, func(run, batch uint32) {
		var item uint32
		if place := batch % tallyPlaces; local.owner[place] == batch+1 {
			item = sl.AtomicAdd(&local.start[place], countOf(run))
		} else {
			item = in.take(batch, countOf(run))
		}
		for ; run != 0; run &= run - 1 {
			*in.work.At(int(item)) = in.firstOf(quad, run)
			item++
		}
	})
}

// sizeDispatches gives each batch the threads for its items.
func sizeDispatches(t sl.Thread, in binInputs) {
	start := *in.starts.At(t.X)
	*in.ranges.At(t.X) = shading.NewRange(start, *in.starts.At(t.X + 1)-start, *in.lanes.At(t.X), shading.ShadeGroupSize)
}
