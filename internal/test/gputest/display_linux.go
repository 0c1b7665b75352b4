package gputest

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The size of a Display.
const (
	DisplayWidth  = 800
	DisplayHeight = 600
)

// A Display is an X server with a window manager, which DISPLAY names until the test ends.
type Display struct {
	*testing.T
	dir, window string
}

// StartDisplay starts one with a HiDPI scale.
func StartDisplay(t *testing.T, scale float32) *Display {
	d := &Display{T: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-fbdir", d.dir, "-screen", "0", fmt.Sprintf("%dx%dx24", DisplayWidth, DisplayHeight))
	out := Must(server.StdoutPipe())(t)
	Start(t, server)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(Must(bufio.NewReader(out).ReadString('\n'))(t)))
	t.Setenv("XDG_CACHE_HOME", d.dir)
	d.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", 96*scale))
	// The first faked key changes the keyboard's map. openbox then binds its shortcuts again, and can miss one meanwhile.
	d.Xdo("key shift")
	ready := filepath.Join(d.dir, "ready")
	Start(t, exec.Command("openbox", "--startup", "touch "+ready))
	Eventually(t, "the window manager", func() bool { return Err(os.Stat(ready)) == nil })
	return d
}

// Start runs a program until the test ends. SIGTERM then lets it remove its sockets, but is not enough:
// Xvfb and openbox sleep through one that comes just before they poll.
func Start(t *testing.T, cmd *exec.Cmd) {
	Check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		kill := time.AfterFunc(2*time.Second, func() { _ = cmd.Process.Kill() })
		defer kill.Stop()
		_ = cmd.Wait()
	})
}

// run has a time limit, since xdotool's --sync has none.
func (d *Display) run(program string, args ...string) string {
	d.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		d.Errorf("%s %v: %v\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Focus waits for a window with a title, and gives it the keyboard.
func (d *Display) Focus(title string) {
	d.window = d.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title)
	d.Xdo("windowactivate --sync W")
}

// Property returns what xprop says of one of the window's.
func (d *Display) Property(name string) string {
	d.Helper()
	return d.run("xprop", "-id", d.window, "-notype", "32c", name)
}

// Xdo runs xdotool, with W standing for that window.
func (d *Display) Xdo(format string, args ...any) string {
	d.Helper()
	return d.run("xdotool", strings.Fields(strings.ReplaceAll(fmt.Sprintf(format, args...), " W", " "+d.window))...)
}

// Picture returns what the server shows.
func (d *Display) Picture() *image.NRGBA {
	dump := Must(os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0")))(d) // in XWD format
	headerSize := binary.BigEndian.Uint32(dump)
	colormapSize := 12 * binary.BigEndian.Uint32(dump[76:])
	pixels := dump[headerSize+colormapSize:]
	m := image.NewNRGBA(image.Rect(0, 0, DisplayWidth, DisplayHeight))
	for i := range DisplayWidth * DisplayHeight {
		m.SetNRGBA(i%DisplayWidth, i/DisplayWidth, color.NRGBA{R: pixels[4*i+2], G: pixels[4*i+1], B: pixels[4*i], A: 255})
	}
	return m
}
