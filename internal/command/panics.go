package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
)

// A Reporter is a shader that tells the host of its panics, through memory that belongs to one
// submission. That memory is not tracked for hazards: the shader's threads share it by atomics.
type Reporter interface {
	ReportSize() int
	StartReport(memory []byte)
	// ReadReport is called once the submission has run, and returns its panic, if any.
	ReadReport(memory []byte) error
	// ShowPanic tells the user of one that no caller is waiting for.
	ShowPanic(error)
}

type report struct {
	Reporter
	span resource.Span
}

func (r report) memory() []byte { return r.span.Bytes[r.span.Start:][:r.span.Length] }

// reportsSize is enough for the reports of a usual frame.
const reportsSize = 16 << 10

// Report returns the memory that a shader reports to, from all its uses in this list.
func (l *List) Report(r Reporter) (resource.Span, error) {
	for _, each := range slices.Backward(l.reports) { // a shader is often used several times in a row
		if each.Reporter == r {
			return each.span, nil
		}
	}
	store := l.queue.store
	if err := store.Enter(); err != nil { // closing the device unmaps the memory
		return resource.Span{}, err
	}
	defer store.Leave()
	span, err := l.suballocate(&l.reportSpace, r.ReportSize(), reportsSize, memory.Download)
	if err != nil {
		return span, err
	}
	next := report{Reporter: r, span: span}
	r.StartReport(next.memory())
	l.reports = append(l.reports, next)
	return span, nil
}

// A shaderPanic is kept until some call has returned it.
type shaderPanic struct {
	err error
	// objects are those that its submission used, and whose contents may be wrong.
	objects                    []*resource.Object
	inFrame, shown, isReturned bool
}

// maxKeptPanics bounds those that a program never asks about. They have been logged.
const maxKeptPanics = 16

// MarkAsFrame has the list's panics shown and not returned, so that a game keeps running. It is also encoded early.
func (l *List) MarkAsFrame() {
	l.isFrame = true
	l.SetSegmentSize(defaultSegmentSize())
}

// readReports is for a batch that has run. The caller has the lock.
func (q *Queue) readReports(b *batch) {
	for _, r := range b.reports {
		err := r.ReadReport(r.memory())
		if err == nil {
			continue
		}
		l := b.list
		// A panic is shown now, unless a call of Wait is about to return it.
		p := &shaderPanic{err: err, inFrame: l.isFrame, shown: l.isFrame || !l.hostWaiting || l.panic != nil}
		if p.shown {
			r.ShowPanic(err)
		}
		if l.panic != nil || l.isFrame && !q.store.Validating {
			continue
		}
		p.objects = slices.Clone(b.objects)
		l.panic = p
		oldest := slices.IndexFunc(q.panics, func(p *shaderPanic) bool { return p.shown })
		if len(q.panics) >= maxKeptPanics && oldest >= 0 {
			q.panics = slices.Delete(q.panics, oldest, oldest+1)
		}
		q.panics = append(q.panics, p)
	}
}

// takePanics removes and returns the kept panics that match. The caller has the lock.
func (q *Queue) takePanics(matches func(*shaderPanic) bool) (err error) {
	for _, p := range q.panics {
		if matches(p) {
			p.isReturned = true
			err = errors.Join(err, p.err)
		}
	}
	q.panics = slices.DeleteFunc(q.panics, func(p *shaderPanic) bool { return p.isReturned })
	return err
}

// TakePanics returns those of finished work that no call has returned yet. Given an object, it takes only those of work that used it.
func (q *Queue) TakePanics(using *resource.Object) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.takePanics(func(p *shaderPanic) bool { return !p.inFrame && (using == nil || slices.Contains(p.objects, using)) })
}

// lastPanics is for closing. A frame's is kept only under validation, which it fails.
func (q *Queue) lastPanics() error {
	err := q.TakePanics(nil)
	if len(q.panics) > 0 {
		err = errors.Join(err, fmt.Errorf("%w: %w", driver.ErrValidation, q.panics[0].err))
	}
	return err
}

// SubmitAndWait runs a function that submits the list, and then Wait. The list's panic is then never also shown,
// as it could be if another goroutine found the work finished in between.
func (l *List) SubmitAndWait(submit func() error) error {
	l.setHostWaiting(true)
	if err := submit(); err != nil {
		l.setHostWaiting(false)
		return err
	}
	return l.Wait()
}

func (l *List) setHostWaiting(waiting bool) {
	l.queue.mu.Lock()
	defer l.queue.mu.Unlock()
	l.hostWaiting = waiting
}

// Wait blocks until the list's last submission has finished, and returns the first panic of its shaders since it last waited.
func (l *List) Wait() error {
	q := l.queue
	l.setHostWaiting(true)
	err := q.Wait(l.serial)

	q.mu.Lock()
	defer q.mu.Unlock()
	l.hostWaiting = false
	if p := l.panic; p != nil && !p.inFrame {
		l.panic = nil
		q.panics = slices.DeleteFunc(q.panics, func(kept *shaderPanic) bool { return kept == p })
		return errors.Join(err, p.err)
	}
	return err
}
