// Package scoria_test holds the rules that span the module.
package scoria_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/scoria/scoria/"

// rows runs from the top of the engine to the bottom.
var rows = [][]string{
	{"samples", "cmd", "internal/test"}, {"engine"}, {"render"}, {"compute"}, {"gpu"}, {"internal"}, {"shaders", "assets"}, {"internal/vk", "internal/spirv", "internal/reload"},
	{"internal/atomicfile", "internal/finite", "internal/handle", "internal/hrtime", "internal/termtext"},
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

func TestShadersAndAssetsNeedNoCgo(t *testing.T) {
	goTool(t, "CGO_ENABLED=0", "build", "./shaders/...", "./assets/...")
}
