package gocompiler_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/internal/gocompiler/testdata/helpers"
	"github.com/scoria/scoria/shaders/sl"
)

type (
	light struct {
		On        bool
		Direction mgl32.Vec3
		Range     float64
	}
	common   struct{ Time float32 }
	settings struct {
		common
		trial
		Time   int // which hides the other
		Count  uint
		Small  int8
		Bytes  [3]uint8
		Short  [2]int16
		Wide   int64
		Camera mgl32.Mat4
		Sun    light
		Lights [40]light
		Extra  [2]struct{ X []uint32 }
		Name   string
		Pause  time.Duration
		Parent *settings
	}
)

func (s *settings) double() { s.Count *= 2 }

//scoria:float64
func readValues(t sl.Thread, a settings) {
	s, r := a.begin(t)
	l := a.Lights[s.A%40]
	r.bools(a.Sun.On, l.On, a.Lights[3].On)
	r.vec3(a.Sun.Direction, l.Direction)
	r.floats(a.common.Time, float32(l.Range), a.Camera[s.B&15])
	r.wide(uint64(a.Wide), uint64(a.Time))
	put(r, a.Time, int(a.Count), int(a.Small), int(a.Bytes[s.B%3]), int(a.Short[1]), len(a.Extra[s.A&1].X), int(total(a.Extra[s.B&1].X)))
}

//scoria:float64
func changeValues(t sl.Thread, a settings) {
	_, r := a.begin(t)
	a.double()
	a.Sun.Direction[t.X%3] = 9
	put(r, a.Count)
	r.vec3(a.Sun.Direction)
}

func TestValuesOfEveryKindReachTheShader(t *testing.T) {
	d := Open(t)
	in := settings{
		common: common{1.5}, Time: -7 << 40, Count: 1 << 30, Small: -3, Bytes: [3]uint8{1, 2, 250}, Short: [2]int16{1, -300}, Wide: -1 << 40,
		Camera: mgl32.HomogRotate3DX(1), Sun: light{true, mgl32.Vec3{1, 2, 3}, 4}, Extra: [2]struct{ X []uint32 }{{nil}, {[]uint32{5, 6}}},
	}
	for i := range in.Lights {
		in.Lights[i] = light{i%3 == 0, mgl32.Vec3{1: float32(i)}, float64(i) / 4}
	}
	for _, kernel := range []func(sl.Thread, settings){readValues, changeValues} {
		got, want := in, in
		got.trial, want.trial = newTrial(), newTrial()
		Check(t, shaders.Compute(kernel).RunOnCPU(want, len(want.Rows)))
		Check(t, compute.Run(d, valid(t, shaders.Compute(kernel)), got, len(got.Rows)))
		wantSameRows(t, got.trial, want.trial)
	}
}

type awkward struct {
	A uint32
	B int64 // after four bytes of padding
	C mgl32.Vec3
	_ [3]byte
	D [2]struct {
		E mgl32.Quat
		F uint64
		G float32
	}
	render.DrawArgs
	Groups compute.Groups
}

func (x *awkward) change(n uint32) {
	x.A, x.B, x.C[2], x.D[1].F, x.D[n&1].G, x.D[0].E.V[1], x.Instances, x.Groups.Z = x.A+n, x.B<<33, x.C[0], x.D[0].F+1, 5, 6, 7, 8
}

type layouts struct {
	Items  gpu.Buffer[awkward]
	Copies []awkward
}

func changeAwkward(t sl.Thread, a layouts) {
	item := a.Items.Slice(1, a.Items.Len()).At(t.X)
	item.change(uint32(t.X))
	a.Copies[t.X] = *item
}

