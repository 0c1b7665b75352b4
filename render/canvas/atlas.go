package canvas

import (
	"image"
	"slices"

	"golang.org/x/image/font/sfnt"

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

// A glyph's coverage is a byte for each pixel of its bounds, from start on.
type glyph struct {
	key      glyphKey
	bounds   image.Rectangle
	start    int
	lastUsed int
}

// length is in bytes, rounded up to whole words, which is how the shader reads them.
func (g *glyph) length() int {
	return (g.bounds.Dx()*g.bounds.Dy() + wordSize - 1) / wordSize * wordSize
}

// An atlas is the glyph cache. It holds glyphs end to end in a buffer: unlike a texture, that needs no
// rectangle packing, and only its new end is uploaded.
type atlas struct {
	glyphs     []glyph
	indices    map[glyphKey]int
	pixels     []byte
	rasteriser rasteriser
	renders    int
	keptBytes  int // after the last eviction

	buffer gpu.Buffer[uint32]
	// The first submitted bytes of pixels are in the buffer. The first recorded will be, if the ticket's list is submitted.
	submitted, recorded int
	ticket              gpu.Ticket
	tracking            bool
}

// find rasterises a glyph unless it is cached. The result is valid until the next call.
func (a *atlas) find(key glyphKey, scratch *sfnt.Buffer) (*glyph, error) {
	index, cached := a.indices[key]
	if !cached {
		index = len(a.glyphs)
		if err := a.add(key, scratch); err != nil {
			return nil, err
		}
	}
	a.glyphs[index].lastUsed = a.renders
	return &a.glyphs[index], nil
}

func (a *atlas) add(key glyphKey, scratch *sfnt.Buffer) error {
	bounds, err := a.rasteriser.loadOutline(key, scratch)
	if err != nil {
		return err
	}
	g := glyph{key: key, bounds: bounds, start: len(a.pixels)}
	a.pixels = slices.Grow(a.pixels, g.length())[:g.start+g.length()]
	if !bounds.Empty() {
		a.rasteriser.fill(a.pixels[g.start:])
	}
	if a.indices == nil {
		a.indices = map[glyphKey]int{}
	}
	a.indices[key] = len(a.glyphs)
	a.glyphs = append(a.glyphs, g)
	return nil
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
		copy(a.pixels[end:], a.pixels[g.start:][:g.length()])
		g.start = end
		a.indices[g.key] = i
		end += g.length()
	}
	a.pixels = a.pixels[:end]
	a.keptBytes = a.size()
	// Lists that are not yet submitted keep the old buffer, with the glyphs where their quads expect them.
	_ = a.buffer.Close()
	a.buffer = gpu.Buffer[uint32]{}
}
