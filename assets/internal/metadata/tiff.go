package metadata

import (
	"bytes"
	"encoding/binary"
)

// IsTIFF reports whether data starts with a TIFF header, in either byte order. EXIF data has one too.
func IsTIFF(data []byte) bool {
	return bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
}

// A directory's entry has a tag, a type, a count, and a value or its offset.
const entrySize, typeAt, countAt, valueAt = 12, 2, 4, 8

// findEntry returns where a tag is in the first directory, or zero.
func findEntry(tiff []byte, tag uint16) (at int, order binary.ByteOrder) {
	const headerSize = 8
	if len(tiff) < headerSize || !IsTIFF(tiff) {
		return 0, nil
	}
	order = binary.LittleEndian
	if tiff[0] == 'M' {
		order = binary.BigEndian
	}
	directory := int(order.Uint32(tiff[4:]))
	first := directory + 2
	if first > len(tiff) {
		return 0, nil
	}
	for i := range min(int(order.Uint16(tiff[directory:])), (len(tiff)-first)/entrySize) {
		if at := first + i*entrySize; order.Uint16(tiff[at:]) == tag {
			return at, order
		}
	}
	return 0, nil
}

// A Short is a field of 16 bits. It is the zero value if it was not found.
type Short struct {
	Value int
	// LowByte is where the value's low byte is in the data.
	LowByte int
}

// FindShort looks for a tag in the first directory of TIFF data.
func FindShort(tiff []byte, tag uint16) Short {
	const typeShort = 3
	at, order := findEntry(tiff, tag)
	if at == 0 || order.Uint16(tiff[at+typeAt:]) != typeShort {
		return Short{}
	}
	field := Short{Value: int(order.Uint16(tiff[at+valueAt:])), LowByte: at + valueAt}
	if order == binary.BigEndian {
		field.LowByte++
	}
	return field
}

// findBytes is for a field that is too long to be in its entry.
func findBytes(tiff []byte, tag uint16) []byte {
	at, order := findEntry(tiff, tag)
	if at == 0 {
		return nil
	}
	return section(tiff, int(order.Uint32(tiff[at+valueAt:])), int(order.Uint32(tiff[at+countAt:])))
}
