package command_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

var (
	seeds     = flag.Int("seeds", 6, "how many random programs to run on each device")
	firstSeed = flag.Int("first-seed", 0, "the seed of the first")
	sizeBits  = flag.Int("size-bits", 12, "buffers and images have up to 2^n words; large ones give a GPU time to race")
)

const stepsPerProgram = 300

// TestRandomProgramsMatchTheModel records random work into several lists, and submits them in a random
// order. Plain slices stand for the buffers and images, and each command's effect on them comes at submission.
// So the results must be the same whichever queues the lists run on.
func TestRandomProgramsMatchTheModel(t *testing.T) {
	t.Parallel()
	t.Run("full", func(t *testing.T) { runPrograms(t, Open(t), true) })
	t.Run("minimal", func(t *testing.T) { runPrograms(t, OpenMinimal(t), false) })
	t.Run("fake queues", func(t *testing.T) {
		d, _ := OpenWithFakeQueues(t)
		runPrograms(t, d, true)
	})
}

// sharedShaders are the shaders that all programs share. Tally is nil where fragments cannot store.
type sharedShaders struct {
	hash, scatter, plan, paint, fetch, tile *compute.Kernel[operands]
	blend, tally                            *render.Pipeline[operands]
	stripes                                 *render.Pipeline[stripes]
}

func runPrograms(t *testing.T, d *gpu.Device, fragmentsStore bool) {
	kernel := func(p shaders.Program[operands]) *compute.Kernel[operands] { return Must(compute.NewKernel(d, p))(t) }
	shared := &sharedShaders{
		hash: kernel(shaders.Compute(hash)), scatter: kernel(shaders.Compute(scatter)), plan: kernel(shaders.Compute(plan)),
		paint: kernel(shaders.Compute(paint)), fetch: kernel(shaders.Compute(fetch)), tile: kernel(shaders.Compute(tile)),
		blend:   Must(render.NewPipeline(d, shaders.Stages(cover, blendIn), render.PipelineConfig{}))(t),
		stripes: Must(render.NewPipeline(d, shaders.Stages(stripe, plain), render.PipelineConfig{}))(t),
	}
	if fragmentsStore {
		shared.tally = Must(render.NewPipeline(d, shaders.Stages(cover, tally), render.PipelineConfig{}))(t)
	}
	compared := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		ShareImages(d, seed%2 == 0)
		p := &program{t: t, sharedShaders: shared, device: d.Scope(), seed: seed, Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
		p.run()
		compared += p.compared
	}
	stats := d.Stats()
	t.Logf("%s: %d programs agree on %d words, after %d submissions, %d dispatches and %d draws",
		d.Info().Name, *seeds, compared, stats.Submits, stats.Dispatches, stats.Draws)
}

// A program is one seed's resources and lists.
type program struct {
	*rand.Rand
	*sharedShaders
	t      *testing.T
	device *gpu.Device
	seed   int

	buffers [4]buffer
	images  [3]picture
	lists   [5]list
	// The sizes of indirect work, on the device and in the model.
	groups                        gpu.Buffer[compute.Groups]
	args                          gpu.Buffer[render.IndexedDrawArgs]
	plannedGroups, plannedStripes int
	corners                       gpu.Buffer[uint32]

	trace    []string
	compared int
}

// A list is recorded commands, with what they will do to the model.
type list struct {
	*gpu.Commands
	background bool
	effects    []func()
	// invalid reports a use of something closed, so that none of the list may run.
	invalid  bool
	readback gpu.Readback[uint32]
	expected [][]uint32
}

func (l *list) then(effect func()) { l.effects = append(l.effects, effect) }

func (p *program) Helper() { p.t.Helper() }

// Fatal makes the program a Failer that tells how to repeat it.
func (p *program) Fatal(args ...any) {
	p.t.Helper()
	p.t.Fatalf("-first-seed %d -seeds 1 -size-bits %d: %s\nafter: %s", p.seed, *sizeBits, fmt.Sprint(args...), strings.Join(p.trace, ", "))
}

func (p *program) compare(got, want []uint32) {
	p.Helper()
	if len(got) != len(want) {
		p.Fatal(fmt.Sprintf("%d words came back, and the model has %d", len(got), len(want)))
	}
	for i := range got {
		if got[i] != want[i] {
			p.Fatal(fmt.Sprintf("word %d of %d is %#x, and the model has %#x", i, len(got), got[i], want[i]))
		}
	}
	p.compared += len(got)
}

var steps = []struct {
	name   string
	weight int
	take   func(*program, *list)
}{
	{"write", 3, (*program).write}, {"copy", 3, (*program).copy}, {"clear", 1, (*program).clear},
	{"hash", 4, (*program).hashBuffer}, {"scatter", 2, (*program).scatterBuffer},
	{"overlap", 2, (*program).overlap}, {"plan", 2, (*program).planSizes}, {"hash indirectly", 2, (*program).hashIndirectly},
	{"write pixels", 2, (*program).writePixels}, {"copy image", 2, (*program).copyImage}, {"clear image", 1, (*program).clearImage},
	{"paint", 2, (*program).paintImage}, {"fetch", 4, (*program).fetchImage}, {"tile", 2, (*program).tileImage},
	{"pass", 8, (*program).pass}, {"upload", 3, (*program).upload}, {"overtake", 8, (*program).overtake}, {"groups", 6, (*program).recordGroups},
	{"request", 2, (*program).request}, {"request pixels", 2, (*program).requestPixels}, {"poll", 2, (*program).poll},
	{"read", 1, (*program).read}, {"submit", 10, (*program).submit}, {"abandon", 1, (*program).abandon},
	{"replace buffer", 1, (*program).replaceBuffer}, {"replace image", 1, (*program).replaceImage},
}

