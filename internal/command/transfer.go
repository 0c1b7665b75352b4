package command

import (
	"errors"
	"fmt"
	"math"

	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

type transferKind uint8

const (
	copyBuffer transferKind = iota
	copyToImage
	copyFromImage
	copyImage
	blitImage
	clearBuffer
	clearImage
	barrierOnly // before presenting
)

// An endpoint is one side of a transfer: a span or a part.
type endpoint struct {
	span resource.Span
	part resource.Subresource
}

type transfer struct {
	kind     transferKind
	dst, src endpoint
	color    [4]float32
	// staged reports an upload, whose source is staging memory.
	staged bool
}

var (
	transferRead  = hazard.Access{Stages: vk.PipelineStage2AllTransferBit, Mask: vk.Access2TransferReadBit}
	transferWrite = hazard.Access{Stages: vk.PipelineStage2AllTransferBit, Mask: vk.Access2TransferWriteBit}
	hostRead      = hazard.Access{Stages: vk.PipelineStage2HostBit, Mask: vk.Access2HostReadBit}
	imageRead     = hazard.Access{Stages: transferRead.Stages, Mask: transferRead.Mask, Layout: vk.ImageLayoutTransferSrcOptimal}
	imageWrite    = hazard.Access{Stages: transferWrite.Stages, Mask: transferWrite.Mask, Layout: vk.ImageLayoutTransferDstOptimal}
)

// addTransfer records t unless one of the results of declaring and checking it is an error.
func (l *List) addTransfer(name string, t transfer, results ...error) {
	for _, err := range results {
		l.Fail(name, err)
	}
	l.Fail(name, l.checkBackground(&t))
	if l.Ready(name) {
		l.transfers = append(l.transfers, t)
		l.addStep(kindTransfer, name, len(l.transfers)-1)
	}
}

// Write records an upload to the start of dst. It copies data at once.
func (l *List) Write(dst resource.Span, data []byte) {
	const name = "write"
	if len(data) == 0 || !l.Ready(name) {
		return
	}
	l.Fail(name, l.UseBuffer(dst, transferWrite))
	if l.err == nil {
		staged, err := l.Stage(data)
		l.addTransfer(name, transfer{kind: copyBuffer, dst: endpoint{span: dst}, src: endpoint{span: staged}, staged: true}, checkFits(dst, len(data)), err)
	}
}

func checkFits(dst resource.Span, size int) error {
	if dst.Buffer != nil && size > dst.Length {
		return fmt.Errorf("%d bytes do not fit the %d of %s", size, dst.Length, dst.Name)
	}
	return nil
}

// Copy records a copy to the start of dst.
func (l *List) Copy(dst, src resource.Span) {
	if src.Buffer != nil && src.Length == 0 {
		return
	}
	var overlap error
	written := resource.Span{Buffer: dst.Buffer, Start: dst.Start, Length: src.Length}
	if written.Overlaps(src) {
		overlap = errors.New("the source and destination overlap")
	}
	l.addTransfer("copy", transfer{kind: copyBuffer, dst: endpoint{span: dst}, src: endpoint{span: src}},
		l.UseBuffer(src, transferRead), l.UseBuffer(dst, transferWrite), checkFits(dst, src.Length), overlap)
}

// Clear records zeroing a span.
func (l *List) Clear(dst resource.Span) {
	if dst.Buffer != nil && dst.Length == 0 {
		return
	}
	if dst.Start%4 != 0 || dst.Length%4 != 0 { // Vulkan fills whole words only
		l.Write(dst, l.Bytes(dst.Length))
		return
	}
	l.addTransfer("clear", transfer{kind: clearBuffer, dst: endpoint{span: dst}}, l.UseBuffer(dst, transferWrite))
}

// CheckImage returns an error unless p has pixels that the host can read and write.
func CheckImage(p resource.Subresource) error {
	switch {
	case p.Image == nil:
		return ErrZeroImage
	case p.Samples > 1:
		return fmt.Errorf("%s is multisampled; resolve it to another image in a render pass", p.Name)
	case format.Of(p.Format).HasStencil():
		return fmt.Errorf("%s is %v, whose bytes differ between devices, so they cannot be read or written; sample its depth in a shader", p.Name, p.Format)
	}
	return nil
}

func checkPixels(p resource.Subresource, size int) error {
	if err := CheckImage(p); err != nil {
		return err
	}
	if size == p.ByteSize() {
		return nil
	}
	return fmt.Errorf("%s takes %d bytes (%v pixels of %v, %d layers), not %d", p.Name, p.ByteSize(), p.Extent(), p.Format, p.Layers, size)
}

// WriteImage records an upload to the first level of dst. It copies pixels at once.
func (l *List) WriteImage(dst resource.Subresource, pixels []byte) {
	const name = "write"
	l.Fail(name, checkPixels(dst, len(pixels)))
	if l.Ready(name) {
		staged, err := l.Stage(pixels)
		l.addTransfer(name, transfer{kind: copyToImage, dst: endpoint{part: dst}, src: endpoint{span: staged}, staged: true}, err, l.UseImage(dst.Top(), imageWrite))
	}
}

// CopyBufferToImage records a copy of tightly packed texels, from the start of src, to the first level of dst.
// Depths must be from 0 to 1.
func (l *List) CopyBufferToImage(dst resource.Subresource, src resource.Span) {
	l.addTransfer("copy", transfer{kind: copyToImage, dst: endpoint{part: dst}, src: endpoint{span: src}},
		l.UseBuffer(src, transferRead), l.UseImage(dst.Top(), imageWrite), checkTexelSource(dst, src))
}

func checkTexelSource(dst resource.Subresource, src resource.Span) error {
	if err := CheckImage(dst); err != nil {
		return err
	}
	if src.Buffer == nil {
		return ErrZeroBuffer
	}
	if alignment := format.Of(dst.Format).Block.Bytes; src.Start%alignment != 0 {
		return fmt.Errorf("the slice of %s starts at byte %d, and texels of %v need a multiple of %d", src.Name, src.Start, dst.Format, alignment)
	}
	return checkPixels(dst, min(src.Length, dst.ByteSize()))
}

// CopyFromImage records a copy of the first level of src, which must fill dst.
func (l *List) CopyFromImage(dst resource.Span, src resource.Subresource) {
	l.addTransfer("copy", transfer{kind: copyFromImage, dst: endpoint{span: dst}, src: endpoint{part: src}},
		checkPixels(src, dst.Length), l.UseImage(src.Top(), imageRead), l.UseBuffer(dst, transferWrite))
}

// CopyImage records a copy between first levels of the same size and format.
func (l *List) CopyImage(dst, src resource.Subresource) {
	dst, src = dst.Top(), src.Top()
	var mismatch error
	switch {
	case dst.Image == nil || src.Image == nil:
	case dst.Image == src.Image && dst.Overlaps(src.Range):
		mismatch = fmt.Errorf("%s cannot be copied onto itself", src.Name)
	case dst.Extent() != src.Extent() || dst.Layers != src.Layers || dst.Format != src.Format || dst.Samples != src.Samples:
		mismatch = fmt.Errorf("%s and %s differ in size, layers, format or samples", src.Name, dst.Name)
	}
	l.addTransfer("copy", transfer{kind: copyImage, dst: endpoint{part: dst}, src: endpoint{part: src}},
		mismatch, l.UseImage(src, imageRead), l.UseImage(dst, imageWrite))
}

// Blit records a filtered, converting copy between first levels.
func (l *List) Blit(name string, dst, src resource.Subresource) {
	l.addTransfer(name, transfer{kind: blitImage, dst: endpoint{part: dst}, src: endpoint{part: src}},
		l.UseImage(src.Top(), imageRead), l.UseImage(dst.Top(), imageWrite))
}

// ClearImage records filling every level of dst with a linear colour, whose red is a depth image's depth, and green its stencil.
func (l *List) ClearImage(dst resource.Subresource, color [4]float32) {
	if dst.Image != nil && format.Of(dst.Format).IsCompressed() {
		l.Fail("clear", fmt.Errorf("%s is %v, and a compressed image cannot be cleared; write its blocks", dst.Name, dst.Format))
		return
	}
	if dst.Image != nil && dst.IsSRGBInUnorm() {
		for i, linear := range color[:3] {
			color[i] = encodeSRGB(linear)
		}
	}
	l.addTransfer("clear", transfer{kind: clearImage, dst: endpoint{part: dst}, color: color}, l.UseImage(dst, imageWrite))
}

// encodeSRGB is the sRGB transfer function: linear near zero, and a power curve above.
func encodeSRGB(linear float32) float32 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*float32(math.Pow(float64(linear), 1/2.4)) - 0.055
}

