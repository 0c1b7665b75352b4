package command_test

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

// A picture is an RGBA8 image, which holds any word exactly.
type picture struct {
	gpu.Image
	subresources []subresource // by level, then layer
}

// A subresource is one level of one layer, on the device and in the model.
type subresource struct {
	gpu.Image
	width, height int
	words         []uint32
}

func (s subresource) bounds() image.Rectangle { return image.Rect(0, 0, s.width, s.height) }
func (s subresource) at(x, y int) uint32      { return s.words[y%s.height*s.width+x%s.width] }

func (s subresource) fill(r image.Rectangle, word func(x, y int) uint32) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			s.words[y*s.width+x] = word(x, y)
		}
	}
}

func (s subresource) flood(word uint32) { s.fill(s.bounds(), func(int, int) uint32 { return word }) }

func colorOf(word uint32) (color mgl32.Vec4) {
	for i := range color {
		color[i] = float32(byte(word>>(8*i))) / 255
	}
	return color
}

// newPicture picks from few sizes, so that copies find partners. The odd one has levels that round down.
func (p *program) newPicture() picture {
	side := 1 << (*sizeBits / 2)
	size := [][2]int{{side, side}, {side / 2, side / 2}, {side/2 + 3, 5}}[p.IntN(3)]
	config := gpu.ImageConfig{Width: size[0], Height: size[1], Format: gpu.RGBA8, Mips: 1 + p.IntN(3), Layers: 1 + p.IntN(2)}
	m := picture{Image: Must(gpu.NewImage(p.device, config))(p)}
	for mip := range config.Mips {
		for layer := range config.Layers {
			width, height := max(size[0]>>mip, 1), max(size[1]>>mip, 1)
			m.subresources = append(m.subresources, subresource{m.Mip(mip).Layer(layer), width, height, make([]uint32, width*height)})
		}
	}
	return m
}

func (p *program) replaceImage(*list) {
	m := &p.images[p.IntN(len(p.images))]
	Check(p, m.Close())
	*m = p.newPicture()
}

func (p *program) subresource() subresource {
	subresources := p.images[p.IntN(len(p.images))].subresources
	return subresources[p.IntN(len(subresources))]
}

// otherSubresource may return one of the same image.
func (p *program) otherSubresource(not subresource) subresource {
	for {
		if s := p.subresource(); s.Image != not.Image {
			return s
		}
	}
}

func (p *program) writePixels(l *list) {
	dst := p.subresource()
	data := p.words(len(dst.words))
	gpu.WritePixels(l.Commands, dst.Image, data)
	l.then(func() { copy(dst.words, data) })
}

func (p *program) copyImage(l *list) {
	dst := p.subresource()
	for range 8 {
		if src := p.otherSubresource(dst); src.bounds() == dst.bounds() {
			gpu.CopyImage(l.Commands, dst.Image, src.Image)
			l.then(func() { copy(dst.words, src.words) })
			return
		}
	}
}

func (p *program) clearImage(l *list) {
	m, word := p.images[p.IntN(len(p.images))], p.Uint32()
	if mip := p.IntN(m.Mips() + 1); mip < m.Mips() {
		m = picture{m.Mip(mip), m.subresources[mip*m.Layers():][:m.Layers()]}
	}
	gpu.ClearImage(l.Commands, m.Image, colorOf(word))
	l.then(func() {
		for _, s := range m.subresources {
			s.flood(word)
		}
	})
}

func (p *program) paintImage(l *list) {
	dst, src, salt := p.subresource(), p.span(p.buffer(), bindable), p.Uint32()
	p.paint.Dispatch2D(l.Commands, dst.width, dst.height, operands{Canvas: dst.Image, Src: src.Buffer, Salt: salt})
	l.then(func() {
		for i := range dst.words {
			dst.words[i] = src.words[i%src.Len()] + salt
		}
	})
}

