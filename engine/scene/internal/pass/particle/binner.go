package particle

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
)

// bins is a list's sprites, by the tiles that they touch. gpu_bin.go describes them.
type bins struct {
	entryBins, entrySprites, binStarts buffer.Growing[uint32]
	runs                               buffer.Growing[runs]
	runGroups                          buffer.Growing[compute.Groups]
	// The rest is scratch memory.
	census             buffer.Growing[census]
	tiles              buffer.Growing[packedBox]
	firsts, entryCount buffer.Growing[uint32]
	partials           buffer.Growing[blend]
}

// A binner makes them.
type binner struct{ kernels lazy[binKernels] }

type binKernels struct{ census, count, list, find *compute.Kernel[binInputs] }

func newBinKernels(b *frame.Builder) binKernels {
	return binKernels{
		census: frame.NewKernel(b, takeCensus),
		count:  frame.NewKernel(b, countEntries),
		list:   frame.NewKernel(b, listEntries),
		find:   frame.NewKernel(b, findBins),
	}
}

func tilesIn(pixels int) int { return (pixels + tileSide - 1) / tileSide }

// entryCapacity leaves two entries for each of very many sprites, which are then likely to be small, and more for fewer.
func entryCapacity(sprites int) int {
	const ample = 1 << 22
	return max(2*sprites, min(entriesPerSprite*sprites+spareEntries, ample))
}

// partialTiles returns how many a list has. The most are enough to fill a large GPU, and yet leave an evenly spread list in one piece for each tile.
func partialTiles(entries int) int {
	const (
		most        = 4096
		tilesPerBin = 4 // at level 1
	)
	return min(tilesPerBin*entries/minRun, most)
}

func (b *binner) run(f *frame.Frame, l *list) {
	c := f.Commands
	c.BeginGroup("bin billboards")
	defer c.EndGroup()
	sprites := int(l.window.capacity)
	columns, rows := tilesIn(f.Targets.Width), tilesIn(f.Targets.Height)
	capacity := entryCapacity(sprites)
	r, own := l.recorder(f), &l.bins
	own.tiles.Fit(r, sprites)
	own.firsts.Fit(r, sprites)
	own.entryBins.Fit(r, capacity)
	own.entrySprites.Fit(r, capacity)
	own.entryCount.Reserve(r, 1)
	own.census.Reserve(r, 1)
	own.runs.Reserve(r, 1)
	own.runGroups.Reserve(r, 1)
	own.partials.Fit(r, partialTiles(capacity)*tilePixels)
	own.binStarts.Reserve(r, columns*rows+1)
	k, ok := b.kernels.get(f, newBinKernels)
	if !ok {
		return
	}
	counts, err := gpu.Reinterpret[uint32](l.viewDepths.Buffer) // which the sort has finished with
	f.Fail(err)
	in := binInputs{
		spriteList:   l.spriteList(f),
		order:        l.order.Buffer,
		count:        l.count.Buffer,
		columns:      int32(columns),
		census:       own.census.Buffer,
		tiles:        own.tiles.Buffer,
		counts:       counts,
		firsts:       own.firsts.Buffer,
		entryBins:    own.entryBins.Buffer,
		entrySprites: own.entrySprites.Buffer,
		entryCount:   own.entryCount.Buffer,
		capacity:     uint32(capacity),
		binStarts:    own.binStarts.Buffer,
		runs:         own.runs.Buffer,
		runGroups:    own.runGroups.Buffer,
		partialTiles: uint32(partialTiles(capacity)),
	}
	gpu.Clear(c, in.census)
	gpu.Clear(c, in.entryCount)
	k.census.DispatchIndirect(c, l.groups.Buffer, in)
	k.count.DispatchIndirect(c, l.groups.Buffer, in)
	compute.Scan(c, in.firsts, in.counts, compute.ScanConfig{Count: in.count})
	k.list.DispatchIndirect(c, l.groups.Buffer, in)
	compute.SortPairs(c, in.entryBins, in.entrySprites, compute.SortConfig{Count: in.entryCount, Low16: columns*rows <= 1<<16})
	k.find.Dispatch(c, in.binStarts.Len(), in)
}
