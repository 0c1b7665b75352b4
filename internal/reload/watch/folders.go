package watch

// A watcher is the part of fsnotify.Watcher that a folderSet uses.
type watcher interface {
	Add(path string) error
	Remove(path string) error
}

// A folderSet shares one watch on each folder among the routes that pass through it.
type folderSet struct {
	watcher watcher
	byPath  map[string]*folder
}

type folder struct {
	routes  int
	watched bool
}

func (set *folderSet) retain(path string) {
	if set.byPath[path] == nil {
		set.byPath[path] = new(folder)
	}
	set.byPath[path].routes++
}

func (set *folderSet) release(path string) {
	f := set.byPath[path]
	f.routes--
	if f.routes == 0 {
		set.unwatch(path)
		delete(set.byPath, path)
	}
}

// watch makes sure that a retained folder has a watch.
func (set *folderSet) watch(path string) error {
	f := set.byPath[path]
	if f.watched {
		return nil
	}
	err := set.watcher.Add(path)
	f.watched = err == nil
	return err
}

func (set *folderSet) unwatch(path string) {
	if f := set.byPath[path]; f.watched {
		f.watched = false
		_ = set.watcher.Remove(path) // it fails if the watch has ended with its folder
	}
}

// unwatchTree ends the watches on a folder and on all below it.
func (set *folderSet) unwatchTree(root string) {
	for path := range set.byPath {
		if isWithin(path, root) {
			set.unwatch(path)
		}
	}
}
