// Package pipeline builds Vulkan pipelines from programs, and swaps in new ones as shaders are saved.
package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/reload"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/vk"
)

// ByFormat is a Go shader that gets a pipeline for each set of storage formats, even where the device does not need
// that.
type ByFormat struct{ spirv.Source }

// A Program is a kernel or a graphics pipeline, through all of its versions. It is safe for concurrent use.
type Program struct {
	resource.Object
	// Label is the name of the program's passes.
	Label string

	inputs   reflect.Type
	graphics *State // nil for a kernel
	byFormat bool
	// peakIterations is the highest iteration count that a thread of the first version has reported.
	peakIterations atomic.Uint32
	// These are the program's entries in the list of reload errors.
	failure, recentPanic reload.Error

	mu      sync.Mutex
	current *version // nil once closed
	// previous is the last version that worked before current. Some errors in a saved shader, such as a wrong image
	// format or an infinite loop, show only when it is used, and then the program rolls back to this one.
	previous *version
	// first lives as long as the program. It alone has no iteration budget, so it is the last resort of a rollback.
	first *version
}

// New builds a program and starts to watch its files. State is nil for a kernel.
func New(store *resource.Store, source spirv.Source, inputs reflect.Type, state *State) (*Program, error) {
	stages, err := load(store, source, inputs, state)
	if err != nil {
		return nil, err
	}
	if err := store.Enter(); err != nil {
		return nil, err
	}
	defer store.Leave()
	var files []string
	for _, s := range stages {
		files = append(files, s.File)
	}
	p := &Program{Label: strings.Join(files, "+"), inputs: inputs, graphics: state}
	_, p.byFormat = source.(ByFormat)
	leaveSurvey := surveyArrays(store, stages)
	p.current, err = p.build(store, stages, nil)
	if err != nil {
		leaveSurvey()
		return nil, err
	}
	p.first = p.current
	stop := source.Watch(stages, func(stages []spirv.Shader) error { return p.reload(store, stages) })
	store.Adopt(&p.Object, "shader "+p.Label, func() {
		stop()
		leaveSurvey()
		p.failure.Clear()
		p.recentPanic.Clear()
		for range 2 { // the current version and the previous
			p.replace(nil)
		}
		_ = p.first.Close()
	})
	return p, nil
}

// reload runs in the background. Frames keep using the old version until the new one is complete, with a pipeline for
// each variant that the old one has.
func (p *Program) reload(store *resource.Store, stages []spirv.Shader) error {
	if err := store.Enter(); err != nil {
		return err
	}
	defer store.Leave()
	p.mu.Lock()
	old := p.current
	p.mu.Unlock()
	next, err := p.build(store, stages, old.variantKeys())
	if err == nil {
		p.failure.Clear()
		p.recentPanic.Clear()
		p.replace(next)
	}
	return err
}

// replace makes a version current. The outgoing one is kept for a rollback only if it has worked.
func (p *Program) replace(next *version) {
	p.mu.Lock()
	defer p.mu.Unlock()
	dropped := p.current
	if dropped == nil || dropped.hasRecorded.Load() && !dropped.overBudget.Load() {
		dropped = p.previous
		p.previous = p.current
	}
	p.current = next
	p.drop(dropped)
}

func (p *Program) drop(v *version) {
	if v != nil && v != p.first {
		_ = v.Close()
	}
}

// record records a dispatch or draw with the list's version. If that fails and the previous version succeeds, the
// program rolls back.
func (p *Program) record(l *command.List, recordWith func(*version) error) error {
	v, err := p.pin(l)
	if err != nil {
		return err
	}
	err = recordWith(v)
	if err == nil {
		if !v.hasRecorded.Load() { // an atomic store waits for all earlier ones
			v.hasRecorded.Store(true)
		}
		return nil
	}
	if errors.Is(err, vk.ErrOutOfMemory) || errors.Is(err, vk.ErrDeviceLost) { // which no edit has caused
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	old := p.previous
	if p.current != v && p.current != nil && p.current.hasRecorded.Load() { // another list has rolled back already
		old = p.current
	}
	l.Abandon()
	if old == nil || l.Hold(&old.Object) != nil || recordWith(old) != nil {
		return err
	}
	l.Pin(&p.Object, old)
	if p.current == v {
		p.current = old
		p.previous = nil
		p.drop(v)
		p.reportRollback(v.locate(err))
	}
	return nil
}

// pin returns the version that a list uses. A list keeps to one, so that a reload never lands in the middle of a
// frame.
func (p *Program) pin(l *command.List) (*version, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		return nil, fmt.Errorf("the shader was %w", driver.ErrClosed)
	}
	if v, pinned := l.Pinned(&p.Object).(*version); pinned {
		return v, nil
	}
	if p.current.overBudget.Load() {
		p.drop(p.current)
		p.current = cmp.Or(p.previous, p.first)
		p.previous = nil
	}
	if err := l.Hold(&p.current.Object); err != nil {
		return nil, err
	}
	l.Pin(&p.Object, p.current)
	return p.current, nil
}

func (p *Program) build(store *resource.Store, stages []spirv.Shader, keys []variantKey) (*version, error) {
	stages = slices.Clone(stages)
	slices.SortStableFunc(stages, func(a, b spirv.Shader) int { return int(a.Stage - b.Stage) })
	errs := []error{checkStages(store, stages, p.graphics)}
	byFormat := p.byFormat
	for _, s := range stages {
		for _, number := range s.Capabilities {
			if err := store.CheckCapability(number); err != nil && s.TakesFormats(number) {
				byFormat = true
			} else if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", s.Position(""), err))
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	v, err := newVersion(store, p, stages)
	if err != nil {
		return nil, err
	}
	v.byFormat = byFormat
	if p.graphics == nil && len(keys) == 0 {
		keys = []variantKey{{}}
	}
	for _, key := range keys {
		if err := v.prepare(key); err != nil {
			_ = v.Close()
			return nil, err
		}
	}
	return v, nil
}

// reportRollback logs, and adds to the reload errors, that the last save compiled but failed in use.
func (p *Program) reportRollback(cause error) {
	message := fmt.Sprintf("going back to the old %s:\n%v", termtext.Line(p.Label), cause)
	p.failure.Set(message)
	slog.Error(termtext.Block(message))
}
