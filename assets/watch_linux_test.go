package assets_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestReloadingLogsNamesAsText(t *testing.T) {
	const name, shown = "a\x1b[2J\nb", `a\x1b[2J\nb`
	log, dir := CaptureLog(t), filepath.Join(t.TempDir(), name)
	Check(t, os.Mkdir(dir, 0o755))
	save := func(text string) { Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)) }
	save("good")
	stop := Must(assets.WatchFiles(os.DirFS(dir), name, func(files fs.FS) error {
		if text, _ := fs.ReadFile(files, name); string(text) != "good" {
			return errors.New(name + ": \a")
		}
		return nil
	}))(t)
	defer stop()
	if strings.Contains(log.String(), "\x1b") {
		t.Errorf("the log has %q", log)
	}
	save("bad")
	log.Await(t, "keeping the old "+shown+":\n  "+shown+`: \a`)
	save("good")
	log.Await(t, "reloaded "+shown)
}
