package gputest

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// InstalledFont reads one of the font files that .ci/packages installs. On other systems than Linux it skips the test.
func InstalledFont(t testing.TB, name string) []byte {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("it needs Debian's fonts")
	}
	found := ""
	Check(t, filepath.WalkDir("/usr/share/fonts", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == name {
			found = path
		}
		return err
	}))
	if found == "" {
		t.Fatalf("the font %s is not installed; run .ci/packages test", name)
	}
	return Must(os.ReadFile(found))(t)
}
