package ir

import (
	"encoding/binary"

	"github.com/scoria/scoria/internal/spirv"
)

// The names that the engine knows a module's blocks of Uniform values by. No Go field can have them.
const (
	uniformsName = "scoria.inputs"
	blockName    = "scoria.block"
)

// SPIR-V's storage classes.
const (
	storageUniformConstant = 0
	storageUniform         = 2
	storageFunction        = 7
	storagePushConstant    = 9
	storageImage           = 11
	storageBuffer          = 12
)

var storageOf = [...]uint32{
	Local:   storageFunction,
	Private: 6,
	Shared:  4,
	Buffer:  storageBuffer,
	Handle:  storageUniformConstant,
	Input:   1,
	Output:  3,
}

// declare returns the id of a type or constant, deduplicated as SPIR-V requires. ResultType is zero for a type.
func (e *emitter) declare(op Op, resultType uint32, operands ...uint32) uint32 {
	key := binary.LittleEndian.AppendUint64(make([]byte, 0, 64), uint64(op)<<32|uint64(resultType))
	for _, word := range operands {
		key = binary.LittleEndian.AppendUint32(key, word)
	}
	if id, known := e.declared[string(key)]; known {
		return id
	}
	id := e.declareDistinct(op, resultType, operands...)
	e.declared[string(key)] = id
	return id
}

// declareDistinct is declare without deduplication, for what has its own decorations.
func (e *emitter) declareDistinct(op Op, resultType uint32, operands ...uint32) uint32 {
	id := e.newID()
	head := []uint32{resultType, id}
	if resultType == 0 {
		head = head[1:]
	}
	e.declarations.add(op, append(head, operands...)...)
	return id
}

// A typeKey tells the two forms of an aggregate apart. SPIR-V needs an explicit layout (offsets and strides) on the
// types of buffers and blocks, and forbids one elsewhere.
type typeKey struct {
	*Type
	explicitLayout bool
}

func (e *emitter) typeID(t *Type) uint32 { return e.typeIn(t, false) }

func (e *emitter) typeIn(t *Type, explicitLayout bool) uint32 {
	if t == nil {
		return e.declare(opTypeVoid, 0)
	}
	if t == Bool && explicitLayout {
		t = Uint
	}
	key := typeKey{Type: t, explicitLayout: explicitLayout && t.IsAggregate()}
	id, known := e.types[key]
	if !known {
		id = e.newType(key)
		e.types[key] = id
	}
	return id
}

