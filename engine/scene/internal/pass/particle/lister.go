package particle

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A lister makes a frame's lists of sprites, as gpu_list.go describes.
type lister struct {
	// maxLength is that of a list.
	maxLength int

	markBillboards, listBillboards variants[*compute.Kernel[billboardInputs]]
	markSegments, listSegments     variants[*compute.Kernel[ribbonInputs]]
	sizeList                       variants[*compute.Kernel[sizeInputs]]

	sources               []spriteSource
	styles                buffer.Stream[style]
	masks, counts, starts buffer.Growing[uint32]
	// planned and lists have an element for each of the frame's lists, the farthest first.
	planned []contents
	lists   []*list
}

func projectionOf(f *frame.Frame) mgl32.Mat4 {
	return f.View.Camera.Projection(float32(f.Targets.Width) / float32(f.Targets.Height))
}

func (l *lister) run(f *frame.Frame, shown []shownSystem, lighting shading.Lighting) {
	words := l.plan(shown)
	l.fitLists(f)
	if len(l.lists) == 0 {
		return
	}
	c := f.Commands
	c.BeginGroup("billboards")
	defer c.EndGroup()
	l.styles.Upload(f.Recorder)
	l.masks.Fit(f.Recorder, words+1) // the scan's last element is the total
	l.counts.Fit(f.Recorder, words+1)
	l.starts.Fit(f.Recorder, words+1)
	if f.Failed() {
		return
	}

	view := projector{projection: projectionOf(f), lighting: lighting, bounces: f.Settings.Bounces}
	gpu.Clear(c, l.masks.Buffer)
	gpu.Clear(c, l.counts.Buffer)
	overlap := f.Overlap()
	for i := range l.sources {
		if s := &l.sources[i]; !s.isEmpty {
			l.mark(f, s, view)
		}
	}
	overlap.EndOverlap()
	compute.Scan(c, l.starts.Buffer, l.counts.Buffer, compute.ScanConfig{})
	for _, each := range l.lists {
		l.fill(f, each, view)
	}
}

func (l *lister) mark(f *frame.Frame, s *spriteSource, view projector) {
	to := marks{masks: l.masks.Buffer, counts: l.counts.Buffer, firstWord: s.firstWord}
	if s.Ribbon != nil {
		in := s.ribbonInputs(view)
		in.marks = to
		if k, ok := kernelFor(f, &l.markSegments, variant{}, markSegments); ok {
			k.Dispatch(f.Commands, s.segments.Len(), in)
		}
		return
	}
	in := s.billboardInputs(view)
	in.marks = to
	if k, ok := kernelFor(f, &l.markBillboards, variant{}, markBillboards); ok {
		k.DispatchIndirect(f.Commands, s.part.Groups, in)
	}
}

// fill writes a list's sprites, and sorts them.
func (l *lister) fill(f *frame.Frame, to *list, view projector) {
	size, ok := kernelFor(f, &l.sizeList, variant{}, sizeList)
	if !ok {
		return
	}
	c := f.Commands
	to.window.starts = l.starts.Buffer
	overlap := f.Overlap()
	size.Dispatch(c, 1, sizeInputs{window: to.window, count: to.count.Buffer, groups: to.groups.Buffer, drawArgs: to.drawArgs.Buffer})
	for i := range to.sources {
		if s := &to.sources[i]; !s.isEmpty {
			l.write(f, to, s, view)
		}
	}
	overlap.EndOverlap()
	if to.isSorted {
		compute.SortPairs(c, to.viewDepths.Buffer, to.order.Buffer, compute.SortConfig{Descending: true, Count: to.count.Buffer})
	}
}

func (l *lister) write(f *frame.Frame, to *list, s *spriteSource, view projector) {
	place := listInputs{
		window:     to.window,
		masks:      l.masks.Buffer,
		firstWord:  s.firstWord,
		sprites:    to.sprites.Buffer,
		viewDepths: to.viewDepths.Buffer,
		order:      to.order.Buffer,
	}
	if s.Ribbon != nil {
		in := s.ribbonInputs(view)
		in.list = place
		in.ends = to.ends.Buffer
		if k, ok := kernelFor(f, &l.listSegments, s.variant(view), listSegments); ok {
			k.Dispatch(f.Commands, s.segments.Len(), in)
		}
		return
	}
	in := s.billboardInputs(view)
	in.list = place
	if k, ok := kernelFor(f, &l.listBillboards, s.variant(view), listBillboards); ok {
		k.DispatchIndirect(f.Commands, s.part.Groups, in)
	}
}

// plan sets out the sources, the styles and the lists, and returns the words that their marks take.
func (l *lister) plan(shown []shownSystem) (words int) {
	clear(l.sources)
	l.sources = l.sources[:0]
	l.styles.Items = l.styles.Items[:0]
	l.planned = l.planned[:0]
	var next contents
	firstSource := 0
	endList := func() {
		next.sources = l.sources[firstSource:]
		next.window.endWord = words
		l.planLists(next)
		next = contents{window: window{firstWord: words}}
		firstSource = len(l.sources)
	}
	addSource := func(s spriteSource, slots int) {
		s.style = uint32(len(l.styles.Items))
		s.firstWord = words
		l.sources = append(l.sources, s)
		words += (slots + groupThreads - 1) / groupThreads * groupWords
	}
	for i := range shown {
		s := &shown[i]
		texture, fits := next.textures.add(s.Texture)
		if !fits {
			endList()
			texture, _ = next.textures.add(s.Texture)
		}
		next.isSorted = next.isSorted || s.Style == lit.Covering
		next.isLit = next.isLit || s.Lit
		if s.Ribbon != nil {
			next.hasRibbons = true
			addSource(spriteSource{shownSystem: s, isEmpty: s.hasFaded}, s.segments.Len())
		} else {
			for _, part := range s.System.Parts() {
				addSource(spriteSource{shownSystem: s, part: part, isEmpty: s.System.IsEmpty()}, part.Capacity())
			}
		}
		l.styles.Items = append(l.styles.Items, s.style(texture))
	}
	endList()
	return words
}

// planLists adds as many as it takes to hold every slot of some sources. The later ones stay empty while those in view fit the first.
func (l *lister) planLists(c contents) {
	slots := (c.window.endWord - c.window.firstWord) * wordBits
	for skipped := 0; skipped < slots; skipped += l.maxLength {
		c.window.skipped = uint32(skipped)
		c.window.capacity = uint32(min(slots-skipped, l.maxLength))
		l.planned = append(l.planned, c)
	}
}

// fitLists makes the planned lists, with the last frame's memory, and frees any others.
func (l *lister) fitLists(f *frame.Frame) {
	kept := min(len(l.lists), len(l.planned))
	for _, spare := range l.lists[kept:] {
		_ = spare.scope.Close() // a scope's cannot fail
	}
	l.lists = slices.Delete(l.lists, kept, len(l.lists))
	for i, c := range l.planned {
		if i == len(l.lists) {
			l.lists = append(l.lists, &list{scope: f.Device.Scope()})
		}
		l.lists[i].contents = c
		l.lists[i].reserve(f)
	}
}
