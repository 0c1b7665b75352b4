// Package mips makes mip chains with three kernels; shader.go explains the method.
package mips

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	passName         = "mips"
	scratchTexelSize = 16
)

// Generate records filling the levels of p from its first.
func Generate(l *command.List, p resource.Subresource, reduction int) {
	l.Fail(passName, check(p, reduction))
	if !l.Ready(passName) {
		return
	}
	l.BeginGroup(passName)
	l.Fail(passName, generate(l, p, reduction))
	l.EndGroup()
}

func check(p resource.Subresource, reduction int) error {
	switch {
	case p.Image == nil:
		return command.ErrZeroImage
	case reduction < Average || reduction > Max:
		return fmt.Errorf("%d is not a reduction for images", reduction)
	case p.Volume:
		return fmt.Errorf("%s is 3D; mips are made for 2D images, arrays and cubes", p.Name)
	case p.Mips == 1 && resource.FullMips(p.Extent()[0], p.Extent()[1], 1) > 1:
		return fmt.Errorf("%s has one level; make it with Mips: gpu.AllMips", p.Name)
	}
	if !Supports(p.Format) {
		return fmt.Errorf("%s is %v; mips are made for SRGB8, RGBA8, RGBA16F, RGBA32F and R32F", p.Name, p.Format)
	}
	return nil
}

// Supports reports whether mips can be made for a format.
func Supports(f sl.Format) bool {
	return f == sl.SRGB8 || f == sl.RGBA8 || f == sl.RGBA16F || f == sl.RGBA32F || f == sl.R32F
}

func generate(l *command.List, p resource.Subresource, reduction int) error {
	extent := p.Extent()
	levels := int(p.Mips) - 1
	caps := capabilitiesOf(l.Queue().Store())
	steps := plan(xy{extent[0], extent[1]}, levels, caps)
	texelsPerLayer := 1 // the shader needs a scratch buffer even if it passes nothing on
	for from := steps[0].levels; from < levels; from += steps[from].levels {
		texelsPerLayer += area(steps[from].source)
	}
	// Layers go in batches whose scratch texels can be bound at once.
	batchLayers := min(int(p.Layers), caps.scratch/texelsPerLayer)
	span, err := l.Scratch(batchLayers * texelsPerLayer * scratchTexelSize)
	if err != nil {
		return err
	}
	scratch := resource.BufferHandle[mgl32.Vec4](span.Buffer, batchLayers*texelsPerLayer)
	in := inputs{ScratchIn: scratch, ScratchOut: scratch}
	for end := p.FirstLayer + p.Layers; p.FirstLayer < end; p.FirstLayer += p.Layers {
		p.Layers = min(int32(batchLayers), end-p.FirstLayer)
		if err := runSteps(l, p, reduction, steps[:levels], &in); err != nil {
			return err
		}
	}
	return nil
}

func runSteps(l *command.List, p resource.Subresource, reduction int, steps []step, in *inputs) error {
	image := resource.ImageHandle(p)
	layers := int(p.Layers)
	in.Source = image.Mip(0).WithSampler(sl.Sampler{MipFilter: sl.Nearest})
	in.ScratchTo = 0
	packed := resource.SubresourceOf(in.Source)
	packed.Format = sl.R32U
	packed.Sampler.Filter = sl.Nearest
	in.PackedSource = resource.ImageHandle(packed)
	for from := 0; from < len(steps); from += steps[from].levels {
		s := &steps[from]
		kernel, err := kernels.Get(p.Store, variantFor(p, reduction, s, from > 0))
		if err != nil {
			return err
		}
		in.SourceSize = s.source
		in.LevelCount = s.levels
		in.Tile = s.tile
		in.ScratchFrom = in.ScratchTo
		if from > 0 {
			in.ScratchTo += layers * area(s.source)
		}
		if from+s.levels == len(steps) {
			in.ScratchTo = -1
		}
		for level := range in.Weights {
			size := mipSize(s.source, level)
			in.Weights[level] = [2]axisWeights{axisWeightsOf(size[0]), axisWeightsOf(size[1])}
		}
		for i := range in.Levels {
			in.Levels[i] = image.Mip(from + min(i+1, s.levels)) // every binding needs an image
		}
		groups := s.groups()
		kernel.Dispatch(l, pipeline.Job{Size: [3]int{groups[0], groups[1], layers}, InGroups: true}, unsafe.Pointer(in))
	}
	return nil
}
