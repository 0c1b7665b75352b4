package shaders

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/shaders/internal/glsl"
	"github.com/scoria/scoria/shaders/spirv"
)

// Compilers returns the paths of the GLSL compilers on PATH. The first is the one in use.
func Compilers() []string { return glsl.Compilers() }

// Generate compiles GLSL files, and those in folders, each to name.spv in outDir, or beside the
// source if outDir is empty. It is what scoria shader runs. A .spv file that was made from the
// same source is left alone, so output does not change with the compiler's version.
func Generate(outDir string, paths ...string) error {
	var faults []error
	sources := map[string]string{} // by output
	for _, path := range paths {
		files, err := shadersAt(path)
		faults = append(faults, err)
		for _, file := range files {
			output := filepath.Join(cmp.Or(outDir, filepath.Dir(file)), filepath.Base(file))
			if other, taken := sources[output]; taken && other != file {
				faults = append(faults, fmt.Errorf("%s and %s would both be written to %s.spv", other, file, output))
				continue
			}
			sources[output] = file
			faults = append(faults, generateFile(file, output))
		}
	}
	return errors.Join(faults...)
}

func shadersAt(path string) (files []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{filepath.Clean(path)}, nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if !entry.IsDir() && glsl.Stage(entry.Name()) != "" {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && files == nil {
		err = fmt.Errorf("%s has no .vert, .frag or .comp files", path)
	}
	return files, err
}

func generateFile(path, output string) error {
	if err := checkGLSLName(path); err != nil {
		return err
	}
	unit, err := glsl.Expand(filepath.ToSlash(path), os.ReadFile)
	if err != nil {
		return err
	}
	if _, unusable := generated(output, unit.Hash(), os.ReadFile); unusable == nil {
		return nil
	}
	code, err := unit.Compile()
	if err != nil {
		return err
	}
	if _, err := spirv.Reflect(code); err != nil {
		return fmt.Errorf("%s:1: %w", path, err)
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	return os.WriteFile(output+".spv", glsl.Bytes(code), 0o644)
}
