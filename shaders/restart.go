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

// hostView holds, by name, each definition as the running host code has it, and as it was last warned of.
var hostView = struct {
	sync.Mutex
	known         map[string]bool // packages that shaders start from
	built, warned map[string]string
}{known: map[string]bool{}, built: map[string]string{}, warned: map[string]string{}}

// warnOfRestart logs each constant, type or table of a shader that has been edited, if host code has the old one compiled in.
func warnOfRestart(now *gosource.Program, reached []types.Object, set []Constant) {
	if len(set) > 0 { // then constants differ on purpose, and so may all that follows from them
		var err error
		if now, err = gosource.Load(now.Root.Pkg.Path(), edited(now.Root.Pkg.Path(), nil), nil); err != nil {
			return
		}
	}
	hostView.Lock()
	defer hostView.Unlock()
	root := now.Root.Pkg.Path()
	if !hostView.known[root] {
		built, err := gosource.Load(root, asBuilt, nil)
		if hostView.known[root] = true; err != nil {
			return
		}
		for name, definition := range gocompiler.Definitions(built) {
			hostView.built[name] = definition
		}
	}
	definitions := gocompiler.Definitions(now)
	changed := slices.DeleteFunc(slices.Clone(reached), func(o types.Object) bool {
		name := gocompiler.FullName(o)
		before, existed := hostView.built[name]
		isNews := existed && definitions[name] != before && definitions[name] != hostView.warned[name]
		hostView.warned[name] = definitions[name]
		return !isNews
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
			slog.Warn(termtext.Line(fmt.Sprintf("%s: %s has changed, and host code uses it too; restart the program, or the two will disagree", whole.Line(used[name]), o.Name())))
		}
	}
}

// withHostFiles also finds the files of the root package that are not embedded.
func withHostFiles(root string) gosource.Finder {
	return func(path string) ([]gosource.File, error) {
		if p := registered(path, true); path == root && p.folder != "" {
			return goFiles(os.DirFS(p.folder), p.tests, func(string) bool { return false })
		}
		return edited(root, nil)(path)
	}
}
