package quads

import (
	"image"
	"slices"

	"github.com/scoria/scoria/gpu"
)

const (
	wordSize = 4
	// minAtlasBytes spares the first few hundred glyphs a series of small buffers.
	minAtlasBytes = 32 << 10
	// An atlas keeps every glyph until it takes atlasBudget bytes, and then those of the last retainedRenders.
	atlasBudget     = 4 << 20
	retainedRenders = 16
	// glyphOverhead is about what a glyph takes apart from its pixels.
	glyphOverhead = 128
)

// A glyph's pixels are the length bytes from start on. Both are whole words, which is how the shader reads them.
type glyph struct {
	key           glyphKey
	kind          uint32
	bounds        image.Rectangle
	start, length int
	lastUsed      int
}

// An atlas is the glyph cache. It holds glyphs end to end in a buffer: unlike a texture, that needs no
// rectangle packing, and only its new end is uploaded.
type atlas struct {
	glyphs    []glyph
	indices   map[glyphKey]int
	pixels    []byte
	renders   int
	keptBytes int // after the last eviction

	buffer gpu.Buffer[uint32]
	// The first submitted bytes of pixels are in the buffer. The first recorded will be, if the ticket's list is submitted.
	submitted, recorded int
	ticket              gpu.Ticket
	tracking            bool
}

// find rasterises a glyph unless it is cached. The result is valid until the next call.
func (a *atlas) find(key glyphKey) *glyph {
	index, cached := a.indices[key]
	if !cached {
		index = len(a.glyphs)
		a.add(key)
	}
	a.glyphs[index].lastUsed = a.renders
	return &a.glyphs[index]
}

func (a *atlas) add(key glyphKey) {
	g := glyph{key: key, start: len(a.pixels)}
	switch m := key.face.Rasterize(key.index, float32(key.size)/subpixels, float32(key.shift)/subpixels).(type) {
	case *image.Alpha:
		g.kind = glyphQuad
		g.bounds = m.Rect
		a.pixels = append(a.pixels, m.Pix...)
	case *image.RGBA:
		g.kind = colorGlyphQuad
		g.bounds = m.Rect
		a.pixels = append(a.pixels, m.Pix...)
	}
	for len(a.pixels)%wordSize != 0 {
		a.pixels = append(a.pixels, 0)
	}
	g.length = len(a.pixels) - g.start
	if a.indices == nil {
		a.indices = map[glyphKey]int{}
	}
	a.indices[key] = len(a.glyphs)
	a.glyphs = append(a.glyphs, g)
}

// upload records writing all that is not known to have been submitted.
func (a *atlas) upload(d *gpu.Device, c *gpu.Commands) error {
	words := max(len(a.pixels), minAtlasBytes) / wordSize
	replaced, err := gpu.Grow(d, &a.buffer, words, gpu.BufferConfig{Name: "canvas glyphs"})
	if err != nil {
		return err
	}
	if replaced {
		a.submitted, a.recorded = 0, 0
	}
	if a.tracking && a.ticket.Submitted() {
		a.submitted = a.recorded
		a.tracking = false
	}
	if a.ticket.Discarded() {
		a.tracking = false
	}
	if a.submitted == len(a.pixels) {
		return nil
	}
	bytes, err := gpu.Reinterpret[byte](a.buffer)
	if err != nil {
		return err
	}
	gpu.Write(c, bytes.Slice(a.submitted, bytes.Len()), a.pixels[a.submitted:])
	if !a.tracking { // a ticket can follow only one list
		c.Track(&a.ticket)
		a.recorded = len(a.pixels)
		a.tracking = true
	}
	return nil
}

func (a *atlas) size() int { return len(a.pixels) + glyphOverhead*len(a.glyphs) }

// endRender follows each Render, when no quad refers to a glyph and so they can move.
func (a *atlas) endRender() {
	a.renders++
	if a.size() > max(atlasBudget, 2*a.keptBytes) {
		a.evict()
	}
}

// evict drops the least recently used glyphs, and compacts the rest.
func (a *atlas) evict() {
	a.glyphs = slices.DeleteFunc(a.glyphs, func(g glyph) bool { return a.renders-g.lastUsed > retainedRenders })
	clear(a.indices)
	end := 0
	for i := range a.glyphs {
		g := &a.glyphs[i]
		copy(a.pixels[end:], a.pixels[g.start:][:g.length])
		g.start = end
		a.indices[g.key] = i
		end += g.length
	}
	a.pixels = a.pixels[:end]
	a.keptBytes = a.size()
	// Lists that are not yet submitted keep the old buffer, with the glyphs where their quads expect them.
	_ = a.buffer.Close()
	a.buffer = gpu.Buffer[uint32]{}
}
