package shaders_test

import (
	"embed"
	"encoding/binary"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

type none struct{}

// width loads a kernel. Its workgroup's width tells which source it came from.
func width(fsys fs.FS, name string) (int, error) {
	stages, err := spirv.SourceOf(shaders.GLSL[none](fsys, name)).Load(spirv.Target{})
	if err != nil {
		return 0, err
	}
	return stages[0].GroupSize[0], nil
}

func wantWidth(t *testing.T, fsys fs.FS, name string, want int) {
	t.Helper()
	if got, err := width(fsys, name); got != want {
		t.Errorf("%s: got a width of %d (%v), want %d", name, got, err, want)
	}
}

const (
	kernel = "#version 450\n// The width comes from an include.\n#include \"lib/width.glsl\"\nlayout(local_size_x = WIDTH) in;\nvoid main() {}\n"
	seven  = "#define WIDTH 7\n"
)

// generate returns the SPIR-V of kernel with a width of seven.
func generate(t *testing.T) string {
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("a.comp", kernel, "lib/width.glsl", seven)))
	Check(t, shaders.Generate("", dir))
	return string(Must(os.ReadFile(filepath.Join(dir, "a.comp.spv")))(t))
}

// onlyOnPath leaves PATH with just the named programs.
func onlyOnPath(t *testing.T, programs ...string) {
	dir := t.TempDir()
	for _, name := range programs {
		Check(t, os.Symlink(Must(exec.LookPath(name))(t), filepath.Join(dir, name)))
	}
	t.Setenv("PATH", dir)
}

func TestAShippedProgramNeedsNoCompiler(t *testing.T) {
	spv := generate(t)
	onlyOnPath(t)
	wantWidth(t, Files("s/a.comp", kernel, "s/lib/width.glsl", seven, "s/a.comp.spv", spv), "s/a.comp", 7)
	wantWidth(t, Files("a.comp.spv", spv), "a.comp", 7)
	windows := "\ufeff" + strings.ReplaceAll(strings.Replace(kernel, "The width", "Another comment", 1), "\n", "\r\n")
	wantWidth(t, Files("a.comp", windows, "lib/width.glsl", strings.TrimSpace(seven), "a.comp.spv", spv), "a.comp", 7)
}

func TestStaleSPIRVIsNeverRun(t *testing.T) {
	spv, log := generate(t), CaptureLog(t)
	stale := Files("a.comp", kernel, "lib/width.glsl", "#define WIDTH 9", "a.comp.spv", spv)
	wantWidth(t, stale, "a.comp", 9)
	log.Await(t, "a.comp.spv cannot be used (it is stale")

	onlyOnPath(t)
	flipped := []byte(spv)
	flipped[len(flipped)-10] ^= 1
	for want, fsys := range map[string]fs.FS{
		"it is stale":                   stale,
		"it is corrupt":                 Files("a.comp", kernel, "lib/width.glsl", seven, "a.comp.spv", string(flipped)),
		"install glslang":               Files("a.comp", kernel, "lib/width.glsl", seven),
		"lib/width.glsl, which was not": Files("a.comp", kernel, "a.comp.spv", spv),
	} {
		WantError(t, Err(width(fsys, "a.comp")), "a.comp", want)
	}
}

func TestBothCompilersNameFileAndLine(t *testing.T) {
	for _, compiler := range []string{"glslangValidator", "glslc"} {
		t.Run(compiler, func(t *testing.T) {
			onlyOnPath(t, compiler)
			wantWidth(t, Files("a.comp", kernel, "lib/width.glsl", seven), "a.comp", 7)
			for want, fsys := range map[string]fs.FS{
				"lib/width.glsl:4: 'nope'":    Files("a.comp", kernel, "lib/width.glsl", "/* two\nlines */\n\nint x = nope;\n"+seven),
				"a.comp:6: 'nope'":            Files("a.comp", kernel+"int x = nope;", "lib/width.glsl", "\n\n\n"+seven),
				"a.comp:4: 'late'":            Files("a.comp", "#if 0\n#include \"b\"\n#endif\nint x = late;", "b", "\n\n\n\nint y;"),
				"a.comp:3: ":                  Files("a.comp", kernel),
				"outside the file system":     Files("a.comp", `#include "../b.glsl"`),
				"a.comp:1: Linking compute":   Files("a.comp", ""),
				"a.comp:1: this is not UTF-8": Files("a.comp", "v\x00o\x00"),
				"as this file is not UTF-8":   Files("a.comp", "#include \"gr\xf6\xdfe\"", "größe", seven),
				"a.comp: file does not exist": Files(),
			} {
				WantError(t, Err(width(fsys, "a.comp")), want)
			}
		})
	}
	WantError(t, Err(width(Files("a.txt", kernel), "a.txt")), "must end in .vert, .frag or .comp")
	WantError(t, Err(spirv.SourceOf(shaders.Program[none]{}).Load(spirv.Target{})), "has no files")
}

