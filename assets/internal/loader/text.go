package loader

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file's contents without a byte order mark, and as UTF-8 if that mark was UTF-16's.
// The result takes the place of data in the budget.
func (l *Loader) Text(data []byte) ([]byte, error) {
	most := 3 * int64(len(data)) / 2 // two bytes of UTF-16 can become three
	if err := l.Reserve(most, 1); err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	l.Release(most + int64(len(data)) - int64(len(text)))
	return text, err
}
