package particle

import "github.com/scoria/scoria/compute"

// One workgroup would take too long over a tile that has most of the sprites, as when a dense effect is far away. Blending is associative,
// so the entries are cut into equal runs, and each run that lies within one bin is first blended on its own, into a partial tile.

// minRun is the fewest entries that are worth a partial tile.
const minRun = 2 * tilePixels

// runs says how the entries are cut. A run has a partial tile for each tile of its bin.
type runs struct {
	level  uint32
	length int32
}

// planRuns makes them as short as there are partial tiles for, and returns a workgroup for each of those.
func planRuns(level, entries, partialTiles uint32) (runs, compute.Groups) {
	most := partialTiles >> (2 * level)
	if most == 0 {
		return runs{level: level, length: int32(entries + 1)}, compute.Groups{Y: 1, Z: 1}
	}
	length := max((entries+most-1)/most, minRun)
	return runs{level: level, length: int32(length)}, compute.Groups{X: entries / length << (2 * level), Y: 1, Z: 1}
}

// within returns the range of the runs that lie wholly in a range of entries. It may end before it starts.
func (r runs) within(start, end int32) (firstRun, endRun int32) {
	length := max(r.length, 1)
	return (start + length - 1) / length, end / length
}

// partial returns the index of a run's partial tile, for a tile of the picture.
func (r runs) partial(run, column, row int32) int32 {
	inBin := int32(1)<<r.level - 1
	return (run<<r.level|row&inBin)<<r.level | column&inBin
}

// ofPartial undoes that. Its column and row are within the bin.
func (r runs) ofPartial(partial int32) (run, column, row int32) {
	inBin := int32(1)<<r.level - 1
	return partial >> (2 * r.level), partial & inBin, partial >> r.level & inBin
}
