package particle

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
)

// bins is a list's sprites, by the tiles that they touch. gpu_bin.go describes them.
type bins struct {
	census                  buffer.Growing[census]
	entrySprites, binStarts buffer.Growing[uint32]
}

// A binner has the scratch memory for making them.
type binner struct {
	kernels                       lazy[binKernels]
	tiles                         buffer.Growing[packedBox]
	firsts, entryBins, entryCount buffer.Growing[uint32]
}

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

func (b *binner) run(f *frame.Frame, l *list) {
	c := f.Commands
	c.BeginGroup("bin billboards")
	defer c.EndGroup()
	sprites := int(l.window.capacity)
	columns, rows := tilesIn(f.Targets.Width), tilesIn(f.Targets.Height)
	capacity := entryCapacity(sprites)
	b.tiles.Reserve(f.Recorder, sprites)
	b.firsts.Reserve(f.Recorder, sprites)
	b.entryBins.Reserve(f.Recorder, capacity)
	b.entryCount.Reserve(f.Recorder, 1)
	l.bins.census.Reserve(l.recorder(f), 1)
	l.bins.entrySprites.Fit(l.recorder(f), capacity)
	l.bins.binStarts.Reserve(l.recorder(f), columns*rows+1)
	k, ok := b.kernels.get(f, newBinKernels)
	if !ok {
		return
	}
	counts, err := gpu.Reinterpret[uint32](l.viewDepths.Buffer) // which the sort has finished with
	f.Fail(err)
	in := binInputs{
		sprites:      l.sprites.Buffer,
		order:        l.order.Buffer,
		count:        l.count.Buffer,
		resolution:   f.Constants.Resolution,
		columns:      int32(columns),
		census:       l.bins.census.Buffer,
		tiles:        b.tiles.Buffer,
		counts:       counts,
		firsts:       b.firsts.Buffer,
		entryBins:    b.entryBins.Buffer,
		entrySprites: l.bins.entrySprites.Buffer,
		entryCount:   b.entryCount.Buffer,
		capacity:     uint32(capacity),
		binStarts:    l.bins.binStarts.Buffer,
	}
	gpu.Clear(c, in.census)
	gpu.Clear(c, in.entryCount)
	k.census.DispatchIndirect(c, l.groups.Buffer, in)
	k.count.DispatchIndirect(c, l.groups.Buffer, in)
	compute.Scan(c, in.firsts, in.counts, compute.ScanConfig{Count: in.count})
	k.list.DispatchIndirect(c, l.groups.Buffer, in)
	compute.SortPairs(c, in.entryBins, in.entrySprites, compute.SortConfig{Count: in.entryCount})
	k.find.Dispatch(c, in.binStarts.Len(), in)
}
