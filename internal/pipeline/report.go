package pipeline

import (
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/vk"
)

// targetOf describes the device, for a kernel or for a pipeline with some state.
func targetOf(store *resource.Store, graphics *State) spirv.Target {
	f := &store.Features
	return spirv.Target{
		Operands:            store.Validating,
		Silent:              graphics != nil && f.VertexPipelineStoresAndAtomics&f.FragmentStoresAndAtomics == vk.False,
		WritesDepth:         graphics != nil && graphics.DepthWrite,
		NoInt64:             f.ShaderInt64 == vk.False,
		NoFloat64:           f.ShaderFloat64 == vk.False,
		KeepsSpecialFloats:  store.KeepsSpecialFloats,
		KeepsSpecialDoubles: store.KeepsSpecialDoubles,
		AtomicFloatAdd:      store.AtomicFloatAdd,
		Lavapipe:            store.DeviceType == vk.PhysicalDeviceTypeCpu,
	}
}

// load compiles a program's stages, without reports if the device has no room for them.
func load(store *resource.Store, source spirv.Source, graphics *State) ([]spirv.Shader, error) {
	target := targetOf(store, graphics)
	stages, err := source.Load(target)
	takesEveryBinding := func(s spirv.Shader) bool {
		own := slices.DeleteFunc(slices.Clone(s.Resources), func(r spirv.Resource) bool { return r.Kind != spirv.StorageBuffer || r.Name == spirv.ReportName })
		return len(own) == int(store.Limits.MaxPerStageDescriptorStorageBuffers)
	}
	if !target.Silent && slices.ContainsFunc(stages, takesEveryBinding) {
		target.Silent = true
		stages, err = source.Load(target)
	}
	if target.Silent && slices.ContainsFunc(stages, func(s spirv.Shader) bool { return len(s.Sites.Panics) > 0 }) {
		slog.Warn(termtext.Line(stages[0].File + " cannot report a panic, since this device lets it write no further buffer"))
	}
	return stages, err
}

// A reporter reads the reports of one stage of a version.
type reporter struct {
	version *version
	stage   *spirv.Shader
	// fixedAllowance is from SCORIA_TURNS, or zero.
	fixedAllowance uint32
	// lastSite is that of the panic last read, and logged holds those that have been logged.
	lastSite uint32
	logged   []uint32
}

func (v *version) addReporters() {
	fixed, _ := strconv.ParseUint(os.Getenv("SCORIA_TURNS"), 10, 32) // which gives zero if it is not set
	for _, r := range v.plan.Reports {
		r.Reporter = &reporter{version: v, stage: r.Stage, fixedAllowance: uint32(fixed)}
	}
}

const reportSize = int(unsafe.Sizeof(spirv.Report{}))

func (r *reporter) ReportSize() int {
	if len(r.stage.Sites.Prints) > 0 {
		return reportSize + 4*spirv.LogWords
	}
	return reportSize
}

// allowance is how many iterations a thread of a reloaded shader may make.
func (r *reporter) allowance() uint32 {
	if r.fixedAllowance > 0 {
		return r.fixedAllowance
	}
	measured := min(spirv.BudgetMargin*uint64(r.version.program.mostIterations.Load()), math.MaxInt32)
	return max(uint32(r.stage.Target.DefaultBudget()), uint32(measured))
}

func (r *reporter) StartReport(memory []byte) {
	clear(memory)
	*(*spirv.Report)(unsafe.Pointer(&memory[0])) = spirv.Report{Budget: r.allowance(), Probe: spirv.ProbeIterations}
}

func (r *reporter) ReadReport(memory []byte) error {
	v, sites, report := r.version, &r.stage.Sites, *(*spirv.Report)(unsafe.Pointer(&memory[0]))
	p := v.program
	if report.Printed > 0 {
		sites.Print(unsafe.Slice((*uint32)(unsafe.Pointer(&memory[reportSize])), spirv.LogWords))
	}
	if report.Printed > spirv.LogWords {
		slog.Warn(fmt.Sprintf("%s printed more than the %d KiB of numbers that one submission can, and the rest is dropped; print from fewer threads",
			termtext.Line(p.Label), 4*spirv.LogWords>>10))
	}
	if report.Iterations > p.mostIterations.Load() {
		p.mostIterations.Store(report.Iterations)
	}
	var loop error
	switch {
	case report.OverBudget != 0:
		loop = fmt.Errorf("%s: this loop seems endless, and was cut off after %d iterations", sites.Loop(report.OverBudget, r.stage.Position("")), r.allowance())
	case report.CutByDriver != 0:
		loop = fmt.Errorf("%s: the driver cut this loop off, since it gives a thread 65,535 iterations in all; use a GPU or a newer lavapipe, or more threads",
			sites.Loop(report.CutByDriver, r.stage.Position("")))
	}
	r.lastSite = report.Panic
	// Code after a loop that was cut off may well go wrong, and is not to blame.
	switch {
	case loop != nil && r.stage.Target.Loops == spirv.LimitedLoops:
		if !v.endless.Swap(true) {
			p.goBack(loop)
		}
		return nil
	case loop != nil:
		return fmt.Errorf("%s: %w", p.Label, loop)
	case report.Panic != 0:
		return fmt.Errorf("%s: %w", p.Label, sites.Panic(report, r.stage.Stage))
	}
	return nil
}

// panicShownFor is how long a panic stays on the screen once it has stopped happening.
const panicShownFor = 5 * time.Second

// ShowPanic logs each site's once, though it may come in every frame.
func (r *reporter) ShowPanic(err error) {
	message := "a shader has panicked:\n" + err.Error()
	r.version.program.recentPanic.SetFor(message, panicShownFor)
	if !slices.Contains(r.logged, r.lastSite) {
		r.logged = append(r.logged, r.lastSite)
		slog.Error(termtext.Block(message))
	}
}
