package etc1s

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Tables holds the Huffman tables with which a file's slices are coded.
type Tables struct {
	predictors, endpointDeltas, selectors, selectorRuns *huffmanTable
	historySize                                         int
}

// ReadTables decodes the tables of a file's global data.
func ReadTables(data []byte) (*Tables, error) {
	r := &bitReader{data: data}
	t := new(Tables)
	t.predictors = r.readHuffmanTable()
	t.endpointDeltas = r.readHuffmanTable()
	t.selectors = r.readHuffmanTable()
	t.selectorRuns = r.readHuffmanTable()
	t.historySize = r.read(13)
	if r.err != nil {
		return nil, fmt.Errorf("the Huffman tables: %w", r.err)
	}
	return t, nil
}

// A Grid is where a slice is unpacked to: Across by Down blocks, row by row, each Stride bytes after the last.
type Grid struct {
	Blocks               []byte
	Across, Down, Stride int
}

// UnpackSlice writes the indices of each of a slice's blocks. All are within the codebook, unless there is an error.
func (t *Tables) UnpackSlice(dst Grid, slice []byte, codebook *Codebook) error {
	d := sliceDecoder{
		bitReader:       bitReader{data: slice},
		tables:          t,
		grid:            dst,
		endpointCount:   len(codebook.palettes),
		selectorCount:   len(codebook.selectors),
		groupPredictors: make([]uint8, (dst.Across+1)/2),
		history:         make([]uint16, t.historySize),
		historyCursor:   t.historySize / 2,
	}
	for y := 0; y < dst.Down && d.err == nil; y++ {
		for x := range dst.Across {
			block := dst.Blocks[(y*dst.Across+x)*dst.Stride:]
			binary.LittleEndian.PutUint16(block, d.readEndpoint(x, y))
			binary.LittleEndian.PutUint16(block[2:], d.readSelector())
		}
	}
	return d.err
}

type sliceDecoder struct {
	bitReader
	tables                       *Tables
	grid                         Grid
	endpointCount, selectorCount int

	// groupPredictors has a byte for each group of 2x2 blocks in the current two rows, with two bits for each block.
	groupPredictors []uint8
	lastGroup       uint8
	groupRepeats    int64
	lastEndpoint    int

	// history has recent selectors, roughly with the most used first. New ones go round its second half.
	history         []uint16
	historyCursor   int
	selectorRepeats int64
}

// A block's predictor says whose endpoint it has, or that it has one of its own.
const (
	predictLeft = iota
	predictAbove
	predictAboveLeft
	predictDelta
)

// shortestRun is added to the coded length of a run.
const shortestRun = 3

var (
	errBadPredictor = errors.New("a block takes its endpoint from outside the image")
	errBadEndpoint  = errors.New("a block's endpoint is not in the codebook")
	errBadSelector  = errors.New("a block's selectors are not in the codebook")
)

func (d *sliceDecoder) readEndpoint(x, y int) uint16 {
	if x%2 == 0 && y%2 == 0 {
		d.groupPredictors[x/2] = d.readGroup()
	}
	switch d.groupPredictors[x/2] >> (x%2*2 + y%2*4) & 3 {
	case predictLeft:
		d.lastEndpoint = d.endpointAt(x-1, y)
	case predictAbove:
		d.lastEndpoint = d.endpointAt(x, y-1)
	case predictAboveLeft:
		d.lastEndpoint = d.endpointAt(x-1, y-1)
	case predictDelta:
		d.lastEndpoint += d.readSymbol(d.tables.endpointDeltas)
		if d.lastEndpoint >= d.endpointCount {
			d.lastEndpoint -= d.endpointCount
		}
		if d.lastEndpoint >= d.endpointCount {
			d.fail(errBadEndpoint)
		}
	}
	return uint16(d.lastEndpoint)
}

func (d *sliceDecoder) endpointAt(x, y int) int {
	if x < 0 || y < 0 {
		d.fail(errBadPredictor)
		return 0
	}
	return int(binary.LittleEndian.Uint16(d.grid.Blocks[(y*d.grid.Across+x)*d.grid.Stride:]))
}

func (d *sliceDecoder) readGroup() uint8 {
	const runSymbol = 256
	if d.groupRepeats > 0 {
		d.groupRepeats--
		return d.lastGroup
	}
	if symbol := d.readSymbol(d.tables.predictors); symbol == runSymbol {
		d.groupRepeats = d.readVariable(4) + shortestRun - 1
	} else {
		d.lastGroup = uint8(symbol)
	}
	return d.lastGroup
}

// readSelector reads a symbol that is an index into the codebook, or past those a place in the history, or past those a run.
func (d *sliceDecoder) readSelector() uint16 {
	if d.selectorRepeats > 0 {
		d.selectorRepeats--
		return d.recall(0)
	}
	symbol := d.readSymbol(d.tables.selectors)
	switch place := symbol - d.selectorCount; {
	case place < 0:
		d.remember(uint16(symbol))
		return uint16(symbol)
	case place == len(d.history):
		d.selectorRepeats = d.readSelectorRun() - 1
		return d.recall(0)
	default:
		return d.recall(place)
	}
}

func (d *sliceDecoder) readSelectorRun() int64 {
	const longRunSymbol = 63
	length := int64(d.readSymbol(d.tables.selectorRuns))
	if length == longRunSymbol {
		length = d.readVariable(7)
	}
	return length + shortestRun
}

func (d *sliceDecoder) remember(selector uint16) {
	if len(d.history) == 0 {
		return
	}
	d.history[d.historyCursor] = selector
	d.historyCursor++
	if d.historyCursor == len(d.history) {
		d.historyCursor = len(d.history) / 2
	}
}

// recall returns a selector from the history, and moves it halfway to the front.
func (d *sliceDecoder) recall(place int) uint16 {
	if place >= len(d.history) {
		d.fail(errBadSelector)
		return 0
	}
	d.history[place], d.history[place/2] = d.history[place/2], d.history[place]
	return d.history[place/2]
}
