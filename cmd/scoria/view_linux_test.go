package main

import (
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"
	"testing"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
)

import . "github.com/scoria/scoria/internal/test/gputest"

func TestViewReloadsThroughARepointedLink(t *testing.T) {
	const mesh = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	material := func(red int) string { return fmt.Sprintf("newmtl m\nKd %d 0 0\n", red) }
	for name, c := range map[string]struct{ path, before, after, model string }{
		"to the file":   {path: "link", before: "one/a.obj", after: "two/b.obj", model: "two/b.obj"},
		"to its folder": {path: "link/a.obj", before: "one", after: "two", model: "two/a.obj"},
	} {
		t.Run(name, func(t *testing.T) {
			CaptureLog(t)
			t.Chdir(t.TempDir())
			Check(t, os.CopyFS(".", Files("one/a.obj", mesh, "one/m.mtl", material(1), c.model, mesh, "two/m.mtl", material(2))))
			Check(t, os.Symlink(c.before, "link"))

			// This is how the viewer and scene.LoadModel load a file, less the upload.
			var latest atomic.Pointer[assets.Model]
			Check(t, loadInput(&engine.Config{}, c.path, func(fsys fs.FS, name string) error {
				stop, err := assets.WatchFiles(fsys, name, func(files fs.FS) error {
					model, err := assets.LoadModel(files, name, assets.Limits{})
					if err == nil {
						latest.Store(model)
					}
					return err
				})
				t.Cleanup(stop)
				return err
			}))
			await := func(what string, red float32, triangles int) {
				Eventually(t, what, func() bool {
					model := latest.Load()
					return len(model.Materials) == 1 && model.Materials[0].Color[0] == red && model.Triangles() == triangles
				})
			}
			await("the first load", 1, 1)

			Check(t, os.Symlink(c.after, "next"))
			Check(t, os.Rename("next", "link"))
			await("the new target", 2, 1)
			Check(t, os.WriteFile("two/m.mtl", []byte(material(3)), 0o644))
			await("a save of the new target's library", 3, 1)
			Check(t, os.WriteFile(c.model, []byte(mesh+"f 3 2 1\n"), 0o644))
			await("a save of the new target", 3, 2)
		})
	}
}
