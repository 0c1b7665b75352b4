package source

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAParentFolderIsFoundFromALinkedWorkingFolder(t *testing.T) {
	top, _ := filepath.EvalSymlinks(t.TempDir())
	err := errors.Join(
		os.MkdirAll(top+"/game/bin", 0o755),
		os.WriteFile(top+"/game/a.comp", nil, 0o644),
		os.Symlink("game/bin", top+"/link"),
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(top + "/link")
	if got := Folder(os.DirFS(".."), "a.comp", "", ""); got != top+"/game" {
		t.Errorf("got %s, want %s/game", got, top)
	}
}