// HostReadBarrier makes what has been written to a span readable by the host once the list has run.
// The host cannot read sooner, so all of a list's spans share one barrier at its end.
func (l *List) HostReadBarrier(span resource.Span) {
	l.Fail("copy", l.Hold(&span.Object))
	l.hostReads = append(l.hostReads, hazard.Use{Resource: span.History, Range: hazard.Single, Access: hostRead})
}

// TransitionForPresent puts a swapchain image in the layout for presenting.
func (l *List) TransitionForPresent(name string, p resource.Subresource) {
	l.addTransfer(name, transfer{kind: barrierOnly}, l.UseImage(p, hazard.Access{Stages: vk.PipelineStage2AllCommandsBit, Layout: vk.ImageLayoutPresentSrc}))
}

// stencilChannel is the channel of a clear colour that holds the stencil value, as in a VkClearDepthStencilValue.
const stencilChannel = 1

// clearValue returns a VkClearValue, with each number clamped to what the format holds.
func clearValue(f sl.Format, color [4]float32) (value [4]uint32) {
	info := format.Of(f)
	for i, c := range color {
		switch {
		case info.Numeric == format.Uint:
			value[i] = uint32(min(max(float64(c), 0), math.MaxUint32))
		case info.HasStencil() && i == stencilChannel:
			value[i] = uint32(min(max(c, 0), math.MaxUint8))
		case info.HasDepth():
			value[i] = math.Float32bits(min(max(c, 0), 1))
		default:
			value[i] = math.Float32bits(c)
		}
	}
	return value
}

