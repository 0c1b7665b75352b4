package tune

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/builtin"
	"github.com/scoria/scoria/compute/internal/search"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/termtext"
)

// A subject is work that has knobs.
type subject struct {
	name string
	// contest is all that the winner depends on, beside the device.
	contest string
	// stamp, if it is set, changes with a setting's source, which can reach code that the other settings do not.
	stamp func(Setting) int
	// inputs is the struct that the candidates use, whose handles are pointed at copies.
	inputs     unsafe.Pointer
	inputsType reflect.Type
	// build is safe from any goroutine.
	build func(Setting) (candidate, error)
}

type candidate struct {
	record func(*gpu.Commands)
	close  func() error
}

// An entrant is a trial, with its candidate if it may still win.
type entrant struct {
	Trial
	candidate
}

func (e *entrant) retire() {
	if e.close != nil {
		_ = e.close() // a kernel's cannot fail
	}
	e.candidate = candidate{}
}

type contest struct {
	subject
	Config
	bench    *bench
	settings []Setting
	search   *search.Search
	// entrants are sorted with the best last.
	entrants      []*entrant
	start, logged time.Time
}

// finalists are timed again in turn, because the least of many noisy times is partly luck.
const finalists = 4

func tune(d *gpu.Device, s subject, config Config) (result Result, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("tuning %s: %w", s.name, err)
		}
	}()
	settings, points, err := config.settings()
	if err != nil {
		return result, err
	}
	store := (*device.Device)(d).Store()
	if result.Settings = len(settings); !config.Again {
		if result.Best = s.recall(store, settings); result.Best != nil {
			return result, nil
		}
	}
	c := &contest{subject: s, Config: config, settings: settings, search: search.New(points), start: hrtime.Now(), logged: hrtime.Now()}
	c.Budget, c.Trials = cmp.Or(c.Budget, 10*time.Second), min(cmp.Or(c.Trials, max(len(settings)/4, 16)), len(settings))
	if c.Trials < 0 {
		c.Trials = len(settings)
	}
	if c.bench, err = newBench(d, &s, &config); err != nil {
		return Result{}, err
	}
	defer c.close()
	if err := c.run(); err != nil {
		return Result{}, err
	}
	for _, e := range c.entrants {
		result.Best, result.Trials = e.Setting, append(result.Trials, e.Trial)
	}
	builtin.Remember(store, s.contest, s.stamped(result.Best))
	return result, nil
}

// stampName cannot be a knob's.
const stampName = "#source"

func (s *subject) stamped(winner Setting) Setting {
	if s.stamp != nil {
		stamp := s.stamp(winner)
		winner = maps.Clone(winner)
		winner[stampName] = stamp
	}
	return winner
}

// recall returns the remembered winner, if it is one of the settings and its source is still what was checked.
func (s *subject) recall(store *resource.Store, settings []Setting) Setting {
	kept := builtin.Winner(store, s.contest)
	winner := maps.Clone(kept)
	delete(winner, stampName)
	if slices.ContainsFunc(settings, func(each Setting) bool { return maps.Equal(each, winner) }) && maps.Equal(kept, s.stamped(winner)) {
		return winner
	}
	return nil
}

func (c *contest) close() {
	for _, e := range c.entrants {
		e.retire()
	}
	c.bench.close()
}

func (c *contest) run() error {
	first := c.enter(0)
	if c.entrants = append(c.entrants, first); first.Err == nil {
		first.Time, first.Err = c.bench.takeReference(first.record, c.Budget/10)
	}
	if first.Err != nil {
		return fmt.Errorf("with %v, which the other settings are to match: %w", first.Setting, first.Err)
	}
	c.report(0, first)
	for len(c.entrants) < c.Trials && hrtime.Since(c.start) < c.Budget {
		if err := c.tryNext(); err != nil {
			return err
		}
	}
	return c.playOff()
}

func (c *contest) enter(i int) *entrant {
	built, err := c.build(c.settings[i])
	if err != nil {
		built = candidate{}
	}
	return &entrant{Trial{Setting: c.settings[i], Err: err}, built}
}

// tryNext makes one trial. If all settings are to be tried, no result bears on the next choice, so it builds one on each core.
func (c *contest) tryNext() error {
	var next []int
	if n := len(c.entrants); c.Trials < len(c.settings) {
		next = append(next, c.search.Next())
	} else {
		for i := n; i < min(n+runtime.GOMAXPROCS(0), c.Trials); i++ {
			next = append(next, i)
		}
	}
	entered := make([]*entrant, len(next))
	var wg sync.WaitGroup
	for k, i := range next {
		wg.Go(func() { entered[k] = c.enter(i) })
	}
	wg.Wait()
	var fatal error
	for k, e := range entered {
		if k > 0 && hrtime.Since(c.start) >= c.Budget {
			e.retire()
			continue
		}
		if e.Err == nil && fatal == nil {
			e.Time, e.Err = c.bench.try(e.record, c.best().Time)
		}
		if c.entrants = append(c.entrants, e); isFatal(e.Err) {
			fatal = fmt.Errorf("with %v: %w", e.Setting, e.Err)
		}
		if fatal == nil {
			c.report(next[k], e)
		}
	}
	return fatal
}

// isFatal reports an error that the device will repeat for every other setting.
func isFatal(err error) bool {
	return errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, gpu.ErrValidation) || errors.Is(err, gpu.ErrClosed)
}

func (c *contest) best() Trial { return c.entrants[len(c.entrants)-1].Trial }

func worstFirst(a, b *entrant) int {
	rank := func(e *entrant) time.Duration {
		if e.Err != nil {
			return 1<<63 - 1
		}
		return e.Time
	}
	return cmp.Compare(rank(b), rank(a))
}

func (c *contest) report(i int, e *entrant) {
	if e.Err != nil || c.Trials == len(c.settings) {
		c.search.Skip(i)
	} else {
		c.search.Report(i, float64(e.Time))
	}
	slices.SortStableFunc(c.entrants, worstFirst)
	for place, each := range c.entrants {
		if each.Err != nil || place < len(c.entrants)-finalists {
			each.retire()
		}
	}
	p := Progress{len(c.entrants), c.Trials, e.Trial, c.best()}
	if c.Progress != nil {
		c.Progress(p)
	} else if hrtime.Since(c.logged) > time.Second {
		slog.Info(termtext.Line(fmt.Sprintf("tuning %s: %d of %d tried; the best takes %v, with %v", c.name, p.Tried, p.Planned, p.Best.Time, p.Best.Setting)))
		c.logged = hrtime.Now()
	}
}

// playOff orders the finalists by their mean times. Past the budget it leaves them as they are.
func (c *contest) playOff() error {
	const rounds = 3
	left := slices.IndexFunc(c.entrants, func(e *entrant) bool { return e.record != nil })
	for round := time.Duration(1); round <= rounds && hrtime.Since(c.start) < c.Budget; round++ {
		for _, e := range c.entrants[left:] {
			took, err := c.bench.median(e.record, e.Time)
			if err != nil {
				return err
			}
			e.Time += (took - e.Time) / round
		}
	}
	slices.SortStableFunc(c.entrants, worstFirst)
	return nil
}
