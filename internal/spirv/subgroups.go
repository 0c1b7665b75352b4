package spirv

import "slices"

// requireSubgroupReconvergence makes a subgroup's threads reconverge after each branch that they all entered.
// Otherwise Vulkan promises that only of a branch that the whole workgroup entered.
func (e *editor) requireSubgroupReconvergence() {
	extensions := slices.IndexFunc(e.preamble, func(in instruction) bool { return in.op != opCapability })
	e.preamble = slices.Insert(e.preamble, extensions, instr(opExtension, encodeString("SPV_KHR_subgroup_uniform_control_flow")...))
	modes := 1 + slices.IndexFunc(e.preamble, func(in instruction) bool { return in.op == opEntryPoint })
	e.preamble = slices.Insert(e.preamble, modes, instr(opExecutionMode, e.entry.arg(1), modeSubgroupUniformControlFlow))
}

// reduceWithoutScans turns the last active lane of a min or max scan into the reduction that it equals.
// Go shaders reduce in that way to avoid a bug in NVIDIA's driver, but Metal has no such scans.
func (e *editor) reduceWithoutScans() {
	subgroupOps := map[uint32]instruction{}
	for _, in := range e.functions {
		if in.op >= opGroupElect && in.op <= opGroupQuadSwap {
			subgroupOps[in.arg(1)] = in
		}
	}
	isLastLane := func(id uint32) bool {
		ballot := subgroupOps[subgroupOps[id].arg(3)]
		return subgroupOps[id].op == opGroupBallotFindMSB && ballot.op == opGroupBallot && e.definitions[ballot.arg(3)].op == opConstantTrue
	}
	unneeded := map[uint32]bool{}
	for i, in := range e.functions {
		scan := subgroupOps[in.arg(3)]
		if in.op == opGroupShuffle && isMinOrMax(scan) && scan.arg(3) == groupInclusiveScan && isLastLane(in.arg(4)) {
			e.functions[i] = instr(scan.op, in.arg(0), in.arg(1), in.arg(2), groupReduce, scan.arg(4))
			unneeded[scan.arg(1)] = true
		}
	}
	for _, in := range e.functions {
		operands := in.args
		if isMinOrMax(in) {
			operands = in.from(4)
		}
		for _, id := range operands {
			delete(unneeded, id)
		}
	}
	e.functions = slices.DeleteFunc(e.functions, func(in instruction) bool { return isMinOrMax(in) && unneeded[in.arg(1)] })
}

func isMinOrMax(in instruction) bool { return in.op >= opGroupSMin && in.op <= opGroupFMax }