func layersOf(p resource.Subresource) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{
		AspectMask: p.Aspect, MipLevel: uint32(p.FirstMip), BaseArrayLayer: uint32(p.FirstLayer), LayerCount: uint32(p.Layers),
	}
}

func extentOf(p resource.Subresource) vk.Extent3D {
	e := p.Extent()
	return vk.Extent3D{Width: uint32(e[0]), Height: uint32(e[1]), Depth: uint32(e[2])}
}

func blitOffsets(p resource.Subresource) [2]vk.Offset3D {
	e := p.Extent()
	return [2]vk.Offset3D{1: {X: int32(e[0]), Y: int32(e[1]), Z: int32(e[2])}}
}

func (e *encoder) pixelRegion(span resource.Span, p resource.Subresource) *vk.BufferImageCopy {
	return vk.New(&e.arena, vk.BufferImageCopy{BufferOffset: uint64(span.Start), ImageSubresource: layersOf(p), ImageExtent: extentOf(p)})
}

func (e *encoder) transfer(t *transfer) {
	a := &e.arena
	cb := e.commands
	dst, src := &t.dst, &t.src
	from, to := imageRead.Layout, imageWrite.Layout
	switch t.kind {
	case copyBuffer:
		e.store.VK.CmdCopyBuffer(cb, src.span.Handle, dst.span.Handle, 1, vk.New(a, vk.BufferCopy{
			SrcOffset: uint64(src.span.Start), DstOffset: uint64(dst.span.Start), Size: uint64(src.span.Length),
		}))
	case copyToImage:
		e.store.VK.CmdCopyBufferToImage(cb, src.span.Handle, dst.part.Handle, to, 1, e.pixelRegion(src.span, dst.part))
	case copyFromImage:
		e.store.VK.CmdCopyImageToBuffer(cb, src.part.Handle, from, dst.span.Handle, 1, e.pixelRegion(dst.span, src.part))
	case copyImage:
		e.store.VK.CmdCopyImage(cb, src.part.Handle, from, dst.part.Handle, to, 1, vk.New(a, vk.ImageCopy{
			SrcSubresource: layersOf(src.part), DstSubresource: layersOf(dst.part), Extent: extentOf(src.part),
		}))
	case blitImage:
		filter := vk.FilterLinear
		if src.part.Extent() == dst.part.Extent() {
			filter = vk.FilterNearest
		}
		e.store.VK.CmdBlitImage(cb, src.part.Handle, from, dst.part.Handle, to, 1, vk.New(a, vk.ImageBlit{
			SrcSubresource: layersOf(src.part), SrcOffsets: blitOffsets(src.part), DstSubresource: layersOf(dst.part), DstOffsets: blitOffsets(dst.part),
		}), filter)
	case clearBuffer:
		e.store.VK.CmdFillBuffer(cb, dst.span.Handle, uint64(dst.span.Start), uint64(dst.span.Length), 0)
	case clearImage:
		value := clearValue(dst.part.Format, t.color)
		levels := vk.New(a, dst.part.Vulkan(dst.part.Aspect))
		if format.Of(dst.part.Format).HasDepth() {
			depthAndStencil := vk.ClearDepthStencilValue{Depth: math.Float32frombits(value[0]), Stencil: value[stencilChannel]}
			e.store.VK.CmdClearDepthStencilImage(cb, dst.part.Handle, to, vk.New(a, depthAndStencil), 1, levels)
		} else {
			e.store.VK.CmdClearColorImage(cb, dst.part.Handle, to, vk.New(a, vk.ClearColorValue(value)), 1, levels)
		}
	case barrierOnly:
	}
}