func (p *program) fetchImage(l *list) {
	dst, src := p.span(p.buffer(), bindable), p.subresource()
	p.fetch.Dispatch(l.Commands, dst.Len(), operands{Dst: dst.Buffer, Texture: src.Image})
	l.then(func() {
		for i := range dst.words {
			dst.words[i] ^= src.at(i, i/3)
		}
	})
}

func (p *program) tileImage(l *list) {
	dst, salt := p.subresource(), p.Uint32()
	src, r := p.otherSubresource(dst), image.Rectangle{Max: p.rectangle(dst).Max}
	p.tile.Dispatch2D(l.Commands, r.Dx(), r.Dy(), operands{Canvas: dst.Image, Texture: src.Image, Salt: salt})
	l.then(func() { dst.fill(r, func(x, y int) uint32 { return src.at(x, y) + salt }) })
}

func (p *program) rectangle(s subresource) image.Rectangle {
	if p.IntN(3) == 0 {
		return s.bounds()
	}
	x, y := p.IntN(s.width), p.IntN(s.height)
	return image.Rect(x, y, x+1+p.IntN(s.width-x), y+1+p.IntN(s.height-y))
}

func (p *program) pass(l *list) {
	if l.background {
		return
	}
	target, word, keep := p.subresource(), p.Uint32(), p.IntN(3) > 0
	pass := render.Begin(l.Commands, target.Image, render.PassConfig{Keep: keep, Clear: colorOf(word)})
	if !keep {
		l.then(func() { target.flood(word) })
	}
	draws := []func(render.Pass, subresource, image.Rectangle) func(){p.drawTexture, p.drawStripes}
	if p.tally != nil {
		draws = append(draws, p.drawTally)
	}
	for range p.IntN(5) {
		clip := p.rectangle(target)
		pass.SetClip(clip)
		l.then(draws[p.IntN(len(draws))](pass, target, clip))
	}
	pass.End()
}

func (p *program) drawTexture(pass render.Pass, target subresource, clip image.Rectangle) (effect func()) {
	src, texture := p.span(p.buffer(), bindable), p.otherSubresource(target)
	p.blend.Draw(pass, 3, operands{Src: src.Buffer, Texture: texture.Image})
	return func() { target.fill(clip, func(x, y int) uint32 { return texture.at(x, y) ^ src.words[0] }) }
}

// drawTally writes a buffer that a later draw of the pass may read, which has to split the pass.
func (p *program) drawTally(pass render.Pass, target subresource, clip image.Rectangle) (effect func()) {
	dst, src := p.pair(bindable)
	salt := p.Uint32()
	p.tally.Draw(pass, 3, operands{Dst: dst.Buffer, Src: src.Buffer, Salt: salt})
	return func() {
		target.fill(clip, func(x, y int) uint32 {
			dst.words[x%dst.Len()] += src.words[0] + uint32(y)
			return salt
		})
	}
}

func (p *program) drawStripes(pass render.Pass, target subresource, clip image.Rectangle) (effect func()) {
	src, given := p.buffer(), p.IntN(mostStripes)
	src = src.slice(p.IntN(src.Len()-mostStripes), src.Len())
	in, count := stripes{Word: src.Buffer, Corners: p.corners, Width: uint32(target.width)}, &given
	drawCount := []uint32{1}
	switch p.IntN(3) {
	case 0:
		p.stripes.DrawInstanced(pass, 6, given, in)
	case 1:
		p.stripes.DrawIndexedIndirect(pass, p.args, in)
		count = &p.plannedStripes
	default:
		counts := p.span(p.buffer(), 1)
		p.stripes.DrawIndexedIndirectCount(pass, p.args, counts.Buffer, in)
		count = &p.plannedStripes
		drawCount = counts.words
	}
	return func() {
		if drawCount[0] == 0 {
			return
		}
		for _, word := range src.words[:*count] {
			x := int(word) % target.width
			target.fill(clip.Intersect(image.Rect(x, 0, x+1, target.height)), func(int, int) uint32 { return word })
		}
	}
}
