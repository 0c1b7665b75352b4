package restart

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// A huffmanTable is as a file has it: the number of codes of each length from 1 to 16, and their symbols in order.
type huffmanTable struct{ counts, symbols []byte }

// A dcDecoder decodes scans of DC coefficients, with the tables and the restart interval that the file last gave.
type dcDecoder struct {
	tables   [16]huffmanTable
	interval int
}

var errBadTable = errors.New("a Huffman table or restart interval has the wrong length")

func (d *dcDecoder) readTables(s segment) error {
	if s.marker == restartInterval {
		if len(s.payload) != 2 {
			return errBadTable
		}
		d.interval = int(binary.BigEndian.Uint16(s.payload))
	}
	for rest := s.payload; s.marker == huffmanTables && len(rest) > 0; {
		const symbolsAt = 17
		if len(rest) < symbolsAt {
			return errBadTable
		}
		end := symbolsAt
		for _, count := range rest[1:symbolsAt] {
			end += int(count)
		}
		if len(rest) < end {
			return errBadTable
		}
		if isDC := rest[0]>>4 == 0; isDC {
			d.tables[rest[0]] = huffmanTable{counts: rest[1:symbolsAt], symbols: rest[symbolsAt:end]}
		}
		rest = rest[end:]
	}
	return nil
}

func (d *dcDecoder) decodeScan(f *frame, s *scan, coded []byte) error {
	for _, c := range s.components {
		if across, down := c.blocks(); c.dc == nil {
			c.dc = make([]int16, across*down)
		}
	}
	// In a scan of one component, an MCU is one block.
	isInterleaved := len(s.components) > 1
	across, down := s.components[0].blocks()
	if isInterleaved {
		across, down = ceilDivide(f.size.X, 8*f.mcuAcross), ceilDivide(f.size.Y, 8*f.mcuDown)
	}
	r := bitReader{data: coded}
	predictions := make([]int16, len(s.components))
	for mcu := 0; mcu < across*down && r.err == nil; mcu++ {
		if d.interval > 0 && mcu > 0 && mcu%d.interval == 0 {
			r.restart()
			clear(predictions)
		}
		for i, c := range s.components {
			wide, high := 1, 1
			if isInterleaved {
				wide, high = c.mcuAcross, c.mcuDown
			}
			for block := range wide * high {
				var value int16
				if s.isRefinement {
					value = int16(r.read(1))
				} else {
					predictions[i] += r.readDifference(&d.tables[s.dcTables[i]])
					value = predictions[i]
				}
				c.addDCBits(mcu%across*wide+block%wide, mcu/across*high+block/wide, value<<s.lowBit)
			}
		}
	}
	return r.err
}

// addDCBits passes over the blocks that only pad an MCU.
func (c *component) addDCBits(x, y int, value int16) {
	if across, down := c.blocks(); x < across && y < down {
		c.dc[y*across+x] |= value
	}
}

// appendDCScan writes all of the component's DC coefficients in one scan, with a table of its own.
func (c *component) appendDCScan(file []byte) []byte {
	// A difference's symbol is its number of bits, and here the symbol's code is that number in 5 bits.
	const codeLength, symbolCount = 5, 17
	table := make([]byte, 1+16)
	table[codeLength] = symbolCount
	for symbol := range byte(symbolCount) {
		table = append(table, symbol)
	}
	file = appendSegment(file, huffmanTables, table)
	file = appendSegment(file, startOfScan, []byte{1, c.id, 0, 0, 0, 0})

	w := bitWriter{data: file}
	last := 0
	for _, value := range c.dc {
		difference := int(value) - last
		last = int(value)
		size := bits.Len(uint(max(difference, -difference)))
		if difference < 0 {
			difference += 1<<size - 1
		}
		w.write(size, codeLength)
		w.write(difference, size)
	}
	w.write(0x7f, 7) // which completes the last byte
	return w.data
}
