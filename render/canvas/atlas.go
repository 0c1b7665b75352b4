package canvas

import (
	"errors"
	"image"
	"slices"

	"golang.org/x/image/font/sfnt"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
)

const (
	wordSize = 4
	// An atlas keeps every glyph until it takes atlasBudget bytes, and then those of the last keptRenders.
	atlasBudget = 4 << 20
	keptRenders = 16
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

// length is in whole words, which is how the shader reads them.
func (g *glyph) length() int {
	return (g.bounds.Dx()*g.bounds.Dy() + wordSize - 1) / wordSize * wordSize
}

// An atlas holds glyphs end to end in a buffer. Unlike an image, that needs no packing, and only its new end is uploaded.
type atlas struct {
	glyphs     []glyph
	places     map[glyphKey]int
	pixels     []byte
	rasteriser rasteriser
	renders    int
	kept       int // the weight after the last eviction

	buffer gpu.Buffer[uint32]
	// The first submitted bytes of pixels are in the buffer. The first recorded will be, if the ticket's list is submitted.
	submitted, recorded int
	ticket              command.Ticket
	awaiting            bool
}

// find rasterises a glyph unless it is there already. The result lasts until the next call.
func (a *atlas) find(key glyphKey, scratch *sfnt.Buffer) (*glyph, error) {
	place, found := a.places[key]
	if !found {
		bounds, err := a.rasteriser.trace(key, scratch)
		if err != nil {
			return nil, err
		}
		g := glyph{key: key, bounds: bounds, start: len(a.pixels)}
		if a.pixels = slices.Grow(a.pixels, g.length())[:g.start+g.length()]; !bounds.Empty() {
			a.rasteriser.fill(a.pixels[g.start:])
		}
		if a.places == nil {
			a.places = map[glyphKey]int{}
		}
		place = len(a.glyphs)
		a.glyphs, a.places[key] = append(a.glyphs, g), place
	}
	a.glyphs[place].lastUsed = a.renders
	return &a.glyphs[place], nil
}

// upload records writing all that is not known to have been submitted.
func (a *atlas) upload(d *gpu.Device, c *gpu.Commands) error {
	replaced, err := reserve(d, &a.buffer, len(a.pixels)/wordSize, "canvas glyphs")
	if err != nil {
		return err
	}
	if replaced {
		a.submitted, a.recorded = 0, 0
	}
	if a.awaiting {
		_, err := a.ticket.Serial()
		if a.awaiting = errors.Is(err, command.ErrUnsubmitted); err == nil {
			a.submitted = a.recorded
		}
	}
	if a.submitted == len(a.pixels) {
		return nil
	}
	list := (*command.List)(c)
	list.Write(resource.SpanOf(a.buffer.Slice(a.submitted/wordSize, a.buffer.Len())), a.pixels[a.submitted:])
	if !a.awaiting { // a ticket can follow only one list
		list.Attach(&a.ticket)
		a.recorded, a.awaiting = len(a.pixels), true
	}
	return nil
}

func (a *atlas) weight() int { return len(a.pixels) + glyphOverhead*len(a.glyphs) }

// age follows each Render, when no quad refers to a glyph and so they can move.
func (a *atlas) age() {
	if a.renders++; a.weight() > max(atlasBudget, 2*a.kept) {
		a.evict()
	}
}

func (a *atlas) evict() {
	a.glyphs = slices.DeleteFunc(a.glyphs, func(g glyph) bool { return a.renders-g.lastUsed > keptRenders })
	clear(a.places)
	end := 0
	for i := range a.glyphs {
		g := &a.glyphs[i]
		copy(a.pixels[end:], a.pixels[g.start:][:g.length()])
		g.start, a.places[g.key] = end, i
		end += g.length()
	}
	a.pixels = a.pixels[:end]
	a.kept = a.weight()
	// Lists that are not yet submitted keep the old buffer, with the glyphs where their quads expect them.
	_ = a.buffer.Close()
	a.buffer = gpu.Buffer[uint32]{}
}
