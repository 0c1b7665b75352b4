package samples_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

import . "github.com/scoria/scoria/internal/test/gputest"

const hide64Bits = "TEST_HIDE_64_BITS=1 "

// mustRun fails on a warning of doubles, and the validation layer on a shader that needs a hidden feature.
func TestEveryProgramRunsWithout64BitTypes(t *testing.T) {
	Slow(t)
	const briefly = " -headless -frames 2 -size 32x32"
	arguments := map[string]string{
		"arena":   briefly + " -demo",
		"devices": briefly,
		"dungeon": briefly + " -demo",
		"saxpy":   "",
		"scoria":  " view triangle.obj -neutral" + briefly,
		"tune":    briefly + " -count 20 -trials 1",
	}
	dir := t.TempDir()
	Check(t, os.CopyFS(dir, Files("triangle.obj", triangleOBJ)))
	for _, folder := range programFolders() {
		name := filepath.Base(folder)
		args, special := arguments[name]
		if !special {
			args = briefly + " -count 30"
		}
		t.Run(name, func(t *testing.T) {
			if name == "dungeon" && !Long() {
				t.Skip("its test in a window hides them, and compiling its shaders again is slow")
			}
			if !Full() && name != "arena" && name != "starter" {
				t.Skip("its own test hides them, unless SCORIA_FULL=1")
			}
			mustRun(t, dir, hide64Bits+name+args)
		})
	}
}

// This shows that the other tests would notice a double.
func TestADoubleIsReportedOnBothDevices(t *testing.T) {
	Slow(t)
	dir := t.TempDir()
	source := string(Must(os.ReadFile("saxpy/main.go"))(t))
	source = strings.Replace(source, "in.A * in.X[t.X]", "float32(float64(in.A)*float64(in.X[t.X]) + 0.1)", 1)
	Check(t, os.CopyFS(dir, Files("edited/main.go", source)))

	out, err := run(dir, "TEST_HIDE_64_BITS=0 SCORIA_SOURCE=edited saxpy")
	if err != nil || !strings.Contains(out, doubleWarning) {
		t.Errorf("with doubles, got %v and no warning:\n%s", err, out)
	}
	out, err = run(dir, hide64Bits+"SCORIA_SOURCE=edited saxpy")
	if err != nil || !strings.Contains(out, doubleWarning+", which the device lacks") {
		t.Errorf("without doubles, got %v:\n%s", err, out)
	}
}
