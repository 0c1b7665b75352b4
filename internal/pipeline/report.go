package pipeline

import (
	"cmp"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
)

// A reporter reads the reports of one stage of a version.
type reporter struct {
	version *version
	stage   *spirv.Shader
	size    int
	// fixedBudget is from SCORIA_TURNS, or zero.
	fixedBudget, defaultBudget uint32
	// lastSite is that of the panic last read, and logged holds those that have been logged.
	lastSite uint32
	logged   []uint32
}

// budgetFromEnvironment returns zero if SCORIA_TURNS is not set.
func budgetFromEnvironment() (uint32, error) {
	text := cmp.Or(os.Getenv("SCORIA_TURNS"), "0")
	budget, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("SCORIA_TURNS is %q, and must be a whole number of iterations below 2^32", text)
	}
	return uint32(budget), nil
}

func (v *version) addReporters(fixedBudget uint32) {
	for _, r := range v.plan.Reports {
		size := reportSize
		if len(r.Stage.Sites.Prints) > 0 {
			size += 4 * spirv.LogWords
		}
		r.Reporter = &reporter{version: v, stage: r.Stage, size: size, fixedBudget: fixedBudget, defaultBudget: uint32(r.Stage.Target.DefaultBudget())}
	}
}

const reportSize = int(unsafe.Sizeof(spirv.Report{}))

func (r *reporter) ReportSize() int { return r.size }

// iterationBudget is how many iterations a thread of a reloaded shader may make. It keeps an infinite loop in a saved
// shader from hanging the GPU.
func (r *reporter) iterationBudget() uint32 {
	if r.fixedBudget > 0 {
		return r.fixedBudget
	}
	measured := min(spirv.BudgetMargin*uint64(r.version.program.peakIterations.Load()), math.MaxInt32)
	return max(r.defaultBudget, uint32(measured))
}

func (r *reporter) StartReport(memory []byte) {
	clear(memory)
	*(*spirv.Report)(unsafe.Pointer(&memory[0])) = spirv.Report{Budget: r.iterationBudget(), Probe: spirv.ProbeIterations}
}

func (r *reporter) ReadReport(memory []byte) error {
	report := *(*spirv.Report)(unsafe.Pointer(&memory[0]))
	blank := spirv.Report{Budget: report.Budget, Probe: report.Probe}
	if report == blank {
		return nil
	}
	v := r.version
	sites := &r.stage.Sites
	p := v.program
	if report.Printed > 0 {
		sites.Print(unsafe.Slice((*uint32)(unsafe.Pointer(&memory[reportSize])), spirv.LogWords))
	}
	if report.Printed > spirv.LogWords {
		slog.Warn(fmt.Sprintf("%s printed more than the %d KiB of numbers that one submission can, and the rest is dropped; print from fewer threads",
			termtext.Line(p.Label), 4*spirv.LogWords>>10))
	}
	if report.Iterations > p.peakIterations.Load() {
		p.peakIterations.Store(report.Iterations)
	}
	var loopErr error
	switch {
	case report.OverBudget != 0:
		loopErr = fmt.Errorf("%s: this loop seems endless, and was cut off after %d iterations",
			sites.Loop(report.OverBudget, r.stage.Position("")), r.iterationBudget())
	case report.CutByDriver != 0:
		loopErr = fmt.Errorf("%s: the driver cut this loop off, since it gives a thread 65,535 iterations in all; use a GPU or a newer lavapipe, or more threads",
			sites.Loop(report.CutByDriver, r.stage.Position("")))
	}
	r.lastSite = report.Panic
	// A loop that was cut off takes precedence, since it may have caused the panic.
	switch {
	case loopErr != nil && r.stage.Target.Loops == spirv.LimitedLoops:
		if !v.overBudget.Swap(true) {
			p.reportRollback(loopErr)
		}
		return nil
	case loopErr != nil:
		return fmt.Errorf("%s: %w", p.Label, loopErr)
	case report.Panic != 0:
		return fmt.Errorf("%s: %w", p.Label, sites.Panic(report, r.stage.Stage))
	}
	return nil
}

// panicShownFor is how long a panic stays on the screen once it has stopped happening.
const panicShownFor = 5 * time.Second

// ShowPanic logs a panic once for each site, though it may recur in every frame.
func (r *reporter) ShowPanic(err error) {
	message := "a shader has panicked:\n" + err.Error()
	r.version.program.recentPanic.SetFor(message, panicShownFor)
	if !slices.Contains(r.logged, r.lastSite) {
		r.logged = append(r.logged, r.lastSite)
		slog.Error(termtext.Block(message))
	}
}
