package command_test

import (
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A buffer is some words on the device, and the same in the model.
type buffer struct {
	gpu.Buffer[uint32]
	words []uint32
}

// bindable is the step, in words, at which a slice can start and still be given to a shader on any device.
const bindable = 64

func (b buffer) slice(i, j int) buffer { return buffer{b.Slice(i, j), b.words[i:j]} }

func (p *program) words(n int) []uint32 {
	words := make([]uint32, n)
	for i := range words {
		words[i] = p.Uint32()
	}
	return words
}

func (p *program) newBuffer() buffer {
	n := 2*bindable + p.IntN(1<<p.IntN(*sizeBits+1))
	if p.IntN(4) == 0 {
		return buffer{Must(gpu.NewBuffer[uint32](p.device, n, gpu.BufferConfig{}))(p), make([]uint32, n)}
	}
	words := p.words(n)
	return buffer{Must(gpu.NewBufferFrom(p.device, words, gpu.BufferConfig{}))(p), words}
}

// replaceBuffer closes one that lists may hold, whose memory the new one must therefore not get yet.
func (p *program) replaceBuffer(*list) {
	b := &p.buffers[p.IntN(len(p.buffers))]
	Check(p, b.Close())
	*b = p.newBuffer()
}

func (p *program) buffer() buffer { return p.buffers[p.IntN(len(p.buffers))] }

// span returns b, or some of it that starts at a multiple of step.
func (p *program) span(b buffer, step int) buffer {
	if p.IntN(2) == 0 {
		return b
	}
	start := p.IntN(b.Len()) / step * step
	return b.slice(start, start+1+p.IntN(b.Len()-start))
}

// pair returns spans that do not overlap, though they may be of one buffer.
func (p *program) pair(step int) (dst, src buffer) {
	dst, src = p.buffer(), p.buffer()
	if dst.Buffer == src.Buffer {
		cut := dst.Len() / 2 / step * step
		dst, src = dst.slice(0, cut), dst.slice(cut, dst.Len())
		if p.IntN(2) == 0 {
			dst, src = src, dst
		}
	}
	return p.span(dst, step), p.span(src, step)
}

func (p *program) write(l *list) {
	dst := p.span(p.buffer(), 1)
	data := p.words(dst.Len())
	gpu.Write(l.Commands, dst.Buffer, data)
	l.then(func() { copy(dst.words, data) })
}

func (p *program) copy(l *list) {
	dst, src := p.pair(1)
	src = src.slice(0, min(dst.Len(), src.Len()))
	gpu.Copy(l.Commands, dst.Buffer, src.Buffer)
	l.then(func() { copy(dst.words, src.words) })
}

func (p *program) clear(l *list) {
	dst := p.span(p.buffer(), 1)
	gpu.Clear(l.Commands, dst.Buffer)
	l.then(func() { clear(dst.words) })
}

func (p *program) hashOperands() (in operands, effect func(threads int)) {
	dst, src := p.pair(bindable)
	in = operands{Dst: dst.Buffer, Src: src.Buffer, Table: [4]uint32(p.words(4))}
	return in, func(threads int) {
		for i, word := range dst.words[:min(threads, dst.Len())] {
			dst.words[i] = 31*word + src.words[7*i%src.Len()] + in.Table[i%4]
		}
	}
}

func (p *program) hashBuffer(l *list) {
	in, effect := p.hashOperands()
	threads := 1 + p.IntN(2*in.Dst.Len())
	p.hash.Dispatch(l.Commands, threads, in)
	l.then(func() { effect(threads) })
}

func (p *program) hashIndirectly(l *list) {
	in, effect := p.hashOperands()
	p.hash.DispatchIndirect(l.Commands, p.groups, in)
	l.then(func() { effect(p.plannedGroups * groupThreads) })
}

func (p *program) scatterBuffer(l *list) {
	dst, src := p.pair(bindable)
	p.scatterBetween(l, dst, src)
}

func (p *program) scatterBetween(l *list, dst, src buffer) {
	salt := p.Uint32()
	p.scatter.Dispatch(l.Commands, src.Len(), operands{Dst: dst.Buffer, Src: src.Buffer, Salt: salt})
	l.then(func() {
		for _, word := range src.words {
			dst.words[int(word)%dst.Len()] += word ^ salt
		}
	})
}

// overlap scatters from one span into another several times over, which atomics allow in any order.
func (p *program) overlap(l *list) {
	dst, src := p.pair(bindable)
	(*command.List)(l.Commands).BeginOverlap()
	for range p.IntN(4) {
		p.scatterBetween(l, p.span(dst, bindable), p.span(src, bindable))
	}
	(*command.List)(l.Commands).EndOverlap()
}

func (p *program) planSizes(l *list) {
	src := p.span(p.buffer(), bindable)
	p.plan.Dispatch(l.Commands, 1, operands{Src: src.Buffer, Groups: p.groups, Args: p.args})
	l.then(func() {
		p.plannedGroups, p.plannedStripes = int(src.words[0]%mostGroups), int(src.words[0]%mostStripes)
	})
}
