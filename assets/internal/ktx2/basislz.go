package ktx2

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/scoria/scoria/assets/internal/etc1s"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/internal/parallel"
	"github.com/scoria/scoria/internal/texture"
)

// A globalHeader starts BasisLZ's global data. After it come an imageDescriptor for each picture, and then the three sections.
type globalHeader struct {
	EndpointCount, SelectorCount                   uint16
	EndpointsLength, SelectorsLength, TablesLength uint32
	ExtendedLength                                 uint32
}

// An imageDescriptor says where in its level a picture's slices are: the colour, and then any alpha.
type imageDescriptor struct {
	Flags  uint32
	Slices [2]struct{ Offset, Length uint32 }
}

const predictedFrameFlag = 2

// globalData is what all of a BasisLZ file's pictures share.
type globalData struct {
	// images is level by level, from the largest.
	images     []imageDescriptor
	codebook   *etc1s.Codebook
	tables     *etc1s.Tables
	tableBytes int
}

func (f *File) readBasisLZ(l *loader.Loader, contents *texture.Contents) error {
	if f.descriptor.colorModel != modelETC1S {
		return f.unsupportedModel()
	}
	global, err := f.readGlobalData(l)
	if err != nil {
		return err
	}
	sliceCount := len(f.descriptor.channels)
	contents.Codec = basisCodec(sliceCount*etc1s.IndexBytes, global.codebook.Decode, global.codebook.TranscodeToBC7)
	contents.TableBytes = global.tableBytes
	sizes, err := f.reserveLevels(l, contents.Block)
	if err != nil {
		return err
	}

	// firstImages has the index of each level's first image, and lastly their total.
	firstImages := []int{0}
	for level, size := range sizes {
		_, _, pictures := f.Level(level)
		firstImages = append(firstImages, firstImages[level]+pictures)
		contents.Levels = append(contents.Levels, make([]byte, size))
	}
	return parallel.For(len(global.images)*sliceCount, func(job int) error {
		image, slice := job/sliceCount, job%sliceCount
		level := 0
		for firstImages[level+1] <= image {
			level++
		}
		picture := image - firstImages[level]
		grid := gridOf(contents, level, picture, slice)
		if err := global.unpackSlice(grid, f.levels[level], image, slice); err != nil {
			return fmt.Errorf("level %d, image %d: %w", level, picture, err)
		}
		return nil
	})
}

// gridOf returns where one slice of a picture goes. A block has the indices of both slices side by side.
func gridOf(contents *texture.Contents, level, picture, slice int) etc1s.Grid {
	width, height, _ := contents.Level(level)
	across, down := contents.Block.Grid(width, height)
	start := picture*across*down*contents.Block.Bytes + slice*etc1s.IndexBytes
	return etc1s.Grid{Blocks: contents.Levels[level][start:], Across: across, Down: down, Stride: contents.Block.Bytes}
}

func (g *globalData) unpackSlice(dst etc1s.Grid, level []byte, image, slice int) error {
	if g.images[image].Flags&predictedFrameFlag != 0 {
		return errors.New("it is a predicted frame of a video, which is not supported; encode it as a plain array")
	}
	at := g.images[image].Slices[slice]
	data, err := section(level, "a slice", uint64(at.Offset), uint64(at.Length))
	if err != nil {
		return err
	}
	return g.tables.UnpackSlice(dst, data, g.codebook)
}

func (f *File) readGlobalData(l *loader.Loader) (*globalData, error) {
	data, err := section(f.data, "the global data", f.header.GlobalOffset, f.header.GlobalLength)
	if err != nil {
		return nil, err
	}
	var h globalHeader
	headerSize, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil {
		return nil, errors.New("its global data has no header")
	}
	imageCount := 0
	for level := range f.levels {
		_, _, pictures := f.Level(level)
		imageCount += pictures
	}
	offset := uint64(headerSize)
	next := func(name string, length uint64) []byte {
		part, sectionErr := section(data, "the global data's section of "+name, offset, length)
		err = cmp.Or(err, sectionErr)
		offset += length
		return part
	}
	images := next("images", uint64(imageCount*binary.Size(imageDescriptor{})))
	endpoints := next("endpoints", uint64(h.EndpointsLength))
	selectors := next("selectors", uint64(h.SelectorsLength))
	tables := next("tables", uint64(h.TablesLength))
	if err != nil {
		return nil, err
	}

	global := &globalData{tableBytes: int(h.EndpointCount)*etc1s.EndpointBytes + int(h.SelectorCount)*etc1s.SelectorBytes}
	if err := l.Reserve(int64(global.tableBytes+len(images)), 1); err != nil {
		return nil, err
	}
	global.images = make([]imageDescriptor, imageCount)
	if _, err := binary.Decode(images, binary.LittleEndian, global.images); err != nil {
		return nil, err
	}
	global.codebook, err = etc1s.ReadCodebook(int(h.EndpointCount), endpoints, int(h.SelectorCount), selectors)
	if err != nil {
		return nil, err
	}
	global.tables, err = etc1s.ReadTables(tables)
	return global, err
}
