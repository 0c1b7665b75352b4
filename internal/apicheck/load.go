package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// loadPackages compiles the module in dir, and returns its path and the packages that other modules can import.
func loadPackages(dir string) (module string, public []*types.Package, err error) {
	const format = "{{if .GoFiles}}{{.Module.Path}}\t{{.ImportPath}}\t{{.Name}}\t{{.Export}}{{end}}"
	var stderr strings.Builder
	list := exec.Command("go", "list", "-export", "-f", format, "./...")
	list.Dir = dir
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		return "", nil, fmt.Errorf("go list: %w\n%s", err, &stderr)
	}

	exportFiles := map[string]string{}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exportFiles[path])
	})
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		module = fields[0]
		path, name := fields[1], fields[2]
		if name == "main" || isInternal(path) || strings.HasPrefix(path, module+"/samples/") {
			continue
		}
		exportFiles[path] = fields[3]
		pkg, err := compiled.Import(path)
		if err != nil {
			return "", nil, err
		}
		public = append(public, pkg)
	}
	return module, public, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
