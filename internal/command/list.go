// Package command records work as plain Go data, and turns it into Vulkan command buffers afterwards.
// Exact barriers and layouts depend on the order among goroutines' lists, which is certain only
// at submission. A frame starts sooner, on a guess; see early.go.
package command

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/termtext"
)

type kind uint8

const (
	kindTransfer kind = iota
	kindDispatch
	kindPass
	kindBeginGroup
	kindEndGroup
)

// An indexRange is part of one of a List's slices.
type indexRange struct{ from, to int }

func sliceOf[T any](all []T, r indexRange) []T { return all[r.from:r.to] }

// A step is one top-level command; index is its place in the slice of its kind.
type step struct {
	kind  kind
	name  string
	index int
	uses  indexRange
	// overlapsPrevious reports a dispatch that shares the barrier of the one before it.
	overlapsPrevious bool
	// beforePass reports a dispatch that DispatchBeforePass recorded.
	beforePass bool
	stepPlan
}

// A stepPlan is what the planner adds to a step.
type stepPlan struct {
	// barrier comes before it. timestamp is the query that is written after it, or zero.
	barrier   barrier
	timestamp uint32
}

// A recording is all that an encoder reads of a list.
type recording struct {
	steps      []step
	transfers  []transfer
	dispatches []dispatch
	passes     []pass
	draws      []draw

	descriptors []Descriptor
	vertices    []vertexBuffer
	constants   []byte
}

// A List is recorded by one goroutine, and is empty again after Submit. Its slices are
// kept, so recording as much again allocates nothing. The first error sticks.
type List struct {
	queue                        *Queue
	timed, isFrame, isBackground bool
	err                          error

	recording
	uses      []hazard.Use
	hostReads []hazard.Use
	claimed   claimedCounts

	references
	// recentlyHeld is a cache of the objects, by address. A frame uses each many times, and one reference is enough.
	recentlyHeld [recentlyHeldSlots]*resource.Object
	// These are what is left of the newest buffer of each kind.
	staging, reportSpace, argumentSpace resource.Span

	programs       map[*resource.Object]Program
	tickets        []*Ticket
	inPass         bool
	hasCountedDraw bool
	passCount      uint64 // counts passes, over all submissions
	groups         int
	// outermostSteps counts a group as one, and so bounds the passes that are timed.
	outermostSteps int
	overlap        overlapState

	segmentSize int
	early       earlyState
	lastSize    listSize

	serial  uint64 // of the last submission
	timings []Timing

	// The queue guards these.
	finishedTimings []Timing
	panic           *shaderPanic
	hostWaiting     bool
}

// recentlyHeldSlots is a prime, so that aligned addresses spread over all.
const recentlyHeldSlots = 509

// claimedCounts is how many elements of each slice belong to commands that are already recorded. The rest are the next command's.
type claimedCounts struct{ uses, descriptors, vertices int }

// references is what a list, and then its submission, keeps from being destroyed or reused.
type references struct {
	objects []*resource.Object
	pooled  []pooledBuffer
	reports []report
}

// NewList returns an empty list. A timed one measures the GPU time of each pass.
func NewList(q *Queue, timed bool) *List {
	l := &List{queue: q, programs: map[*resource.Object]Program{}}
	l.SetTimed(timed)
	return l
}

// SetTimed applies from the next submission on.
func (l *List) SetTimed(timed bool) { l.timed = timed && l.queue.store.TimestampBits > 0 }

// Queue returns the queue that the list is for.
func (l *List) Queue() *Queue { return l.queue }

// Fail notes that the named command could not be recorded.
func (l *List) Fail(name string, err error) {
	if l.err == nil && err != nil {
		l.err = fmt.Errorf("%s: %w", termtext.Line(name), err)
	}
}

// Err returns the first error since the list was last empty.
func (l *List) Err() error { return l.err }

// Ready reports whether a command that is not a draw can be recorded, and fails the list if it is misplaced.
func (l *List) Ready(name string) bool {
	if l.inPass {
		l.Fail(name, fmt.Errorf("only draws can go inside render pass %q; do this before Begin or after End", l.passName()))
	}
	return l.err == nil
}

// Hold keeps an object alive until the list has run.
func (l *List) Hold(o *resource.Object) error {
	if o.Store != l.queue.store {
		return fmt.Errorf("%s belongs to another device", o.Name)
	}
	recent := &l.recentlyHeld[uintptr(unsafe.Pointer(o))%recentlyHeldSlots]
	if *recent == o && !o.IsClosed() {
		return nil
	}
	if err := o.Retain(); err != nil {
		return err
	}
	*recent = o
	l.objects = append(l.objects, o)
	return nil
}

