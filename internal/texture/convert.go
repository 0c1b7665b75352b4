package texture

import (
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/parallel"
)

// Format returns the sl.Format for a device that has, or lacks, the BC formats. It is sRGB if the file is, unless the texture is data.
func (c *Contents) Format(hasBC, isData bool) uint8 {
	name := c.Decoded
	if hasBC && c.Compressed != "" {
		name = c.Compressed
	}
	twin := format.Named(name + "SRGB")
	if name == "RGBA8" {
		twin = format.Named("SRGB8")
	}
	if c.SRGB && !isData && format.IsValid(twin) {
		return twin
	}
	return format.Named(name)
}

// LevelBytes returns the size of a mip level on a device, which need not be one that the file holds.
func (c *Contents) LevelBytes(level int, hasBC bool) int {
	width, height, pictures := c.Level(level)
	return format.Of(c.Format(hasBC, false)).Size(width, height) * pictures
}

// DeviceLevel returns a mip level in the device's Format. The result must not be changed.
func (c *Contents) DeviceLevel(level int, hasBC bool) []byte {
	if hasBC && c.Compressed != "" {
		return c.transcode(c.Levels[level])
	}
	width, height, _ := c.Level(level)
	return c.decode(c.Levels[level], width, height)
}

// blocksPerJob keeps the cost of handing out work small beside the work.
const blocksPerJob = 1024

// inJobs divides count blocks among the cores.
func inJobs(count int, work func(first, end int)) {
	_ = parallel.For((count+blocksPerJob-1)/blocksPerJob, func(job int) error {
		work(job*blocksPerJob, min((job+1)*blocksPerJob, count))
		return nil
	})
}

func (c *Contents) transcode(blocks []byte) []byte {
	if c.Transcode == nil {
		return blocks
	}
	from, to := c.Block.Bytes, format.Of(format.Named(c.Compressed)).Block.Bytes
	count := len(blocks) / from
	out := make([]byte, count*to)
	inJobs(count, func(first, end int) {
		for i := first; i < end; i++ {
			c.Transcode(out[i*to:][:to], blocks[i*from:][:from])
		}
	})
	return out
}

// decode decodes whole pictures of a size, and drops the texels of blocks that overhang their edges.
func (c *Contents) decode(blocks []byte, width, height int) []byte {
	if c.Decode == nil {
		return blocks
	}
	block := c.Block
	texelBytes := format.Of(format.Named(c.Decoded)).Block.Bytes
	across, down := block.Grid(width, height)
	count := len(blocks) / block.Bytes
	out := make([]byte, count/(across*down)*height*width*texelBytes)
	inJobs(count, func(first, end int) {
		texels := make([]byte, block.Width*block.Height*texelBytes)
		for i := first; i < end; i++ {
			c.Decode(texels, blocks[i*block.Bytes:][:block.Bytes])
			picture, row := i/across/down, i/across%down
			left, top := i%across*block.Width, row*block.Height
			rowBytes := min(block.Width, width-left) * texelBytes
			for y := range min(block.Height, height-top) {
				at := ((picture*height+top+y)*width + left) * texelBytes
				copy(out[at:at+rowBytes], texels[y*block.Width*texelBytes:])
			}
		}
	})
	return out
}
