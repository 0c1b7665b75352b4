package spirv

import "slices"

// accesses records which global variables the code uses and writes.
type accesses struct {
	used, written              map[uint32]bool
	cooperative, setsPointSize bool
	samplings                  []sampling
}

// A sampling is an OpSampledImage, which combines a texture with a sampler. Each is the set of ids that it may come
// from.
type sampling struct {
	textures, samplers map[uint32]bool
	shadow             bool
}

// findAccesses traces each pointer and image back to the variables it may come from. This is a flow-insensitive
// points-to analysis. Barriers are derived from what the code really writes, since qualifiers such as readonly are
// optional.
func (p *parsed) findAccesses() accesses {
	a := accesses{used: map[uint32]bool{}, written: map[uint32]bool{}}
	sources := p.findSources()
	for _, in := range p.functions {
		var reads, writes []uint32
		switch {
		case in.op == opLoad, in.op == opAtomicLoad, in.op == opArrayLength, in.op == opImageTexelPointer, derivesPointer(in):
			reads = []uint32{in.arg(2)}
			a.setsPointSize = a.setsPointSize || p.pointsAtPointSize(in)
		case in.op == opFunctionCall, in.op == opSelect:
			reads = in.from(3)
		case in.op == opStore, in.op == opAtomicStore, in.op == opImageWrite:
			writes = []uint32{in.arg(0)}
			a.setsPointSize = a.setsPointSize || p.isBuiltIn(idTarget(in.arg(0)), builtInPointSize)
		case in.op == opCopyMemory:
			writes = []uint32{in.arg(0)}
			reads = []uint32{in.arg(1)}
		case isAtomicUpdate(in):
			writes = []uint32{in.arg(2)}
		case in.op == opExtInst:
			writes = in.from(4) // modf and frexp store through a pointer
		case in.op == opSampledImage:
			imageType := p.definitions[p.definitions[in.arg(0)].arg(1)]
			s := sampling{textures: map[uint32]bool{}, samplers: map[uint32]bool{}, shadow: imageType.arg(3) == 1}
			markSources(sources, s.textures, []uint32{in.arg(2)})
			markSources(sources, s.samplers, []uint32{in.arg(3)})
			a.samplings = append(a.samplings, s)
		case in.op == opControlBarrier, in.op >= opGroupElect && in.op <= opGroupQuadSwap:
			a.cooperative = true
		}
		markSources(sources, a.used, slices.Concat(reads, writes))
		markSources(sources, a.written, writes)
	}
	return a
}

func isAtomicUpdate(in instruction) bool {
	return in.op >= opAtomicExchange && in.op <= opAtomicXor || in.op == opAtomicFAdd || in.op == opAtomicFMin || in.op == opAtomicFMax
}

func derivesPointer(in instruction) bool {
	return in.op == opAccessChain || in.op == opInBoundsAccessChain || in.op == opPtrAccessChain || in.op == opCopyObject
}

func (p *parsed) pointsAtPointSize(in instruction) bool {
	member, constant := p.values[in.arg(3)]
	return derivesPointer(in) && constant && p.isBuiltIn(target{id: p.pointee(in.arg(2)), member: int(member)}, builtInPointSize)
}

// findSources maps each pointer or image to the ids that it is made from.
func (p *parsed) findSources() map[uint32][]uint32 {
	sources := map[uint32][]uint32{}
	parameters := map[uint32][]uint32{}
	var function uint32
	for _, in := range p.functions {
		switch id := in.arg(1); {
		case in.op == opFunction:
			function = id
		case in.op == opFunctionParameter:
			parameters[function] = append(parameters[function], id)
		case in.op == opReturnValue:
			sources[function] = append(sources[function], in.arg(0))
		case in.op == opImageTexelPointer, derivesPointer(in), in.op == opFunctionCall:
			sources[id] = []uint32{in.arg(2)}
		case !p.isReference(in.arg(0)):
			// A number loaded from a buffer does not lead back to it.
		case in.op == opLoad:
			sources[id] = []uint32{in.arg(2)}
		case in.op == opSelect, in.op == opPhi:
			sources[id] = in.from(2)
		}
	}
	for _, in := range p.functions {
		switch in.op {
		case opFunctionCall:
			for i, parameter := range parameters[in.arg(2)] {
				sources[parameter] = append(sources[parameter], in.arg(3+i))
			}
		case opStore:
			// Unoptimised code from some compilers keeps images in local variables.
			if _, global := p.definitions[in.arg(0)]; !global {
				sources[in.arg(0)] = append(slices.Clip(sources[in.arg(0)]), in.arg(1))
			}
		}
	}
	return sources
}

func (p *parsed) isReference(typeID uint32) bool {
	op := p.definitions[typeID].op
	return op == opTypePointer || op == opTypeImage || op == opTypeSampler
}

func markSources(sources map[uint32][]uint32, marked map[uint32]bool, ids []uint32) {
	for _, id := range ids {
		if !marked[id] {
			marked[id] = true
			markSources(sources, marked, sources[id])
		}
	}
}
