package shaders

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

var extensions = map[ir.Stage]string{ir.Vertex: ".vert", ir.Fragment: ".frag", ir.Compute: ".comp"}

// bareFileName matches a position at the start of an error line, in a file of the root package.
var bareFileName = regexp.MustCompile(`(?m)^[^/\n:]+\.go:`)

// goShadersIn returns a job for each function in a folder that has the signature of a shader.
func goShadersIn(folder string) (jobs []generateJob, err error) {
	files, err := filesIn(folder)
	if err != nil || !mentions(files, `"`+gosource.SL+`"`) {
		return nil, err
	}
	inFolder := func(err error) error {
		return errors.New(bareFileName.ReplaceAllStringFunc(err.Error(), func(name string) string { return filepath.Join(folder, name) }))
	}
	const root = "command-line-arguments"
	imported := sync.OnceValue(func() map[string]string { return shaderImports(folder) })
	program, err := gosource.Load(root, func(path string) ([]gosource.File, error) {
		switch built, err := findEmbedded(path); {
		case path == root:
			return files, nil
		case built != nil || err != nil:
			return built, err
		case imported()[path] == "":
			return nil, nil
		}
		files, err := filesIn(imported()[path])
		if !mentions(files, ".Register(") {
			return nil, err
		}
		return files, err
	}, nil)
	if err != nil {
		return nil, inFolder(err)
	}
	for _, name := range program.Root.Pkg.Scope().Names() {
		if stage, isShader := gocompiler.StageOf(program.Root.Pkg.Scope().Lookup(name)); isShader {
			jobs = append(jobs, generateJob{
				name: filepath.Join(folder, name+extensions[stage]),
				writeTo: func(output string) error {
					compiled, err := entryPoint{name: name, stage: stage}.compile(program, request{target: spirv.Target{Silent: true}})
					if err != nil {
						return inFolder(err)
					}
					general, err := compiled.Variant(spirv.Variant{})
					if err != nil {
						return inFolder(err)
					}
					return writeSPIRV(output, spirv.Bytes(general.Code))
				},
			})
		}
	}
	return jobs, nil
}

func filesIn(folder string) ([]gosource.File, error) {
	return goFiles(os.DirFS(folder), false, func(name string) bool {
		info, err := fs.Stat(os.DirFS(folder), name)
		return err == nil && info.IsDir()
	})
}

func mentions(files []gosource.File, text string) bool {
	return slices.ContainsFunc(files, func(f gosource.File) bool { return bytes.Contains(f.Text, []byte(text)) })
}

// shaderImports asks the go command for the folder of each dependency that imports package shaders. If that fails the
// map is empty, and a shader that needs such a package gets a compile error.
func shaderImports(folder string) map[string]string {
	self := strings.TrimSuffix(gosource.SL, "/sl")
	template := `{{$p := .}}{{range .Imports}}{{if eq . "` + self + `"}}{{$p.ImportPath}} {{$p.Dir}}{{end}}{{end}}`
	list := exec.Command("go", "list", "-e", "-deps", "-f", template)
	list.Dir = folder
	out, _ := list.Output()
	folders := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[path] = dir
	}
	return folders
}
