package shaders

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/cpu"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// Divisible implements spirv.Divider.
func (r *description[In]) Divisible() (*spirv.Divisible, error) {
	o, isGo := r.origin.(goOrigin)
	if !isGo || o.wrapper != nil || o.entries[0].stage != ir.Compute {
		return nil, fmt.Errorf("%v cannot be divided: only a kernel in Go, from shaders.Compute, shows which elements each thread uses", r.origin)
	}
	entry := o.entries[0]
	module, err := entry.compileUnchecked(request{constants: r.constants})
	if err != nil {
		return nil, err
	}
	footprint := module.Footprint()
	d := &spirv.Divisible{
		Source:        &description[In]{origin: embeddedOrigin{goOrigin: o}, constants: r.constants},
		Name:          entry.name,
		GroupSize:     module.GroupSize,
		HasBarrier:    module.HasBarrier,
		UsesSubgroups: footprint.UsesSubgroups,
		HasLongLoop:   footprint.HasLongLoop,
		Interface:     footprint.Interface,
		Reach:         footprint.Reach,
	}
	switch {
	case r.kernel == nil:
		d.NoCPU = errors.New("the CPU runs a kernel only on the inputs that it is written for, so leave out Rebind")
	case len(r.constants) > 0:
		d.NoCPU = errCPUConstants
	default:
		d.RunOnCPU = func(in unsafe.Pointer, part spirv.CPUPart) error {
			job := &cpu.Job{
				Size:       part.Threads,
				GroupSize:  d.GroupSize,
				From:       part.From,
				To:         part.To,
				Cores:      part.Cores,
				Lanes:      part.Lanes,
				HasBarrier: d.HasBarrier,
				Cancel:     part.Cancel,
			}
			return runOnCPU(job, r.kernel, *(*In)(in))
		}
	}
	return d, nil
}

func (e entryPoint) compileUnchecked(r request) (*ir.Module, error) {
	if e.err != nil {
		return nil, e.err
	}
	program, err := gosource.Load(e.path, findEmbedded, r.constantValues())
	if err != nil {
		return nil, err
	}
	shader, err := gocompiler.Compile(program, e.name, e.stage, spirv.Target{Unchecked: true})
	if err != nil {
		return nil, err
	}
	return shader.Module, nil
}

// An embeddedOrigin is a program in Go as it was built, whatever its folder holds now.
type embeddedOrigin struct{ goOrigin }

func (o embeddedOrigin) editedIn() string { return "" }

func (o embeddedOrigin) load(r request) ([]spirv.Shader, error) {
	return o.compile(r, func(...string) gosource.Finder { return findEmbedded })
}
