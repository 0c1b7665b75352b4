package inputs

import (
	"reflect"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/spirv"
)

func TestRangeChecksPassOnlyWithinTheirBounds(t *testing.T) {
	type values struct {
		Width int
		Steps [2]int8
	}
	p := &Plan{inputs: goValue{typ: reflect.TypeFor[values]()}}
	for _, names := range [][]string{{"Width", spirv.ThreadsParameter + "1"}, {"Steps", spirv.GroupsParameter + "1"}} {
		p.parameters = append(p.parameters, p.matchParameters(spirv.Shader{Parameters: names}))
	}
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
		in := values{Width: number(-3, 3), Steps: [2]int8{int8(number(-3, 3)), int8(number(-3, 3))}}
		groups := number(1, 3)
		grid := command.Grid{Groups: [3]uint32{1: uint32(groups)}, GroupSize: [3]uint32{1: 2}}
		ranges := [2][2][2]int{
			{{in.Width, in.Width}, {0, 2*groups - 1}},
			{{int(min(in.Steps[0], in.Steps[1])), int(max(in.Steps[0], in.Steps[1]))}, {0, groups}},
		}
		var checks []RangeCheck
		want := true
		for stage, parameters := range ranges {
			var allowed []spirv.Bounds
			for _, r := range parameters {
				low, high := number(-4, 0), number(2, 6)
				allowed = append(allowed, spirv.Bounds{Low: int64(low), High: int64(high)})
				want = want && r[0] >= low && r[1] <= high
			}
			checks = p.AppendRangeChecks(checks, stage, allowed)
		}
		if got := p.Passes(checks, unsafe.Pointer(&in), &grid); got != want {
			t.Fatalf("inputs %+v in %d groups pass %v: %v, want %v", in, groups, checks, got, want)
		}
	})
}
