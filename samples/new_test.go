package samples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// goIn runs the go command with no network, as beside a checkout that is nowhere else.
// It may add to go.mod from the module cache, in place of go mod tidy.
func goIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "GOFLAGS=-mod=mod", "SCORIA_VALIDATE=1", "SCORIA_CACHE=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
}

func newGame(t *testing.T) (dir string) {
	dir = filepath.Join(t.TempDir(), "Mein Spiel ü")
	cmd := exec.Command(mustBuild(t, "scoria"), "new", dir) // from within the checkout
	cmd.Env = append(os.Environ(), "GOPROXY=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return dir
}

func TestANewGameBuildsAndPassesItsTest(t *testing.T) {
	Slow(t)
	dir := newGame(t)
	goIn(t, dir, "test", "-vet=off", "-ldflags=-s -w", ".")
	for line, want := range map[string]string{"scoria new .": "is not empty", "scoria new -engine . other": "is not a checkout", "scoria new": "one folder"} {
		if out, err := run(dir, line); err == nil || !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("%s: %v\n%s", line, err, out)
		}
	}
}

// Each block of the tutorial is a whole file, which starts with its name. The finished game must compile.
// In the full tests it must also build after each block, and pass its own test.
func TestTheTutorial(t *testing.T) {
	Slow(t)
	dir := newGame(t)
	for _, file := range Must(filepath.Glob(filepath.Join(dir, "*.go")))(t) {
		Check(t, os.Remove(file))
	}
	blocks := regexp.MustCompile("(?s)```go\n(// (\\w+\\.go)\n.*?)```").FindAllSubmatch(Must(os.ReadFile("../docs/tutorial.md"))(t), -1)
	if len(blocks) < 4 {
		t.Fatalf("%d blocks", len(blocks))
	}
	for _, block := range blocks {
		Check(t, os.WriteFile(filepath.Join(dir, string(block[2])), block[1], 0o644))
		if Full() {
			goIn(t, dir, "vet", ".")
		}
	}
	if Full() {
		goIn(t, dir, "test", ".")
	} else {
		goIn(t, dir, "list", "-export", "-test", ".") // compiles without linking
	}
}
