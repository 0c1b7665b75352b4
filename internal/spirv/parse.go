package spirv

import (
	"errors"
	"fmt"
	"slices"
)

type instruction struct {
	op   uint32
	args []uint32
}

func instr(op uint32, args ...uint32) instruction { return instruction{op: op, args: args} }

// arg reads as zero past the end. No id is zero, so a short instruction refers to nothing.
func (in instruction) arg(i int) uint32 {
	if i >= len(in.args) {
		return 0
	}
	return in.args[i]
}

func (in instruction) from(i int) []uint32 { return in.args[min(i, len(in.args)):] }

// literalString returns the string that starts at operand i, and the operand after it.
func (in instruction) literalString(i int) (string, int) {
	var s []byte
	for ; i < len(in.args); i++ {
		for shift := 0; shift < 32; shift += 8 {
			c := byte(in.args[i] >> shift)
			if c == 0 {
				return string(s), i + 1
			}
			s = append(s, c)
		}
	}
	return string(s), i
}

// encodeString is the reverse of text.
func encodeString(s string) []uint32 {
	words := make([]uint32, len(s)/4+1)
	for i := range len(s) {
		words[i/4] |= uint32(s[i]) << (8 * (i % 4))
	}
	return words
}

func (in instruction) isType() bool { return in.op >= opTypeVoid && in.op <= opTypeFunction }

// A target is what a name or decoration applies to: an id or, with member set, one member of a struct.
type target struct {
	id     uint32
	member int
}

func idTarget(id uint32) target { return target{id: id, member: -1} }

type decoration struct {
	target
	kind uint32
}

// parsed is a module cut into its three sections, with an index of the first two.
type parsed struct {
	header          [headerWords]uint32
	preamble        []instruction // capabilities, the entry point, names and decorations
	globals         []instruction // types, constants and variables
	functions       []instruction
	functionStorage []instruction // preallocated for functions

	entry       instruction
	definitions map[uint32]instruction
	names       map[target]string
	decorations map[decoration]uint32
	values      map[uint32]uint32 // the scalar constants that could be folded
}

func parse(code []uint32) (*parsed, error) {
	if len(code) < headerWords || code[0] != magic {
		return nil, errors.New("not SPIR-V: the header is missing")
	}
	if code[1] > version16 {
		return nil, fmt.Errorf("SPIR-V %d.%d is newer than Vulkan 1.3 takes; compile for 1.6 or older", code[1]>>16, code[1]>>8&0xff)
	}
	p := &parsed{
		header:      [headerWords]uint32(code),
		definitions: map[uint32]instruction{},
		names:       map[target]string{},
		decorations: map[decoration]uint32{},
		values:      map[uint32]uint32{},
	}
	count := 0
	for at := headerWords; at < len(code); at += max(int(code[at]>>16), 1) {
		count++
	}
	p.functionStorage = make([]instruction, 0, count)
	for at := headerWords; at < len(code); {
		n := int(code[at] >> 16)
		if n == 0 || at+n > len(code) {
			return nil, fmt.Errorf("SPIR-V is cut short or corrupt at byte %d", 4*at)
		}
		if err := p.add(instruction{op: code[at] & 0xffff, args: code[at+1 : at+n : at+n]}); err != nil {
			return nil, err
		}
		at += n
	}
	return p, p.checkComplete()
}

func (p *parsed) add(in instruction) error {
	switch {
	case in.op == opFunction || p.functions != nil:
		if p.functions == nil {
			p.functions = p.functionStorage
		}
		p.functions = append(p.functions, in)
		if in.op == opFunction {
			return p.define(in.arg(1), in)
		}
	case in.isType() || p.globals != nil:
		p.globals = append(p.globals, in)
		return p.indexGlobal(in)
	default:
		p.preamble = append(p.preamble, in)
		return p.indexPreamble(in)
	}
	return nil
}

func (p *parsed) indexPreamble(in instruction) error {
	switch in.op {
	case opEntryPoint:
		if p.entry.op != 0 {
			return errors.New("the module has several entry points; compile each to a file of its own")
		}
		p.entry = in
	case opName:
		p.names[idTarget(in.arg(0))], _ = in.literalString(1)
	case opMemberName:
		p.names[target{id: in.arg(0), member: int(in.arg(1))}], _ = in.literalString(2)
	case opDecorate:
		p.decorations[decoration{target: idTarget(in.arg(0)), kind: in.arg(1)}] = in.arg(2)
	case opMemberDecorate:
		p.decorations[decoration{target: target{id: in.arg(0), member: int(in.arg(1))}, kind: in.arg(2)}] = in.arg(3)
	}
	return nil
}

func (p *parsed) indexGlobal(in instruction) error {
	// Types may refer only to earlier ones, which also rules out cycles.
	var needs []uint32
	switch in.op {
	case opTypeVector, opTypeMatrix, opTypeImage, opTypeSampledImage, opTypeArray, opTypeRuntimeArray:
		needs = []uint32{in.arg(1)}
	case opTypeStruct:
		needs = in.from(1)
	case opVariable:
		if len(in.args) < 3 || p.definitions[in.arg(0)].op != opTypePointer {
			return fmt.Errorf("SPIR-V is corrupt: variable %%%d has no pointer type", in.arg(1))
		}
	}
	for _, id := range needs {
		if _, defined := p.definitions[id]; !defined {
			return fmt.Errorf("type %%%d refers to %%%d, which is corrupt or of a kind that the engine lacks", in.arg(0), id)
		}
	}
	switch {
	case in.isType():
		return p.define(in.arg(0), in)
	case in.op == opVariable || in.op >= opConstantTrue && in.op <= opSpecConstantOp:
		if value, known := p.evaluate(in); known {
			p.values[in.arg(1)] = value
		}
		return p.define(in.arg(1), in)
	}
	return nil
}

func (p *parsed) define(id uint32, in instruction) error {
	if _, twice := p.definitions[id]; twice || id == 0 || id >= p.header[3] {
		return fmt.Errorf("SPIR-V is corrupt: id %%%d is defined twice or out of range", id)
	}
	p.definitions[id] = in
	return nil
}

func (p *parsed) checkComplete() error {
	if p.entry.op == 0 {
		return errors.New("the module has no entry point")
	}
	missing := func(id uint32) bool { return p.definitions[id].op != opFunction }
	if missing(p.entry.arg(1)) || p.functions[len(p.functions)-1].op != opFunctionEnd ||
		slices.ContainsFunc(p.functions, func(in instruction) bool { return in.op == opFunctionCall && missing(in.arg(2)) }) {
		return errors.New("SPIR-V is cut short: a function is missing or unfinished")
	}
	return nil
}

func (p *parsed) decorated(t target, kind uint32) (uint32, bool) {
	value, ok := p.decorations[decoration{target: t, kind: kind}]
	return value, ok
}

func (p *parsed) isBuiltIn(t target, builtIn uint32) bool {
	value, ok := p.decorated(t, decorationBuiltIn)
	return ok && value == builtIn
}

// pointee returns the id of the type that a global variable holds.
func (p *parsed) pointee(variable uint32) uint32 {
	return p.definitions[p.definitions[variable].arg(0)].arg(2)
}

func assemble(header [headerWords]uint32, sections ...[]instruction) []uint32 {
	code := header[:]
	for _, in := range slices.Concat(sections...) {
		code = append(append(code, uint32(len(in.args)+1)<<16|in.op), in.args...)
	}
	return code
}