// UseBuffer declares an access by the next command.
func (l *List) UseBuffer(span resource.Span, access hazard.Access) error {
	if span.Buffer == nil {
		return ErrZeroBuffer
	}
	if access.Writes() {
		span.CountWrite()
	}
	l.uses = append(l.uses, hazard.Use{Resource: span.History, Range: hazard.Single, Access: access})
	return l.Hold(&span.Object)
}

// UseImage declares an access by the next command.
func (l *List) UseImage(p resource.Subresource, access hazard.Access) error {
	if p.Image == nil {
		return ErrZeroImage
	}
	if l.inPass && l.isTarget(p) {
		return fmt.Errorf("%s is a target of this render pass, so its shaders cannot use it; draw to another image", p.Name)
	}
	l.uses = append(l.uses, hazard.Use{Resource: p.History, Range: p.Range, Access: access})
	return l.Hold(&p.Object)
}

// Writes reports that a command recorded so far changes a buffer or an image.
func (l *List) Writes(history *hazard.Resource) bool {
	return slices.ContainsFunc(l.uses, func(u hazard.Use) bool { return u.Resource == history && u.Writes() })
}

// These report a handle that was never given any memory.
var (
	ErrZeroBuffer = errors.New("the buffer is a zero value; make one with gpu.NewBuffer")
	ErrZeroImage  = errors.New("the image is a zero value; make one with gpu.NewImage")
)

// claim returns the part of a slice that has been appended since the last claim.
func claim(claimed *int, length int) indexRange {
	r := indexRange{from: *claimed, to: length}
	*claimed = length
	return r
}

// Abandon forgets what has been declared for a dispatch or draw that could not be recorded.
func (l *List) Abandon() {
	l.uses = l.uses[:l.claimed.uses]
	l.descriptors = l.descriptors[:l.claimed.descriptors]
	l.vertices = l.vertices[:l.claimed.vertices]
}

func (l *List) addStep(k kind, name string, index int) {
	s := step{kind: k, name: name, index: index, uses: claim(&l.claimed.uses, len(l.uses))}
	if l.overlap != noOverlap {
		l.joinOverlap(&s)
	}
	if l.groups == 0 {
		l.outermostSteps++
	}
	l.steps = append(l.steps, s)
}

// BeginGroup names the commands up to EndGroup, and has them timed as one pass.
func (l *List) BeginGroup(name string) {
	if l.Ready(name) {
		l.groups++
		l.addStep(kindBeginGroup, name, 0)
	}
}

// EndGroup ends the innermost group.
func (l *List) EndGroup() {
	if l.groups == 0 {
		l.Fail("EndGroup", errors.New("no group has begun"))
	}
	if l.Ready("EndGroup") {
		l.groups--
		l.addStep(kindEndGroup, "", 0)
	}
	if l.groups == 0 {
		l.encodeEarly()
	}
}

func (l *List) checkFinished() error {
	if l.inPass {
		l.Fail("Submit", fmt.Errorf("render pass %q has no End", l.passName()))
	}
	if l.groups > 0 {
		l.Fail("Submit", errors.New("a BeginGroup has no EndGroup"))
	}
	if l.overlap != noOverlap {
		l.Fail("Submit", errors.New("a BeginOverlap has no EndOverlap"))
	}
	return l.err
}

// reset empties a slice and drops its pointers, but keeps its capacity.
func reset[T any](s *[]T) {
	clear(*s)
	*s = (*s)[:0]
}

// Discard drops what has been recorded, and the error if there is one.
func (l *List) Discard() {
	l.cancelEarly()
	l.queue.release(&l.references)
	for _, t := range l.tickets {
		t.serial.Store(discarded)
	}
	reset(&l.tickets)
	reset(&l.steps)
	reset(&l.transfers)
	reset(&l.dispatches)
	reset(&l.passes)
	reset(&l.draws)
	reset(&l.uses)
	reset(&l.hostReads)
	reset(&l.descriptors)
	clear(l.programs)
	clear(l.recentlyHeld[:])
	l.vertices = l.vertices[:0]
	l.constants = l.constants[:0]
	l.claimed = claimedCounts{}
	l.staging, l.reportSpace, l.argumentSpace = resource.Span{}, resource.Span{}, resource.Span{}
	l.err = nil
	l.inPass = false
	l.hasCountedDraw = false
	l.groups = 0
	l.outermostSteps = 0
	l.overlap = noOverlap
}
