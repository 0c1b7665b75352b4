package shaders

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"runtime"
	"strings"

	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
	"github.com/scoria/scoria/shaders/internal/registry"
)

// An entryPoint is the Go function of one shader stage.
type entryPoint struct {
	path, name string
	stage      ir.Stage
	err        error
}

func entryPointOf(function reflect.Value, stage ir.Stage) entryPoint {
	if function.IsNil() {
		return entryPoint{err: errors.New("the shader function is nil")}
	}
	e := entryPoint{stage: stage}
	e.path, e.name = registry.SplitName(runtime.FuncForPC(function.Pointer()).Name())
	if !token.IsIdentifier(e.name) {
		e.err = fmt.Errorf("%s is a function literal, a method or generic, so its source cannot be found; "+
			"call it from a plain top-level function, and make that the shader", e.name)
	}
	return e
}

func (e entryPoint) compile(program *gosource.Program, r request) (spirv.Shader, error) {
	shader, err := gocompiler.Compile(program, e.name, e.stage, r.target)
	if err != nil {
		return spirv.Shader{}, err
	}
	if r.inspect != nil {
		return spirv.Shader{Hash: shader.Fingerprint, Traits: shader.Traits(program, *r.inspect)}, nil
	}
	return r.finish(shader, e.path)
}

// finish logs a compiled shader's warnings, and writes its SPIR-V. Roots are the packages of the user's entry points.
func (r request) finish(shader *gocompiler.Shader, roots ...string) (_ spirv.Shader, err error) {
	if r.previous != nil {
		for _, root := range roots {
			warnIfRestartNeeded(root, shader.Reached)
		}
	}
	if shader.Warning != "" {
		warnOnce(shader.Warning)
	}
	name := strings.Join(shader.Names, "+")
	lines := shader.Lines
	compiled := shader.Module // and not the shader, which holds the whole syntax tree
	stage := spirv.Shader{
		File:       name,
		Hash:       shader.Fingerprint,
		Target:     r.target,
		Sites:      shader.Sites,
		Parameters: compiled.Parameters,
		AreSmall:   compiled.AreSmall,
		ArrayUses:  compiled.ArrayUses(),
	}
	stage.ReportCostsEarlyTests = compiled.ReportCostsEarlyTests()
	stage.Locate = func(identifier string) string { return cmp.Or(lines[identifier], lines[""]) }
	stage.Variant = func(variant spirv.Variant) (*spirv.Module, error) {
		module, err := emit(compiled, variant)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", lines[""], name, err)
		}
		return module, nil
	}
	stage.Module, err = stage.Variant(spirv.Variant{Small: true})
	return stage, err
}

// emit returns one variant as a reflected module. Its buffers get the host's layouts back, since the SPIR-V may see
// them as plain words.
func emit(compiled *ir.Module, variant spirv.Variant) (*spirv.Module, error) {
	specialization := ir.Specialization{
		Formats:  map[string]uint32{},
		Uniforms: map[string]uint32{},
		Small:    variant.Small,
		Draw:     variant.Draw,
	}
	maps.Copy(specialization.Uniforms, variant.Constants)
	for name, f := range variant.Formats {
		specialization.Formats[name] = spirv.ImageFormatNumber(format.Of(f).GLSL)
		specialization.Uniforms[name+spirv.FormatSuffix] = uint32(f)
	}
	code, err := compiled.Emit(specialization)
	if err != nil {
		return nil, err
	}
	module, err := spirv.Reflect(code)
	if err != nil {
		return nil, err
	}
	module.Cooperative = compiled.HasBarrier
	layouts := compiled.Layouts()
	for _, r := range module.Resources {
		for i := 0; r.Block != nil && i < len(r.Block.Fields); i++ {
			member := &r.Block.Fields[i]
			member.Type = cmp.Or(layouts[member.Name], member.Type)
		}
	}
	return module, nil
}
