package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// maxTableBytes bounds a table of a compressed file.
const maxTableBytes = 1 << 28

// checkDirectory finds a file that is cut short. go-text would allocate whatever its directory
// claims, and then go on without the tables that are missing.
func checkDirectory(data []byte) error {
	const collectionOffsetAt = 12
	if bytes.HasPrefix(data, []byte("wOF2")) {
		return errors.New("it is WOFF2; convert it to TTF or OTF")
	}
	start := 0
	if bytes.HasPrefix(data, []byte("ttcf")) && len(data) >= collectionOffsetAt+4 {
		start = min(uint32At(data, collectionOffsetAt), len(data))
	}
	layout, known := layoutOfDirectory(data[start:])
	if !known {
		return errors.New("it does not start as a font does")
	}
	count := int(binary.BigEndian.Uint16(data[start+layout.countAt:]))
	records := data[start+layout.headerSize:]
	if len(records) < count*layout.recordSize {
		return errors.New("it is cut short, in its list of tables")
	}
	for i := range count {
		record := records[i*layout.recordSize:]
		tag := string(record[:4])
		end := uint32At(record, layout.offsetAt) + uint32At(record, layout.lengthAt)
		if end > len(data) && tag != "DSIG" { // the signature is not read, and tools often leave it dangling
			return fmt.Errorf("it is cut short: table %q ends at byte %d of %d", tag, end, len(data))
		}
		if size := uint32At(record, layout.fullLengthAt); size > maxTableBytes {
			return fmt.Errorf("table %q has %d bytes, and the limit is %d", tag, size, maxTableBytes)
		}
	}
	return nil
}

// A directoryLayout has the sizes of a header and of the records after it, and where their fields are.
type directoryLayout struct {
	headerSize, countAt                          int
	recordSize, offsetAt, lengthAt, fullLengthAt int
}

func layoutOfDirectory(data []byte) (layout directoryLayout, known bool) {
	switch string(data[:min(len(data), 4)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
		layout = directoryLayout{headerSize: 12, countAt: 4, recordSize: 16, offsetAt: 8, lengthAt: 12, fullLengthAt: 12}
	case "wOFF":
		layout = directoryLayout{headerSize: 44, countAt: 12, recordSize: 20, offsetAt: 4, lengthAt: 8, fullLengthAt: 12}
	default:
		return layout, false
	}
	return layout, len(data) >= layout.headerSize
}

func uint32At(data []byte, offset int) int { return int(binary.BigEndian.Uint32(data[offset:])) }
