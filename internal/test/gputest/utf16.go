package gputest

import (
	"encoding/binary"
	"unicode/utf16"
)

// UTF16 returns text as Windows editors save it: with a byte order mark.
func UTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}
