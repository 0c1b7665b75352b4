package inputs

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/spirv"
)

// A parameter says where the host reads one of spirv.Shader's Parameters. It bounds all that its sources give.
type parameter []source

// A source is an integer among the inputs, or an axis of the dispatch. It is small, so that many fit a cache line.
type source struct {
	offset              uint32
	kind                uint8 // a reflect.Kind
	axis                uint8
	isThreads, isGroups bool
}

func (p *Plan) matchParameters(stage spirv.Shader) (all []parameter) {
	for _, name := range stage.Parameters {
		all = append(all, p.matchParameter(name))
	}
	return all
}

func (p *Plan) matchParameter(name string) (sources parameter) {
	if axis, isThreads := strings.CutPrefix(name, spirv.ThreadsParameter); isThreads {
		return parameter{{axis: parseAxis(axis), isThreads: true}}
	}
	if axis, isGroups := strings.CutPrefix(name, spirv.GroupsParameter); isGroups {
		return parameter{{axis: parseAxis(axis), isGroups: true}}
	}
	f, found := fieldsOf(p.inputs.typ).find(name)
	if !found { // matching fails elsewhere
		return nil
	}
	for _, scalar := range p.inputs.field(f).scalars(math.MaxInt) {
		sources = append(sources, source{offset: uint32(scalar.offset), kind: uint8(scalar.typ.Kind())})
	}
	return sources
}

func parseAxis(digit string) uint8 {
	axis, _ := strconv.Atoi(digit)
	return uint8(axis)
}

func (p *Plan) read(s source, in unsafe.Pointer, grid *command.Grid) spirv.Bounds {
	if !s.isThreads && !s.isGroups {
		n := readInteger(reflect.Kind(s.kind), unsafe.Add(in, s.offset))
		return spirv.Bounds{Low: n, High: n}
	}
	groups := int64(grid.Groups[s.axis])
	if grid.Indirect.Buffer != nil {
		groups = int64(p.limits.MaxComputeWorkGroupCount[s.axis])
	}
	if s.isThreads {
		return spirv.Bounds{High: groups*int64(grid.GroupSize[s.axis]) - 1}
	}
	return spirv.Bounds{High: groups}
}

// Measure sets the bounds of each of a stage's parameters, for the inputs struct at in. Grid is nil for a draw.
func (p *Plan) Measure(bounds []spirv.Bounds, stage int, in unsafe.Pointer, grid *command.Grid) {
	clear(bounds)
	for i, sources := range p.parameters[stage] {
		for j, s := range sources {
			b := p.read(s, in, grid)
			if j > 0 {
				b = spirv.Bounds{Low: min(b.Low, bounds[i].Low), High: max(b.High, bounds[i].High)}
			}
			bounds[i] = b
		}
	}
}

// A RangeCheck holds one of the numbers that Measure reads within bounds.
type RangeCheck struct {
	source
	allowed spirv.Bounds
}

// AppendRangeChecks adds those that pass if a stage's parameters are within some bounds.
func (p *Plan) AppendRangeChecks(checks []RangeCheck, stage int, bounds []spirv.Bounds) []RangeCheck {
	for i, sources := range p.parameters[stage] {
		for _, s := range sources {
			checks = append(checks, RangeCheck{source: s, allowed: bounds[i]})
		}
	}
	return checks
}

// Passes runs some checks on the inputs struct at in. It is far quicker than Measure, since it follows no pointers.
func (p *Plan) Passes(checks []RangeCheck, in unsafe.Pointer, grid *command.Grid) bool {
	for _, check := range checks {
		if b := p.read(check.source, in, grid); b.Low < check.allowed.Low || b.High > check.allowed.High {
			return false
		}
	}
	return true
}

// readInteger returns a number's bits as the shader holds them, read as signed. It is zero for any other kind.
func readInteger(kind reflect.Kind, at unsafe.Pointer) int64 {
	switch kind {
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64:
		return *(*int64)(at)
	case reflect.Int32, reflect.Uint32:
		return int64(*(*int32)(at))
	case reflect.Int16:
		return int64(*(*int16)(at))
	case reflect.Uint16:
		return int64(*(*uint16)(at))
	case reflect.Int8:
		return int64(*(*int8)(at))
	case reflect.Uint8:
		return int64(*(*uint8)(at))
	}
	return 0
}
