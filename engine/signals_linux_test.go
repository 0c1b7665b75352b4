package engine_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/profile"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// inMain runs a game under engine.Main, in a process of its own that repeats the calling test up to this call.
func inMain(t *testing.T, game func(*engine.App) error, args ...string) (output string, status int) {
	if os.Getenv("IN_MAIN") != "" {
		engine.Main(engine.Config{Headless: true, Width: 8, Height: 8}, game)
		return "", 0
	}
	cmd := exec.Command(os.Args[0], append([]string{"-test.run=^" + t.Name() + "$"}, args...)...)
	cmd.Env = append(os.Environ(), "IN_MAIN=1", "SCORIA_CACHE=off")
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

func TestASignalEndsEveryLaterRun(t *testing.T) {
	for name, k := range map[string]struct {
		signal  syscall.Signal
		outcome error
		status  int
	}{
		"interrupt":      {signal: syscall.SIGINT, status: 130},
		"terminate":      {signal: syscall.SIGTERM, status: 143},
		"in_final_frame": {signal: syscall.SIGTERM, outcome: engine.Quit, status: 143},
	} {
		t.Run(name, func(t *testing.T) {
			output, status := inMain(t, func(app *engine.App) error {
				title := app.Run(func(f *engine.Frame) error {
					if f.Index == 0 { // to this thread, so that it arrives within the frame
						runtime.LockOSThread()
						Check(t, syscall.Tgkill(os.Getpid(), syscall.Gettid(), k.signal))
					}
					return k.outcome
				})
				level := func(*engine.Frame) error { return errors.New("the game played on") }
				fmt.Println("saved", title, app.Run(level), headless(t, engine.Config{}).Run(level), app.Quitting())
				for {
					if err := app.Run(level); err != nil {
						return err
					}
				}
			})
			if !strings.Contains(output, "saved <nil> <nil> <nil> true") || status != k.status {
				t.Errorf("status %d after %q", status, output)
			}
		})
	}
}

func TestMainPrintsErrorsAsText(t *testing.T) {
	const name = "a\nb"
	output, status := inMain(t, func(*engine.App) error {
		return errors.New(name + ": \x1b[2J\nsecond line")
	}, name)
	if want := `: a\nb: \x1b[2J` + "\n  second line\n"; !strings.HasSuffix(output, want) || status != 1 {
		t.Errorf("status %d after %q", status, output)
	}
}

func TestFilesOfKilledProgramsAreCleared(t *testing.T) {
	if os.Getenv("IN_MAIN") == "" {
		t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	}
	files := func() []string {
		return Must(filepath.Glob(filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "scoria", "*")))(t)
	}
	// A program has its file from its first frame on.
	started := func() *engine.App {
		app := headless(t, engine.Config{})
		Check(t, app.Run(func(*engine.Frame) error { return engine.Quit }))
		return app
	}
	for name, sweep := range map[string]func(){
		"scoria top":       func() { Must(profile.Running())(t) },
		"the next program": func() { Check(t, started().Close()) },
	} {
		alive := started()
		inMain(t, func(app *engine.App) error {
			return app.Run(func(*engine.Frame) error { return syscall.Kill(os.Getpid(), syscall.SIGKILL) })
		})
		if len(files()) < 2 {
			t.Fatalf("the killed program left %q", files())
		}
		sweep()
		if left := files(); len(left) != 1 || !strings.HasPrefix(filepath.Base(left[0]), fmt.Sprint(os.Getpid(), "-")) {
			t.Errorf("%s left %q", name, left)
		}
		Check(t, alive.Close())
	}
}
