package assets

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// fetch returns what a URI holds or names. It is safe for concurrent use.
func (r *gltfReader) fetch(uri string) ([]byte, error) {
	if isDataURI(uri) {
		return r.loading.decodeDataURI(uri)
	}
	name, err := r.locate(uri)
	if err != nil {
		return nil, err
	}
	return r.loading.read(name)
}

// locate also finds the files of exporters that do not escape, to which "100%.png" is a name.
func (r *gltfReader) locate(uri string) (string, error) {
	path := uri
	if end := strings.IndexAny(uri, "?#"); end > 0 {
		path = uri[:end]
	}
	if whole, err := url.PathUnescape(uri); err == nil {
		if name, err := r.loading.locate(r.name, whole); err == nil {
			return name, nil
		}
	}
	if name, err := r.loading.locate(r.name, uri); err == nil {
		return name, nil
	}
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	return r.loading.locate(r.name, path)
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func (l *loading) decodeDataURI(uri string) ([]byte, error) {
	header, text, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("the data URI has no comma")
	}
	if err := l.reserve(int64(len(text)), 1); err != nil {
		return nil, err
	}
	text, err := url.PathUnescape(text)
	if err != nil {
		return nil, fmt.Errorf("the data URI is damaged: %w", err)
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(text), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("the data URI is damaged: %w", err)
	}
	return data, nil
}
