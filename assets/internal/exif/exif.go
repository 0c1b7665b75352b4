// Package exif finds which way up a photograph is, and other tags of the TIFF directories that EXIF is made of.
//
// It reads them itself, since a metadata library would set up its tables at the start of every program that imports assets.
package exif

import (
	"bytes"
	"encoding/binary"
)

// An Orientation is what must be done to stored pixels to show them upright: first any flips, and then any transposition.
type Orientation struct{ FlipX, FlipY, Transpose bool }

// orientations is by the value of the tag.
var orientations = [...]Orientation{
	2: {FlipX: true},
	3: {FlipX: true, FlipY: true},
	4: {FlipY: true},
	5: {Transpose: true},
	6: {FlipY: true, Transpose: true},
	7: {FlipX: true, FlipY: true, Transpose: true},
	8: {FlipX: true, Transpose: true},
}

const exifPrefix = "Exif\x00\x00"

// OrientationOf returns the orientation of a JPEG, PNG, WebP or TIFF file. It is the zero value if the tag is absent or damaged.
func OrientationOf(file []byte) Orientation {
	metadata := file
	switch {
	case bytes.HasPrefix(file, []byte("\xff\xd8")):
		metadata = findInJPEG(file)
	case bytes.HasPrefix(file, []byte("\x89PNG")):
		metadata = findInPNG(file)
	case bytes.HasPrefix(file, []byte("RIFF")):
		metadata = findInWebP(file)
	}
	const orientationTag = 274
	if field := FindShort(bytes.TrimPrefix(metadata, []byte(exifPrefix)), orientationTag); field.Value < len(orientations) {
		return orientations[field.Value]
	}
	return Orientation{}
}

// from returns what follows an offset, which is nothing if that is past the end.
func from(data []byte, offset int) []byte { return data[min(offset, len(data)):] }

func findInJPEG(file []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for rest := from(file, 2); len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		switch {
		case rest[1] == 0xff: // padding
			rest = rest[1:]
		case rest[1] == app1 && bytes.HasPrefix(rest[4:], []byte(exifPrefix)):
			return rest[4:]
		default:
			rest = from(rest, 2+int(binary.BigEndian.Uint16(rest[2:])))
		}
	}
	return nil
}

func findInPNG(file []byte) []byte {
	// A chunk has a length, a name, its data and a checksum.
	for rest := from(file, 8); len(rest) >= 8; rest = from(rest, 12+int(binary.BigEndian.Uint32(rest))) {
		if string(rest[4:8]) == "eXIf" {
			return rest[8:]
		}
	}
	return nil
}

func findInWebP(file []byte) []byte {
	// A chunk has a name, a length, and its data, padded to an even length.
	for rest := from(file, 12); len(rest) >= 8; rest = from(rest, (9+int(binary.LittleEndian.Uint32(rest[4:])))&^1) {
		if string(rest[:4]) == "EXIF" {
			return rest[8:]
		}
	}
	return nil
}

// A Short is a field of 16 bits. It is the zero value if it was not found.
type Short struct {
	Value int
	// LowByte is where the value's low byte is in the data.
	LowByte int
}

// FindShort looks for a tag in the first directory of TIFF data.
func FindShort(tiff []byte, tag uint16) Short {
	// An entry has a tag, a type, a count and a value.
	const headerSize, entrySize, valueAt, typeShort = 8, 12, 8, 3
	var order binary.ByteOrder = binary.LittleEndian
	lowByte := 0
	switch {
	case len(tiff) < headerSize || !IsTIFF(tiff):
		return Short{}
	case tiff[0] == 'M':
		order = binary.BigEndian
		lowByte = 1
	}
	directory := int(order.Uint32(tiff[4:]))
	if directory+2 > len(tiff) {
		return Short{}
	}
	first := directory + 2
	for i := range min(int(order.Uint16(tiff[directory:])), (len(tiff)-first)/entrySize) {
		if at := first + i*entrySize; order.Uint16(tiff[at:]) == tag && order.Uint16(tiff[at+2:]) == typeShort {
			return Short{Value: int(order.Uint16(tiff[at+valueAt:])), LowByte: at + valueAt + lowByte}
		}
	}
	return Short{}
}

// IsTIFF reports whether data starts with a TIFF header, in either byte order.
func IsTIFF(data []byte) bool {
	return bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
}
