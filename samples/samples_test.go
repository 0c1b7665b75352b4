// Package samples_test runs the samples and the scoria tool as their users do.
package samples_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// run runs a command line in a folder, under validation. Words such as A=b set the environment.
//
// There is time to run each sample only once, so that is on the stricter device, without 64-bit types. The full tests use both.
func run(dir, line string) (string, error) {
	words, env := strings.Fields(line), append(os.Environ(), "SCORIA_VALIDATE=1", "SCORIA_CACHE=off", "DISPLAY=", "WAYLAND_DISPLAY=")
	if !Full() {
		env = append(env, "TEST_HIDE_64_BITS=1")
	}
	for strings.Contains(words[0], "=") {
		env, words = append(env, words[0]), words[1:]
	}
	program, err := builders[words[0]]()
	if err != nil {
		return "", err
	}
	cmd := exec.Command(program, words[1:]...)
	cmd.Dir, cmd.Env = dir, env
	out, err := cmd.CombinedOutput()
	return string(out), err
}

const doubleWarning = "this computes in float64"

func mustRun(t *testing.T, dir, line string) string {
	t.Helper()
	out, err := run(dir, line)
	if err != nil || strings.Contains(out, doubleWarning) {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return out
}

func readPNG(t *testing.T, path ...string) image.Image {
	file := Must(os.Open(filepath.Join(path...)))(t)
	defer file.Close()
	return Must(png.Decode(file))(t)
}

func writePNG(t *testing.T, path string, width, height int, at func(x, y int) color.Color) {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.Set(i%width, i/width, at(i%width, i/width))
	}
	file := Must(os.Create(path))(t)
	Check(t, png.Encode(file, m))
	Check(t, file.Close())
}

// mean returns the average of red, green and blue, from 0 to 255, over a square.
func mean(m image.Image, x, y, radius int) (rgb [3]float64) {
	side := 2*radius + 1
	for i := range side * side {
		r, g, b, _ := m.At(x-radius+i%side, y-radius+i/side).RGBA()
		for c, v := range [3]uint32{r, g, b} {
			rgb[c] += float64(v) / 257 / float64(side*side)
		}
	}
	return rgb
}

func count(m image.Image, matches func(rgb [3]float64) bool) (pixels int) {
	size := m.Bounds().Size()
	for i := range size.X * size.Y {
		if matches(mean(m, i%size.X, i/size.X, 0)) {
			pixels++
		}
	}
	return pixels
}

// picture runs a sample with no compiler on PATH, checks its stats, and returns its last frame.
func picture(t *testing.T, dir, sample string, frames int, args string, passes ...string) image.Image {
	mustRun(t, dir, fmt.Sprintf("PATH= %s -headless -frames %d -size 320x180 -screenshot out.png -stats out.json %s", sample, frames, args))
	var stats struct {
		Device  string
		Frames  int
		CPU     float64 `json:"cpu_ms_p50"`
		CPUSlow float64 `json:"cpu_ms_p99"`
		GPU     float64 `json:"gpu_ms_p50"`
		Allocs  float64 `json:"allocs_per_frame"`
		Submits float64 `json:"submits_per_frame"`
		Bytes   int     `json:"gpu_bytes"`
		Passes  []struct{ Name string }
	}
	Check(t, json.Unmarshal(Must(os.ReadFile(filepath.Join(dir, "out.json")))(t), &stats))
	// The process's count also has the runtime's few allocations for a new thread; any of the frame's own would make it 1.
	if stats.Device == "" || stats.Frames != frames || stats.Submits != 1 || stats.Allocs >= 0.5 || stats.Bytes < 320*180*4 ||
		stats.CPU <= 0 || stats.CPUSlow < stats.CPU || stats.GPU <= 0 || len(stats.Passes) != len(passes) {
		t.Fatalf("the stats are %+v", stats)
	}
	for i, pass := range stats.Passes {
		if pass.Name != passes[i] {
			t.Errorf("pass %d is %q, want %q", i, pass.Name, passes[i])
		}
	}
	return readPNG(t, dir, "out.png")
}

