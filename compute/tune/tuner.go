package tune

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/search"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/termtext"
)

// A workload is GPU work that has knobs.
type workload struct {
	name string
	// cacheKey is all that the best setting depends on, apart from the device.
	cacheKey string
	// sourceHash, if it is set, changes with a setting's source, which can reach code that the other settings do not.
	sourceHash func(Setting) int
	// inputs is the struct that the candidates use, whose handles are pointed at copies.
	inputs     unsafe.Pointer
	inputsType reflect.Type
	// build is safe from any goroutine.
	build func(Setting) (candidate, error)
}

// A candidate is the workload, compiled for one setting.
type candidate struct {
	record func(*gpu.Commands)
	close  func() error
}

// A trial keeps its candidate for as long as it may still be the best.
type trial struct {
	Trial
	candidate
}

func (t *trial) release() {
	if t.close != nil {
		_ = t.close() // a kernel's cannot fail
	}
	t.candidate = candidate{}
}

// A tuner is one search.
type tuner struct {
	workload
	Config
	benchmark *benchmark
	settings  []Setting
	search    *search.Search
	// trials are sorted with the best last.
	trials        []*trial
	start, logged time.Time
}

// finalists is how many of the fastest are timed again, because the least of many noisy times is partly luck.
const finalists = 4

func tune(d *gpu.Device, w workload, config Config) (result Result, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("tuning %s: %w", w.name, err)
		}
	}()
	settings, points, err := config.settings()
	if err != nil {
		return Result{}, err
	}
	if !config.Again {
		if best := w.loadBest(d, settings); best != nil {
			return Result{Best: best, Settings: len(settings)}, nil
		}
	}

	config.fillDefaults(len(settings))
	t := &tuner{workload: w, Config: config, settings: settings, search: search.New(points), start: hrtime.Now(), logged: hrtime.Now()}
	t.benchmark, err = newBenchmark(d, &w, &config)
	if err != nil {
		return Result{}, err
	}
	defer t.close()
	if err := t.run(); err != nil {
		return Result{}, err
	}

	result = Result{Best: t.best().Setting, Settings: len(settings)}
	for _, each := range t.trials {
		result.Trials = append(result.Trials, each.Trial)
	}
	w.saveBest(d, result.Best)
	return result, nil
}

func (config *Config) fillDefaults(settings int) {
	config.Budget = cmp.Or(config.Budget, 10*time.Second)
	config.Tolerance = cmp.Or(config.Tolerance, 1e-4)
	config.Trials = cmp.Or(config.Trials, max(settings/4, 16))
	if config.Trials < 0 || config.Trials > settings {
		config.Trials = settings
	}
}

func (t *tuner) close() {
	for _, each := range t.trials {
		each.release()
	}
	t.benchmark.close()
}

func (t *tuner) hasTimeLeft() bool { return hrtime.Since(t.start) < t.Budget }

func (t *tuner) isExhaustive() bool { return t.Trials == len(t.settings) }

func (t *tuner) best() Trial { return t.trials[len(t.trials)-1].Trial }

func (t *tuner) run() error {
	reference := t.buildTrial(0)
	t.trials = append(t.trials, reference)
	if reference.Err == nil {
		reference.Time, reference.Err = t.benchmark.recordReference(reference.record, t.Budget/10)
	}
	if reference.Err != nil {
		return fmt.Errorf("with %v, which the other settings are to match: %w", reference.Setting, reference.Err)
	}
	t.report(0, reference)
	for len(t.trials) < t.Trials && t.hasTimeLeft() {
		if err := t.runTrials(t.nextSettings()); err != nil {
			return err
		}
	}
	return t.retimeFinalists()
}

func (t *tuner) buildTrial(setting int) *trial {
	built, err := t.build(t.settings[setting])
	if err != nil {
		built = candidate{}
	}
	return &trial{Trial: Trial{Setting: t.settings[setting], Err: err}, candidate: built}
}

// nextSettings returns one. In an exhaustive search no result bears on the next choice, so it returns one for each core.
func (t *tuner) nextSettings() (indices []int) {
	if !t.isExhaustive() {
		return []int{t.search.Next()}
	}
	tried := len(t.trials)
	for i := tried; i < min(tried+runtime.GOMAXPROCS(0), t.Trials); i++ {
		indices = append(indices, i)
	}
	return indices
}

// runTrials compiles some settings in parallel, and then times them in turn.
func (t *tuner) runTrials(settings []int) (fatal error) {
	batch := make([]*trial, len(settings))
	var compiling sync.WaitGroup
	for i, setting := range settings {
		compiling.Go(func() { batch[i] = t.buildTrial(setting) })
	}
	compiling.Wait()

	for i, next := range batch {
		if fatal != nil || i > 0 && !t.hasTimeLeft() {
			next.release()
			continue
		}
		if next.Err == nil {
			next.Time, next.Err = t.benchmark.try(next.record, t.best().Time)
		}
		t.trials = append(t.trials, next)
		if isFatal(next.Err) {
			fatal = fmt.Errorf("with %v: %w", next.Setting, next.Err)
			continue
		}
		t.report(settings[i], next)
	}
	return fatal
}

// isFatal reports an error that the device will repeat for every other setting.
func isFatal(err error) bool {
	return errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, gpu.ErrValidation) || errors.Is(err, gpu.ErrClosed)
}

func slowestFirst(a, b *trial) int {
	cost := func(t *trial) time.Duration {
		if t.Err != nil {
			return math.MaxInt64
		}
		return t.Time
	}
	return cmp.Compare(cost(b), cost(a))
}

// report tells the search and the caller of a finished trial.
func (t *tuner) report(setting int, last *trial) {
	if last.Err != nil || t.isExhaustive() {
		t.search.Skip(setting)
	} else {
		t.search.Report(setting, float64(last.Time))
	}
	slices.SortStableFunc(t.trials, slowestFirst)
	for i, each := range t.trials {
		if each.Err != nil || i < len(t.trials)-finalists {
			each.release()
		}
	}
	p := Progress{Tried: len(t.trials), Planned: t.Trials, Last: last.Trial, Best: t.best()}
	if t.Progress != nil {
		t.Progress(p)
	} else if hrtime.Since(t.logged) > time.Second {
		slog.Info(termtext.Line(fmt.Sprintf("tuning %s: %d of %d tried; the best takes %v, with %v", t.name, p.Tried, p.Planned, p.Best.Time, p.Best.Setting)))
		t.logged = hrtime.Now()
	}
}

// retimeFinalists orders them by their mean times over a few rounds. Past the budget it leaves them as they are.
func (t *tuner) retimeFinalists() error {
	const rounds = 3
	first := slices.IndexFunc(t.trials, func(each *trial) bool { return each.record != nil })
	for round := time.Duration(1); round <= rounds && t.hasTimeLeft(); round++ {
		for _, finalist := range t.trials[first:] {
			took, err := t.benchmark.median(finalist.record, finalist.Time)
			if err != nil {
				return err
			}
			finalist.Time += (took - finalist.Time) / round // a running mean
		}
	}
	slices.SortStableFunc(t.trials, slowestFirst)
	return nil
}
