package faults_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// pipe runs a command on some input, and returns its output.
func pipe(t *testing.T, input []byte, name string, args ...string) []byte {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, &log)
	}
	return output
}

var (
	metalEntryPoint = regexp.MustCompile(`(?m)^(\[\[.*\]\] )?(kernel|vertex|fragment) \w+ (\w+)\(`)
	metalMain       = regexp.MustCompile(`\bmain0?\(`)
)

// translateToMetal does with each of a folder's shaders what MoltenVK does, checks the entry point, and returns the sources.
func translateToMetal(t *testing.T, folder string) (sources []string) {
	t.Helper()
	for _, file := range Must(filepath.Glob(filepath.Join(folder, "*.spv")))(t) {
		source := string(pipe(t, nil, "spirv-cross", "--msl", "--msl-version", "30000", file))
		entryPoints := metalEntryPoint.FindAllStringSubmatch(source, -1)
		if len(entryPoints) != 1 || entryPoints[0][3] != "main0" || len(metalMain.FindAllString(source, -1)) != 1 {
			t.Fatalf("want one entry point, main0, and no other function of that name:\n%s", source)
		}
		sources = append(sources, source)
	}
	if len(sources) == 0 {
		t.Fatal("the driver was given no shader")
	}
	return sources
}

func TestNamesDoNotClashWithMetals(t *testing.T) {
	t.Parallel()
	folder := PretendMoltenVK(t)
	d := Open(t)
	type inputs struct{ Simd gpu.Buffer[float32] }
	in := inputs{Simd: BufferOf[float32](t, d, 3)}
	Check(t, compute.Run(d, Program[inputs](`struct uchar4 { float ushort; };
		buffer Simd { float simd[]; };
		float main0(uchar4 vec) { return 2 * vec.ushort; }
		void main() { uchar4 texture2d = uchar4(simd[0]); simd[0] = main0(texture2d); }`), in, 1))
	WantEqual(t, Must(gpu.Read(d, in.Simd))(t), []float32{6})

	source := translateToMetal(t, folder)[0]
	code := strings.Replace(source, "#include <simd/simd.h>", "", 1)
	if clashes := regexp.MustCompile(`\b(uchar4|ushort|simd|vec|texture2d)\b`).FindAllString(code, -1); clashes != nil {
		t.Errorf("%v are Metal's names:\n%s", clashes, source)
	}
}

// The samples reach the engine's other shaders.
func TestTheEnginesShadersTranslateToMetal(t *testing.T) {
	NeedFull(t)
	t.Parallel()
	folder := PretendMoltenVK(t)
	app := openApp(t, engine.Config{Headless: true})
	d := app.Device
	for _, l := range []level{&plainLevel{}, &sceneLevel{}} {
		Check(t, errors.Join(l.load(d), oneFrame(app, l.draw)))
		Check(t, l.check(Must(app.Picture())(t)))
	}

	c := Commands(d)
	for _, size := range [][2]int{{256, 256}, {1001, 999}, {7, 5}} { // one for each of the kernels
		m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: size[0], Height: size[1], Mips: gpu.AllMips}))(t)
		compute.GenerateMips(c, m, compute.Average)
	}
	keys, values := BufferOf[uint32](t, d, 3, 0, 2), BufferOf[float32](t, d, 1, 2, 4)
	sums, kept, count := Zeros[float32](t, d, 3), Zeros[float32](t, d, 3), Zeros[uint32](t, d, 1)
	compute.SortPairs(c, keys, values, compute.SortConfig{})
	compute.Scan(c, sums, values, compute.ScanConfig{})
	compute.Compact(c, kept, count, sums, keys, compute.CompactConfig{})
	compute.Reduce(c, count, keys, compute.Max, compute.ReduceConfig{})
	WantEqual(t, Result(t, d, c, kept.Slice(0, 2)), []float32{2, 6})
	WantEqual(t, Must(gpu.Read(d, count))(t), []uint32{3})
	translateToMetal(t, folder)
}

// buildWithTestSupport builds each main package under some folders with package gputest in it, so that it heeds SCORIA_MOLTENVK.
func buildWithTestSupport(t *testing.T, patterns ...string) (programs []string) {
	work, bin := t.TempDir(), t.TempDir()
	extra := filepath.Join(work, "pretend.go")
	Check(t, os.WriteFile(extra, []byte("package main\nimport _ \"github.com/scoria/scoria/internal/test/gputest\""), 0o600))
	listing := pipe(t, nil, "go", append([]string{"list", "-f", `{{if eq .Name "main"}}{{.Dir}}{{end}}`}, patterns...)...)
	added := map[string]string{}
	for folder := range strings.Lines(string(listing)) {
		added[filepath.Join(strings.TrimSpace(folder), "pretend.go")] = extra
	}
	overlay := filepath.Join(work, "overlay.json")
	Check(t, os.WriteFile(overlay, Must(json.Marshal(map[string]map[string]string{"Replace": added}))(t), 0o600))
	pipe(t, nil, "go", append([]string{"build", "-overlay", overlay, "-ldflags=-s -w", "-o", bin}, patterns...)...)
	return Must(filepath.Glob(filepath.Join(bin, "*")))(t)
}

func TestTheSamplesShadersTranslateToMetal(t *testing.T) {
	NeedFull(t)
	t.Parallel()
	const briefly = "-headless -frames 2 -size 64x64"
	arguments := map[string]string{
		"arena":   briefly + " -demo",
		"devices": briefly + " -equal",
		"saxpy":   "",
		"scoria":  "view triangle.obj -neutral " + briefly,
		"starter": briefly,
		"tune":    briefly + " -count 20 -trials 1 -screenshot chart.png",
	}
	for _, program := range buildWithTestSupport(t, "../../../samples/...", "../../../cmd/scoria/...") {
		name := strings.TrimSuffix(filepath.Base(program), ".exe")
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			Check(t, os.CopyFS(folder, Files("triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")))
			args, special := arguments[name]
			if !special {
				args = briefly + " -count 300"
			}
			cmd := exec.Command(program, strings.Fields(args)...)
			cmd.Dir, cmd.Env = folder, append(os.Environ(), "SCORIA_MOLTENVK="+folder)
			if log, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, log)
			}
			t.Logf("%d shaders", len(translateToMetal(t, folder)))
		})
	}
}