func TestTriangle(t *testing.T) {
	m := picture(t, t.TempDir(), "triangle", 61, "", "render")
	for corner := range 3 { // after one second it has turned half a radian
		sin, cos := math.Sincos(math.Pi/2 + 2*math.Pi/3*float64(corner) + 0.5)
		// Halfway to a corner, that corner weighs 2/3 and the others 1/6.
		for c, got := range mean(m, 160+int(math.Round(36*cos-0.5)), 90-int(math.Round(36*sin+0.5)), 0) {
			if want := 255 * Encode(map[bool]float64{true: 2.0 / 3, false: 1.0 / 6}[c == corner]); math.Abs(got-want) > 3 {
				t.Errorf("corner %d, channel %d: got %.0f, want %.0f", corner, c, got, want)
			}
		}
	}
}

func TestParticles(t *testing.T) {
	Slow(t)
	// Its frames are slow enough for the runtime to start threads, whose allocations can reach the limit of a shorter run.
	m := picture(t, t.TempDir(), "particles", 121, "-count 20001",
		"nodes", "lights", "deform", "cull", "lamp shadows", "probes", "BVH", "sparks", "smoke", "flames", "fireworks", "billboards",
		"depth prepass", "light", "blended", "copy", "occlusion", "stars", "blend billboards", "bloom", "toneMap")
	core, fire, sparks, space := mean(m, 160, 57, 2), mean(m, 64, 132, 2), mean(m, 267, 137, 1), mean(m, 160, 5, 4)
	arms := count(m, func(c [3]float64) bool { return c[2] > 100 && c[2] > 1.2*c[0] })
	if core[0] < 200 || core[0] <= core[2] || fire[0] < 200 || fire[0] < 1.5*fire[2] || sparks[0] < 200 || arms < 500 || space[2] > 35 {
		t.Errorf("want a bright yellow core, an orange fire, sparks, blue arms and dark space; got %.0f, %.0f, %.0f, %d and %.0f", core, fire, sparks, arms, space)
	}
}

func TestTuneListsItsTrialsAndThenRemembers(t *testing.T) {
	Slow(t)
	dir := t.TempDir()
	line := "SCORIA_CACHE=" + dir + " tune -count 20 -trials 3"
	if first, second := mustRun(t, dir, line), mustRun(t, dir, line); !strings.Contains(first, "3 of 576 variants") || strings.Count(first, "across=") != 3 ||
		!strings.Contains(second, "Remembered") {
		t.Errorf("%s\nand then\n%s", first, second)
	}
}

func TestTuneChartsItsWinner(t *testing.T) {
	Slow(t)
	m := picture(t, t.TempDir(), "tune", 61, "-count 20 -trials 1", "canvas")
	// Within margins of 9 pixels, a lone bar is four fifths of the width and 14 margins high.
	if orange := count(m, func(c [3]float64) bool { return c[0] > 250 && c[2] < 5 }); orange != 241*126 {
		t.Errorf("the bar has %d whole pixels, want %d", orange, 241*126)
	}
}

func TestSaxpyRunsWithAnEmptyEnvironment(t *testing.T) {
	cmd := exec.Command(mustBuild(t, "saxpy"))
	cmd.Dir, cmd.Env = t.TempDir(), DriverEnvironment()
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "[1 3 5 7] ... [1.999999e+06]") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestPlayground(t *testing.T) {
	m := picture(t, t.TempDir(), "playground", 61, "", "picture")
	red := count(m, func(c [3]float64) bool { return c[0] > 1.5*c[1] })
	if sky := mean(m, 10, 2, 1); red < 2000 || red > 12000 || sky[2] < sky[1] {
		t.Errorf("want a red blob under a blue sky; %d pixels are red, and the sky is %.0f", red, sky)
	}
}

func TestFlockRepeats(t *testing.T) {
	Slow(t)
	var pictures [2]image.Image
	for i := range pictures {
		pictures[i] = picture(t, t.TempDir(), "flock", 61, "-count 3001", "clear", "Count", "PrefixSum", "Sort", "Fly", "birds")
	}
	// At this size a bird covers about a pixel.
	if lit := count(pictures[0], func(c [3]float64) bool { return max(c[0], c[2]) > 60 }); lit < 2000 || lit > 6000 || !reflect.DeepEqual(pictures[0], pictures[1]) {
		t.Errorf("%d pixels are lit, or two runs differ", lit)
	}
}

func TestFluid(t *testing.T) {
	Slow(t)
	m := picture(t, t.TempDir(), "fluid", 61, "-count 1001 -size 160x90", "sort", "substeps", "FillVolume", "caustics", "spray", "Shade")
	water := count(m, func(c [3]float64) bool { return c[2] > 100 && c[2] > 1.3*c[0] })
	ball := count(m, func(c [3]float64) bool { return c[0] > 150 && c[0] > 1.5*c[2] })
	if water < 500 || water > 6000 || ball < 40 || ball > 400 {
		t.Errorf("want an orange ball in blue water; they have %d and %d pixels", ball, water)
	}
}

