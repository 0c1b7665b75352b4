package shaders

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

func (r *description[In]) Wrap(w spirv.Wrapper) spirv.Source {
	o, isGo := r.origin.(goOrigin)
	if !isGo || o.wrapper != nil {
		cause := fmt.Errorf("%v cannot be wrapped: it is not in Go, or is wrapped already", r.origin)
		return &description[In]{origin: failedOrigin{err: cause}}
	}
	o.wrapper = &w
	return &description[In]{origin: o, constants: r.constants}
}

// A failedOrigin holds an error until the program is loaded.
type failedOrigin struct{ err error }

func (o failedOrigin) String() string                       { return o.err.Error() }
func (o failedOrigin) load(request) ([]spirv.Shader, error) { return nil, o.err }
func (o failedOrigin) editedIn() string                     { return "" }

// wrapperFunctions returns a wrapper's entry points, in pipeline order.
func wrapperFunctions(w *spirv.Wrapper) ([]gocompiler.Function, error) {
	if (w.Kernel == "") == (w.Vertex == "") || w.Kernel != "" && w.Fragment != "" {
		return nil, fmt.Errorf("wrapper %+v must name a kernel, or else a vertex shader and at most a fragment shader", *w)
	}
	all := []gocompiler.Function{
		{Path: w.Package, Name: w.Kernel, Stage: ir.Compute},
		{Path: w.Package, Name: w.Vertex, Stage: ir.Vertex},
		{Path: w.Package, Name: w.Fragment, Stage: ir.Fragment},
	}
	return slices.DeleteFunc(all, func(f gocompiler.Function) bool { return f.Name == "" }), nil
}

// compileWrapped compiles each of the wrapper's entry points. All packages are checked together, so that they agree on their types.
func (o goOrigin) compileWrapped(r request, find finders) ([]spirv.Shader, []error) {
	wrappers, err := wrapperFunctions(o.wrapper)
	var own []gocompiler.Function
	var roots []string
	for _, e := range o.entries {
		err = errors.Join(err, e.err)
		own = append(own, gocompiler.Function{Path: e.path, Name: e.name, Stage: e.stage})
		roots = append(roots, e.path)
	}
	if err != nil {
		return nil, []error{err}
	}
	roots = slices.Compact(roots)
	program, err := gosource.LoadSeveral(roots, []string{o.wrapper.Package}, find(roots...), r.constantValues())
	if err != nil {
		return nil, []error{err}
	}
	program.HostFiles = hostFiles(roots...)
	stages := make([]spirv.Shader, len(wrappers))
	errs := make([]error, len(wrappers))
	for i, wrapper := range wrappers {
		shader, err := gocompiler.CompileWrapped(program, wrapper, own, r.target)
		if err == nil {
			stages[i], err = r.finish(shader, roots...)
		}
		errs[i] = err
	}
	return stages, errs
}
