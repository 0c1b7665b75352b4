package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
)

var errOverwrite = errors.New("would overwrite the input")

// loadInput calls load for a file on disk. It fails if load reads a file that the config
// would overwrite, as when a screenshot has the name of one of the model's textures.
func loadInput(config *engine.Config, path string, load func(fsys fs.FS, name string) error) error {
	fsys, name, err := assets.OpenWithPictures(path)
	if err != nil {
		return err
	}
	guard := &guardedFS{FS: fsys, outputs: []string{config.Screenshot, config.Stats}}
	err = load(guard, name)
	if conflict := guard.conflict.Load(); conflict != nil {
		return *conflict
	}
	return err
}

type guardedFS struct {
	fs.FS
	outputs []string
	// conflict is not returned from Open, because a loader only warns of a texture that it cannot open.
	conflict atomic.Pointer[error]
}

func (g *guardedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(g.FS, name) }

func (g *guardedFS) Open(name string) (fs.File, error) {
	input, err := g.Stat(name)
	if err != nil {
		return g.FS.Open(name)
	}
	for _, path := range g.outputs {
		if output, err := os.Stat(path); err == nil && os.SameFile(input, output) {
			conflict := fmt.Errorf("%q %w %q; choose another name", path, errOverwrite, name)
			g.conflict.Store(&conflict)
		}
	}
	return g.FS.Open(name)
}