// TestSceneSamples takes a few frames only, since these are slow on a software driver.
func TestSceneSamples(t *testing.T) {
	Slow(t)
	for sample, colored := range map[string]func(c [3]float64) bool{
		"scene": func(c [3]float64) bool { return c[1] > c[0] && c[1] > 1.5*c[2] }, // the skinned plants, olive in the low sun
		"cubes": func(c [3]float64) bool { return c[0] > 2*c[1] },
		"ocean": func(c [3]float64) bool { return c[0] < 50 && c[2] > 1.3*c[0] },

		"forest -triangles 1000 -start 12": func(c [3]float64) bool { return c[0] > 120 && c[0] > 2*c[2] }, // the autumn leaves
	} {
		dir := t.TempDir()
		mustRun(t, dir, sample+" -headless -frames 2 -size 320x180 -count 300 -screenshot out.png")
		if n := count(readPNG(t, dir, "out.png"), colored); n < 100 || n > 30_000 {
			t.Errorf("%s has %d pixels of its own colour", sample, n)
		}
	}
}

const triangleOBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"

func TestToolViewsAModel(t *testing.T) {
	Slow(t)
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("models/é.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n")))
	mustRun(t, dir, "scoria view models/é.obj -neutral -eye 0,0,2.414 -target 0,0,0 -headless -size 64x64 -screenshot out.png")
	m := readPNG(t, dir, "out.png")
	_, _, _, outside := m.At(24, 24).RGBA()
	if inside := mean(m, 40, 24, 0); inside[0] < 200 || inside[1] > 50 || outside != 0 {
		t.Errorf("the top right is %v, and the top left has alpha %d", inside, outside)
	}
}

func checker(x, y int) color.Color { return color.Gray{Y: uint8(255 * ((x + y) % 2))} }

func TestMipmaps(t *testing.T) {
	Slow(t)
	dir := t.TempDir()
	// The far floor shows only the last levels, which are black unless they were made.
	if far := mean(picture(t, dir, "mipmaps", 61, "", "Paint", "mips", "floor"), 160, 42, 1); min(far[0], far[1], far[2]) < 150 {
		t.Errorf("the far floor is %.0f", far)
	}
	writePNG(t, filepath.Join(dir, "board.png"), 2048, 1024, checker)
	if near := mean(picture(t, dir, "mipmaps", 61, "board.png", "floor"), 160, 150, 0); math.Abs(near[2]-188) > 3 {
		t.Errorf("a fine checkerboard shows as %.0f, not as half the light", near)
	}
}

func TestToolWritesMips(t *testing.T) {
	dir := t.TempDir()
	writePNG(t, filepath.Join(dir, "board.png"), 10, 6, checker)
	mustRun(t, dir, "scoria mips board.png -o out/deep")
	for level, size := range []image.Point{{10, 6}, {5, 3}, {2, 1}, {1, 1}} {
		m := readPNG(t, dir, "out", "deep", fmt.Sprint(level, ".png"))
		if want := float64(188 * min(level, 1)); m.Bounds().Size() != size || math.Abs(mean(m, 0, 0, 0)[1]-want) > 1.01 {
			t.Errorf("level %d is %v and starts with %v", level, m.Bounds(), m.At(0, 0))
		}
	}
}

func TestToolCompilesShadersAndListsDevices(t *testing.T) {
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("src/a.comp", `#include "../b.glsl"`, "b.glsl", "void main() {}")))
	mustRun(t, dir, "scoria shader -o out src/a.comp")
	if out, err := exec.Command("spirv-val", "--target-env", "vulkan1.3", filepath.Join(dir, "out", "a.comp.spv")).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	mustRun(t, dir, "PATH= scoria shader -o out src") // up to date, so no compiler is needed

	name := Open(t).Info().Name
	if out := mustRun(t, dir, "scoria info"); !strings.Contains(out, "In use: "+name) || !strings.Contains(out, "glslang") {
		t.Errorf("info says:\n%s", out)
	}
}

