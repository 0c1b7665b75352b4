package watch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !happened(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// shell runs commands in a folder. "put TEXT DIR" saves the file DIR/f.
func shell(t *testing.T, dir, commands string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", `put() { mkdir -p $2; printf $1 >$2/f; }; `+commands)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", commands, err, out)
	}
}

// A reader reads a file whenever it is told to.
type reader struct {
	*Subscription
	text  atomic.Value
	calls atomic.Int32
}

func newReader(t *testing.T, h *hub, path string) *reader {
	r := new(reader)
	r.Subscription = h.subscribe(func(s *Subscription) {
		if err := s.Follow(path); err != nil {
			t.Error(err)
		}
		text, _ := os.ReadFile(path)
		r.calls.Add(1)
		r.text.Store(string(text))
	}, false)
	t.Cleanup(r.Stop)
	return r
}

func (r *reader) await(t *testing.T, text string) {
	t.Helper()
	eventually(t, fmt.Sprintf("%q to be read", text), func() bool { return r.text.Load() == text })
}

func realHub(t *testing.T) *hub {
	h, err := sharedHub()
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// kernelWatches counts this process's inotify watches.
func kernelWatches() (count int) {
	files, _ := filepath.Glob("/proc/self/fdinfo/*")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		count += strings.Count(string(text), "inotify wd:")
	}
	return count
}

func TestSavesAreSeenAfterTheRouteChanges(t *testing.T) {
	const linked = "put 1 v1; mkdir -p a/b; ln -s ../../v1 a/b/c"
	for name, k := range map[string]struct{ setup, change string }{
		"folder replaced":        {"put 1 a/b/c", "put 2 new; mv a/b/c old; mv new a/b/c"},
		"parent replaced":        {"put 1 a/b/c", "put 2 new/c; mv a/b old; mv new a/b"},
		"grandparent replaced":   {"put 1 a/b/c", "put 2 new/b/c; mv a old; mv new a"},
		"tree made anew":         {"put 1 a/b/c", "rm -r a; put 2 a/b/c"},
		"tree made later":        {"put 1 a/b/c", "rm -r a; sleep .1; put 2 a/b/c"},
		"topmost folder moved":   {"put 1 a/b/c", `top=$PWD; cd /; mv $top $top.old; sleep .1; put 2 $top/a/b/c; mv $top.old $top/old`},
		"link repointed":         {linked, "put 2 v2; ln -sfn ../../v2 a/b/c"},
		"link's target replaced": {linked, "rm -r v1; sleep .1; put 2 v1"},
		"link follows a move":    {"put 1 v1/c; mkdir a; ln -s ../v1 a/b", "mv v1 v2; ln -sfn ../v2 a/b; put 2 v2/c"},
		"link to a link":         {"put 1 v1; ln -s v1 now; mkdir -p a/b; ln -s $PWD/now a/b/c", "put 2 v2; ln -sfn v2 now"},
		"file's link repointed":  {"put 1 v1; mkdir -p a/b/c; ln -s $PWD/v1/f a/b/c/f", "put 2 v2; ln -sf $PWD/v2/f a/b/c/f"},
		"loop of links undone":   {linked, "ln -sfn c a/b/c; sleep .1; put 2 v2; ln -sfn ../../v2 a/b/c"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, err := os.MkdirTemp("", "watch") // directly in a crowded folder, unlike t.TempDir
			if err != nil {
				t.Fatal(err)
			}
			defer os.RemoveAll(dir)
			shell(t, dir, k.setup)
			path := filepath.Join(dir, "a/b/c/f")
			readers := []*reader{newReader(t, realHub(t), path), newReader(t, realHub(t), path)}
			for i, step := range []string{":", k.change, "put 3 a/b/c", "put 4 a/b/c"} {
				shell(t, dir, step)
				for _, r := range readers {
					r.await(t, fmt.Sprint(i+1))
				}
			}
			for _, r := range readers {
				r.Stop()
			}
			if left := kernelWatches(); left != 0 {
				t.Errorf("%d watches are left", left)
			}
		})
	}
}