func (p *program) run() {
	p.groups = Must(gpu.NewBuffer[compute.Groups](p.device, 1, gpu.BufferConfig{}))(p)
	p.args = Must(gpu.NewBuffer[render.IndexedDrawArgs](p.device, 1, gpu.BufferConfig{}))(p)
	p.corners = Must(gpu.NewBufferFrom(p.device, []uint32{0, 1, 2, 2, 1, 3}, gpu.BufferConfig{}))(p)
	for i := range p.buffers {
		p.buffers[i] = p.newBuffer()
	}
	for i := range p.images {
		p.images[i] = p.newPicture()
	}
	for i := range p.lists {
		l := &p.lists[i]
		l.background = i >= 3
		l.Commands = gpu.NewCommands(p.device, gpu.CommandsConfig{Timed: i%3 == 0, Background: l.background})
		if !l.background {
			(*command.List)(l.Commands).SetSegmentSize(1 + i)
		}
	}
	var weighted []int
	for i, s := range steps {
		weighted = append(weighted, slices.Repeat([]int{i}, s.weight)...)
	}
	for range stepsPerProgram {
		s, which := steps[weighted[p.IntN(len(weighted))]], p.IntN(len(p.lists))
		p.trace = append(p.trace, fmt.Sprint(s.name, " ", which))
		s.take(p, &p.lists[which])
	}
	p.finish()
}

func (p *program) finish() {
	p.trace = append(p.trace, "the end")
	for i := range p.lists {
		l := &p.lists[i]
		p.submit(l)
		for _, want := range l.expected {
			p.compare(Must(l.readback.Wait())(p), want)
		}
		Check(p, l.readback.Close())
	}
	for _, b := range p.buffers {
		p.compare(Must(gpu.Read(p.device, b.Buffer))(p), b.words)
	}
	for _, m := range p.images {
		for _, s := range m.subresources {
			p.compare(Must(gpu.ReadPixels[uint32](p.device, s.Image))(p), s.words)
		}
	}
	Check(p, errors.Join(p.device.Wait(), p.device.Close()))
}

func (p *program) submit(l *list) {
	if err := l.Submit(); !l.invalid {
		Check(p, err)
		for _, effect := range l.effects {
			effect()
		}
	} else if !errors.Is(err, gpu.ErrClosed) {
		p.Fatal("a list that uses a closed buffer gave ", err)
	}
	l.effects, l.invalid = nil, false
}

// upload makes a submission of writes alone, which a background list sends to the transfer queue.
func (p *program) upload(l *list) {
	p.submit(l)
	for range 1 + p.IntN(2) {
		[]func(*list){p.write, p.writePixels}[p.IntN(2)](l)
	}
	p.submit(l)
}

// overtake submits two short lists and waits for the second, which may then run first unless it depends on the other.
// Long lists seldom can, since they nearly always share something.
func (p *program) overtake(first *list) {
	second := &p.lists[p.IntN(len(p.lists))]
	p.submit(first)
	p.submit(second)
	commands := []func(*list){p.write, p.copy, p.hashBuffer, p.writePixels, p.paintImage, p.fetchImage, p.request, p.requestPixels}
	for _, l := range []*list{first, second} {
		commands[p.IntN(len(commands))](l)
		p.submit(l)
	}
	Check(p, second.Wait())
}

// recordGroups gives early encoding some segments, and often leaves them to be overtaken or discarded.
func (p *program) recordGroups(l *list) {
	commands := []func(*list){p.write, p.copy, p.hashBuffer, p.hashIndirectly, p.writePixels, p.paintImage, p.fetchImage, p.pass, p.request}
	for range 1 + p.IntN(5) {
		l.BeginGroup(fmt.Sprint("group ", p.IntN(2)))
		for range p.IntN(4) {
			commands[p.IntN(len(commands))](l)
		}
		l.EndGroup()
	}
	if p.IntN(2) == 0 {
		p.submit(l)
	}
}

// abandon ends a list without running it: by choice, or by a mistake that Submit will report.
func (p *program) abandon(l *list) {
	if p.IntN(2) == 0 {
		l.Discard()
		l.effects, l.invalid = nil, false
		return
	}
	closed := p.newBuffer()
	Check(p, closed.Close())
	gpu.Clear(l.Commands, closed.Buffer)
	l.invalid = true
}

func (p *program) request(l *list) {
	src := p.span(p.buffer(), 1)
	l.readback.Request(l.Commands, src.Buffer)
	l.then(func() { l.expected = append(l.expected, slices.Clone(src.words)) })
}

func (p *program) requestPixels(l *list) {
	src := p.subresource()
	l.readback.RequestPixels(l.Commands, src.Image)
	l.then(func() { l.expected = append(l.expected, slices.Clone(src.words)) })
}

func (p *program) poll(l *list) {
	for got, ok := l.readback.Poll(); ok; got, ok = l.readback.Poll() {
		if len(l.expected) == 0 {
			p.Fatal("a result came for a request that never ran")
		}
		p.compare(got, l.expected[0])
		l.expected = l.expected[1:]
	}
}

func (p *program) read(*list) {
	b := p.buffer()
	p.compare(Must(gpu.Read(p.device, b.Buffer))(p), b.words)
}