func TestToolCompilesGoPackages(t *testing.T) {
	dir, folders := t.TempDir(), Must(filepath.Abs("flock"))(t)+" "+Must(filepath.Abs("../internal/pipeline/testdata/user"))(t)
	mustRun(t, dir, "scoria shader -o out "+folders)
	var names []string
	for _, file := range Must(filepath.Glob(filepath.Join(dir, "out", "*")))(t) {
		names = append(names, strings.TrimSuffix(filepath.Base(file), ".spv"))
		if out, err := exec.Command("spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", file).CombinedOutput(); err != nil {
			t.Errorf("%s: %v: %s", file, err, out)
		}
	}
	WantEqual(t, names, strings.Fields("BirdFragment.frag BirdVertex.vert Count.comp Fly.comp PrefixSum.comp Scale.comp Sort.comp Spawn.comp"))
}

func TestAProgramWhoseSourceIsBrokenRunsAsItWasBuilt(t *testing.T) {
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("maps/main.go", saxpyWithAMap)))
	out := mustRun(t, dir, "SCORIA_SOURCE=maps saxpy")
	if !strings.Contains(out, "main.go:3:44: a GPU has no maps") || !strings.Contains(out, "[1 3 5 7]") {
		t.Errorf("want the compiler's error and the right result:\n%s", out)
	}
}

const saxpyWithAMap = `package main
import "github.com/scoria/scoria/shaders/sl"
func saxpy(t sl.Thread, in struct{}) { _ = map[int]int{} }`

func TestBadInputGivesOneClearError(t *testing.T) {
	Slow(t)
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files(
		"text.png", "not a picture", "bad.comp", "\nvoid main() { oops; }",
		"broken/triangle.vert", "void main() {", "broken/triangle.frag", "void main() {}",
		"misfit/triangle.vert", "uniform P { vec4 corner; }; void main() { gl_Position = corner; }", "misfit/triangle.frag", "void main() {}",
		"partial/triangle.vert", "void main() {}",
		"maps/main.go", saxpyWithAMap,
		"plain/a.go", "package a",
	)))
	writePNG(t, filepath.Join(dir, "0.png"), 2, 2, checker)
	writePNG(t, filepath.Join(dir, "wide.png"), 70000, 1, checker)
	const once, noDriver = " -headless -frames 1", "VK_ICD_FILENAMES=none VK_DRIVER_FILES=none "
	for line, want := range map[string]string{
		noDriver + "triangle" + once:              "no Vulkan driver",
		noDriver + "scoria info":                  "mesa-vulkan-drivers",
		"VK_LAYER_PATH=none triangle" + once:      "install vulkan-validationlayers",
		"SCORIA_DEVICE=voodoo triangle" + once:    `no device's name holds "voodoo"`,
		"SCORIA_SOURCE=broken triangle" + once:    "triangle.vert:",
		"SCORIA_SOURCE=misfit triangle" + once:    "triangle.vert:1: main.Inputs has no field Corner",
		"SCORIA_SOURCE=partial triangle" + once:   "triangle.frag: no such file",
		"triangle -frames 1":                      "no display",
		"triangle -size 0x10" + once:              "at least 1",
		"triangle -size 99999x10" + once:          "past the device's limit",
		"particles -count 99999999999" + once:     "the device's limit",
		"fluid -count 99999999999" + once:         "the device's limit",
		"forest -triangles 5" + once:              "from 1000 to 250000",
		"mipmaps" + once + " gone/a.png":          "gone/a.png",
		"mipmaps" + once + " text.png":            "text.png is not a PNG, JPEG",
		"scoria mips -o out wide.png":             "wide.png is 70000x1",
		"scoria mips -o . 0.png":                  "would overwrite",
		"scoria mips 0.png":                       "takes -o DIR",
		"scoria shader bad.comp":                  "bad.comp:2: 'oops'",
		"scoria shader -o out broken misfit gone": "would both be written",
		"scoria shader maps":                      "maps/main.go:3:44: a GPU has no maps",
		"scoria shader plain":                     "no Go function with the signature of a shader",
		"scoria view -headless text.png":          "text.png is not a glTF, GLB or OBJ model",
		"scoria view -eye 1,2 a.glb":              "3 finite numbers",
		"scoria paint":                            `"paint" is not a command`,
	} {
		if out, err := run(dir, line); err == nil || !strings.Contains(out, want) || strings.Contains(out, "goroutine ") {
			t.Errorf("%s: got %v, want a failure that says %q:\n%s", line, err, want, out)
		}
	}
}
