package samples_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// builders has a function for each program, by name. It builds that once, as it would ship: without its source paths.
var builders = map[string]func() (path string, err error){}

func TestMain(m *testing.M) {
	here, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	for _, folder := range programFolders() {
		builders[filepath.Base(folder)] = sync.OnceValues(func() (string, error) { return buildProgram(here, folder) })
	}
	m.Run()
}

// programFolders lists the samples, the tool and the starter game.
func programFolders() []string {
	mains, _ := filepath.Glob("*/main.go")
	folders := []string{"../cmd/scoria", "../cmd/scoria/starter"}
	for _, file := range mains {
		folders = append(folders, "./"+filepath.Dir(file))
	}
	return folders
}

// buildProgram keeps it between runs, so that the go command links it again only if it has changed.
func buildProgram(samples, folder string) (string, error) {
	root := filepath.Dir(samples)
	bin := filepath.Join(root, "build", "test-programs")
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return "", err
	}
	added := map[string]string{filepath.Join(samples, folder, "hide64.go"): filepath.Join(samples, "testdata", "hide64.go")}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": added})
	if err != nil {
		return "", err
	}
	path := filepath.Join(bin, filepath.Base(folder))
	overlayFile := path + "-overlay.json"
	if err := os.WriteFile(overlayFile, overlay, 0o644); err != nil {
		return "", err
	}
	cmd := exec.Command("go", "build", WithoutSourcePaths(root), "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayFile, "-o", bin, folder)
	cmd.Dir = samples
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
}

func mustBuild(t testing.TB, name string) (path string) {
	t.Helper()
	return Must(builders[name]())(t)
}
