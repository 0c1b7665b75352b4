package ktx2

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/scoria/scoria/internal/parallel"
)

// inflateLevels undoes the supercompression of each level, which must then have the given size.
func (f *File) inflateLevels(sizes []int) ([][]byte, error) {
	var inflate func(data []byte, size int) ([]byte, error)
	switch scheme := f.header.Supercompression; scheme {
	case schemeNone:
		inflate = copyLevel
	case schemeZstandard:
		inflate = inflateZstandard
	case schemeZlib:
		inflate = inflateZlib
	default:
		return nil, fmt.Errorf("supercompression scheme %d is not supported; use Zstandard", scheme)
	}
	levels := make([][]byte, len(sizes))
	err := parallel.For(len(sizes), func(i int) error {
		level, err := inflate(f.levels[i], sizes[i])
		if err == nil && len(level) != sizes[i] {
			err = wrongSize(sizes[i])
		}
		if err != nil {
			return fmt.Errorf("level %d: %w", i, err)
		}
		levels[i] = level
		return nil
	})
	return levels, err
}

func wrongSize(size int) error {
	return fmt.Errorf("it does not have the %d bytes that its size and format call for", size)
}

// copyLevel lets the file's memory go, which may be that of a whole model.
func copyLevel(data []byte, size int) ([]byte, error) {
	if len(data) != size {
		return nil, wrongSize(size)
	}
	return bytes.Clone(data), nil
}

func inflateZstandard(data []byte, size int) ([]byte, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	level, err := decoder.DecodeAll(data, make([]byte, 0, size))
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, wrongSize(size)
	}
	if err != nil {
		return nil, fmt.Errorf("its Zstandard data: %w", err)
	}
	return level, nil
}

func inflateZlib(data []byte, size int) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("its zlib data: %w", err)
	}
	// Reading on to the end has the checksum checked, and shows any surplus.
	level := bytes.NewBuffer(make([]byte, 0, size+1+bytes.MinRead))
	if _, err := level.ReadFrom(io.LimitReader(r, int64(size)+1)); err != nil {
		return nil, fmt.Errorf("its zlib data: %w", err)
	}
	return level.Bytes(), nil
}