func TestStructsNeedNoPadding(t *testing.T) {
	d, items := Open(t), make([]awkward, 4)
	for i := range items {
		items[i] = awkward{A: 1, B: int64(-i), C: mgl32.Vec3{2, 3, 4}}
		items[i].D[0].F = 1 << 40
	}
	a := layouts{BufferOf(t, d, items...), make([]awkward, 3)}
	Check(t, compute.Run(d, valid(t, shaders.Compute(changeAwkward)), a, 3))
	for i := range a.Copies {
		items[1+i].change(uint32(i))
	}
	WantEqual(t, Must(gpu.Read(d, a.Items))(t), items)
	WantEqual(t, a.Copies, items[1:])
}

type copying struct{ From, To, Unused []uint32 }

const factor, negated = 2, false

func multiply(t sl.Thread, a copying) {
	var scratch [factor]uint32
	a.To[t.X] = a.From[t.X] * uint32(len(scratch))
	if negated {
		a.To[t.X] = -a.To[t.X]
	}
}

func TestRunTakesSlicesThereAndBack(t *testing.T) {
	d, program, x := Open(t), shaders.Compute(multiply), []uint32{1, 2, 3, 4, 5, 6}
	Check(t, compute.Run(d, program, copying{x[:3], x[3:], x}, 2))
	WantEqual(t, x, []uint32{1, 2, 3, 2, 4, 6}) // the last is not written, and stays
	Check(t, compute.Run(d, program.With(shaders.Const("factor", 10), shaders.Switch("negated", true)), copying{From: x, To: x}, 1))
	WantEqual(t, x[:2], []uint32{1<<32 - 10, 2})
	Check(t, compute.Run(d, Program[copying](`buffer To { uint to[]; }; void main() { to[0] = 8; }`), copying{To: x}, 1))
	Check(t, compute.Run(d, program, copying{}, 0))

	before, k, c := slices.Clone(x), Must(compute.NewKernel(d, program))(t), Commands(d)
	WantError(t, k.Run(copying{From: x[:4], To: x[2:]}, 4), "copying.To: it overlaps copying.From")
	WantError(t, k.Run(copying{From: x, To: x}), "one to three numbers")
	k.Dispatch(c, 1, copying{From: x, To: x})
	WantError(t, c.Submit(), "copying.From: it is in the host's memory", "gpu.NewBufferFrom")
	WantError(t, Err(compute.NewKernel(d, program.With(shaders.Const("missing", 1)))), "declares no constant missing")
	WantError(t, Err(compute.NewKernel(d, program.With(shaders.Const("monday", 1)))), "shares its expression")
	WantError(t, Err(compute.NewKernel(d, shaders.Compute[copying](nil))), "is nil")
	if WantEqual(t, x, before); x[0] != 8 {
		t.Error("GLSL was not given the slice")
	}
}

func clampedFloor(t sl.Thread, a copying) {
	a.To[t.X] = max(a.From[min(uint(t.X-1), uint(len(a.From)-1))], helpers.AtLeast)
}

func TestClampedIndicesAndImportedConstants(t *testing.T) {
	d, program, a := Open(t), shaders.Compute(clampedFloor), copying{From: []uint32{1, 4, 9}, To: make([]uint32, 5)}
	Check(t, compute.Run(d, program, a, 5))
	WantEqual(t, a.To, []uint32{9, 2, 4, 9, 9})
	Check(t, compute.Run(d, program.With(shaders.Const(reflect.TypeFor[helpers.Counter]().PkgPath()+".AtLeast", 5)), a, 5))
	WantEqual(t, a.To, []uint32{9, 5, 5, 9, 9})
	WantError(t, compute.Run(d, program.With(shaders.Const("example.com/noise.octaves", 5)), a, 5), "does not import")
}

func TestOnlyWhatIsUsedIsPassedAndOnlyWhatIsWrittenCountsAsWritten(t *testing.T) {
	var got []string
	for _, r := range Must(spirv.SourceOf(shaders.Compute(multiply)).Load(spirv.Target{}))(t)[0].Resources {
		got = append(got, fmt.Sprint(r.Name, " ", r.Written))
	}
	WantEqual(t, got, []string{"From false", "To true", spirv.ReportName + " true"})
}
