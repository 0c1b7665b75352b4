package metadata

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"slices"
)

// maxInflatedBytes bounds a compressed profile. One of lookup tables for RGB has about a megabyte.
const maxInflatedBytes = 4 << 20

// ProfileOf returns a file's ICC profile, or nil if it has none. A damaged one may be cut short, even to nothing.
func ProfileOf(file []byte) []byte {
	const profileTag = 34675
	switch {
	case isJPEG(file):
		return joinProfile(file)
	case isPNG(file):
		return inflateProfile(pngChunk(file, "iCCP"))
	case isWebP(file):
		return webpChunk(file, "ICCP")
	case bytes.HasPrefix(file, []byte("BM")):
		return bmpProfile(file)
	}
	return findBytes(file, profileTag)
}

// bmpProfile is for a header of version 5, from whose start the places count.
func bmpProfile(file []byte) []byte {
	const fileHeaderSize, version5Size, colorSpaceAt, offsetAt, sizeAt = 14, 124, 56, 112, 116
	const embedded = "DEBM"
	header := from(file, fileHeaderSize)
	number := func(at int) int { return int(binary.LittleEndian.Uint32(header[at:])) }
	if len(header) < version5Size || number(0) < version5Size || string(header[colorSpaceAt:][:4]) != embedded {
		return nil
	}
	return section(header, number(offsetAt), number(sizeAt))
}

// joinProfile goes by the parts' numbers, which come first in each.
func joinProfile(jpeg []byte) []byte {
	const numberingSize = 2 // a part's number, and how many there are
	parts := slices.SortedFunc(jpegSegments(jpeg, app2, "ICC_PROFILE\x00"), bytes.Compare)
	if len(parts) == 0 {
		return nil
	}
	for i, part := range parts {
		parts[i] = from(part, numberingSize)
	}
	return append([]byte{}, slices.Concat(parts...)...)
}

func inflateProfile(chunk []byte) []byte {
	if chunk == nil {
		return nil
	}
	// The profile's name ends in a zero, and so does the compression method.
	_, compressed, _ := bytes.Cut(chunk, []byte{0, 0})
	r, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return []byte{}
	}
	profile, err := io.ReadAll(io.LimitReader(r, maxInflatedBytes))
	if err != nil {
		return []byte{}
	}
	return profile
}
