package samples_test

import (
	"flag"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/gputest"
)

var screenshots = flag.String("screenshots", "", "a folder in which to leave pictures of the arena's screens")

func command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(bin, program), args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "SCORIA_CACHE=off"), os.Stderr
	return cmd
}

func TestArenaPlaysInAWindow(t *testing.T) {
	d, game := StartDisplay(t, 1), command("arena", "-size", "480x270")
	Start(t, game)
	d.Focus("Arena")
	// The window is in the middle of the display.
	window := image.Rect(-240, -125, 240, 135).Add(image.Pt(DisplayWidth/2, DisplayHeight/2))
	shows := func(name, title string, atLeast int, matches func(color.NRGBA) bool) {
		Eventually(t, "the "+name+" screen", func() bool {
			m, n := d.Picture(), 0
			for i := range window.Dx() * window.Dy() {
				if matches(m.NRGBAAt(window.Min.X+i%window.Dx(), window.Min.Y+i/window.Dx())) {
					n++
				}
			}
			if *screenshots != "" {
				writePNG(t, filepath.Join(*screenshots, name+".png"), DisplayWidth, DisplayHeight, m.At)
			}
			return n >= atLeast && d.Xdo("getwindowname W") == title
		})
	}
	white := func(c color.NRGBA) bool { return min(c.R, c.G, c.B) > 250 }
	fullHealth := func(c color.NRGBA) bool { return c == color.NRGBA{R: 63, G: 218, B: 255, A: 255} }
	shows("title", "Arena", 1500, white)
	d.Xdo("mousemove --window W 400 60 mousedown 1 keydown d")
	shows("playing", "Arena: playing", 400, fullHealth)
	d.Xdo("mouseup 1 keyup d key Escape")
	shows("paused", "Arena: paused", 500, white)
	d.Xdo("key Escape")
	shows("over", "Arena: game over", 700, func(c color.NRGBA) bool { return c == color.NRGBA{R: 255, G: 80, B: 69, A: 255} })
	Eventually(t, "a restart", func() bool {
		d.Xdo("key Return")
		return d.Xdo("getwindowname W") == "Arena: playing"
	})
	shows("restarted", "Arena: playing", 400, fullHealth)
	d.Xdo("key alt+F4")
	Check(t, game.Wait())
}

func TestTopSeesAShippedGameOnlyIfAsked(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	hidden, seen := command("mipmaps", "-headless", "-size", "64x64"), command("triangle", "-headless", "-size", "64x64")
	seen.Env = append(seen.Env, "SCORIA_TOP=1")
	Start(t, hidden)
	Start(t, seen)
	row := regexp.MustCompile(`(?m)^\d+ .*triangle +[\d.]+ +\d+% +[\d.]+ +[\d.]+ +1 +0 +\d+ of \d+ .*\n +render +[\d.]+ +\d+%`)
	Eventually(t, "the triangle's row", func() bool { return row.MatchString(mustRun(t, ".", "scoria top -once")) })
	Check(t, seen.Process.Signal(os.Interrupt))
	Check(t, seen.Wait())
	if out := mustRun(t, ".", "scoria top -once"); !strings.HasPrefix(out, "No Scoria program") {
		t.Error(out)
	}
}
