package shaders

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/internal/atomicfile"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders/internal/glsl"
)

// Compilers returns the paths of the GLSL compilers on PATH. The first is the one in use.
func Compilers() []string { return glsl.Compilers() }

// Generate compiles GLSL files, and the GLSL and Go shaders in folders, each to name.spv in outDir, or
// beside the source if outDir is empty. It is what scoria shader runs. A Go function F becomes F.comp.spv,
// F.vert.spv or F.frag.spv. A .spv file that was made from the same GLSL is left alone, so output does
// not change with the compiler's version.
func Generate(outDir string, paths ...string) error {
	var errs []error
	sources := map[string]string{} // by output
	for _, path := range paths {
		jobs, err := shadersAt(path)
		errs = append(errs, termtext.BlockError(err, path))
		for _, job := range jobs {
			output := filepath.Join(cmp.Or(outDir, filepath.Dir(job.name)), filepath.Base(job.name))
			if other, taken := sources[output]; taken && other != job.name {
				errs = append(errs, termtext.Error(fmt.Errorf("%s and %s would both be written to %s.spv", other, job.name, output)))
				continue
			}
			sources[output] = job.name
			errs = append(errs, termtext.BlockError(job.writeTo(output), job.name, output, path, outDir))
		}
	}
	return errors.Join(errs...)
}

// A generateJob compiles one shader to a path, with .spv added.
type generateJob struct {
	name    string
	writeTo func(output string) error
}

func glslJob(file string) generateJob {
	return generateJob{name: file, writeTo: func(output string) error { return generateFile(file, output) }}
}

func shadersAt(path string) ([]generateJob, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.IsDir() && filepath.Ext(path) == ".go":
		return nil, fmt.Errorf("%s is part of a package; name its folder, %s", path, filepath.Dir(path))
	case !info.IsDir():
		return []generateJob{glslJob(filepath.Clean(path))}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	jobs, err := goShadersIn(path)
	for _, entry := range entries {
		if !entry.IsDir() && glsl.Stage(entry.Name()) != "" {
			jobs = append(jobs, glslJob(filepath.Join(path, entry.Name())))
		}
	}
	if err == nil && jobs == nil {
		err = fmt.Errorf("%s has no .vert, .frag or .comp files, and no Go function with the signature of a shader", path)
	}
	return jobs, err
}

func generateFile(path, output string) error {
	if err := checkGLSLName(path); err != nil {
		return err
	}
	unit, err := glsl.Expand(filepath.ToSlash(path), os.ReadFile)
	if err != nil {
		return err
	}
	if _, spvUnusable := readPrecompiled(output, unit.Hash(), os.ReadFile); spvUnusable == nil {
		return nil
	}
	code, err := unit.Compile()
	if err != nil {
		return err
	}
	if _, err := spirv.Reflect(code); err != nil {
		return fmt.Errorf("%s:1: %w", path, err)
	}
	return writeSPIRV(output, spirv.Bytes(code))
}

func writeSPIRV(output string, code []byte) error {
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(output+".spv", code)
}
