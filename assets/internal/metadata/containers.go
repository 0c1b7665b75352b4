// Package metadata finds the EXIF orientation and the ICC profile of a JPEG, PNG, WebP or TIFF file.
//
// It reads them itself, since a metadata library would set up its tables at the start of every program that imports assets.
package metadata

import (
	"bytes"
	"encoding/binary"
	"iter"
)

func isJPEG(file []byte) bool { return bytes.HasPrefix(file, []byte("\xff\xd8")) }
func isPNG(file []byte) bool  { return bytes.HasPrefix(file, []byte("\x89PNG")) }
func isWebP(file []byte) bool { return bytes.HasPrefix(file, []byte("RIFF")) }

// from returns what follows an offset, which is nothing if that is past the end.
func from(data []byte, offset int) []byte { return data[min(offset, len(data)):] }

// section returns as much of a range as there is.
func section(data []byte, offset, length int) []byte {
	rest := from(data, offset)
	return rest[:min(max(length, 0), len(rest))]
}

// Some of JPEG's markers.
const app1, app2, startOfScan = 0xe1, 0xe2, 0xda

// jpegSegments yields the rest of each segment that has a marker and starts with a prefix.
func jpegSegments(file []byte, marker byte, prefix string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := from(file, 2); len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
			if rest[1] == 0xff { // padding
				rest = rest[1:]
				continue
			}
			length := int(binary.BigEndian.Uint16(rest[2:]))
			payload, hasPrefix := bytes.CutPrefix(section(rest, 4, length-2), []byte(prefix))
			if rest[1] == marker && hasPrefix && !yield(payload) {
				return
			}
			rest = from(rest, 2+length)
		}
	}
}

func pngChunk(file []byte, name string) []byte {
	// A chunk has a length, a name, its data and a checksum.
	for rest := from(file, 8); len(rest) >= 8; {
		length := int(binary.BigEndian.Uint32(rest))
		if string(rest[4:8]) == name {
			return section(rest, 8, length)
		}
		rest = from(rest, 12+length)
	}
	return nil
}

func webpChunk(file []byte, name string) []byte {
	// A chunk has a name, a length, and its data, padded to an even length.
	for rest := from(file, 12); len(rest) >= 8; {
		length := int(binary.LittleEndian.Uint32(rest[4:]))
		if string(rest[:4]) == name {
			return section(rest, 8, length)
		}
		rest = from(rest, 8+length+length%2)
	}
	return nil
}
