package spirv

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

func boolWord(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// binaryOps are the operations that turn up in array lengths and workgroup sizes, which are
// positive: the signed forms can share the unsigned ones' code.
var binaryOps = map[uint32]func(a, b uint32) uint32{
	opIAdd:                 func(a, b uint32) uint32 { return a + b },
	opISub:                 func(a, b uint32) uint32 { return a - b },
	opIMul:                 func(a, b uint32) uint32 { return a * b },
	opUDiv:                 func(a, b uint32) uint32 { return a / max(b, 1) },
	opSDiv:                 func(a, b uint32) uint32 { return a / max(b, 1) },
	opUMod:                 func(a, b uint32) uint32 { return a % max(b, 1) },
	opSMod:                 func(a, b uint32) uint32 { return a % max(b, 1) },
	opShiftLeftLogical:     func(a, b uint32) uint32 { return a << b },
	opShiftRightLogical:    func(a, b uint32) uint32 { return a >> b },
	opShiftRightArithmetic: func(a, b uint32) uint32 { return a >> b },
	opBitwiseOr:            func(a, b uint32) uint32 { return a | b },
	opBitwiseAnd:           func(a, b uint32) uint32 { return a & b },
	opIEqual:               func(a, b uint32) uint32 { return boolWord(a == b) },
	opINotEqual:            func(a, b uint32) uint32 { return boolWord(a != b) },
	opUGreaterThan:         func(a, b uint32) uint32 { return boolWord(a > b) },
	opSGreaterThan:         func(a, b uint32) uint32 { return boolWord(int32(a) > int32(b)) },
	opULessThan:            func(a, b uint32) uint32 { return boolWord(a < b) },
	opSLessThan:            func(a, b uint32) uint32 { return boolWord(int32(a) < int32(b)) },
}

// evaluate folds a scalar constant from those before it.
func (p *parsed) evaluate(in instruction) (value uint32, known bool) {
	switch in.op {
	case opConstant, opSpecConstant:
		return in.arg(2), true
	case opConstantTrue, opSpecConstantTrue:
		return 1, true
	case opConstantFalse, opSpecConstantFalse:
		return 0, true
	case opSpecConstantOp:
		a, knownA := p.values[in.arg(3)]
		b, knownB := p.values[in.arg(4)]
		switch op := in.arg(2); {
		case op == opCompositeExtract:
			value, known = p.values[p.definitions[in.arg(3)].arg(2+int(in.arg(4)))]
		case op == opSelect && knownA:
			value, known = p.values[in.arg(4+int(boolWord(a == 0)))]
		case binaryOps[op] != nil:
			value = binaryOps[op](a, b)
			known = knownA && knownB
		}
	}
	return value, known
}

// groupSizeIDs returns the constants that set the workgroup size, if literals do not.
func (p *parsed) groupSizeIDs() []uint32 {
	for _, in := range p.globals {
		if (in.op == opConstantComposite || in.op == opSpecConstantComposite) && p.isBuiltIn(idTarget(in.arg(1)), builtInWorkgroupSize) {
			return in.from(2)
		}
	}
	for _, in := range p.preamble {
		if in.op == opExecutionModeID && in.arg(1) == modeLocalSizeID {
			return in.from(2)
		}
	}
	return nil
}

func (p *parsed) groupSize() (size [3]int) {
	if ids := p.groupSizeIDs(); len(ids) == 3 {
		return [3]int{int(p.values[ids[0]]), int(p.values[ids[1]]), int(p.values[ids[2]])}
	}
	for _, in := range p.preamble {
		if in.op == opExecutionMode && in.arg(1) == modeLocalSize {
			size = [3]int{int(in.arg(2)), int(in.arg(3)), int(in.arg(4))}
		}
	}
	return size
}

// specIDs returns the constant_id of each specialisation constant, by name.
func (p *parsed) specIDs() map[string]uint32 {
	ids := map[string]uint32{}
	add := func(name string, constant uint32) {
		if id, ok := p.decorated(idTarget(constant), decorationSpecID); ok && name != "" {
			ids[name] = id
		}
	}
	for id := range p.definitions {
		add(p.names[idTarget(id)], id)
	}
	if constants := p.groupSizeIDs(); len(constants) == 3 {
		for axis, constant := range constants {
			add("local_size_"+"xyz"[axis:axis+1], constant)
		}
	}
	return ids
}

// Specialize returns the module with one of its Constants set. A bool is 0 or 1.
func (m *Module) Specialize(name string, value float64) (*Module, error) {
	p := m.parsed
	ids := p.specIDs()
	wanted, ok := ids[name]
	if !ok {
		return nil, fmt.Errorf("no constant %s; the shader has [%s]", name, strings.Join(slices.Sorted(maps.Keys(ids)), " "))
	}
	globals := slices.Clone(p.globals)
	for i, in := range globals {
		id, isSpec := p.decorated(idTarget(in.arg(1)), decorationSpecID)
		if in.op < opSpecConstantTrue || in.op > opSpecConstant || !isSpec || id != wanted {
			continue
		}
		var fits bool
		globals[i], fits = p.withValue(in, value)
		if !fits {
			return nil, fmt.Errorf("constant %s cannot hold %v; constants are bool, int, uint or float", name, value)
		}
	}
	return Reflect(assemble(p.header, p.preamble, globals, p.functions))
}

func (p *parsed) withValue(constant instruction, value float64) (changed instruction, fits bool) {
	typeID := constant.arg(0)
	id := constant.arg(1)
	switch t := p.definitions[typeID]; {
	case t.op == opTypeBool:
		return instr(opSpecConstantTrue+boolWord(value == 0), typeID, id), value == 0 || value == 1
	case t.arg(1) != 32:
		return constant, false
	case t.op == opTypeFloat:
		return instr(opSpecConstant, typeID, id, math.Float32bits(float32(value))), true
	case t.arg(2) == 1:
		return instr(opSpecConstant, typeID, id, uint32(int32(value))), float64(int32(value)) == value
	default:
		return instr(opSpecConstant, typeID, id, uint32(value)), float64(uint32(value)) == value
	}
}
