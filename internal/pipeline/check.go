package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// checkStages validates what a driver does not. The stages are in pipeline order.
func checkStages(store *resource.Store, stages []spirv.Shader, graphics *State) error {
	var kinds []spirv.Stage
	for _, s := range stages {
		kinds = append(kinds, s.Stage)
	}
	first := stages[0]
	switch {
	case graphics == nil && slices.Equal(kinds, []spirv.Stage{spirv.Compute}):
		return checkKernel(&store.Limits, first)
	case graphics == nil:
		return fmt.Errorf("%s: a kernel takes one compute shader, not %v", first.File, kinds)
	case len(kinds) > 2 || !slices.Equal(kinds, []spirv.Stage{spirv.Vertex, spirv.Fragment}[:len(kinds)]):
		return fmt.Errorf("%s: a pipeline takes a vertex shader and at most one fragment shader, not %v", first.File, kinds)
	case graphics.Topology == vk.PrimitiveTopologyPointList && !first.SetsPointSize:
		return fmt.Errorf("%s: a shader that draws points must set gl_PointSize", first.Position("main"))
	}
	mayStore := [...]vk.Bool32{store.Features.VertexPipelineStoresAndAtomics, store.Features.FragmentStoresAndAtomics}
	for i, s := range stages {
		if mayStore[i] == vk.False && slices.ContainsFunc(s.Resources, func(r spirv.Resource) bool { return r.Written }) {
			return fmt.Errorf("%s: this device lets no %v shader write to buffers or images", s.Position("main"), s.Stage)
		}
	}
	if len(stages) == 2 {
		return checkVaryings(&store.Limits, first, stages[1])
	}
	return nil
}

func checkKernel(limits *vk.PhysicalDeviceLimits, s spirv.Shader) error {
	size := s.GroupSize
	fits := true
	for axis, n := range size {
		fits = fits && n <= int(limits.MaxComputeWorkGroupSize[axis])
	}
	if !fits || size[0]*size[1]*size[2] > int(limits.MaxComputeWorkGroupInvocations) {
		return fmt.Errorf("%s: a workgroup of %v is past the device's limit of %d threads, or of %v along each axis",
			s.Position("local_size_x"), size, limits.MaxComputeWorkGroupInvocations, limits.MaxComputeWorkGroupSize)
	}
	if s.SharedBytes > int(limits.MaxComputeSharedMemorySize) {
		return fmt.Errorf("%s: %d bytes of shared memory are past the device's limit of %d",
			s.Position("shared"), s.SharedBytes, limits.MaxComputeSharedMemorySize)
	}
	return nil
}

func checkVaryings(limits *vk.PhysicalDeviceLimits, vertex, fragment spirv.Shader) error {
	var errs []error
	maxLocations := int(min(limits.MaxVertexOutputComponents, limits.MaxFragmentInputComponents))/4 - 2 // gl_Position and the other built-ins take some
	for _, in := range fragment.Inputs {
		switch {
		case in.Location+in.Type.Locations > maxLocations:
			errs = append(errs, fmt.Errorf("%s: input %s is past the device's limit of %d locations", fragment.Position(in.Name), in.Name, maxLocations))
		case !slices.ContainsFunc(vertex.Outputs, func(out spirv.Varying) bool { return out.Location == in.Location && canFeed(out.Type, in.Type) }):
			errs = append(errs, fmt.Errorf("%s: %s has no %s output at location %d for input %s",
				fragment.Position(in.Name), vertex.File, in.Type.Name, in.Location, in.Name))
		}
	}
	return errors.Join(errs...)
}

// canFeed reports whether a vertex output matches a fragment input. A vector may be read as a shorter one.
func canFeed(out, in *spirv.Type) bool {
	if out.Kind != in.Kind || out.Size != in.Size && (in.Kind != spirv.Vector || out.Len < in.Len) || in.Elem != nil && !canFeed(out.Elem, in.Elem) {
		return false
	}
	return slices.EqualFunc(out.Fields, in.Fields, func(x, y spirv.Field) bool { return canFeed(x.Type, y.Type) })
}

// writtenChannels returns how many channels a fragment shader writes of each of a pass's colour targets.
func writtenChannels(fragment spirv.Shader, formats *command.Formats, needsAlpha bool) (channels [command.MaxColors]int, err error) {
	for _, out := range fragment.Outputs {
		scalar := out.Type
		n := 1
		for ; scalar.Elem != nil; scalar = scalar.Elem {
			if scalar.Kind == spirv.Vector {
				n = scalar.Len
			}
		}
		for i := out.Location; i < out.Location+out.Type.Locations && err == nil; i++ {
			switch {
			case i >= formats.NumColors:
				err = fmt.Errorf("goes to colour target %d, but the pass has %d", i, formats.NumColors)
			case scalar.Kind == spirv.Int || (scalar.Kind == spirv.Uint) != (format.Of(formats.Colors[i]).Numeric == format.Uint):
				err = fmt.Errorf("is %s, but its target is %v", out.Type.Name, formats.Colors[i])
			case n < 4 && scalar.Kind == spirv.Float && needsAlpha:
				err = fmt.Errorf("is %s, but blending needs its alpha", out.Type.Name)
			default:
				channels[i] += n
			}
		}
		if err != nil {
			return channels, positionedError{error: fmt.Errorf("%s: output %s %w", fragment.Position(out.Name), out.Name, err)}
		}
	}
	return channels, nil
}

// A positionedError already starts with its file:line.
type positionedError struct{ error }
