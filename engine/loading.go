package engine

import (
	"context"
	"sync"

	"github.com/scoria/scoria/gpu"
)

// A Loader is what a function that loads in the background works with.
type Loader struct {
	// Device is a [gpu.Device.Scope], so closing the Loading frees all that is made through it, then or later.
	Device *gpu.Device
	// Context ends when the Loading or the App closes. Those wait for the function, so a long one should look.
	Context context.Context

	mu    sync.Mutex
	share float32
	what  string
}

// Report says how far the work has got, from 0 to 1, and what it is doing. A share that is NaN or infinite is ignored.
func (l *Loader) Report(share float32, what string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.what = what
	if isFinite(share) {
		l.share = min(max(share, 0), 1)
	}
}

// A Loading is work in the background, and then what it has made.
type Loading[T any] struct {
	app    *App
	loader Loader
	cancel func()
	done   chan struct{}
	result T
	err    error
}

// Load starts work on another goroutine, while frames go on. In a run that is to repeat, by Config.Frames or a script, it waits for the work.
func Load[T any](app *App, work func(*Loader) (T, error)) *Loading[T] {
	l := &Loading[T]{app: app, done: make(chan struct{})}
	l.loader.Device = app.Device.Scope()
	l.loader.Context, l.cancel = context.WithCancel(app.open)
	app.loads.Go(func() {
		defer close(l.done)
		if l.result, l.err = work(&l.loader); l.err != nil {
			_ = l.loader.Device.Close() // a scope's cannot fail
		}
	})
	if app.repeats() {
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

// Progress returns the work's last report.
func (l *Loading[T]) Progress() (share float32, what string) {
	l.loader.mu.Lock()
	defer l.loader.mu.Unlock()
	return l.loader.share, l.loader.what
}

// Draw fills the frame with a plain progress screen.
func (l *Loading[T]) Draw(f *Frame) error {
	share, what := l.Progress()
	return l.app.overlay.drawProgress(f, l.app.config.Title, share, what)
}

// Close cancels the work and waits for it, and then frees all that was made through its device.
func (l *Loading[T]) Close() error {
	l.cancel()
	<-l.done
	return l.loader.Device.Close()
}
