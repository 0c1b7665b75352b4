// Package watch tells its subscribers when files are saved. The whole process shares one watcher.
package watch

import (
	"log/slog"
	"math"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/termtext"
)

// debounce is the debounce delay: how long files must stay unchanged before a save counts as finished. Editors save
// in several steps: truncate and write, or write elsewhere and rename.
const debounce = 15 * time.Millisecond

// eagerDebounce is the delay for a subscriber that can tell cheaply whether a save is complete.
const eagerDebounce = time.Millisecond

// A hub hands one watcher's events to the subscriptions that they concern.
type hub struct {
	// foldersMu guards folders, and is held while adding and removing watches. On Windows those
	// calls wait until earlier events have been received, so deliver must never take it.
	foldersMu sync.Mutex
	folders   folderSet

	// mu guards the rest. It is never held during a call to the watcher.
	mu          sync.Mutex
	subscribers map[trigger]map[*Subscription]bool
	// replaced lists the folders that have been moved, removed or recreated, and whose watches are yet to be dropped.
	replaced []string
}

// A trigger is a kind of change to a path that has no symbolic link before its last element.
type trigger struct {
	kind      triggerKind
	path, ext string
}

type triggerKind int

const (
	onSave    triggerKind = iota // the file is written, made, moved or removed
	onSaveIn                     // as onSave, for each file in the folder that has the extension
	onReplace                    // the folder or link is made, moved or removed
)

var (
	sharedMu sync.Mutex
	shared   *hub
)

func sharedHub() (*hub, error) {
	sharedMu.Lock()
	defer sharedMu.Unlock()
	if shared == nil {
		w, err := fsnotify.NewWatcher()
		if err != nil {
			return nil, err
		}
		shared = newHub(w, w.Events, w.Errors)
	}
	return shared, nil
}

func newHub(w watcher, events <-chan fsnotify.Event, errs <-chan error) *hub {
	h := &hub{
		folders:     folderSet{watcher: w, byPath: map[string]*folder{}},
		subscribers: map[trigger]map[*Subscription]bool{},
	}
	go h.deliver(events, errs)
	return h
}

func (h *hub) deliver(events <-chan fsnotify.Event, errs <-chan error) {
	for {
		select {
		case event := <-events:
			h.handle(event)
		case err := <-errs:
			slog.Debug(termtext.Line("watching files: " + err.Error()))
			h.handleLostEvents()
		}
	}
}

func (h *hub) handle(event fsnotify.Event) {
	// Backup tools and indexers change attributes all the time.
	if event.Op&^fsnotify.Chmod == 0 {
		return
	}
	path := filepath.Clean(event.Name)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.fire(trigger{kind: onSave, path: path})
	h.fire(trigger{kind: onSaveIn, path: filepath.Dir(path), ext: filepath.Ext(path)})
	// Windows reports a write to a folder whenever anything in it changes.
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		h.fire(trigger{kind: onReplace, path: path})
	}
}

// handleLostEvents assumes that everything has changed.
func (h *hub) handleLostEvents() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for t := range h.subscribers {
		h.fire(t)
	}
}

// fire needs mu.
func (h *hub) fire(t trigger) {
	subscribers := h.subscribers[t]
	if t.kind == onReplace && len(subscribers) > 0 {
		h.replaced = append(h.replaced, t.path)
	}
	for s := range subscribers {
		s.schedule()
	}
}

// A Subscription follows a growing set of files, which need not exist yet.
type Subscription struct {
	hub     *hub
	changed func(*Subscription)
	delay   time.Duration
	// running is held during a call of changed.
	running sync.Mutex

	// These are guarded by hub.foldersMu.
	stopped bool
	paths   map[string]bool // as given to Follow
	route   route

	// These are guarded by hub.mu.
	timer              *time.Timer
	lastChange, called time.Time
}

// Subscribe calls changed at once, to learn its files, and then after each save,
// on a background goroutine and one call at a time. An eager subscriber may be called
// in the middle of a save, and so asks Unsettled before it reports an error.
func Subscribe(changed func(*Subscription), isEager bool) (*Subscription, error) {
	h, err := sharedHub()
	if err != nil {
		return nil, err
	}
	return h.subscribe(changed, isEager), nil
}

func (h *hub) subscribe(changed func(*Subscription), isEager bool) *Subscription {
	s := &Subscription{hub: h, changed: changed, delay: debounce, paths: map[string]bool{}}
	if isEager {
		s.delay = eagerDebounce
	}
	s.timer = time.AfterFunc(math.MaxInt64, s.call)
	s.call()
	return s
}

// schedule needs hub.mu.
func (s *Subscription) schedule() {
	s.lastChange = hrtime.Now()
	s.timer.Reset(s.delay)
}

func (s *Subscription) call() {
	s.running.Lock()
	defer s.running.Unlock()
	s.hub.mu.Lock()
	s.called = hrtime.Now()
	s.hub.mu.Unlock()
	if s.retrace() {
		s.changed(s)
	}
}

// retrace finds the route to each file again, since folders and links may have changed. It reports false after Stop.
func (s *Subscription) retrace() bool {
	s.hub.foldersMu.Lock()
	defer s.hub.foldersMu.Unlock()
	if s.stopped {
		return false
	}
	old := s.route
	s.route = newRoute()
	for path := range s.paths {
		if err := s.trace(path); err != nil {
			delete(s.paths, path) // so that the next Follow tries again, and reports it
		}
	}
	s.release(old)
	return true
}

// Follow adds an absolute path to those followed; a last element such as *.go stands for all files
// with that extension. Call it before reading the file, and no save is missed.
func (s *Subscription) Follow(path string) error {
	s.hub.foldersMu.Lock()
	defer s.hub.foldersMu.Unlock()
	if s.stopped || s.paths[path] {
		return nil
	}
	if err := s.trace(path); err != nil {
		return err
	}
	s.paths[path] = true
	return nil
}

// Unsettled reports that the files were still changing when the current call began. Another call then follows after the debounce delay.
func (s *Subscription) Unsettled() bool {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	left := debounce - s.called.Sub(s.lastChange)
	if left > 0 && !s.lastChange.After(s.called) { // otherwise a newer change has set the timer
		s.timer.Reset(left)
	}
	return left > 0
}

// Stop ends the subscription and frees its watches, after waiting for a call in progress.
func (s *Subscription) Stop() {
	s.running.Lock()
	defer s.running.Unlock()
	s.hub.foldersMu.Lock()
	defer s.hub.foldersMu.Unlock()
	s.stopped = true
	old := s.route
	s.route = route{}
	s.release(old)
	s.timer.Stop()
}
