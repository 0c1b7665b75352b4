package lit

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// variants compiles a shader's pipelines and kernels. So that a running game does not stall, their general
// forms are compiled ahead, and each stands in while the one that fits a material is compiled in the background.
type variants[In any] struct {
	// device is a scope that holds them all.
	device  *gpu.Device
	closed  atomic.Bool
	program shaders.Program[In]
	traits  *atomic.Pointer[spirv.Traits]

	mu sync.Mutex
	// ready has nil for a variant that has been asked for in the background.
	ready map[shading.Variant]*compiled[In]
}

// A compiled variant is one of the two.
type compiled[In any] struct {
	pipeline *render.Pipeline[In]
	kernel   *compute.Kernel[In]
}

// wrappers names the functions in gpu_stages.go, gpu_visibility.go and gpu_capture.go.
var wrappers = map[shading.Stage]spirv.Wrapper{
	shading.DrawColorAndNormal: {Vertex: "plainVertex", Fragment: "normalFragment"},
	shading.DrawDepth:          {Vertex: "plainVertex"},
	shading.DrawID:             {Vertex: "idVertex", Fragment: "idFragment"},
	shading.DrawCutOutID:       {Vertex: "idVertex", Fragment: "cutOutIDFragment"},
	shading.ShadeQuads:         {Kernel: "shadeQuads"},
	shading.ShadePixels:        {Kernel: "shadePixels"},
	shading.MeasureBounds:      {Kernel: "measureBounds"},
	shading.CaptureTriangles:   {Kernel: "captureTriangles"},
}

// Only the compiler calls those, so this has Go check that they exist and suit a material.
var (
	_, _    = plainVertex[Inputs, Varyings], normalFragment[Inputs, Varyings]
	_, _, _ = idVertex[Inputs, Varyings], idFragment[Inputs, Varyings], cutOutIDFragment[Inputs, Varyings]
	_, _    = shadeQuads[Inputs, Varyings], shadePixels[Inputs]
	_, _    = measureBounds[Inputs, Varyings], captureTriangles[Inputs, Varyings]
)

func (v *variants[In]) programFor(variant shading.Variant) shaders.Program[In] {
	program := v.program.With(variant.Constants()...)
	wrapper, isWrapped := wrappers[variant.Stage]
	if !isWrapped {
		return program
	}
	wrapper.Package = packagePath
	return spirv.Wrap(program, wrapper)
}

// check finds the program's errors before a frame does, and starts to watch its traits.
func (v *variants[In]) check() error {
	// Without the alpha test, only a discard of the material's own counts.
	program := v.programFor(shading.Variant{Textured: true})
	trial, err := render.NewPipeline(v.device, program, render.PipelineConfig{})
	if err != nil {
		return err
	}
	_ = trial.Close() // it cannot fail
	traits, stop, err := pipeline.WatchTraits((*device.Device)(v.device).Store(), spirv.SourceOf(program), materialAPI)
	if err == nil {
		v.traits = traits
		v.device.OnClose(stop)
	}
	return err
}

func (v *variants[In]) Traits() spirv.Traits { return *v.traits.Load() }

var errShaderClosed = fmt.Errorf("a material's shader was %w", gpu.ErrClosed)

// get waits for the variant, unless the call is live and the general one is ready.
func (v *variants[In]) get(call *shading.Call) (*compiled[In], error) {
	if v.closed.Load() {
		return nil, errShaderClosed
	}
	v.mu.Lock()
	found, isAskedFor := v.ready[call.Variant]
	if found == nil && call.IsLive {
		found = v.ready[call.Variant.General()]
	}
	if found != nil && !isAskedFor {
		v.ready[call.Variant] = nil
		go v.compileAhead(call.Variant)
	}
	v.mu.Unlock()
	if found != nil {
		return found, nil
	}
	return v.compile(call.Variant)
}

func (v *variants[In]) Warm(setup shading.Setup) {
	for _, variant := range setup.Variants(v.Traits()) {
		v.compileAhead(variant)
	}
}

// compileAhead drops any error. A frame that cannot do without the variant tries again, and reports it.
func (v *variants[In]) compileAhead(variant shading.Variant) {
	v.mu.Lock()
	isReady := v.ready[variant] != nil
	v.mu.Unlock()
	if !isReady && !v.closed.Load() {
		_, _ = v.compile(variant)
	}
}

func (v *variants[In]) compile(variant shading.Variant) (*compiled[In], error) {
	scope := v.device.Scope()
	made, err := compileVariant(scope, v.programFor(variant), variant)
	v.mu.Lock()
	defer v.mu.Unlock()
	if earlier := v.ready[variant]; earlier != nil || err != nil { // another goroutine may have been faster
		return earlier, errors.Join(err, scope.Close())
	}
	v.ready[variant] = made
	return made, nil
}

func compileVariant[In any](d *gpu.Device, program shaders.Program[In], variant shading.Variant) (made *compiled[In], err error) {
	made = new(compiled[In])
	if variant.Stage.IsKernel() {
		made.kernel, err = compute.NewKernel(d, program)
		return made, err
	}
	made.pipeline, err = render.NewPipeline(d, program, variant.Config)
	if err != nil {
		return nil, err
	}
	return made, shading.Prepare(d, made.pipeline, variant.Samples, variant.ColorFormats()...)
}