func TestAWatchLastsAsLongAsItsSubscribers(t *testing.T) {
	dir, h := t.TempDir(), realHub(t)
	shell(t, dir, "put 1 common; for i in 0 1 2 3 4; do put 1 level$i; done")
	lasting := newReader(t, h, filepath.Join(dir, "common/f"))
	before := kernelWatches()
	for i := range 5 {
		level := newReader(t, h, fmt.Sprint(dir, "/level", i, "/f"))
		_ = level.Follow(filepath.Join(dir, "common/f"))
		if got := kernelWatches(); got != before+1 {
			t.Fatalf("level %d has %d watches, want %d", i, got, before+1)
		}
		level.Stop()
		_ = level.Follow(filepath.Join(dir, "level0/other")) // too late to count
	}
	shell(t, dir, "put 2 common")
	lasting.await(t, "2")
	lasting.Stop()
	if len(h.subscribers) != 0 || len(h.folders.byPath) != 0 {
		t.Errorf("the hub still has %v and %v", h.subscribers, h.folders.byPath)
	}
}

// windowsWatcher behaves as fsnotify does on Windows, where one goroutine both sends events and
// serves Add and Remove. Here a burst of events is always ahead of each call.
type windowsWatcher struct {
	events chan fsnotify.Event
	adds   atomic.Int32
}

func (w *windowsWatcher) Add(path string) error {
	w.adds.Add(1)
	return w.Remove(path)
}

func (w *windowsWatcher) Remove(path string) error {
	for range 2 * cap(w.events) {
		w.events <- fsnotify.Event{Name: filepath.Join(path, "unrelated"), Op: fsnotify.Write}
	}
	return nil
}

func newWindowsHub() (*hub, *windowsWatcher, chan error) {
	w, errs := &windowsWatcher{events: make(chan fsnotify.Event, 50)}, make(chan error)
	return newHub(w, w.events, errs), w, errs
}

func TestABurstOfSavesDoesNotDeadlockOnWindows(t *testing.T) {
	h, _, _ := newWindowsHub()
	path := filepath.Join(t.TempDir(), "f")
	var done atomic.Bool
	go func() {
		h.subscribe(func(s *Subscription) { _ = s.Follow(path) }, false).Stop()
		done.Store(true)
	}()
	eventually(t, "following and stopping", done.Load)
}

func TestOnlySavesCount(t *testing.T) {
	h, _, _ := newWindowsHub()
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	shell(t, dir, "put 1 a")
	for _, k := range []struct {
		name   string
		op     fsnotify.Op
		counts bool
	}{
		{name: "a/f", op: fsnotify.Chmod},
		{name: "a/x.go", op: fsnotify.Chmod},
		{name: "a", op: fsnotify.Write},
		{name: "a/other", op: fsnotify.Create},
		{name: "a/f", op: fsnotify.Write | fsnotify.Chmod, counts: true},
		{name: "a/x.go", op: fsnotify.Create, counts: true},
		{name: "a", op: fsnotify.Rename, counts: true},
	} {
		r := newReader(t, h, filepath.Join(dir, "a/f"))
		_ = r.Follow(filepath.Join(dir, "a/*.go"))
		h.handle(fsnotify.Event{Name: filepath.Join(dir, k.name), Op: k.op})
		r.Stop()
		if counted := !r.lastChange.IsZero(); counted != k.counts {
			t.Errorf("%v of %s counted: %v", k.op, k.name, counted)
		}
	}
}

func TestLostEventsRenewWatchesAndReload(t *testing.T) {
	h, w, errs := newWindowsHub()
	r := newReader(t, h, filepath.Join(t.TempDir(), "f"))
	adds := w.adds.Load()
	errs <- fsnotify.ErrEventOverflow
	eventually(t, "a second call", func() bool { return r.calls.Load() > 1 && w.adds.Load() >= 2*adds })
}
