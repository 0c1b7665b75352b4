package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("a", []byte("old")))

	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write("a", make([]byte, 2<<20))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) || !strings.HasPrefix(err.Error(), "a was not written") {
		t.Errorf("got %v", err)
	}
	wantFile(t, "a", "old")
	if names, _ := filepath.Glob("*"); len(names) != 1 {
		t.Errorf("the folder holds %q", names)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("deep/er", 0o755))
	check(t, os.Symlink("deep/er", "folder"))
	check(t, os.Symlink("../target", "folder/link"))
	check(t, Write("folder/link", []byte("first")))
	wantFile(t, "deep/target", "first")

	check(t, os.Chmod("deep/target", 0o640))
	check(t, Write("folder/link", []byte("second")))
	wantFile(t, "deep/target", "second")
	info, err := os.Stat("deep/target")
	check(t, err)
	if info.Mode() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, syscall.Mkfifo("pipe", 0o600))
	pipe, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	check(t, err)
	defer pipe.Close()
	check(t, Write("pipe", []byte("text")))
	if got, err := io.ReadAll(pipe); string(got) != "text" {
		t.Errorf("read %q, %v", got, err)
	}
}
