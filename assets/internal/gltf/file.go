package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/quote"
)

// A File is a document and its buffers, each of which is fetched when first needed.
type File struct {
	*Document
	loader *loader.Loader
	// name is the file's own, from which its URIs are resolved.
	name        string
	binaryChunk []byte
	buffers     [][]byte
	// decodedViews is nil for each buffer view that is not compressed.
	decodedViews [][]byte
}

// IsBinary reports whether data starts as GLB does.
func IsBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("glTF")) }

// Is reports whether data starts as GLB or JSON does.
func Is(data []byte) bool {
	return IsBinary(data) || bytes.HasPrefix(bytes.TrimLeft(data, " \t\r\n"), []byte("{"))
}

// open parses a .gltf or .glb file.
func open(l *loader.Loader, name string, data []byte) (f *File, err error) {
	f = &File{loader: l, name: name}
	switch {
	case !Is(data):
		return nil, errors.New("it starts as neither GLB nor JSON does")
	case IsBinary(data):
		data, f.binaryChunk, err = splitGLB(data)
		if err != nil {
			return nil, err
		}
	}
	// Some exporters pad the JSON chunk with zeros, not spaces, or start it with a byte order mark.
	text := bytes.TrimRight(bytes.TrimPrefix(data, []byte("\ufeff")), "\x00")
	if err := l.Reserve(memoryBound(text), 1); err != nil {
		return nil, err
	}
	f.Document, err = parse(text)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		l.Warn("%s: the JSON has NaN or Infinity, which are taken as absent, or in a list as zero", quote.Name(name))
		f.Document, err = parse(withoutNonFinite(text))
	}
	if err != nil {
		return nil, err
	}
	f.buffers = make([][]byte, len(f.Buffers))
	f.decodedViews = make([][]byte, len(f.BufferViews))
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
		size := binary.LittleEndian.Uint32(rest)
		kind := string(rest[4:8])
		body := rest[chunkHeaderSize:]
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
		data, err = f.fetch(buffer.URI)
		if err != nil {
			return nil, fmt.Errorf("buffers[%d].uri: %w", i, err)
		}
	case i == 0 && f.binaryChunk != nil:
		data = f.binaryChunk
	default:
		return nil, fmt.Errorf("buffers[%d].uri: it is missing, and there is no GLB chunk to use instead", i)
	}
	if int(buffer.ByteLength) > len(data) {
		return nil, fmt.Errorf("buffers[%d].byteLength: it is %d, but the data is truncated at %d", i, buffer.ByteLength, len(data))
	}
	f.buffers[i] = data[:buffer.ByteLength]
	return f.buffers[i], nil
}

// bufferView returns the bytes of the buffer view that is referred to at a JSON path.
func (f *File) bufferView(path string, ref Ref) ([]byte, error) {
	if err := ref.check(path, len(f.BufferViews)); err != nil {
		return nil, err
	}
	if decoded := f.decodedViews[ref.Index]; decoded != nil {
		return decoded, nil
	}
	view := f.BufferViews[ref.Index]
	return f.bufferRange(fmt.Sprintf("bufferViews[%d]", ref.Index), view.Buffer, view.ByteOffset, view.ByteLength)
}

// bufferRange returns the part of a buffer that the object at a JSON path describes.
func (f *File) bufferRange(path string, buffer Ref, offset, length Int) ([]byte, error) {
	if err := buffer.check(path+".buffer", len(f.Buffers)); err != nil {
		return nil, err
	}
	data, err := f.buffer(buffer.Index)
	if err != nil {
		return nil, err
	}
	end := int(offset + length)
	if end > len(data) {
		return nil, fmt.Errorf("%s: it ends at byte %d of a buffer of %d", path, end, len(data))
	}
	return data[offset:end:end], nil
}
