package spirv

// A texelAccess holds the ids that pick a texel. The last three may be zero.
type texelAccess struct{ image, imageType, coordinates, level, offset, sample uint32 }

// checkImageAccess returns the condition that an instruction's texel exists, or zero if it names none.
// Sampling needs no check, since a sampler wraps or clamps.
func (g *boundsChecker) checkImageAccess(in instruction) (condition uint32) {
	switch in.op {
	case opImageRead, opImageFetch:
		return g.checkTexel(g.texelAccess(in.arg(2), in.arg(3), in.from(4)))
	case opImageWrite:
		return g.checkTexel(g.texelAccess(in.arg(0), in.arg(1), in.from(3)))
	case opImageTexelPointer:
		imageType := g.definitions[g.types[in.arg(2)]].arg(2)
		image := g.emit(opLoad, imageType, in.arg(2))
		g.inBounds[in.arg(1)] = g.checkTexel(texelAccess{image: image, imageType: imageType, coordinates: in.arg(3)})
	}
	return 0
}

// texelAccess reads an instruction's optional operands, which start with a mask.
func (g *boundsChecker) texelAccess(image, coordinates uint32, operands []uint32) texelAccess {
	optional := instruction{args: operands}
	mask := optional.arg(0)
	taken := 0
	take := func(bits uint32) uint32 {
		if mask&bits == 0 {
			return 0
		}
		taken++
		return optional.arg(taken)
	}
	a := texelAccess{image: image, imageType: g.types[image], coordinates: coordinates}
	a.level = take(imageOperandLod)
	a.offset = take(imageOperandConstOffset | imageOperandOffset)
	a.sample = take(imageOperandSample)
	return a
}

func (g *boundsChecker) checkTexel(a texelAccess) (condition uint32) {
	g.addCapability(capabilityImageQuery)
	t := g.definitions[a.imageType]
	shape := shapes[[2]uint32{t.arg(2), t.arg(4)}]
	multisampled := t.arg(5) == 1
	storage := t.arg(6) == 2
	sizeType := g.declare(opTypeVector, g.uintType, 3)
	if shape == Shape2D || shape == ShapeCube {
		sizeType = g.declare(opTypeVector, g.uintType, 2)
	}

	var size uint32
	switch {
	case multisampled || storage:
		size = g.emit(opImageQuerySize, sizeType, a.image)
	case a.level == 0:
		size = g.emit(opImageQuerySizeLod, sizeType, a.image, g.zero(g.uintType))
	default:
		levels := g.emit(opImageQueryLevels, g.uintType, a.image)
		condition = g.below(a.level, levels)
		size = g.emit(opImageQuerySizeLod, sizeType, a.image, g.indexOrZero(a.level, levels))
	}
	if multisampled && a.sample != 0 {
		condition = g.below(a.sample, g.emit(opImageQuerySamples, g.uintType, a.image))
	}

	limits := []uint32{g.emit(opCompositeExtract, g.uintType, size, 0), g.emit(opCompositeExtract, g.uintType, size, 1)}
	switch shape {
	case Shape2D:
	case Shape2DArray, Shape3D:
		limits = append(limits, g.emit(opCompositeExtract, g.uintType, size, 2))
	case ShapeCube:
		limits = append(limits, g.constant(6))
	case ShapeCubeArray:
		limits = append(limits, g.emit(opIMul, g.uintType, g.emit(opCompositeExtract, g.uintType, size, 2), g.constant(6)))
	}
	for axis, limit := range limits {
		at := g.component(a.coordinates, axis)
		if a.offset != 0 && (axis < 2 || shape == Shape3D) {
			at = g.emit(opIAdd, g.types[at], at, g.component(a.offset, axis))
		}
		condition = g.and(condition, g.below(at, limit))
	}
	return condition
}

func (g *boundsChecker) component(vector uint32, i int) uint32 {
	typeID := g.definitions[g.types[vector]].arg(1)
	id := g.emit(opCompositeExtract, typeID, vector, uint32(i))
	g.types[id] = typeID
	return id
}
