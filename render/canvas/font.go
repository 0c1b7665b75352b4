package canvas

import (
	"fmt"
	"io/fs"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/scoria/scoria/render/canvas/internal/typeset"
)

// A Font is a typeface at all sizes and weights, with any fallbacks. Any number of canvases and goroutines can share one.
type Font struct {
	font *typeset.Font
}

// LoadFont reads a TrueType, OpenType or WOFF file, or the first font of a collection.
func LoadFont(fsys fs.FS, name string) (*Font, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("font %s: %w", name, err)
	}
	font, err := typeset.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("font %s is damaged, or is not TrueType or OpenType: %w", name, err)
	}
	return &Font{font: font}, nil
}

// WithFallback returns a font that takes the characters that f lacks from the first of the others to have them,
// before it turns to the system's fonts. Call it once, and keep the result.
func (f *Font) WithFallback(others ...*Font) *Font {
	font := f.orRegular()
	for _, other := range others {
		font = font.WithFallback(other.orRegular())
	}
	return &Font{font: font}
}

// A builtInFont does not hold its data, so that the linker drops the fonts that a program never asks for.
type builtInFont struct {
	once sync.Once
	font Font
}

var regular, bold, mono builtInFont

func (b *builtInFont) get(data []byte) *Font {
	b.once.Do(func() { b.font.font, _ = typeset.Parse(data) }) // the tests show that these parse
	return &b.font
}

// Regular returns Go Regular, the default font.
func Regular() *Font { return regular.get(goregular.TTF) }

// Bold returns Go Bold.
func Bold() *Font { return bold.get(gobold.TTF) }

// Mono returns Go Mono, whose glyphs are all of one width.
func Mono() *Font { return mono.get(gomono.TTF) }

func (f *Font) orRegular() *typeset.Font {
	if f == nil || f.font == nil {
		return Regular().font
	}
	return f.font
}
