package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A route is all that a subscription needs in order to see its files change: each folder and link
// on the way to them. A watch follows a folder and not its name, and one on a file would end when an
// editor replaces it. So each name is watched through the folder that holds it.
//
// The methods in this file need hub.foldersMu.
type route struct {
	triggers map[trigger]bool
	folders  map[string]bool
}

func newRoute() route { return route{triggers: map[trigger]bool{}, folders: map[string]bool{}} }

// maxLinks ends a loop of links, as the system does.
const maxLinks = 40

// trace resolves a path one element at a time, as the system would, and adds what it passes to the route.
// It stops at the first element that is missing.
func (s *Subscription) trace(path string) error {
	s.hub.dropReplaced()
	dir, names := splitPath(path)
	for links := 0; len(names) > 0 && links <= maxLinks; {
		name := names[0]
		names = names[1:]
		next := filepath.Join(dir, name)
		if name == "." || name == ".." {
			dir = next
			continue
		}
		if len(names) == 0 && name == "*"+filepath.Ext(name) {
			s.listen(trigger{kind: onSaveIn, path: dir, ext: filepath.Ext(name)})
			return s.watch(dir)
		}
		if len(names) == 0 && !isFolder(next) {
			s.listen(trigger{kind: onSave, path: next})
		} else {
			s.listen(trigger{kind: onReplace, path: next})
		}
		if len(names) > 0 && isFolder(next) {
			// A watched folder reports its own removal, so this watch is not essential, and permission for it may be lacking.
			if !isBusyFolder(dir) {
				_ = s.watch(dir)
			}
			if isFolder(next) { // it may have been replaced before the watch began
				dir = next
				continue
			}
		}
		if err := s.watch(dir); err != nil {
			return err
		}
		target, err := os.Readlink(next)
		switch {
		case err == nil:
			links++
			root, targetNames := splitPath(target)
			names = append(targetNames, names...)
			if filepath.IsAbs(target) {
				dir = root
			}
		case isFolder(next):
			dir = next
		default:
			return nil
		}
	}
	return nil
}

func splitPath(path string) (root string, names []string) {
	volume := filepath.VolumeName(path)
	names = strings.FieldsFunc(path[len(volume):], func(r rune) bool { return r == '/' || r == filepath.Separator })
	return volume + string(filepath.Separator), names
}

// isFolder is false for a link to one.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// isBusyFolder reports the home and temporary folders, and those above them. Their events are mostly
// other programs', and on macOS a watch opens every entry, which for some asks for the user's consent.
func isBusyFolder(dir string) bool {
	return dir == filepath.Dir(dir) || slices.ContainsFunc(busyFolders(), func(busy string) bool { return isWithin(busy, dir) })
}

var busyFolders = sync.OnceValue(func() (folders []string) {
	home, _ := os.UserHomeDir()
	for _, dir := range []string{home, os.TempDir()} {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			folders = append(folders, resolved)
		}
	}
	return folders
})

// isWithin reports whether path is dir, or is below it.
func isWithin(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}

func (s *Subscription) listen(t trigger) {
	s.route.triggers[t] = true
	h := s.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.subscribers[t] == nil {
		h.subscribers[t] = map[*Subscription]bool{}
	}
	h.subscribers[t][s] = true
}

func (s *Subscription) watch(dir string) error {
	if !s.route.folders[dir] {
		s.route.folders[dir] = true
		s.hub.folders.retain(dir)
	}
	err := s.hub.folders.watch(dir)
	if errors.Is(err, fs.ErrNotExist) { // it has just gone, so the route is out of date
		s.hub.mu.Lock()
		defer s.hub.mu.Unlock()
		s.schedule()
		return nil
	}
	return err
}

// release gives up an earlier route, but for what the present one shares with it.
func (s *Subscription) release(old route) {
	h := s.hub
	h.dropReplaced()
	for dir := range old.folders {
		h.folders.release(dir)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for t := range old.triggers {
		if !s.route.triggers[t] {
			delete(h.subscribers[t], s)
		}
		if len(h.subscribers[t]) == 0 {
			delete(h.subscribers, t)
		}
	}
}

// dropReplaced ends the watches that have followed their folders away. All their subscribers are due to trace their routes again.
func (h *hub) dropReplaced() {
	h.mu.Lock()
	replaced := h.replaced
	h.replaced = nil
	h.mu.Unlock()
	for _, path := range replaced {
		h.folders.unwatchTree(path)
	}
}
