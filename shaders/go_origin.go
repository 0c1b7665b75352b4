package shaders

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/gosource"
)

// A goOrigin is a program written in Go.
type goOrigin struct {
	entries []entryPoint
	// wrapper, if it is set, has the entry points that call these.
	wrapper *spirv.Wrapper
}

func newGoOrigin(entries ...entryPoint) origin { return goOrigin{entries: entries} }

func (o goOrigin) String() string {
	names := make([]string, len(o.entries))
	for i, e := range o.entries {
		names[i] = e.name
	}
	return strings.Join(names, ", ")
}

func (o goOrigin) editedIn() string {
	for _, e := range o.entries {
		if p := registered(e.path, true); p != nil && p.folder != "" {
			return p.folder
		}
	}
	return ""
}

// load compiles the source on disk. At startup it falls back to the embedded source if that fails, and the watcher
// then shows the error.
func (o goOrigin) load(r request) ([]spirv.Shader, error) {
	isEdited := false
	stages, err := o.compile(r, func(roots ...string) gosource.Finder {
		return func(path string) ([]gosource.File, error) {
			files, err := findOnDisk(r.follow, roots...)(path)
			built, _ := findEmbedded(path)
			isEdited = isEdited || err != nil || !slices.EqualFunc(files, built, gosource.File.Equal)
			return files, err
		}
	})
	if r.previous != nil || !isEdited {
		return stages, err
	}
	embedded, embeddedErr := o.compile(r, func(...string) gosource.Finder { return findEmbedded })
	switch {
	case err != nil && embeddedErr == nil:
		warnOnce(fmt.Sprintf("%v runs as it was built, since its source does not compile:\n%v", o, err))
		return embedded, nil
	case err == nil && !slices.EqualFunc(stages, embedded, sameSource):
		warnOnce(fmt.Sprintf("the shaders in %s have been edited since the program was built; it runs them as they are now", o.editedIn()))
	}
	return stages, err
}

func sameSource(a, b spirv.Shader) bool { return a.Hash == b.Hash }

// finders returns the file finder for the packages of some entry points.
type finders func(roots ...string) gosource.Finder

// compile compiles each stage, and reports the errors of all.
func (o goOrigin) compile(r request, find finders) ([]spirv.Shader, error) {
	compileStages := o.compilePlain
	if o.wrapper != nil {
		compileStages = o.compileWrapped
	}
	stages, errs := compileStages(r, find)
	var lines []string
	for _, err := range errs {
		if err != nil {
			// Each stage reports an error in a shared helper, so duplicate lines are dropped.
			isDuplicate := func(line string) bool { return slices.Contains(lines, line) }
			lines = append(lines, slices.DeleteFunc(strings.Split(err.Error(), "\n"), isDuplicate)...)
		}
	}
	if lines != nil {
		return nil, errors.New(strings.Join(lines, "\n"))
	}
	return stages, nil
}

func (o goOrigin) compilePlain(r request, find finders) ([]spirv.Shader, []error) {
	stages := make([]spirv.Shader, len(o.entries))
	errs := make([]error, len(o.entries))
	programs := map[string]*gosource.Program{}
	for i, e := range o.entries {
		err := e.err
		if err == nil && programs[e.path] == nil {
			programs[e.path], err = gosource.Load(e.path, find(e.path), r.constantValues())
		}
		if err == nil {
			programs[e.path].HostFiles = hostFiles(e.path)
			stages[i], err = e.compile(programs[e.path], r)
		}
		errs[i] = err
	}
	return stages, errs
}

var warned sync.Map

// warnOnce logs a message once, though many pipelines of one shader may raise it.
func warnOnce(message string) {
	if _, before := warned.LoadOrStore(message, true); !before {
		slog.Warn(termtext.Block(message))
	}
}
