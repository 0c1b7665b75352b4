package frame

import (
	"cmp"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// A Builder makes resources, and keeps the first error. What it returns after one is a zero value.
type Builder struct {
	Device *gpu.Device
	Err    error
}

// Check notes an error, unless it is nil.
func (b *Builder) Check(err error) { b.Err = cmp.Or(b.Err, err) }

// Image makes one, whose sampler clamps unless the config has its own.
func (b *Builder) Image(config gpu.ImageConfig) (made gpu.Image) {
	if b.Err == nil {
		config.Sampler = cmp.Or(config.Sampler, gpu.Sampler{WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge})
		made, b.Err = gpu.NewImage(b.Device, config)
	}
	return made
}

// NewBuffer makes one of n zeros.
func NewBuffer[T any](b *Builder, name string, n int) (made gpu.Buffer[T]) {
	if b.Err == nil {
		made, b.Err = gpu.NewBuffer[T](b.Device, n, gpu.BufferConfig{Name: name})
	}
	return made
}

// NewKernel compiles one.
func NewKernel[In any](b *Builder, kernel func(sl.Thread, In), constants ...shaders.Constant) (made *compute.Kernel[In]) {
	if b.Err == nil {
		made, b.Err = compute.NewKernel(b.Device, shaders.Compute(kernel).With(constants...))
	}
	return made
}

// NewPipeline compiles one.
func NewPipeline[In any](b *Builder, program shaders.Program[In], config render.PipelineConfig) (made *render.Pipeline[In]) {
	if b.Err == nil {
		made, b.Err = render.NewPipeline(b.Device, program, config)
	}
	return made
}

// A KernelPair is a kernel with one of its package's bool constants set each way.
type KernelPair[In any] struct{ off, on *compute.Kernel[In] }

// NewKernelPair compiles both.
func NewKernelPair[In any](b *Builder, kernel func(sl.Thread, In), constant string, others ...shaders.Constant) KernelPair[In] {
	return KernelPair[In]{
		off: NewKernel(b, kernel, append(others, shaders.Switch(constant, false))...),
		on:  NewKernel(b, kernel, append(others, shaders.Switch(constant, true))...),
	}
}

// With returns the kernel for a value of the constant.
func (p KernelPair[In]) With(on bool) *compute.Kernel[In] {
	if on {
		return p.on
	}
	return p.off
}
