package shaders

import (
	"fmt"
	"go/types"
	"log/slog"
	"os"
	"slices"
	"sync"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
)

// hostDefinitions holds, by name, each definition as the running host code has it, and as it was at the last warning.
var hostDefinitions = struct {
	sync.Mutex
	known         map[string]bool // packages that shaders start from
	built, warned map[string]string
}{known: map[string]bool{}, built: map[string]string{}, warned: map[string]string{}}

// warnIfRestartNeeded logs each edited constant, type or table that a shader uses, if host code has the old one
// compiled in.
func warnIfRestartNeeded(root string, reached []types.Object) {
	// This leaves out the program's own constants, which differ from the host's on purpose.
	now, err := gosource.Load(root, findOnDisk(nil, root), nil)
	if err != nil {
		return
	}
	hostDefinitions.Lock()
	defer hostDefinitions.Unlock()
	if !hostDefinitions.known[root] {
		built, err := gosource.Load(root, findEmbedded, nil)
		hostDefinitions.known[root] = true
		if err != nil {
			return
		}
		for name, definition := range gocompiler.Definitions(built) {
			hostDefinitions.built[name] = definition
		}
	}
	definitions := gocompiler.Definitions(now)
	changed := slices.DeleteFunc(slices.Clone(reached), func(o types.Object) bool {
		name := gocompiler.FullName(o)
		if _, isImported := definitions[name]; !isImported { // a function, or it belongs to another root
			return true
		}
		before, existed := hostDefinitions.built[name]
		isNewChange := existed && definitions[name] != before && definitions[name] != hostDefinitions.warned[name]
		hostDefinitions.warned[name] = definitions[name]
		return !isNewChange
	})
	if len(changed) == 0 {
		return
	}
	whole, err := gosource.Load(root, withHostFiles(root), nil)
	if err != nil {
		whole = now
	}
	used := gocompiler.UsedByHost(whole)
	for _, o := range changed {
		if name := gocompiler.FullName(o); used[name].IsValid() {
			slog.Warn(termtext.Line(fmt.Sprintf("%s: %s has changed, and host code uses it too; restart the program, or the two will disagree",
				whole.Line(used[name]), o.Name())))
		}
	}
}

// withHostFiles also finds the files of the root package that are not embedded.
func withHostFiles(root string) gosource.Finder {
	return func(path string) ([]gosource.File, error) {
		if p := registered(path, true); path == root && p.folder != "" {
			return goFiles(os.DirFS(p.folder), p.tests, func(string) bool { return false })
		}
		return findOnDisk(nil, root)(path)
	}
}
