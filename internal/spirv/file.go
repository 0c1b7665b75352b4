package spirv

import (
	"encoding/binary"
	"fmt"
)

// Words reads a .spv file.
func Words(data []byte) ([]uint32, error) {
	if len(data)%4 != 0 || len(data) < 4*headerWords {
		return nil, fmt.Errorf("not SPIR-V: it is %d bytes long", len(data))
	}
	code := make([]uint32, len(data)/4)
	for i := range code {
		code[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return code, nil
}

// Bytes writes a .spv file.
func Bytes(code []uint32) []byte {
	data := make([]byte, 0, 4*len(code))
	for _, word := range code {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}
