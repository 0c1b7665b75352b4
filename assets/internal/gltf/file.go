package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// A Host is all that a file can reach.
type Host struct {
	// Reserve comes before allocating count things of a size.
	Reserve func(count, size int64) error
	Fetch   func(uri string) ([]byte, error)
}

// A File is a document and its buffers, each of which is fetched when first needed.
type File struct {
	*Document
	host    Host
	chunk   []byte
	buffers [][]byte
}

const magic, bom = "glTF", "\xef\xbb\xbf"

// Is reports whether data starts as GLB or JSON does.
func Is(data []byte) bool {
	text := bytes.TrimLeft(bytes.TrimPrefix(data, []byte(bom)), " \t\r\n")
	return bytes.HasPrefix(data, []byte(magic)) || bytes.HasPrefix(text, []byte("{"))
}

// Open parses a .gltf or .glb file.
func Open(data []byte, host Host) (f *File, err error) {
	f = &File{host: host}
	switch {
	case !Is(data):
		return nil, errors.New("it starts as neither GLB nor JSON does")
	case bytes.HasPrefix(data, []byte(magic)):
		if data, f.chunk, err = splitGLB(data); err != nil {
			return nil, err
		}
	}
	// Some exporters pad the JSON chunk with zeros, not spaces.
	text := bytes.TrimRight(bytes.TrimPrefix(data, []byte(bom)), "\x00")
	if err := host.Reserve(footprint(text), 1); err != nil {
		return nil, err
	}
	if f.Document, err = parse(text); err != nil {
		return nil, err
	}
	f.buffers = make([][]byte, len(f.Buffers))
	return f, nil
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize+chunkHeaderSize {
		return nil, nil, errors.New("the GLB header is truncated")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("GLB version %d is not supported; export the model as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) || length < headerSize+chunkHeaderSize {
		return nil, nil, fmt.Errorf("it is truncated or damaged: the GLB header declares %d bytes, and there are %d", length, len(data))
	}
	for i, rest := 0, data[headerSize:length]; len(rest) >= chunkHeaderSize; i++ {
		size, kind, body := binary.LittleEndian.Uint32(rest), string(rest[4:8]), rest[chunkHeaderSize:]
		switch {
		case int64(size) > int64(len(body)):
			return nil, nil, fmt.Errorf("GLB chunk %d is truncated: it declares %d bytes, and there are %d", i, size, len(body))
		case i == 0 && kind != "JSON":
			return nil, nil, errors.New("the first GLB chunk is not JSON")
		case i == 0:
			text = body[:size]
		case kind == "BIN\x00" && chunk == nil:
			chunk = body[:size]
		}
		rest = body[size:]
	}
	return text, chunk, nil
}

func (f *File) buffer(i int) (data []byte, err error) {
	if f.buffers[i] != nil {
		return f.buffers[i], nil
	}
	buffer := f.Buffers[i]
	switch {
	case buffer.URI != "":
		if data, err = f.host.Fetch(buffer.URI); err != nil {
			return nil, fmt.Errorf("buffers[%d].uri: %w", i, err)
		}
	case i == 0 && f.chunk != nil:
		data = f.chunk
	default:
		return nil, fmt.Errorf("buffers[%d].uri: it is missing, and no GLB chunk stands in for it", i)
	}
	if int(buffer.ByteLength) > len(data) {
		return nil, fmt.Errorf("buffers[%d].byteLength: it is %d, but the data is truncated at %d", i, buffer.ByteLength, len(data))
	}
	f.buffers[i] = data[:buffer.ByteLength]
	return f.buffers[i], nil
}

// View returns the bytes of the buffer view that is referred to at a JSON path.
func (f *File) View(at string, ref Ref) ([]byte, error) {
	if err := ref.Check(at, len(f.BufferViews)); err != nil {
		return nil, err
	}
	view := f.BufferViews[ref.Index]
	at = fmt.Sprintf("bufferViews[%d]", ref.Index)
	if err := view.Buffer.Check(at+".buffer", len(f.Buffers)); err != nil {
		return nil, err
	}
	data, err := f.buffer(view.Buffer.Index)
	if err != nil {
		return nil, err
	}
	end := int(view.ByteOffset + view.ByteLength)
	if end > len(data) {
		return nil, fmt.Errorf("%s: it ends at byte %d of a buffer of %d", at, end, len(data))
	}
	return data[view.ByteOffset:end:end], nil
}
