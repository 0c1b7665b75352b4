// Package scoria_test holds the rules that span the module.
package scoria_test

import (
	"bytes"
	"debug/elf"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

const module = "github.com/scoria/scoria/"

// rows runs from the top of the engine to the bottom.
var rows = [][]string{
	{"samples", "cmd", "internal/test"}, {"engine"}, {"render/lit", "render/canvas"}, {"internal/shading", "internal/quads"},
	{"render"}, {"compute"}, {"gpu"}, {"internal"}, {"internal/intrinsic"},
	{"shaders", "assets"}, {"internal/vk", "internal/spirv", "internal/reload", "internal/texture"},
	{"internal/atomicfile", "internal/cachedir", "internal/finite", "internal/format", "internal/handle", "internal/hrtime", "internal/layout", "internal/parallel", "internal/termtext"},
}

// place returns the row of a package, and its folder there.
func place(pkg string) (row int, folder string) {
	for i, folders := range rows {
		for _, f := range folders {
			if (pkg == f || strings.HasPrefix(pkg, f+"/")) && len(f) > len(folder) {
				row, folder = i, f
			}
		}
	}
	return row, folder
}

func goTool(t *testing.T, env string, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), env)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestPackagesImportOnlyDownwards(t *testing.T) {
	edges := 0
	for line := range strings.Lines(goTool(t, "CGO_ENABLED=1", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		names := strings.Fields(line)
		pkg := strings.TrimPrefix(names[0], module)
		row, folder := place(pkg)
		if folder == "" && len(names) > 1 {
			t.Errorf("%s is in no row of the layout", pkg)
		}
		for _, name := range names[1:] {
			imported, ours := strings.CutPrefix(name, module)
			if strings.Contains(name, "glfw") && pkg != "engine/internal/window" {
				t.Errorf("%s imports GLFW", pkg)
			}
			if pair := pkg + " " + imported; pair == "engine engine/scene" || pair == "engine/scene engine" {
				t.Errorf("%s imports %s", pkg, imported)
			}
			if !ours {
				continue
			}
			edges++
			otherRow, otherFolder := place(imported)
			isProgram := folder == "samples" || folder == "cmd"
			if otherRow <= row && otherFolder != folder || isProgram && slices.Contains(strings.Split(imported, "/"), "internal") {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
	if edges == 0 {
		t.Fatal("no imports were found")
	}
}

func TestOnlyTheWindowUsesCgo(t *testing.T) {
	got := strings.Fields(goTool(t, "CGO_ENABLED=1", "list", "-f", "{{if .CgoFiles}}{{.ImportPath}}{{end}}", "./..."))
	if want := []string{module + "engine/internal/window"}; !slices.Equal(got, want) {
		t.Errorf("cgo is used by %v, want %v", got, want)
	}
}

func TestProgramsRunWithoutCgo(t *testing.T) {
	Slow(t)
	bin := t.TempDir()
	goTool(t, "CGO_ENABLED=0", "build", "-ldflags=-s", "-o", bin, "./samples/saxpy", "./samples/triangle")
	run := func(program string, args ...string) (string, error) {
		cmd := exec.Command(filepath.Join(bin, program), args...)
		cmd.Env = append(os.Environ(), "SCORIA_VALIDATE=1", "SCORIA_CACHE=off", "SCORIA_TOP=0")
		out, err := cmd.CombinedOutput()
		return string(out), err
	}

	if out, err := run("saxpy"); err != nil {
		t.Errorf("a compute program: %v\n%s", err, out)
	}

	path := filepath.Join(bin, "triangle.png")
	if out, err := run("triangle", "-headless", "-frames", "2", "-size", "32x32", "-screenshot", path); err != nil {
		t.Fatalf("a headless game: %v\n%s", err, out)
	}
	picture := Must(png.Decode(bytes.NewReader(Must(os.ReadFile(path))(t))))(t)
	if picture.At(16, 16) == picture.At(0, 0) {
		t.Error("the middle of the picture has the background's colour")
	}

	out, err := run("triangle")
	if err == nil || !strings.Contains(out, "a window needs cgo") || !strings.Contains(out, "install") {
		t.Errorf("asking for a window: %v\n%s", err, out)
	}

	if runtime.GOOS != "linux" {
		return
	}
	program := Must(elf.Open(filepath.Join(bin, "triangle")))(t)
	defer program.Close()
	for _, library := range Must(program.ImportedLibraries())(t) {
		if !slices.Contains([]string{"libc.so.6", "libdl.so.2", "libpthread.so.0"}, library) {
			t.Errorf("the game needs %s", library)
		}
	}
}

// The particles sample imports assets, for its shapes, and loads no model.
func TestDecodersAreLinkedOnlyWhereUsed(t *testing.T) {
	if !Full() || runtime.GOOS != "linux" {
		t.Skip("it links a program and reads it as ELF; set SCORIA_FULL=1 on Linux")
	}
	path := filepath.Join(t.TempDir(), "particles")
	goTool(t, "CGO_ENABLED=0", "build", "-o", path, "./samples/particles")
	program := Must(elf.Open(path))(t)
	defer program.Close()
	hasShapes := false
	for _, symbol := range Must(program.Symbols())(t) {
		hasShapes = hasShapes || strings.HasSuffix(symbol.Name, "/assets.Sphere")
		for _, decoder := range []string{"draco", "meshopt", "tangent", "ktx2", "etc1s", "uastc", "bcn", "tga", "bmp", "restart", "metadata", "icc"} {
			if strings.Contains(symbol.Name, "/assets/internal/"+decoder+".") {
				t.Errorf("the program has %s", symbol.Name)
			}
		}
	}
	if !hasShapes {
		t.Error("the program does not use package assets, so it shows nothing about its decoders")
	}
}

func TestTheShaperIsLinkedOnlyForText(t *testing.T) {
	const library = "github.com/go-text/typesetting/"
	if imports := goTool(t, "CGO_ENABLED=1", "list", "-deps", "./engine", "./engine/scene"); strings.Contains(imports, library) {
		t.Error("the engine imports go-text")
	}
	if runtime.GOOS != "linux" {
		t.Skip("it reads programs as ELF")
	}
	Slow(t)
	linkedBytes := func(flags ...string) (size uint64) {
		path := filepath.Join(t.TempDir(), "program")
		goTool(t, "CGO_ENABLED=0", slices.Concat([]string{"build", "-ldflags=-w", "-o", path}, flags, []string{"./render/canvas/testdata/linking"})...)
		program := Must(elf.Open(path))(t)
		defer program.Close()
		for _, symbol := range Must(program.Symbols())(t) {
			if strings.HasPrefix(symbol.Name, library) {
				size += symbol.Size
			}
		}
		return size
	}
	// The library's init functions are always linked.
	if shapes, text := linkedBytes(), linkedBytes("-tags=text"); shapes > 16<<10 || text < 500<<10 {
		t.Errorf("go-text has %d bytes in a program of shapes, and %d in one with text", shapes, text)
	}
}
