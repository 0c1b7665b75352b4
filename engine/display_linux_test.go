package engine_test

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/gputest"
)

const displayWidth, displayHeight = 800, 600

// A display is an X server with a window manager, and a window on it.
type display struct {
	*testing.T
	*engine.App
	dir, window string
}

func (d *display) start(cmd *exec.Cmd) {
	Check(d, cmd.Start())
	d.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

func (d *display) run(program string, args ...string) string {
	d.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		d.Errorf("%s %v: %v\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// xdo runs xdotool, with W standing for the window.
func (d *display) xdo(format string, args ...any) {
	d.Helper()
	d.run("xdotool", strings.Fields(strings.ReplaceAll(fmt.Sprintf(format, args...), " W", " "+d.window))...)
}

func openWindow(t *testing.T, scale float32, config engine.Config) *display {
	runtime.LockOSThread() // GLFW on X11 needs one thread, though not the main one
	d := &display{T: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-fbdir", d.dir, "-screen", "0", fmt.Sprintf("%dx%dx24", displayWidth, displayHeight))
	out := Must(server.StdoutPipe())(t)
	d.start(server)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(Must(bufio.NewReader(out).ReadString('\n'))(t)))
	t.Setenv("SCORIA_VALIDATE", "1")
	t.Setenv("SCORIA_CACHE", "off")
	t.Setenv("XDG_CACHE_HOME", d.dir)
	d.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", 96*scale))
	ready := filepath.Join(d.dir, "ready")
	d.start(exec.Command("openbox", "--startup", "touch "+ready))
	Eventually(t, "the window manager", func() bool { return Err(os.Stat(ready)) == nil })

	config.Title, config.Width, config.Height = "under test", 200, 150
	d.App = Must(engine.New(config))(t)
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	d.window = d.run("xdotool", "search", "--sync", "--name", config.Title)
	d.xdo("windowactivate --sync W")
	return d
}

// until runs frames until one reports true.
func (d *display) until(what string, frame func(*engine.Frame) bool) {
	d.Helper()
	deadline := time.Now().Add(time.Minute)
	Check(d, d.App.Run(func(f *engine.Frame) error {
		switch {
		case frame(f):
			return engine.Quit
		case time.Now().After(deadline):
			return errors.New("gave up waiting for " + what)
		}
		return nil
	}))
}

// shown returns the red, green and blue that the X server has at the middle of the display, where the window opens.
func (d *display) shown() [3]byte {
	dump := Must(os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0")))(d) // in XWD format
	pixels := dump[binary.BigEndian.Uint32(dump)+12*binary.BigEndian.Uint32(dump[76:]):]
	pixel := pixels[4*(displayHeight/2*displayWidth+displayWidth/2):]
	return [3]byte{pixel[2], pixel[1], pixel[0]}
}