func boolWord(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (e *emitter) newType(t typeKey) uint32 {
	switch t.Kind {
	case Boolean:
		return e.declare(opTypeBool, 0)
	case Signed, Unsigned:
		if t.IsWide() && e.target.NoInt64 {
			return e.pairType()
		}
		if t.IsWide() {
			e.capabilities[capInt64] = true
		}
		return e.declare(opTypeInt, 0, uint32(8*t.Size), boolWord(t.Kind == Signed))
	case Real:
		if t.Type == Double {
			e.capabilities[capFloat64] = true
		}
		return e.declare(opTypeFloat, 0, uint32(8*t.Size))
	case Vector:
		return e.declare(opTypeVector, 0, e.typeID(t.Elem), uint32(t.Len))
	case Matrix:
		return e.declare(opTypeMatrix, 0, e.typeID(t.Elem), uint32(t.Len))
	case Array:
		return e.arrayType(t)
	case Struct:
		return e.structType(t)
	case Image:
		return e.imageType(t.Type)
	case SampledImage:
		return e.declare(opTypeSampledImage, 0, e.typeID(t.Elem))
	}
	return e.declare(opTypeSampler, 0)
}

func (e *emitter) arrayType(t typeKey) (id uint32) {
	elem := e.typeIn(t.Elem, t.explicitLayout)
	if t.Len == 0 {
		id = e.declareDistinct(opTypeRuntimeArray, 0, elem)
	} else {
		id = e.declareDistinct(opTypeArray, 0, elem, e.uint(uint32(t.Len)))
	}
	if t.explicitLayout {
		e.decorate(id, decorationArrayStride, uint32(t.Elem.Size))
	}
	return id
}

func (e *emitter) structType(t typeKey) uint32 {
	members := make([]uint32, len(t.Fields))
	for i, f := range t.Fields {
		members[i] = e.typeIn(f.Type, t.explicitLayout)
	}
	id := e.declareDistinct(opTypeStruct, 0, members...)
	e.name(id, t.Name)
	for i, f := range t.Fields {
		e.names.add(opMemberName, append([]uint32{id, uint32(i)}, encodeString(f.Name[:min(len(f.Name), maxNameLength)])...)...)
		if t.explicitLayout {
			e.decorations.add(opMemberDecorate, id, uint32(i), decorationOffset, uint32(f.Offset))
		}
	}
	return id
}

func (e *emitter) imageType(t *Type) uint32 {
	kind := t.Image
	format := uint32(0)
	if kind.Dim == DimCube && kind.Layered {
		e.capabilities[capCubeArray] = true
	}
	if kind.Storage {
		format = e.formatOf(t)
	}
	multisampled := boolWord(kind.Multisampled)
	sampled := 1 + boolWord(kind.Storage) // 1 for a texture, 2 for a storage image
	return e.declare(opTypeImage, 0,
		e.typeID(t.Elem), uint32(kind.Dim), boolWord(kind.Shadow), boolWord(kind.Layered), multisampled, sampled, format)
}

func (e *emitter) formatOf(storageImage *Type) uint32 {
	if storageImage.Elem == Uint {
		return FormatR32U
	}
	return e.specialization.Formats[storageImage.Name]
}

func (e *emitter) uint(n uint32) uint32 { return e.declare(opConstant, e.typeID(Uint), n) }

func (e *emitter) constant(v *Value) uint32 {
	if v.op == opLiteral {
		return uint32(v.bits)
	}
	t := e.typeID(v.Type)
	switch {
	case v.op == opConstantNull:
		return e.declare(opConstantNull, t)
	case v.op == opConstantComposite:
		if e.constants[v] == 0 {
			parts := make([]uint32, len(v.args))
			for i, part := range v.args {
				parts[i] = e.constant(part)
			}
			e.constants[v] = e.declare(opConstantComposite, t, parts...)
		}
		return e.constants[v]
	case v.Type == Bool:
		return e.declare(opConstantFalse-Op(v.bits), t)
	case v.Type.IsWide() && e.target.NoInt64:
		return e.declare(opConstantComposite, t, e.uint(uint32(v.bits)), e.uint(uint32(v.bits>>32)))
	}
	return e.declare(opConstant, t, []uint32{uint32(v.bits), uint32(v.bits >> 32)}[:v.Type.Size/4]...)
}

// A spirvVariable is where a Variable is emitted: as a variable of its own, or as a member of a block.
type spirvVariable struct {
	id, storage, member uint32
	inBlock             bool
}

func (e *emitter) pointerType(storage, pointee uint32) uint32 {
	return e.declare(opTypePointer, 0, storage, pointee)
}

func (e *emitter) newGlobal(name string, storage, pointee uint32, initial ...uint32) uint32 {
	id := e.declareDistinct(opVariable, e.pointerType(storage, pointee), append([]uint32{storage}, initial...)...)
	e.name(id, name)
	e.interfaces = append(e.interfaces, id)
	if storage == storageUniformConstant || storage == storageUniform || storage == storageBuffer {
		e.decorate(id, decorationSet, 0)
		e.decorate(id, decorationBinding, e.bindings)
		e.bindings++
	}
	return id
}

func (e *emitter) newBlock(name string, storage uint32, fields []Field) uint32 {
	block := e.structType(typeKey{Type: &Type{Kind: Struct, Name: blockName, Fields: fields}, explicitLayout: true})
	e.decorate(block, decorationBlock)
	return e.newGlobal(name, storage, block)
}

func (e *emitter) initializer(v *Variable) []uint32 {
	switch {
	case v.Zeroed:
		return []uint32{e.declare(opConstantNull, e.typeID(v.Type))}
	case v.fixedValue != nil && v.fixedValue.IsConstant():
		return []uint32{e.constant(v.fixedValue)}
	}
	return nil
}

func (e *emitter) declareGlobals() {
	var pushed, tables []*Variable
	for _, v := range e.globals {
		p := spirvVariable{storage: storageOf[v.Class], inBlock: v.Class == Buffer}
		switch {
		case !v.used:
			continue
		case v.Class == Uniform && v.indexed: // Vulkan lets push constants be indexed only by dynamically uniform values
			tables = append(tables, v)
			continue
		case v.Class == Uniform:
			pushed = append(pushed, v)
			continue
		case v.Class == Buffer:
			p.id = e.newBlock(v.Name, p.storage, []Field{{Name: v.Name, Type: v.Type}})
		default:
			p.id = e.newGlobal(v.Name, p.storage, e.typeID(v.Type), e.initializer(v)...)
		}
		e.variables[v] = p
		if v.Class == Input || v.Class == Output {
			e.decorateVarying(v, p.id)
		} else if v.Class == Buffer || v.Type.Image.Storage {
			e.decorateStorage(v, p.id)
		}
	}
	e.declareUniforms(pushed, storagePushConstant)
	e.declareUniforms(tables, storageUniform)
}

func (e *emitter) declareUniforms(uniforms []*Variable, storage uint32) {
	if uniforms == nil {
		return
	}
	fields := make([]Field, len(uniforms))
	size := 0
	for i, v := range uniforms {
		fields[i] = Field{Name: v.Name, Type: v.Type, Offset: AlignUp(size, v.Type.Align)}
		size = fields[i].Offset + v.Type.Size
	}
	id := e.newBlock(uniformsName, storage, fields)
	for i, v := range uniforms {
		e.variables[v] = spirvVariable{id: id, storage: storage, member: uint32(i), inBlock: true}
	}
}

func (e *emitter) decorateVarying(v *Variable, id uint32) {
	switch v.BuiltIn {
	case 0:
		e.decorate(id, decorationLocation, uint32(v.Location))
	case SubgroupSize, SubgroupID, SubgroupLane:
		e.capabilities[capSubgroup] = true
	case ClipDistance:
		e.capabilities[capClipDistance] = true
	case PrimitiveID:
		e.capabilities[capGeometry] = true
	case SampleID:
		e.capabilities[capSampleRateShading] = true
	case Position: // so that two passes over one mesh agree on its depth
		e.decorate(id, decorationInvariant)
	}
	if v.BuiltIn != 0 {
		e.decorate(id, decorationBuiltIn, uint32(v.BuiltIn-1))
	}
	if v.Flat {
		e.decorate(id, decorationFlat)
	}
}

func (e *emitter) decorateStorage(v *Variable, id uint32) {
	semantics := uint32(semanticsUniformMemory)
	if v.Class == Handle {
		semantics = semanticsImageMemory
		if e.formatOf(v.Type) != 0 {
			e.capabilities[capExtendedFormats] = true
		} else {
			e.capabilities[CapWriteWithoutFormat] = true
			if v.Read {
				e.capabilities[CapReadWithoutFormat] = true
			}
		}
		if !v.Read {
			e.decorate(id, decorationNonReadable)
		}
	}
	// As on the CPU, a barrier shows a thread's writes to the rest of its group. That costs
	// a little, so it covers only memory that the shader both writes and reads.
	if e.HasBarrier && v.Read && v.Written {
		e.decorate(id, decorationCoherent)
		if v.Name != spirv.ReportName { // which only the host reads in order
			e.barrierSemantics |= semantics
		}
	}
}
