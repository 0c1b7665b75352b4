package restart

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
)

// The markers, each of which follows a byte of 0xff.
const (
	progressiveFrame   = 0xc2
	huffmanTables      = 0xc4
	firstRestart       = 0xd0
	lastRestart        = 0xd7
	startOfImage       = 0xd8
	endOfImage         = 0xd9
	startOfScan        = 0xda
	quantizationTables = 0xdb
	restartInterval    = 0xdd
)

var errCutShort = errors.New("it ends too soon")

// A segment is a marker with what belongs to it.
type segment struct {
	marker  byte
	payload []byte
	// coded is a scan's entropy-coded data, with its restart markers. whole runs from the marker to the end of that.
	coded, whole []byte
}

func isRestart(marker byte) bool { return firstRestart <= marker && marker <= lastRestart }

// nextMarker returns the index of the next marker that starts a segment, or the length of the data.
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(data[at:], 0xff)
		at += skipped
		if skipped < 0 || at == len(data)-1 {
			return len(data)
		}
		if marker := data[at+1]; marker != 0 && marker != 0xff && marker != startOfImage && !isRestart(marker) {
			return at
		}
	}
}

// segments yields a file's segments, up to its endOfImage or the first that is cut short.
func segments(data []byte) iter.Seq[segment] {
	return func(yield func(segment) bool) {
		for {
			data = data[nextMarker(data):]
			if len(data) >= 2 && data[1] == endOfImage {
				yield(segment{marker: endOfImage})
				return
			}
			if len(data) < 4 {
				return
			}
			end := 2 + int(binary.BigEndian.Uint16(data[2:]))
			if end < 4 || end > len(data) {
				return
			}
			s := segment{marker: data[1], payload: data[4:end]}
			if s.marker == startOfScan {
				s.coded = data[end:][:nextMarker(data[end:])]
			}
			s.whole = data[:end+len(s.coded)]
			data = data[len(s.whole):]
			if !yield(s) {
				return
			}
		}
	}
}

func appendSegment(file []byte, marker byte, payload []byte) []byte {
	file = append(file, 0xff, marker)
	file = binary.BigEndian.AppendUint16(file, uint16(2+len(payload)))
	return append(file, payload...)
}
