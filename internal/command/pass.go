package command

import (
	"errors"
	"fmt"
	"image"

	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// MaxColors is the most colour targets of a pass.
const MaxColors = 8

// A Target is an attachment of a render pass, or nothing if Image is nil.
type Target struct {
	resource.Subresource
	// Resolve, if set, receives the multisampled result.
	Resolve resource.Subresource
	Keep    bool
	Clear   [4]float32

	view, resolveView vk.ImageView
}

// Targets is what a pass draws to.
type Targets struct {
	Colors    [MaxColors]Target
	NumColors int
	Depth     Target
	// KeepStencil is Keep for the stencil aspect of Depth.
	KeepStencil bool
}

// Formats is what a pipeline has to know of a pass.
type Formats struct {
	Colors    [MaxColors]sl.Format
	NumColors int
	// Depth is the depth target's format, if HasDepth.
	Depth    sl.Format
	HasDepth bool
	Samples  int
}

// HasStencil reports that the depth target has a stencil aspect.
func (f *Formats) HasStencil() bool { return f.HasDepth && format.Of(f.Depth).HasStencil() }

// ErrNoStencil reports a use of stencil in a pass that has none.
var ErrNoStencil = errors.New("the pass has no stencil; give it a DepthStencil image as its Depth")

type pass struct {
	Targets
	formats Formats
	size    [3]int
	draws   indexRange
	// resumed reports that an earlier part of the pass has drawn, so that the targets are loaded.
	resumed bool

	dynamicState // for the next draw
}

// dynamicState is what a pass sets for its draws, whatever their pipelines.
type dynamicState struct {
	viewport, scissor image.Rectangle
	stencilReference  uint8
}

var (
	colorAccess = hazard.Access{
		Stages: vk.PipelineStage2ColorAttachmentOutputBit,
		Mask:   vk.Access2ColorAttachmentReadBit | vk.Access2ColorAttachmentWriteBit,
		Layout: vk.ImageLayoutColorAttachmentOptimal,
	}
	depthAccess = hazard.Access{
		Stages: vk.PipelineStage2EarlyFragmentTestsBit | vk.PipelineStage2LateFragmentTestsBit,
		Mask:   vk.Access2DepthStencilAttachmentReadBit | vk.Access2DepthStencilAttachmentWriteBit,
		Layout: vk.ImageLayoutDepthStencilAttachmentOptimal,
	}
	// Vulkan counts resolving as colour output, even of depth.
	resolvedDepthAccess = hazard.Access{
		Stages: depthAccess.Stages | colorAccess.Stages, Mask: depthAccess.Mask | colorAccess.Mask, Layout: depthAccess.Layout,
	}
)

// Check returns the targets' formats, or why they cannot be drawn to together.
func (ts *Targets) Check() (Formats, error) {
	f := Formats{NumColors: ts.NumColors, Depth: ts.Depth.Format, HasDepth: ts.Depth.Image != nil}
	first := ts.first()
	if first.Image == nil {
		return f, ErrZeroImage
	}
	if limit := int(first.Store.Limits.MaxColorAttachments); ts.NumColors > limit {
		return f, fmt.Errorf("%d colour targets are past the device's limit of %d", ts.NumColors, limit)
	}
	f.Samples = first.Samples
	for i := range ts.NumColors {
		if err := ts.Colors[i].check(first, vk.ImageUsageColorAttachmentBit, "colour"); err != nil {
			return f, err
		}
		f.Colors[i] = ts.Colors[i].Format
	}
	if (ts.KeepStencil || ts.Depth.Clear[stencilChannel] != 0) && !f.HasStencil() {
		return f, fmt.Errorf("KeepStencil or ClearStencil is set, but %w", ErrNoStencil)
	}
	if f.HasDepth {
		return f, ts.Depth.check(first, vk.ImageUsageDepthStencilAttachmentBit, "depth")
	}
	return f, nil
}

func (ts *Targets) first() resource.Subresource {
	if ts.NumColors > 0 {
		return ts.Colors[0].Subresource
	}
	return ts.Depth.Subresource
}

func (t *Target) check(first resource.Subresource, usage vk.ImageUsageFlags, role string) error {
	r := t.Resolve
	switch {
	case t.Image == nil:
		return ErrZeroImage
	case t.Usage&usage == 0:
		return fmt.Errorf("%s (%v) cannot be a %s target", t.Name, t.Format, role)
	case t.Layers != 1:
		return fmt.Errorf("%s has %d layers; pick one with Layer", t.Name, t.Layers)
	case t.Extent() != first.Extent() || t.Samples != first.Samples:
		return fmt.Errorf("%s is %v with %d samples, but %s is %v with %d", t.Name, t.Extent(), t.Samples, first.Name, first.Extent(), first.Samples)
	case r.Image == nil:
	case t.Samples == 1:
		return fmt.Errorf("%s is not multisampled, so there is nothing to resolve", t.Name)
	case r.Samples != 1 || r.Layers != 1 || r.Volume || r.Format != t.Format || r.Extent() != t.Extent():
		return fmt.Errorf("%s must have one sample, one layer, and the size and format of %s to resolve it", r.Name, t.Name)
	}
	return nil
}

// BeginPass opens a render pass. It returns a number that no other pass of the list has.
func (l *List) BeginPass(name string, targets *Targets) uint64 {
	l.passCount++
	formats, err := targets.Check()
	l.Fail(name, err)
	if l.isBackground {
		l.Fail(name, errBackgroundPass)
	}
	if !l.Ready(name) {
		return l.passCount
	}
	size := targets.first().Extent()
	whole := image.Rect(0, 0, size[0], size[1])
	l.passes = append(l.passes, pass{
		Targets:      *targets,
		formats:      formats,
		size:         size,
		draws:        indexRange{from: len(l.draws), to: len(l.draws)},
		dynamicState: dynamicState{viewport: whole, scissor: whole},
	})
	p := l.pass()
	for i := range p.NumColors {
		l.Fail(name, l.useTarget(&p.Colors[i], colorAccess, vk.ImageUsageColorAttachmentBit))
	}
	if formats.HasDepth {
		access := depthAccess
		if p.Depth.Resolve.Image != nil {
			access = resolvedDepthAccess
		}
		l.Fail(name, l.useTarget(&p.Depth, access, vk.ImageUsageDepthStencilAttachmentBit))
	}
	l.addStep(kindPass, name, len(l.passes)-1)
	l.inPass = true
	return l.passCount
}

func (l *List) useTarget(t *Target, access hazard.Access, usage vk.ImageUsageFlags) (err error) {
	t.view, err = l.useAttachment(t.Top(), access, usage)
	if err == nil && t.Resolve.Image != nil {
		t.resolveView, err = l.useAttachment(t.Resolve.Top(), access, usage)
	}
	return err
}

func (l *List) useAttachment(p resource.Subresource, access hazard.Access, usage vk.ImageUsageFlags) (vk.ImageView, error) {
	if overlaps(l.uses[l.claimed.uses:], p) {
		return 0, fmt.Errorf("%s is given as a target twice", p.Name)
	}
	if err := l.UseImage(p, access); err != nil {
		return 0, err
	}
	return p.View(vk.ImageViewType2d, usage)
}

func overlaps(uses []hazard.Use, p resource.Subresource) bool {
	for i := range uses {
		if uses[i].Resource == p.History && uses[i].Overlaps(p.Range) {
			return true
		}
	}
	return false
}

// While a pass is open it is the last step, and the last of the passes.
func (l *List) pass() *pass      { return &l.passes[len(l.passes)-1] }
func (l *List) passName() string { return l.steps[len(l.steps)-1].name }
func (l *List) isTarget(p resource.Subresource) bool {
	return overlaps(sliceOf(l.uses, l.steps[len(l.steps)-1].uses), p)
}

// InPass reports whether the pass that BeginPass numbered can be drawn in, and fails the list if it has ended.
func (l *List) InPass(name string, number uint64) bool {
	if l.err == nil && (!l.inPass || number != l.passCount) {
		l.Fail(name, errors.New("the render pass has ended"))
	}
	return l.err == nil
}

// PassFormats returns the formats of the open pass.
func (l *List) PassFormats() *Formats { return &l.pass().formats }

// SetViewport sets the pixels that the open pass's next draws map to.
func (l *List) SetViewport(r image.Rectangle) error {
	limits := &l.queue.store.Limits
	low, high := int(limits.ViewportBoundsRange[0]), int(limits.ViewportBoundsRange[1])
	tooLarge := r.Dx() > int(limits.MaxViewportDimensions[0]) || r.Dy() > int(limits.MaxViewportDimensions[1])
	if r.Empty() || tooLarge || !r.In(image.Rect(low, low, high, high)) {
		return fmt.Errorf("%v is empty or past the device's limit", r)
	}
	l.pass().viewport = r
	return nil
}

// SetScissor sets the pixels that the open pass's next draws may touch.
func (l *List) SetScissor(r image.Rectangle) {
	p := l.pass()
	p.scissor = r.Intersect(image.Rect(0, 0, p.size[0], p.size[1]))
}

// SetStencilReference sets that of the open pass's next draws.
func (l *List) SetStencilReference(reference uint8) error {
	p := l.pass()
	if !p.formats.HasStencil() {
		return ErrNoStencil
	}
	p.stencilReference = reference
	return nil
}

// EndPass ends the open pass.
func (l *List) EndPass() { l.inPass = false }

// pass begins rendering again at each draw where the planner has split it.
func (e *encoder) pass(p *pass) {
	draws := sliceOf(e.segment.draws, p.draws)
	resumed := p.resumed
	first := 0
	for i := range draws {
		if draws[i].splitsPass {
			e.render(p, draws[first:i], resumed)
			e.pipelineBarrier(draws[i].barrier)
			resumed = true
			first = i
		}
	}
	e.render(p, draws[first:], resumed)
}

func (e *encoder) render(p *pass, draws []draw, resumed bool) {
	e.beginRendering(p, resumed)
	e.drawAll(draws, p.formats.HasStencil())
	e.store.VK.CmdEndRendering(e.commands)
}

func (e *encoder) beginRendering(p *pass, resumed bool) {
	var colors [MaxColors]vk.RenderingAttachmentInfo
	for i := range p.NumColors {
		colors[i] = p.Colors[i].attachment(colorAccess.Layout, resumed)
	}
	info := vk.New(&e.arena, vk.RenderingInfo{
		RenderArea: rect(image.Rect(0, 0, p.size[0], p.size[1])), LayerCount: 1,
		ColorAttachmentCount: uint32(p.NumColors), PColorAttachments: vk.Slice(&e.arena, colors[:p.NumColors]...),
	})
	if p.formats.HasDepth {
		info.PDepthAttachment = vk.New(&e.arena, p.Depth.attachment(depthAccess.Layout, resumed))
	}
	if p.formats.HasStencil() {
		stencil := p.Depth
		stencil.Keep = p.KeepStencil
		info.PStencilAttachment = vk.New(&e.arena, stencil.attachment(depthAccess.Layout, resumed))
	}
	e.store.VK.CmdBeginRendering(e.commands, info)
}

func (t *Target) attachment(layout vk.ImageLayout, resumed bool) vk.RenderingAttachmentInfo {
	info := vk.RenderingAttachmentInfo{
		ImageView: t.view, ImageLayout: layout, ResolveImageView: t.resolveView, ResolveImageLayout: layout,
		LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpStore, ClearValue: clearValue(t.Format, t.Clear),
	}
	if t.Keep || resumed {
		info.LoadOp = vk.AttachmentLoadOpLoad
	}
	if t.resolveView != 0 {
		info.ResolveMode = vk.ResolveModeAverageBit
		if f := format.Of(t.Format); f.HasDepth() || f.Numeric == format.Uint {
			info.ResolveMode = vk.ResolveModeSampleZeroBit
		}
	}
	return info
}

func rect(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
}
