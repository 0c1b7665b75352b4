package ktx2test

import (
	"math/rand/v2"
	"slices"
)

// An endpoint is a base colour of 5 bits a channel, and an intensity table.
type endpoint struct {
	base      [3]int
	intensity int
}

type etc1sBlock struct{ endpoint, selector int }

type etc1sEncoder struct {
	random      *rand.Rand
	endpoints   []endpoint
	selectors   []uint32
	isGrey      bool
	historySize int

	predictorTable, deltaTable, selectorTable, runTable table
}

// FillETC1S gives the file random BasisLZ levels, with a slice for each of its Channels. It returns each level's RGBA8 texels.
func (f *File) FillETC1S(random *rand.Rand, levels int) (texels [][]byte) {
	f.Scheme = BasisLZ
	f.Model = ModelETC1S
	e := newETC1SEncoder(random)
	var tables stream
	e.predictorTable = tables.newTable()
	e.deltaTable = tables.newTable()
	e.selectorTable = tables.newTable()
	e.runTable = tables.newTable()
	tables.raw(e.historySize, 13)

	images := make([][][]stream, levels) // by level, picture and slice
	texels = make([][]byte, levels)
	for level := range levels {
		width, height, pictures := f.LevelSize(level)
		for range pictures {
			picture, coded := e.newPicture(width, height, max(len(f.Channels), 1))
			texels[level] = append(texels[level], picture...)
			images[level] = append(images[level], coded)
		}
	}

	sections := [][]byte{e.codeEndpoints().bytes(random), e.codeSelectors().bytes(random), tables.bytes(random)}
	f.Global = appendWords(nil, len(e.endpoints)|len(e.selectors)<<16, len(sections[0]), len(sections[1]), len(sections[2]), 0)
	f.Levels = make([][]byte, levels)
	for level := range levels {
		for _, image := range images[level] {
			var descriptor [5]int
			for i, slice := range image {
				data := slice.bytes(random)
				descriptor[1+2*i], descriptor[2+2*i] = len(f.Levels[level]), len(data)
				f.Levels[level] = append(f.Levels[level], data...)
			}
			f.Global = appendWords(f.Global, descriptor[:]...)
		}
	}
	f.Global = append(f.Global, slices.Concat(sections...)...)
	return texels
}

func newETC1SEncoder(random *rand.Rand) *etc1sEncoder {
	e := &etc1sEncoder{random: random, isGrey: random.IntN(4) == 0, historySize: random.IntN(5) * 16}
	for range 1 + random.IntN(200) {
		base := [3]int{random.IntN(32), random.IntN(32), random.IntN(32)}
		if e.isGrey {
			base = [3]int{base[0], base[0], base[0]}
		}
		e.endpoints = append(e.endpoints, endpoint{base: base, intensity: random.IntN(8)})
	}
	for range 1 + random.IntN(200) {
		e.selectors = append(e.selectors, random.Uint32())
	}
	return e
}

func (e *etc1sEncoder) codeEndpoints() (s stream) {
	colorTables := []table{s.newTable(), s.newTable(), s.newTable()}
	intensityTable := s.newTable()
	channels := 3
	if e.isGrey {
		channels = 1
		s.raw(1, 1)
	} else {
		s.raw(0, 1)
	}
	last := endpoint{base: [3]int{16, 16, 16}}
	for _, next := range e.endpoints {
		s.symbol(intensityTable, (next.intensity-last.intensity)&7)
		for c := range channels {
			s.symbol(colorTables[(last.base[c]+2)/12], (next.base[c]-last.base[c])&31)
		}
		last = next
	}
	return s
}

func (e *etc1sEncoder) codeSelectors() (s stream) {
	isRaw := e.random.IntN(2)
	s.raw(isRaw<<2, 3)
	var differences table
	if isRaw == 0 {
		differences = s.newTable()
	}
	for i, selector := range e.selectors {
		if isRaw == 1 || i == 0 {
			s.raw(int(selector), 32)
			continue
		}
		for row := range 4 {
			s.symbol(differences, int((selector^e.selectors[i-1])>>(8*row)&255))
		}
	}
	return s
}

func (e *etc1sEncoder) newPicture(width, height, sliceCount int) (texels []byte, coded []stream) {
	across, down := (width+3)/4, (height+3)/4
	texels = slices.Repeat([]byte{255}, 4*width*height)
	for slice := range sliceCount {
		blocks := e.newBlocks(across * down)
		coded = append(coded, e.codeSlice(blocks, across))
		for i := range width * height {
			x, y := i%width, i/width
			color := e.color(blocks[y/4*across+x/4], y%4*4+x%4)
			if slice == 0 {
				copy(texels[4*i:], color[:])
			} else {
				texels[4*i+3] = color[1]
			}
		}
	}
	return texels, coded
}

// newBlocks often repeats a block, so that there is something to predict.
func (e *etc1sEncoder) newBlocks(count int) []etc1sBlock {
	blocks := make([]etc1sBlock, count)
	meanRun := []int{1, 3, 100}[e.random.IntN(3)]
	var block etc1sBlock
	for i := range blocks {
		if e.random.IntN(meanRun) == 0 {
			block.endpoint = e.random.IntN(1 + e.random.IntN(len(e.endpoints)))
		}
		if e.random.IntN(meanRun) == 0 {
			block.selector = e.random.IntN(1 + e.random.IntN(len(e.selectors)))
		}
		blocks[i] = block
	}
	return blocks
}

func (e *etc1sEncoder) color(block etc1sBlock, texel int) (rgb [3]byte) {
	own := e.endpoints[block.endpoint]
	small := [8]int{2, 5, 9, 13, 18, 24, 33, 47}[own.intensity]
	large := [8]int{8, 17, 29, 42, 60, 80, 106, 183}[own.intensity]
	modifier := [4]int{-large, -small, small, large}[e.selectors[block.selector]>>(2*texel)&3]
	for c, base := range own.base {
		rgb[c] = byte(min(max(base*33/4+modifier, 0), 255))
	}
	return rgb
}
