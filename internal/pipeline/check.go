package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
	"github.com/scoria/scoria/shaders/spirv"
)

// checkStages finds what a driver would take on trust. The stages are in pipeline order.
func checkStages(store *resource.Store, stages []shaders.Stage, graphics *State) error {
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
		return checkVaryings(first, stages[1])
	}
	return nil
}

func checkKernel(limits *vk.PhysicalDeviceLimits, s shaders.Stage) error {
	size, fits := s.GroupSize, true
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

func checkVaryings(vertex, fragment shaders.Stage) error {
	var faults []error
	for _, in := range fragment.Inputs {
		if !slices.ContainsFunc(vertex.Outputs, func(out spirv.Varying) bool { return out.Location == in.Location && sameType(out.Type, in.Type) }) {
			faults = append(faults, fmt.Errorf("%s: %s has no %s output at location %d for input %s",
				fragment.Position(in.Name), vertex.File, in.Type.Name, in.Location, in.Name))
		}
	}
	return errors.Join(faults...)
}

func sameType(a, b *spirv.Type) bool {
	if a.Kind != b.Kind || a.Size != b.Size || a.Elem != nil && !sameType(a.Elem, b.Elem) {
		return false
	}
	return slices.EqualFunc(a.Fields, b.Fields, func(x, y spirv.Field) bool { return sameType(x.Type, y.Type) })
}

// writtenTargets returns which of a pass's colour targets a fragment shader writes.
func writtenTargets(fragment shaders.Stage, formats *command.Formats) (written [command.MaxColors]bool, err error) {
	for _, out := range fragment.Outputs {
		number, locations := out.Type, 1
		if number.Kind == spirv.Array {
			locations = number.Len
		}
		for number.Elem != nil {
			number = number.Elem
		}
		for i := out.Location; i < out.Location+locations; i++ {
			if i >= formats.NumColors {
				return written, fmt.Errorf("%s: output %s goes to colour target %d, but the pass has %d", fragment.Position(out.Name), out.Name, i, formats.NumColors)
			}
			if format := formats.Colors[i]; number.Kind == spirv.Int || (number.Kind == spirv.Uint) != (format == sl.R32U) {
				return written, fmt.Errorf("%s: output %s is %s, but its target is %v", fragment.Position(out.Name), out.Name, out.Type.Name, format)
			}
			written[i] = true
		}
	}
	return written, nil
}