func TestIncludesAsPeopleWriteThem(t *testing.T) {
	const rest = "\nlayout(local_size_x = WIDTH) in; void main() {}"
	for _, fsys := range []fs.FS{
		Files("a.comp", "  #  include <w.glsl> // why"+rest, "w.glsl", seven),
		Files("a.comp", `#include "größe x\w.glsl"`+rest, "größe x/w.glsl", seven),
		Files("a.comp", "#include \"w\"\n#include \"w\""+rest, "w", "#pragma once\nconst int WIDTH = 7;"),
		Files("a.comp", `#include "v"`+rest, "v", "#ifndef V\n#define V\n#include \"w\"\n#endif", "w", "#include \"v\"\n"+seven),
		Files("a.comp", "/*\n#include \"gone\"\n*/\n#ifdef NEVER\n#include \"gone\"\n#endif\n"+seven+rest),
		Files("a.comp", "// Shift JIS: \x94\\\n#define WIDTH 3 \\\n + 4"+rest),
		Files("a.comp", "// UTF-8: é\\\n#error\n"+seven+rest),
		Files("a.comp", UTF16(binary.LittleEndian, `#include "größe"`+rest), "größe", UTF16(binary.BigEndian, seven)),
		Files("a.comp", "#if 0\n#elif 1 && \\\n 1\n#define WIDTH 3 /* and\n then */ + 4\n#endif"+rest),
	} {
		wantWidth(t, fsys, "a.comp", 7)
	}
}

func TestReadyMadeSPIRV(t *testing.T) {
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("a.comp", "#version 450\nlayout(local_size_x = 5) in; shared int s; void main() { s = 1; }")))
	compile := exec.Command("glslangValidator", "-V", "a.comp", "-o", "a.spv")
	compile.Dir = dir
	Check(t, compile.Run())
	if got := Must(spirv.SourceOf(shaders.SPIRV[none](os.DirFS(dir), "a.spv")).Load(spirv.Target{}))(t)[0].GroupSize; got != [3]int{5, 1, 1} {
		t.Errorf("the group is %v", got)
	}
	good := Must(os.ReadFile(filepath.Join(dir, "a.spv")))(t)
	load := func(data []byte) error {
		return Err(spirv.SourceOf(shaders.SPIRV[none](Files("a.spv", string(data)), "a.spv")).Load(spirv.Target{}))
	}
	badOperand := slices.Clone(good)
	badOperand[len(good)-12] = 0x7f // what the store stores
	WantError(t, load(badOperand), "a.spv: invalid SPIR-V")

	onlyOnPath(t)
	WantError(t, load([]byte("#version 450\nvoid main() {}\n")), "a.spv: not SPIR-V")
	for n := range len(good) {
		WantError(t, load(good[:n]), "a.spv: ")
	}
}

//go:embed testdata/sub/a.comp
var embedded embed.FS

func TestEmbeddedFilesFollowTheirSourceFolder(t *testing.T) {
	log, elsewhere := CaptureLog(t), t.TempDir()
	Check(t, os.CopyFS(elsewhere, Files("testdata/sub/a.comp", "layout(local_size_x = 4) in; void main() {}")))
	sub := Must(fs.Sub(embedded, "testdata/sub"))(t)
	watch := func(p shaders.Program[none]) {
		spirv.SourceOf(p).Watch(Must(spirv.SourceOf(p).Load(spirv.Target{}))(t), func([]spirv.Shader) error { return nil })()
	}

	t.Setenv("SCORIA_SOURCE", elsewhere)
	wantWidth(t, embedded, "testdata/sub/a.comp", 4)
	wantWidth(t, sub, "a.comp", 4)

	t.Setenv("SCORIA_SOURCE", "off")
	wantWidth(t, sub, "a.comp", 3)
	if watch(shaders.GLSL[none](sub, "a.comp")); log.String() != "" {
		t.Errorf("with reloading off, the log has %q", log)
	}

	t.Setenv("SCORIA_SOURCE", "")
	watch(shaders.GLSL[none](sub, "a.comp"))
	watch(shaders.GLSL[none](sub, "a.comp"))
	if strings.Count(log.String(), Must(filepath.Abs("testdata/sub"))(t)+" reload when saved") != 1 {
		t.Errorf("the log has %q", log)
	}
}
