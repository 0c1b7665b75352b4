package particle

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A shownSystem is a system at one node.
type shownSystem struct {
	world.Particles
	modelView mgl32.Mat4
}

// flipbook returns its columns and rows.
func (s *shownSystem) flipbook() (columns, rows int) {
	if s.Texture.Mips() == 0 {
		return 1, 1
	}
	return max(s.Columns, 1), max(s.Rows, 1)
}

// A spriteSource is one part of a shown system.
type spriteSource struct {
	*shownSystem
	part  particles.Part
	style uint32
	// firstWord is where its marks start.
	firstWord int
}

// A lister makes a frame's lists of sprites.
type lister struct {
	// white stands in for an image that nothing reads.
	white   gpu.Image
	kernels lazy[listKernels]

	sources               []spriteSource
	styles                buffer.Stream[style]
	masks, counts, starts buffer.Growing[uint32]
	// lists are this frame's, the farthest first. Those that earlier frames had lie beyond its length.
	lists []*list
}

type listKernels struct {
	markBillboards, listBillboards *compute.Kernel[billboardInputs]
	size                           *compute.Kernel[sizeInputs]
}

func newListKernels(b *frame.Builder) listKernels {
	return listKernels{
		markBillboards: frame.NewKernel(b, markBillboards),
		listBillboards: frame.NewKernel(b, listBillboards),
		size:           frame.NewKernel(b, sizeList),
	}
}

func projectionOf(f *frame.Frame) mgl32.Mat4 {
	return f.View.Camera.Projection(float32(f.Targets.Width) / float32(f.Targets.Height))
}

func (l *lister) run(f *frame.Frame, shown []shownSystem, lighting *shading.Lighting) {
	words := l.plan(f, shown)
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
	for _, each := range l.lists {
		each.reserve(f)
		each.window.starts = l.starts.Buffer
	}
	k, ok := l.kernels.get(f, newListKernels)
	if !ok {
		return
	}
	view := projector{
		projection: projectionOf(f),
		resolution: f.Constants.Resolution,
		fogColor:   f.View.Look.FogColor,
		fogDensity: f.View.Look.FogDensity,
		probes:     shading.Probes{Irradiance: cmp.Or(lighting.Probes.Irradiance, l.white)},
		bounces:    f.Settings.Bounces,
	}

	gpu.Clear(c, l.masks.Buffer)
	gpu.Clear(c, l.counts.Buffer)
	overlap := f.Overlap()
	for i := range l.sources {
		s := &l.sources[i]
		in := s.billboardInputs(view)
		in.marks = marks{masks: l.masks.Buffer, counts: l.counts.Buffer, firstWord: s.firstWord}
		k.markBillboards.DispatchIndirect(c, s.part.Groups, in)
	}
	overlap.EndOverlap()
	compute.Scan(c, l.starts.Buffer, l.counts.Buffer, compute.ScanConfig{})
	for _, each := range l.lists {
		l.fill(f, k, each, view)
	}
}

// fill writes a list's sprites, and sorts them.
func (l *lister) fill(f *frame.Frame, k *listKernels, to *list, view projector) {
	c := f.Commands
	overlap := f.Overlap()
	k.size.Dispatch(c, 1, sizeInputs{window: to.window, count: to.count.Buffer, groups: to.groups.Buffer, drawArgs: to.drawArgs.Buffer})
	for i := range to.sources {
		s := &to.sources[i]
		in := s.billboardInputs(view)
		in.list = listInputs{
			window:     to.window,
			masks:      l.masks.Buffer,
			firstWord:  s.firstWord,
			sprites:    to.sprites.Buffer,
			viewDepths: to.viewDepths.Buffer,
			order:      to.order.Buffer,
		}
		k.listBillboards.DispatchIndirect(c, s.part.Groups, in)
	}
	overlap.EndOverlap()
	if to.isSorted {
		compute.SortPairs(c, to.viewDepths.Buffer, to.order.Buffer, compute.SortConfig{Descending: true, Count: to.count.Buffer})
	}
}

// plan sets out the sources, the styles and the lists, and returns the words that their marks take.
func (l *lister) plan(f *frame.Frame, shown []shownSystem) (words int) {
	clear(l.sources)
	l.sources = l.sources[:0]
	l.styles.Items = l.styles.Items[:0]
	l.lists = l.lists[:0]
	var next contents
	firstSource := 0
	endList := func() {
		next.sources = l.sources[firstSource:]
		next.window.endWord = words
		l.addLists(f, next)
		next = contents{window: window{firstWord: words}}
		firstSource = len(l.sources)
	}
	for i := range shown {
		s := &shown[i]
		texture, fits := next.textures.add(s.Texture)
		if !fits {
			endList()
			texture, _ = next.textures.add(s.Texture)
		}
		next.isSorted = next.isSorted || s.Style == lit.Covering
		for _, part := range s.System.Parts() {
			l.sources = append(l.sources, spriteSource{shownSystem: s, part: part, style: uint32(len(l.styles.Items)), firstWord: words})
			words += (part.Capacity() + groupThreads - 1) / groupThreads * groupWords
		}
		l.styles.Items = append(l.styles.Items, s.style(texture))
	}
	endList()
	return words
}

// addLists adds as many as it takes to hold every slot of some sources.
func (l *lister) addLists(f *frame.Frame, c contents) {
	slots := (c.window.endWord - c.window.firstWord) * wordBits
	for skipped := 0; skipped < slots; skipped += int(c.window.capacity) {
		c.window.skipped = uint32(skipped)
		c.window.capacity = uint32(min(slots-skipped, maxListLength(f.Device.Info().Limits)))
		n := len(l.lists)
		if n == cap(l.lists) {
			l.lists = append(l.lists, nil)
		}
		l.lists = l.lists[:n+1]
		if l.lists[n] == nil {
			l.lists[n] = &list{scope: f.Device.Scope()}
		}
		l.lists[n].contents = c
	}
}

func (s *shownSystem) style(texture int32) style {
	const minSoftness = 1e-6
	columns, rows := s.flipbook()
	made := style{hardness: 1 / max(s.Softness, minSoftness), texture: texture, columns: uint32(columns), rows: uint32(rows)}
	if s.Style == lit.Covering {
		made.coverage = 1
	}
	return made
}

// projector completes what all sources share.
func (s *spriteSource) projector(view projector) projector {
	view.modelView = s.modelView
	view.scale = s.modelView.Col(1).Vec3().Len()
	view.style = s.style
	view.covers = s.Style == lit.Covering
	return view
}

func (s *spriteSource) billboardInputs(view projector) billboardInputs {
	columns, rows := s.flipbook()
	return billboardInputs{
		part:      s.part,
		projector: s.projector(view),
		frames:    float32(columns * rows),
		frameRate: s.FrameRate,
		stretch:   s.Stretch,
		spin:      s.Spin,
		stretched: s.Stretched,
		rotated:   s.Rotated,
		looping:   s.Looping,
	}
}
