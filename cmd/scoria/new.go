package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
)

// starter is a package of this module, so that it is built and tested with it.
//
//go:embed starter/main.go starter/game.go starter/menu.go starter/sky.go starter/game_test.go starter/testdata/moved.png
var starter embed.FS

const engineModule = "github.com/scoria/scoria"

func newGame(args []string) error {
	flags := newFlagSet()
	checkout := flags.String("engine", "", "")
	paths, err := parseInterleaved(flags, args)
	if err != nil {
		return err
	}
	if len(paths) != 1 {
		return usageError("new takes one folder")
	}
	dir, err := filepath.Abs(paths[0])
	if err != nil {
		return err
	}
	if files, _ := os.ReadDir(dir); len(files) > 0 && (len(files) > 1 || files[0].Name() != ".git") {
		return fmt.Errorf("%s is not empty; name a new folder", paths[0])
	}
	mod, sum, err := moduleFiles(moduleName(filepath.Base(dir)), *checkout)
	if err != nil {
		return err
	}
	game, _ := fs.Sub(starter, "starter")
	if err := os.CopyFS(dir, game); err != nil {
		return err
	}
	write := func(name, text string) error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644) }
	if err := errors.Join(write("go.mod", mod), write("go.sum", sum), write(".gitignore", "*.got.png\n*.diff.png\n")); err != nil {
		return err
	}
	tidy := exec.Command("go", "mod", "tidy")
	tidy.Dir = dir
	tidy.Env = append(os.Environ(), "GOWORK=off")
	if out, err := tidy.CombinedOutput(); err != nil && sum == "" { // with a checkout's sums it builds as it is
		for line := range strings.Lines(strings.ReplaceAll(string(out), "\t", "    ")) {
			fmt.Fprintln(os.Stderr, quoteIfNeeded(strings.TrimRight(line, "\r\n")))
		}
		return fmt.Errorf("%s has been written, but go mod tidy failed in it; run that again, or give a checkout with -engine: %w", paths[0], err)
	}
	fmt.Printf("The game is in %s. There, \"go run .\" plays it and \"go test\" tests it. Edit sky.go while it runs.\n", quoteIfNeeded(paths[0]))
	return nil
}

// moduleName makes a valid module path of a folder's name. It avoids the names that Go reserves:
// major versions, and Windows' devices.
func moduleName(folder string) string {
	words := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(folder), -1)
	name := strings.Join(words, "-")
	reserved := regexp.MustCompile(`^(|v\d+|con|prn|aux|nul|com\d|lpt\d)$`)
	if reserved.MatchString(name) {
		name = "game"
	}
	return "example.com/" + name
}

// moduleFiles returns a go.mod and go.sum for a checkout of the engine if there is one, and otherwise for this program's own version.
func moduleFiles(name, checkout string) (mod, sum string, err error) {
	if checkout == "" {
		checkout = findCheckout()
	}
	if checkout == "" {
		mod = "module " + name + "\n\ngo 1.26.0\n"
		if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
			mod += "\nrequire " + engineModule + " " + info.Main.Version + "\n"
		}
		return mod, "", nil
	}
	needs, isCheckout := requirements(checkout)
	if !isCheckout {
		return "", "", fmt.Errorf("%s is not a checkout of %s", checkout, engineModule)
	}
	sums, err1 := os.ReadFile(filepath.Join(checkout, "go.sum"))
	checkout, err2 := filepath.Abs(checkout)
	mod = fmt.Sprintf("module %s\n%s\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n", name, needs, engineModule, checkout)
	return mod, string(sums), errors.Join(err1, err2)
}

// requirements returns the engine's go.mod without its module line.
func requirements(dir string) (rest []byte, isCheckout bool) {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	return rest, string(bytes.TrimSpace(first)) == "module "+engineModule
}

// findCheckout looks where this program was built, unless it came from a module's version, and then at and above the current folder.
func findCheckout() string {
	_, source, _, _ := runtime.Caller(0)
	here, _ := os.Getwd()
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		source = ""
	}
	for _, dir := range []string{source, here} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, isCheckout := requirements(dir); isCheckout {
				return dir
			}
		}
	}
	return ""
}
