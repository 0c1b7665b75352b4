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

// A parameter says where the host reads one of spirv.Shader's Parameters: from integers among the inputs, or from an
// axis of the dispatch.
type parameter struct {
	integers            []integerField
	axis                int
	isThreads, isGroups bool
}

// An integerField is all that a dispatch needs to know of one, so that many fit a cache line.
type integerField struct {
	offset int
	kind   reflect.Kind
}

func (p *Plan) matchParameters(stage spirv.Shader) (all []parameter) {
	for _, name := range stage.Parameters {
		var next parameter
		if axis, isThreads := strings.CutPrefix(name, spirv.ThreadsParameter); isThreads {
			next.isThreads = true
			next.axis, _ = strconv.Atoi(axis)
		} else if axis, isGroups := strings.CutPrefix(name, spirv.GroupsParameter); isGroups {
			next.isGroups = true
			next.axis, _ = strconv.Atoi(axis)
		} else if f, found := fieldsOf(p.inputs.typ).find(name); found { // or else matching fails elsewhere
			for _, scalar := range p.inputs.field(f).scalars(math.MaxInt) {
				next.integers = append(next.integers, integerField{offset: scalar.offset, kind: scalar.typ.Kind()})
			}
		}
		all = append(all, next)
	}
	return all
}

// Measure sets the bounds of each of a stage's parameters, for the inputs struct at in. Grid is nil for a draw.
func (p *Plan) Measure(bounds []spirv.Bounds, stage int, in unsafe.Pointer, grid *command.Grid) {
	for i, param := range p.parameters[stage] {
		var b spirv.Bounds
		for j, integer := range param.integers {
			n := readInteger(integer.kind, unsafe.Add(in, integer.offset))
			if j == 0 {
				b = spirv.Bounds{Low: n, High: n}
			}
			b = spirv.Bounds{Low: min(b.Low, n), High: max(b.High, n)}
		}
		if param.isThreads || param.isGroups {
			b.High = int64(grid.Groups[param.axis])
			if grid.Indirect.Buffer != nil {
				b.High = int64(p.limits.MaxComputeWorkGroupCount[param.axis])
			}
		}
		if param.isThreads {
			b.High = b.High*int64(grid.GroupSize[param.axis]) - 1
		}
		bounds[i] = b
	}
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
