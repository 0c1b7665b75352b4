package engine

import (
	"cmp"
	"context"
	"sync"

	"github.com/scoria/scoria/engine/internal/overlay"
	"github.com/scoria/scoria/gpu"
)

// A Loader is passed to a function that loads in the background.
type Loader struct {
	// Device is a [gpu.Device.Scope], so closing the Loading frees all that is made through it, then or later.
	Device *gpu.Device
	// Context is cancelled when the Loading or the App closes. Both wait for the function, so a long one should check it.
	Context context.Context

	mu       sync.Mutex
	fraction float32
	status   string
}

// Report sets the progress, from 0 to 1, and a line of status text. A fraction that is NaN or infinite is ignored.
func (l *Loader) Report(fraction float32, status string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.status = status
	if isFinite(fraction) {
		l.fraction = min(max(fraction, 0), 1)
	}
}

// A Loading is a load that runs in the background, and then holds its result.
type Loading[T any] struct {
	app    *App
	loader Loader
	cancel func()
	done   chan struct{}
	result T
	err    error
}

// Load starts work on another goroutine, while frames go on. In a deterministic run,
// with Config.Frames or a script, it waits for the work.
func Load[T any](app *App, work func(*Loader) (T, error)) *Loading[T] {
	l := &Loading[T]{app: app, done: make(chan struct{})}
	l.loader.Device = app.Device.Scope()
	l.loader.Context, l.cancel = context.WithCancel(app.ctx)
	app.loads.Go(func() {
		defer close(l.done)
		l.result, l.err = work(&l.loader)
		if l.err != nil {
			_ = l.loader.Device.Close() // closing a scope cannot fail
		}
	})
	if app.isDeterministic() {
		<-l.done
	}
	return l
}

// Result returns what the work returned, once it is done. It never waits.
func (l *Loading[T]) Result() (result T, done bool, err error) {
	select {
	case <-l.done:
		return l.result, true, l.err
	default:
		return result, false, nil
	}
}

// Wait shows the progress screen until the work is done, and returns what that returned. If the App is
// quitting first, the error is Quit. It runs frames of its own, so call it between calls of [App.Run].
func (l *Loading[T]) Wait() (T, error) {
	draw := func(f *Frame) error {
		if _, done, _ := l.Result(); done {
			return cmp.Or(l.Draw(f), Quit)
		}
		return l.Draw(f)
	}
	var err error
	if _, done, _ := l.Result(); !done {
		err = l.app.run(draw, "", "")
	}
	result, done, workErr := l.Result()
	if !done {
		workErr = Quit
	}
	return result, cmp.Or(err, workErr)
}

// Progress returns the work's last report.
func (l *Loading[T]) Progress() (fraction float32, status string) {
	l.loader.mu.Lock()
	defer l.loader.mu.Unlock()
	return l.loader.fraction, l.loader.status
}

// Draw fills the frame with a plain progress screen.
func (l *Loading[T]) Draw(f *Frame) error {
	fraction, status := l.Progress()
	return l.app.overlay.DrawProgress(f.Commands, f.Screen, f.Scale, overlay.Progress{
		Title:    l.app.config.Title,
		Status:   status,
		Fraction: fraction,
	})
}

// Close cancels the work and waits for it, and then frees all that was made through its device.
func (l *Loading[T]) Close() error {
	l.cancel()
	<-l.done
	return l.loader.Device.Close()
}
