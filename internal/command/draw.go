package command

import (
	"encoding/binary"
	"slices"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

var (
	vertexRead = hazard.Access{Stages: vk.PipelineStage2VertexAttributeInputBit, Mask: vk.Access2VertexAttributeReadBit}
	indexRead  = hazard.Access{Stages: vk.PipelineStage2IndexInputBit, Mask: vk.Access2IndexReadBit}
)

type vertexBuffer struct {
	handle vk.Buffer
	start  uint64
}

// Geometry is the size of a draw: given, or read by the device from Indirect.
type Geometry struct {
	Count, Instances uint32
	// Indices, if set, has elements of IndexSize bytes.
	Indices   resource.Span
	IndexSize int
	// Indirect, if set, holds one draw every Stride bytes.
	Indirect resource.Span
	Stride   int
	// DrawCount, if set, starts with how many of those draws are made. It needs the device's DrawIndirectCount.
	DrawCount resource.Span
}

type draw struct {
	binding
	Geometry
	dynamicState
	uses, vertices indexRange

	// The planner sets these where the draw needs what an earlier one of its pass wrote.
	splitsPass bool
	barrier    barrier
}

// BindVertices gives the next draw its next vertex buffer.
func (l *List) BindVertices(span resource.Span) error {
	err := l.UseBuffer(span, vertexRead)
	if err == nil {
		l.vertices = append(l.vertices, vertexBuffer{handle: span.Handle, start: uint64(span.Start)})
	}
	return err
}

// Draw records a draw whose uses, descriptors and vertex buffers have been declared.
func (l *List) Draw(name string, c Call, g Geometry) {
	if g.Indices.Buffer != nil {
		l.Fail(name, l.UseBuffer(g.Indices, indexRead))
	}
	if g.Indirect.Buffer != nil {
		l.Fail(name, l.UseBuffer(g.Indirect, indirectRead))
	}
	if g.Indirect.Buffer != nil && g.DrawCount.Buffer == nil && l.hasCountedDraw && l.queue.store.KeepsDrawCount {
		l.Fail(name, l.countEveryDraw(&g))
	}
	if g.DrawCount.Buffer != nil {
		l.Fail(name, l.UseBuffer(g.DrawCount, indirectRead))
		l.hasCountedDraw = true
	}
	p := l.pass()
	l.draws = append(l.draws, draw{
		binding:      l.addBinding(c),
		Geometry:     g,
		uses:         claim(&l.claimed.uses, len(l.uses)),
		vertices:     claim(&l.claimed.vertices, len(l.vertices)),
		dynamicState: p.dynamicState,
	})
	p.draws.to++
}

// countEveryDraw gives indirect draws a count that leaves none out.
func (l *List) countEveryDraw(g *Geometry) (err error) {
	var count [4]byte
	binary.NativeEndian.PutUint32(count[:], uint32(g.Indirect.Length/g.Stride))
	g.DrawCount, err = l.Stage(count[:])
	return err
}

func (e *encoder) drawAll(draws []draw, hasStencil bool) {
	e.invalidateInputs(vk.PipelineBindPointGraphics)
	var none draw
	previous := &none
	for i := range draws {
		e.arena.Reset()
		if !e.bind(vk.PipelineBindPointGraphics, &draws[i].binding, sliceOf(e.segment.constants, draws[i].constants)) {
			return
		}
		e.setState(&draws[i], previous)
		if hasStencil && (i == 0 || draws[i].stencilReference != previous.stencilReference) {
			e.store.VK.CmdSetStencilReference(e.commands, vk.StencilFaceFrontAndBack, uint32(draws[i].stencilReference))
		}
		e.draw(&draws[i].Geometry)
		previous = &draws[i]
	}
}

func (e *encoder) setState(d, previous *draw) {
	a := &e.arena
	if d.viewport != previous.viewport || d.scissor != previous.scissor {
		v := d.viewport
		// A negative height puts +Y up, and with it keeps front faces counter-clockwise.
		e.store.VK.CmdSetViewport(e.commands, 0, 1, vk.New(a, vk.Viewport{
			X: float32(v.Min.X), Y: float32(v.Max.Y), Width: float32(v.Dx()), Height: -float32(v.Dy()), MaxDepth: 1,
		}))
		e.store.VK.CmdSetScissor(e.commands, 0, 1, vk.New(a, rect(d.scissor)))
	}
	if buffers := sliceOf(e.segment.vertices, d.vertices); len(buffers) > 0 && !slices.Equal(buffers, sliceOf(e.segment.vertices, previous.vertices)) {
		handles, starts := vk.Make[vk.Buffer](a, len(buffers)), vk.Make[uint64](a, len(buffers))
		for i, b := range buffers {
			handles[i], starts[i] = b.handle, b.start
		}
		e.store.VK.CmdBindVertexBuffers(e.commands, 0, uint32(len(buffers)), &handles[0], &starts[0])
	}
	if d.Indices.Buffer != nil && d.Indices != previous.Indices {
		indexType := vk.IndexTypeUint32
		if d.IndexSize == 2 {
			indexType = vk.IndexTypeUint16
		}
		e.store.VK.CmdBindIndexBuffer(e.commands, d.Indices.Handle, uint64(d.Indices.Start), indexType)
	}
}

func (e *encoder) draw(g *Geometry) {
	indexed := g.Indices.Buffer != nil
	switch {
	case g.DrawCount.Buffer != nil:
		drawCounted := e.store.VK.CmdDrawIndirectCount
		if indexed {
			drawCounted = e.store.VK.CmdDrawIndexedIndirectCount
		}
		most := uint32(g.Indirect.Length / g.Stride)
		drawCounted(e.commands, g.Indirect.Handle, uint64(g.Indirect.Start), g.DrawCount.Handle, uint64(g.DrawCount.Start), most, uint32(g.Stride))
	case g.Indirect.Buffer != nil:
		drawIndirect := e.store.VK.CmdDrawIndirect
		if indexed {
			drawIndirect = e.store.VK.CmdDrawIndexedIndirect
		}
		perCall := 1
		if e.store.Features.MultiDrawIndirect == vk.True {
			perCall = int(e.store.Limits.MaxDrawIndirectCount)
		}
		total := g.Indirect.Length / g.Stride
		for done := 0; done < total; done += perCall {
			drawIndirect(e.commands, g.Indirect.Handle, uint64(g.Indirect.Start+done*g.Stride), uint32(min(perCall, total-done)), uint32(g.Stride))
		}
	case indexed:
		e.store.VK.CmdDrawIndexed(e.commands, g.Count, g.Instances, 0, 0, 0)
	default:
		e.store.VK.CmdDraw(e.commands, g.Count, g.Instances, 0, 0)
	}
}
