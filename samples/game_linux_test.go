package samples_test

import (
	"flag"
	"image"
	"image/color"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

var screenshots = flag.String("screenshots", "", "a folder in which to leave pictures of the games' screens")

func command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(mustBuild(t, program), args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "SCORIA_CACHE=off"), os.Stderr
	return cmd
}

func TestArenaPlaysInAWindow(t *testing.T) {
	if !Full() && *screenshots == "" {
		t.Skip("this plays a whole life in real time; SCORIA_FULL=1 runs it")
	}
	d, game := StartDisplay(t, 1), command(t, "arena", "-size", "480x270")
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
	Slow(t)
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	hidden, seen := command(t, "mipmaps", "-headless", "-size", "64x64"), command(t, "triangle", "-headless", "-size", "64x64")
	seen.Env = append(seen.Env, "SCORIA_TOP=1")
	mustBuild(t, "scoria") // before the clock runs
	Start(t, hidden)
	Start(t, seen)
	row := regexp.MustCompile(`(?m)^\d+ .*triangle +[\d.]+ +\d+% +[\d.]+ +[\d.]+ +1 +0 +\d+ of \d+ .*\n +render +[\d.]+ +\d+%`)
	Eventually(t, "the triangle's row", func() bool { return row.MatchString(mustRun(t, ".", "scoria top -once")) })
	Check(t, seen.Process.Signal(os.Interrupt))
	WantError(t, seen.Wait(), "exit status 130")
	if out := mustRun(t, ".", "scoria top -once"); !strings.HasPrefix(out, "No Scoria program") {
		t.Error(out)
	}
}

func TestTheViewerExitsWithItsSignalsStatus(t *testing.T) {
	Slow(t)
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("SCORIA_TOP", "1")
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("a.obj", triangleOBJ)))
	viewer := command(t, "scoria", "view", "-headless", "-frames", "1000000", "-size", "8x8", filepath.Join(dir, "a.obj"))
	Start(t, viewer)
	Eventually(t, "the viewer's frames", func() bool {
		table := mustRun(t, ".", "scoria top -once")
		return strings.Contains(table, "scoria view") && strings.Contains(table, "toneMap")
	})
	Check(t, viewer.Process.Signal(syscall.SIGTERM))
	WantError(t, viewer.Wait(), "exit status 143")
}

// contents returns every file in a folder, by name.
func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	for _, path := range Must(filepath.Glob(filepath.Join(dir, "*")))(t) {
		text, _ := os.ReadFile(path) // a folder counts as empty
		files[filepath.Base(path)] = string(text)
	}
	return files
}

func TestOutputsNeverDestroyOtherFiles(t *testing.T) {
	Slow(t)
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files(
		"a.obj", "mtllib a.mtl\nusemtl m\n"+triangleOBJ, "a.mtl", "newmtl m\nmap_Kd skin.png\n", "b.obj", triangleOBJ, "folder.png/x", "",
	)))
	writePNG(t, filepath.Join(dir, "skin.png"), 2, 2, checker)
	Check(t, os.Symlink("b.obj", filepath.Join(dir, "link.png")))
	before := contents(t, dir)
	for line, want := range map[string]string{
		"scoria view -headless -screenshot a.obj a.obj":    "must end in .png",
		"scoria view -headless -stats a.obj b.obj":         "must end in .json",
		"scoria view -headless -screenshot link.png a.obj": "is a link to",
		"scoria view -headless -screenshot skin.png a.obj": "would overwrite",
		"mipmaps -headless -screenshot skin.png skin.png":  "would overwrite",
		"triangle -headless -screenshot folder.png":        "is a folder",
	} {
		out, err := run(dir, line)
		if err == nil || !strings.Contains(out, want) || !maps.Equal(contents(t, dir), before) {
			t.Fatalf("%s: got %v, want no change and a failure that says %q:\n%s", line, err, want, out)
		}
	}
}

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files(
		"0.png", "earlier", "stats.json", "earlier", "Fill.comp.spv", "earlier",
		"a.go", "package a\nimport \"github.com/scoria/scoria/shaders/sl\"\nfunc Fill(t sl.Thread, in struct{}) {}",
	)))
	writePNG(t, filepath.Join(dir, "board.png"), 2, 2, checker)
	before := contents(t, dir)
	runWithNoRoom := func(line string) ([]byte, error) {
		program, args, _ := strings.Cut(line, " ")
		cmd := exec.Command("sh", "-c", `ulimit -f 0; exec "$0" `+args, mustBuild(t, program))
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "SCORIA_CACHE=off", "MESA_SHADER_CACHE_DISABLE=true", "__GL_SHADER_DISK_CACHE=0")
		return cmd.CombinedOutput()
	}
	const oneFrame = "triangle -headless -frames 1 -size 8x8"
	lines := []string{"scoria shader .", oneFrame + " -screenshot 0.png", oneFrame + " -stats stats.json", "scoria mips -o . board.png"}
	// Newer lavapipes keep the device's memory in a file, and so cannot run under the limit at all.
	if out, _ := runWithNoRoom(oneFrame); strings.HasPrefix(string(out), "SIGBUS") {
		t.Log("this driver needs to write files, so only the commands without a device are tried")
		lines = lines[:1]
	}
	for _, line := range lines {
		out, err := runWithNoRoom(line)
		if err == nil || !strings.Contains(string(out), "was not written: file too large") || !maps.Equal(contents(t, dir), before) {
			t.Fatalf("%s: got %v, want no change and a failure:\n%s", line, err, out)
		}
	}
}

func TestNamesReachTheTerminalAsText(t *testing.T) {
	Slow(t)
	const name = "a\x1b[2J\u009b\nforged"
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files(
		name+".obj", "usemtl \x1b\u009b\n"+triangleOBJ, name+".glb", "damaged", name+".png", "damaged", name+".comp", "void main() { oops; }",
	)))
	for _, args := range [][]string{
		{"scoria", "inspect", name + ".obj"},
		{"scoria", "inspect", name + ".glb"},
		{"scoria", "view", "-headless", name + ".glb"},
		{"scoria", "view", "-" + name},
		{"scoria", "mips", "-o", "out", name + ".png"},
		{"scoria", "shader", name + ".comp"},
		{"scoria", "shader", name + ".missing"},
		{"mipmaps", "-headless", name + ".png"},
	} {
		cmd := command(t, args[0], args[1:]...)
		cmd.Dir, cmd.Stderr = dir, nil
		out, _ := cmd.CombinedOutput()
		if regexp.MustCompile("[\x1b\u009b]|\n *forged").Match(out) || !strings.Contains(string(out), "forged") {
			t.Errorf("%q printed %q", args, out)
		}
	}
}
