package spirv

import (
	"fmt"
	"slices"
)

// Linkage says where a pipeline puts a module's resources.
type Linkage struct {
	// Bindings holds a binding of descriptor set 0 for each of the module's Resources.
	// A PushBlock stays one if given -1, and otherwise becomes a uniform block.
	Bindings []int
	// RangeOffset is where a compute shader finds its Range among the push constants.
	RangeOffset int
	// UnreadOutputs holds the locations of Outputs that go nowhere.
	UnreadOutputs []int
	// Pulled lists the vertex attributes that the shader is to read from storage buffers.
	Pulled []PulledAttribute
	// GuardBuffers and GuardImages make a read out of bounds give zero, and a write do nothing.
	GuardBuffers, GuardImages bool
	// Aliased reports that buffers may hold the same memory.
	Aliased bool
	// Reconverge asks for the guarantees of SPV_KHR_subgroup_uniform_control_flow.
	Reconverge bool
	// NoMinMaxScans is for a driver that cannot scan a subgroup for its minimum or maximum.
	NoMinMaxScans bool
	// HideUniforms is for a driver that would compile the shader again for the values of each draw or dispatch.
	HideUniforms bool
}

// firstUnusedBinding numbers the declarations that the code never uses, clear of the rest.
const firstUnusedBinding = 1000

// Link returns the module's code with the given bindings and an entry point called main.
func (m *Module) Link(l Linkage) ([]uint32, error) {
	if len(l.Bindings) != len(m.Resources) {
		return nil, fmt.Errorf("%d bindings for %d resources", len(l.Bindings), len(m.Resources))
	}
	e, err := newEditor(m)
	if err != nil {
		return nil, err
	}
	if l.GuardBuffers || l.GuardImages {
		e.addBoundsChecks(l.GuardBuffers, l.GuardImages)
	}
	if l.NoMinMaxScans {
		e.reduceWithoutScans()
	}
	pushBlock := e.bindResources(m, l)
	e.trimVaryings(m, l.UnreadOutputs)
	if m.Stage == Compute {
		if err := e.addRange(pushBlock, uint32(l.RangeOffset), !m.Cooperative); err != nil {
			return nil, err
		}
	}
	if len(l.Pulled) > 0 {
		if err := e.pullAttributes(l.Pulled); err != nil {
			return nil, err
		}
	}
	if l.Reconverge {
		e.requireSubgroupReconvergence()
	}
	return e.finish(), nil
}

// bindResources returns the block that stays in the push constants, or zero.
func (e *editor) bindResources(m *Module, l Linkage) (pushBlock uint32) {
	bindings := map[uint32]int{}
	for i, r := range m.Resources {
		if r.Kind == PushBlock && l.Bindings[i] < 0 {
			pushBlock = r.variable
			continue
		}
		bindings[r.variable] = l.Bindings[i]
		if r.Kind == StorageBuffer && (l.Aliased || m.sharesWrittenBinding(i, l.Bindings)) {
			e.decorate(r.variable, decorationAliased)
		} else if r.Kind == StorageBuffer && !r.Written {
			e.decorate(r.variable, decorationNonWritable) // lets the driver use its read-only cache
		}
	}
	if pushBlock == 0 {
		e.convertPushBlocksToUniform()
	}
	e.bind(bindings)
	if l.HideUniforms {
		e.hideUniformBlocks(m.Resources, l.Bindings)
	}
	return pushBlock
}

// sharesWrittenBinding reports that the ith resource is one of several views of a binding, through which the code writes.
func (m *Module) sharesWrittenBinding(i int, bindings []int) bool {
	for j, other := range m.Resources {
		if j != i && bindings[j] == bindings[i] && (other.Written || m.Resources[i].Written) {
			return true
		}
	}
	return false
}

func (e *editor) convertPushBlocksToUniform() {
	for _, in := range e.globals {
		if in.op == opTypePointer && in.arg(1) == classPushConstant {
			in.args[1] = classUniform
		}
		if in.op == opVariable && in.arg(2) == classPushConstant {
			in.args[2] = classUniform
		}
	}
}

func (e *editor) bind(bindings map[uint32]int) {
	for i, in := range e.globals {
		if in.op != opVariable || !isResource(in.arg(2)) || in.arg(2) == classPushConstant {
			continue
		}
		binding, used := bindings[in.arg(1)]
		if !used {
			binding = firstUnusedBinding + i
			e.removeInterface(in.arg(1))
		}
		e.decorate(in.arg(1), decorationSet, 0)
		e.decorate(in.arg(1), decorationBinding, uint32(binding))
	}
}

// trimVaryings hides the inputs and outputs that the pipeline does not connect, which validation would warn of.
func (e *editor) trimVaryings(m *Module, unread []int) {
	for _, in := range slices.Clone(e.globals) {
		location, located := e.decorated(idTarget(in.arg(1)), decorationLocation)
		if in.op != opVariable || !located || e.definitions[e.pointee(in.arg(1))].op == opTypeStruct {
			continue
		}
		here := func(v Varying) bool { return v.Location == int(location) }
		if in.arg(2) == classInput && !slices.ContainsFunc(m.Inputs, here) ||
			in.arg(2) == classOutput && (!slices.ContainsFunc(m.Outputs, here) || slices.Contains(unread, int(location))) {
			e.makePrivate(in.arg(1))
		}
	}
}
