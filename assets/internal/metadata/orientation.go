package metadata

import "bytes"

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

// OrientationOf returns a file's EXIF orientation. It is the zero value if the tag is absent or damaged.
func OrientationOf(file []byte) Orientation {
	const exifPrefix, orientationTag = "Exif\x00\x00", 274
	exif := file // which is right for TIFF
	switch {
	case isJPEG(file):
		for payload := range jpegSegments(file, app1, exifPrefix) {
			exif = payload
			break
		}
	case isPNG(file):
		exif = pngChunk(file, "eXIf")
	case isWebP(file):
		exif = webpChunk(file, "EXIF")
	}
	if field := FindShort(bytes.TrimPrefix(exif, []byte(exifPrefix)), orientationTag); field.Value < len(orientations) {
		return orientations[field.Value]
	}
	return Orientation{}
}
