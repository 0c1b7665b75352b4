// Package watch tells its subscribers when files are saved. The whole process shares one watcher.
package watch

import (
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long files must rest before a save counts as finished. Editors save
// in several steps: truncate and write, or write elsewhere and rename.
const quiet = 15 * time.Millisecond

// eager is how long they rest for a subscriber that can tell cheaply whether a save is whole.
const eager = time.Millisecond

var (
	mu            sync.Mutex
	watcher       *fsnotify.Watcher
	subscriptions = map[*Subscription]bool{}
)

// A Subscription follows a changing set of files, which need not exist yet.
type Subscription struct {
	changed            func(*Subscription)
	paths              []string
	timer              *time.Timer
	running            sync.Mutex
	rest               time.Duration
	lastChange, called time.Time
}

// Subscribe calls changed at once, to learn its files, and then after each save,
// on a background goroutine and one call at a time. An eager subscriber may be called
// in the middle of a save, and so asks Unsettled before it reports a fault.
func Subscribe(changed func(*Subscription), isEager bool) (*Subscription, error) {
	s := &Subscription{changed: changed, rest: quiet}
	if isEager {
		s.rest = eager
	}
	if err := s.register(); err != nil {
		return nil, err
	}
	s.call()
	return s, nil
}

func (s *Subscription) register() (err error) {
	mu.Lock()
	defer mu.Unlock()
	if watcher == nil {
		if watcher, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go deliver(watcher)
	}
	s.timer = time.AfterFunc(math.MaxInt64, s.call)
	subscriptions[s] = true
	return nil
}

func (s *Subscription) call() {
	s.running.Lock()
	defer s.running.Unlock()
	mu.Lock()
	active := subscriptions[s]
	s.called = time.Now()
	mu.Unlock()
	if active {
		s.changed(s)
	}
}

// Follow adds an absolute path to those followed; a last element such as *.go stands for all files
// with that extension. Call it before reading the file, and no save is missed.
func (s *Subscription) Follow(path string) error {
	mu.Lock()
	defer mu.Unlock()
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
		if err := s.follow(target); err != nil {
			return err
		}
	}
	return s.follow(path)
}

func (s *Subscription) follow(path string) error {
	if !s.concerns(path) {
		s.paths = append(s.paths, path)
	}
	// Watching a file would end when an editor replaces it, so watch the nearest folder.
	dir := filepath.Dir(path)
	for {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			return watcher.Add(dir)
		}
		dir = filepath.Dir(dir)
	}
}

// concerns reports whether path is a followed file, or a folder on the way to one.
func (s *Subscription) concerns(path string) bool {
	kin := filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path))
	for _, followed := range s.paths {
		if rest, ok := strings.CutPrefix(followed, path); followed == kin || ok && (rest == "" || rest[0] == filepath.Separator) {
			return true
		}
	}
	return false
}

// Unsettled reports that the files had not rested when the current call began. Then there will be another once they have.
func (s *Subscription) Unsettled() bool {
	mu.Lock()
	defer mu.Unlock()
	left := quiet - s.called.Sub(s.lastChange)
	if left > 0 && s.called.After(s.lastChange) { // otherwise a newer change has set the timer
		s.timer.Reset(left)
	}
	return left > 0
}

// Stop ends the subscription, after waiting for a call in progress.
func (s *Subscription) Stop() {
	s.running.Lock()
	defer s.running.Unlock()
	mu.Lock()
	defer mu.Unlock()
	s.timer.Stop()
	delete(subscriptions, s)
}

func deliver(w *fsnotify.Watcher) {
	for {
		var path string
		select {
		case event := <-w.Events:
			path = event.Name
		case err := <-w.Errors: // events may have been lost, so everyone has to look
			slog.Debug("watching files: " + err.Error())
		}
		mu.Lock()
		for s := range subscriptions {
			if path == "" || s.concerns(path) {
				s.lastChange = time.Now()
				s.timer.Reset(s.rest)
			}
		}
		mu.Unlock()
	}
}
