package metadata

import (
	"bytes"
	"compress/zlib"
	"io"
)

// maxProfileBytes bounds what is put together or inflated. A profile of a matrix and three curves has a few kilobytes.
const maxProfileBytes = 1 << 20

// ProfileOf returns a file's ICC profile, or nil. It may be cut short.
func ProfileOf(file []byte) []byte {
	const profileTag = 34675
	switch {
	case isJPEG(file):
		return joinProfile(file)
	case isPNG(file):
		return inflateProfile(pngChunk(file, "iCCP"))
	case isWebP(file):
		return webpChunk(file, "ICCP")
	}
	return findBytes(file, profileTag)
}

func joinProfile(jpeg []byte) (profile []byte) {
	const numberingSize = 2 // a part's number, and how many there are; programs write them in order
	for part := range jpegSegments(jpeg, app2, "ICC_PROFILE\x00") {
		profile = append(profile, section(part, numberingSize, maxProfileBytes-len(profile))...)
	}
	return profile
}

func inflateProfile(chunk []byte) []byte {
	// The profile's name ends in a zero, and so does the compression method.
	_, compressed, _ := bytes.Cut(chunk, []byte{0, 0})
	r, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil
	}
	profile, err := io.ReadAll(io.LimitReader(r, maxProfileBytes))
	if err != nil {
		return nil
	}
	return profile
}
