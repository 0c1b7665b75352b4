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
	passName  = "mips"
	carrySize = 16
)

// Generate records filling the levels of p from its first.
func Generate(l *command.List, p resource.Part, reduction int) {
	if l.Fail(passName, check(p, reduction)); !l.Ready(passName) {
		return
	}
	l.BeginGroup(passName)
	l.Fail(passName, generate(l, p, reduction))
	l.EndGroup()
}

func check(p resource.Part, reduction int) error {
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
	switch p.Format {
	case sl.SRGB8, sl.RGBA8, sl.RGBA16F, sl.RGBA32F, sl.R32F:
		return nil
	}
	return fmt.Errorf("%s is %v; mips are made for SRGB8, RGBA8, RGBA16F, RGBA32F and R32F", p.Name, p.Format)
}

func generate(l *command.List, p resource.Part, reduction int) error {
	store, extent, levels := l.Queue().Store(), p.Extent(), int(p.Mips)-1
	can := abilitiesOf(store)
	steps := plan(xy{extent[0], extent[1]}, levels, can)
	carried := 1 // texels a layer; the shader needs a buffer even if it carries nothing
	for from := steps[0].levels; from < levels; from += steps[from].levels {
		carried += area(steps[from].source)
	}
	atOnce := min(int(p.Layers), can.carry/carried)
	scratch, err := l.Scratch(atOnce * carried * carrySize)
	if err != nil {
		return err
	}
	carry := resource.BufferHandle[mgl32.Vec4](scratch.Buffer, atOnce*carried)
	in := inputs{CarryIn: carry, CarryOut: carry}
	for end := p.FirstLayer + p.Layers; p.FirstLayer < end && err == nil; p.FirstLayer += p.Layers {
		p.Layers = min(int32(atOnce), end-p.FirstLayer)
		err = runSteps(l, p, reduction, steps[:levels], &in)
	}
	return err
}

func runSteps(l *command.List, p resource.Part, reduction int, steps []step, in *inputs) error {
	image, layers := resource.ImageHandle(p), int(p.Layers)
	in.Source, in.CarryTo = image.Mip(0).WithSampler(sl.Sampler{MipFilter: sl.Nearest}), 0
	packed := resource.PartOf(in.Source)
	packed.Format, packed.Sampler.Filter = sl.R32U, sl.Nearest
	in.PackedSource = resource.ImageHandle(packed)
	for from := 0; from < len(steps); from += steps[from].levels {
		s := &steps[from]
		kernel, err := kernels.Get(p.Store, variantFor(p, reduction, s, from > 0))
		if err != nil {
			return err
		}
		in.SourceSize, in.LevelCount, in.Tile, in.CarryFrom = s.source, s.levels, s.tile, in.CarryTo
		if from > 0 {
			in.CarryTo += layers * area(s.source)
		}
		if from+s.levels == len(steps) {
			in.CarryTo = -1
		}
		for level := range in.Runs {
			size := shrink(s.source, level)
			in.Runs[level] = [2]run{runOf(size[0]), runOf(size[1])}
		}
		for i := range in.Levels {
			in.Levels[i] = image.Mip(from + min(i+1, s.levels)) // every binding needs an image
		}
		groups := s.groups()
		kernel.Dispatch(l, pipeline.Job{Size: [3]int{groups[0], groups[1], layers}, InGroups: true}, unsafe.Pointer(in))
	}
	return nil
}
