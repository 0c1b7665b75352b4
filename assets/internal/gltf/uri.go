package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/scoria/scoria/assets/internal/loader"
)

// fetch returns the contents of a buffer's data URI, or of the file that its URI names. It is safe for concurrent use.
func (f *File) fetch(uri string) ([]byte, error) {
	if isDataURI(uri) {
		return f.decodeDataURI(uri)
	}
	name, err := f.loader.Locate(loader.Reference{Spellings: spellings(uri), From: []string{f.name}})
	if err != nil {
		return nil, err
	}
	return f.loader.Read(name)
}

// locate returns the file that an image's URI names.
func (f *File) locate(uri string) (string, error) {
	return f.loader.Locate(loader.Reference{Spellings: spellings(uri), From: []string{f.name}, IsPicture: true})
}

// spellings lists the paths that a URI may mean. Some exporters do not percent-encode, and write names such as
// "100%.png" or "a#1.png". So they are the whole URI decoded, then as written, and then without its query or fragment.
func spellings(uri string) []string {
	unescape := func(text string) string {
		if unescaped, err := url.PathUnescape(text); err == nil {
			return unescaped
		}
		return text
	}
	file := uri
	if end := strings.IndexAny(uri, "?#"); end > 0 {
		file = uri[:end]
	}
	return slices.Compact([]string{unescape(uri), uri, unescape(file)})
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func (f *File) decodeDataURI(uri string) ([]byte, error) {
	header, text, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("the data URI has no comma")
	}
	if err := f.loader.Reserve(int64(len(text)), 1); err != nil {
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
