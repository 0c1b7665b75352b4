package gocompiler_test

import (
	"bytes"
	"embed"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed *_test.go
var source embed.FS

func init() { shaders.Register(source) }

func validate(t testing.TB, code []uint32) {
	t.Helper()
	var data bytes.Buffer
	Check(t, binary.Write(&data, binary.LittleEndian, code))
	validator := exec.Command("spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", "-")
	validator.Stdin = &data
	if out, err := validator.CombinedOutput(); err != nil {
		t.Fatalf("spirv-val: %v\n%s", err, out)
	}
}

// valid has spirv-val look at a program as it is compiled for several kinds of device.
func valid[In any](t testing.TB, p shaders.Program[In]) shaders.Program[In] {
	t.Helper()
	targets := []spirv.Target{{Loops: spirv.LimitedLoops, KeepsSpecialFloats: true, AtomicFloatAdd: true, NVIDIA: true}}
	if Full() {
		targets = append(targets, spirv.Target{}, spirv.Target{Operands: true, Loops: spirv.LimitedLoops, Lavapipe: true}, spirv.Target{Loops: spirv.LimitedLoops, Silent: true})
	}
	for _, target := range targets {
		for _, stage := range Must(spirv.SourceOf(p).Load(target))(t) {
			validate(t, stage.Code)
		}
	}
	return p
}

// TestMain leaves it to each test whether its device validates.
func TestMain(m *testing.M) {
	_ = os.Unsetenv("SCORIA_VALIDATE")
	m.Run()
}

// openUnchecked opens a device as a shipped game does.
func openUnchecked(t testing.TB) *gpu.Device { return OpenWith(t, gpu.DeviceConfig{CacheDir: "off"}) }

// openWithoutInt64 opens a device that has doubles, but on which 64-bit integers are emulated.
func openWithoutInt64(t testing.TB) *gpu.Device {
	return OpenEdited(t, func(table *vk.Table) {
		query := table.GetPhysicalDeviceFeatures2
		table.GetPhysicalDeviceFeatures2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
			query(d, p)
			p.Features.ShaderInt64 = vk.False
		}
	})
}

// A trial gives each thread a sample, and a row for its results.
type trial struct {
	Samples []sample
	Rows    []row
}

// A sample has every pair of edge values in A and B, and floats between -2 and 2.
type sample struct {
	A, B uint32
	F    [16]float32
}

type row struct {
	Ints   [192]uint32
	Floats [768]float32
	// Used counts the two kinds.
	Used struct{ Ints, Floats int32 }
}

func (a trial) begin(t sl.Thread) (s *sample, r *row) { return &a.Samples[t.X], &a.Rows[t.X] }

type anyInteger interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func put[T anyInteger](r *row, values ...T) {
	for _, x := range values {
		r.Ints[r.Used.Ints] = uint32(x)
		r.Used.Ints++
	}
}

func (r *row) words(values ...uint32) { put(r, values...) }

func (r *row) wide(values ...uint64) {
	for _, x := range values {
		put(r, x, x>>32)
	}
}

func (r *row) bools(values ...bool) {
	var bits uint32
	for i, x := range values {
		if x {
			bits |= 1 << i
		}
	}
	put(r, bits)
}

func (r *row) floats(values ...float32) {
	r.Used.Floats += int32(copy(r.Floats[r.Used.Floats:], values))
}

var edges = []uint32{0, 1, 2, 3, 7, 31, 32, 33, 64, 0x80, 0xffff, 0x12345678, 1<<31 - 1, 1 << 31, 1<<32 - 7, 1<<32 - 1}

func newTrial() trial {
	random, n := rand.New(rand.NewPCG(1, 2)), len(edges)*len(edges)
	a := trial{make([]sample, n), make([]row, n)}
	for i := range a.Samples {
		s := &a.Samples[i]
		s.A, s.B = edges[i%len(edges)], edges[i/len(edges)]
		for j := range s.F {
			s.F[j] = 4*random.Float32() - 2
		}
	}
	return a
}

// tolerance allows for a GPU's sines and cosines, which Vulkan lets be off by 2^-11.
const tolerance = 2e-3

func near(got, want float32) bool {
	return got == want || got != got && want != want || math.Abs(float64(got-want)) <= tolerance*max(1, math.Abs(float64(want)))
}

func wantSameRows(t *testing.T, got, want trial) {
	t.Helper()
	for i, w := range want.Rows {
		g, s := &got.Rows[i], want.Samples[i]
		if g.Used != w.Used || w.Used.Ints+w.Used.Floats == 0 || int(w.Used.Floats) == len(w.Floats) {
			t.Fatalf("for %#x and %#x, there are %+v results and Go has %+v", s.A, s.B, g.Used, w.Used)
		}
		for j := range w.Ints {
			if g.Ints[j] != w.Ints[j] {
				t.Fatalf("for %#x and %#x, integer %d is %#x, and in Go %#x", s.A, s.B, j, g.Ints[j], w.Ints[j])
			}
		}
		for j := range w.Floats {
			if !near(g.Floats[j], w.Floats[j]) {
				t.Fatalf("for %v, float %d is %v, and in Go %v", s.F, j, g.Floats[j], w.Floats[j])
			}
		}
	}
}

func nameOf(kernel func(sl.Thread, trial)) string {
	name := runtime.FuncForPC(reflect.ValueOf(kernel).Pointer()).Name()
	return name[strings.LastIndexByte(name, '.')+1:]
}

// agreeWithGo holds kernels on the device against the Go compiler's code for them.
func agreeWithGo(t *testing.T, kernels ...func(sl.Thread, trial)) {
	devices := []*gpu.Device{openUnchecked(t)}
	if Full() {
		devices = append(devices, Open(t), openWithoutInt64(t))
	}
	agreeWithGoOn(t, devices, kernels...)
}

func agreeWithGoOn(t *testing.T, devices []*gpu.Device, kernels ...func(sl.Thread, trial)) {
	for _, kernel := range kernels {
		t.Run(nameOf(kernel), func(t *testing.T) {
			t.Parallel()
			want, program := newTrial(), valid(t, shaders.Compute(kernel))
			for i := range want.Samples {
				kernel(sl.Thread{X: i}, want)
			}
			for _, d := range devices {
				got := newTrial()
				Check(t, compute.Run(d, program, got, len(got.Samples)))
				wantSameRows(t, got, want)
			}
		})
	}
}
