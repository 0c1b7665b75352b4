package tune

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/inputs"
)

// A benchmark runs candidates on copies of what they write, each time from the same start.
type benchmark struct {
	device    *gpu.Device
	commands  *gpu.Commands
	arguments []*argument
	copies    []*workingCopy
	tolerance float64
	busyLoop  busyLoop
}

func newBenchmark(d *gpu.Device, w *workload, config *Config) (*benchmark, error) {
	b := &benchmark{device: d, commands: gpu.NewCommands(d, gpu.CommandsConfig{Timed: true}), tolerance: config.Tolerance}
	var paths []string
	for _, h := range inputs.Handles(w.inputsType) {
		paths = append(paths, h.Path)
		b.arguments = append(b.arguments, &argument{Handle: h, at: unsafe.Add(w.inputs, h.Offset), ignored: slices.Contains(config.Ignore, h.Path)})
	}
	for _, name := range config.Ignore {
		if !slices.Contains(paths, name) {
			return nil, fmt.Errorf("Config.Ignore names %s, but the inputs' buffers and images are %v", name, paths)
		}
	}
	return b, nil
}

// written returns the arguments that a candidate would write and that have no copy. It runs nothing.
func (b *benchmark) written(record func(*gpu.Commands)) (found []*argument) {
	defer b.commands.Discard()
	record(b.commands)
	for _, a := range b.arguments {
		if history := a.history(); history != nil && a.copy == nil && unwrap.Commands(b.commands).Writes(history) {
			found = append(found, a)
		}
	}
	return found
}

// recordReference keeps the first candidate's results, once it has shown that it repeats them.
func (b *benchmark) recordReference(record func(*gpu.Commands), warmUp time.Duration) (time.Duration, error) {
	for _, a := range b.written(record) {
		if err := b.useCopy(a); err != nil {
			return 0, err
		}
	}
	if err := b.warmUp(record, warmUp); err != nil {
		return 0, err
	}
	if b.copies == nil {
		return 0, errors.New("it writes to no buffer or image of the inputs that it is given, so there is no result to check")
	}
	for _, a := range b.arguments {
		var err error
		a.want, err = a.read(b.device)
		if err != nil {
			return 0, err
		}
	}
	took, err := b.try(record, time.Hour)
	if errors.Is(err, errDiffers) {
		err = fmt.Errorf("run twice, %w; name such inputs in Config.Ignore, or raise Config.Tolerance", err)
	}
	return took, err
}

// warmUp runs a candidate at least once. A GPU that has been idle takes about a second to raise its clocks.
func (b *benchmark) warmUp(record func(*gpu.Commands), limit time.Duration) error {
	if b.device.Info().Software {
		limit = 0
	} else if err := b.busyLoop.start(b.device); err != nil {
		return err
	}
	start := hrtime.Now()
	for {
		_, err := b.run(record, 1)
		if err != nil || hrtime.Since(start) >= min(limit, time.Second) {
			return err
		}
	}
}

// try checks a candidate's result, and times it. One that is far behind the best is timed only once.
func (b *benchmark) try(record func(*gpu.Commands), best time.Duration) (time.Duration, error) {
	if uncopied := b.written(record); len(uncopied) > 0 {
		return 0, fmt.Errorf("it writes to %s, which the first setting does not", uncopied[0].Path)
	}
	// The first run is not timed, since the driver may compile or load the kernel in it.
	if _, err := b.run(record, 1); err != nil {
		return 0, err
	}
	for _, a := range b.arguments {
		if err := a.check(b.device, b.tolerance); err != nil {
			return 0, err
		}
	}
	took, err := b.run(record, 1)
	if err != nil || took > 2*best+100*time.Microsecond {
		return took, err
	}
	return b.median(record, took)
}

// median takes from 3 to 15 runs, as many as fit in about ten milliseconds.
func (b *benchmark) median(record func(*gpu.Commands), estimate time.Duration) (time.Duration, error) {
	return b.run(record, min(max(int(10*time.Millisecond/max(estimate, 1)), 3), 15))
}

// run returns the median of n runs. Without timestamp queries, it is the host's time for their mean.
func (b *benchmark) run(record func(*gpu.Commands), n int) (time.Duration, error) {
	const name = "trial"
	b.busyLoop.Lock()
	defer b.busyLoop.Unlock()
	if isFatal(b.busyLoop.err) { // which the device may say only once
		return 0, b.busyLoop.err
	}
	c := b.commands
	for range n {
		for _, each := range b.copies {
			each.reset(c)
		}
		c.BeginGroup(name)
		record(c)
		c.EndGroup()
	}
	start := hrtime.Now()
	if err := c.Run(); err != nil {
		return 0, err
	}
	took := hrtime.Since(start) / time.Duration(n)
	times := slices.DeleteFunc(c.Timings(nil), func(t gpu.Timing) bool { return t.Name != name })
	slices.SortFunc(times, func(a, b gpu.Timing) int { return cmp.Compare(a.Time, b.Time) })
	if len(times) > 0 {
		took = times[len(times)/2].Time
	}
	return took, nil
}

func (b *benchmark) close() {
	b.busyLoop.stop()
	for _, each := range b.copies {
		_ = each.copy.Close() // it cannot fail
	}
}
