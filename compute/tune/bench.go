package tune

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/inputs"
)

// A bench runs candidates on copies of what they write, each time from the same start.
type bench struct {
	device    *gpu.Device
	commands  *gpu.Commands
	arguments []*argument
	copies    []*workingCopy
	tolerance float64
	filler    filler
}

func newBench(d *gpu.Device, s *subject, config *Config) (*bench, error) {
	b := &bench{device: d, commands: gpu.NewCommands(d, gpu.CommandsConfig{Timed: true}), tolerance: cmp.Or(config.Tolerance, 1e-4)}
	var paths []string
	for _, h := range inputs.Handles(s.inputsType) {
		paths = append(paths, h.Path)
		b.arguments = append(b.arguments, &argument{Handle: h, at: unsafe.Add(s.inputs, h.Offset), ignored: slices.Contains(config.Ignore, h.Path)})
	}
	for _, name := range config.Ignore {
		if !slices.Contains(paths, name) {
			return nil, fmt.Errorf("it is to ignore %s, but the inputs' buffers and images are %v", name, paths)
		}
	}
	return b, nil
}

func (b *bench) list() *command.List { return (*command.List)(b.commands) }

// written returns the arguments that a candidate would write and that have no copy. It runs nothing.
func (b *bench) written(record func(*gpu.Commands)) (found []*argument) {
	defer b.commands.Discard()
	record(b.commands)
	for _, a := range b.arguments {
		if history := a.history(); history != nil && a.copy == nil && b.list().Writes(history) {
			found = append(found, a)
		}
	}
	return found
}

// takeReference keeps the first candidate's results, once it has shown that it repeats them.
func (b *bench) takeReference(record func(*gpu.Commands), warmUp time.Duration) (time.Duration, error) {
	for _, a := range b.written(record) {
		if err := b.redirect(a); err != nil {
			return 0, err
		}
	}
	if b.device.Info().Software {
		warmUp = 0
	} else if err := b.filler.start(b.device); err != nil {
		return 0, err
	}
	// A card that has been idle takes about a second to raise its clocks.
	for start, again := hrtime.Now(), true; again; again = hrtime.Since(start) < min(warmUp, time.Second) {
		if _, err := b.run(record, 1); err != nil {
			return 0, err
		}
	}
	if b.copies == nil {
		return 0, errors.New("it writes to no buffer or image of the inputs that it is handed, so there is no result to check")
	}
	for _, a := range b.arguments {
		var err error
		if a.want, err = a.read(b.device); err != nil {
			return 0, err
		}
	}
	took, err := b.try(record, time.Hour)
	if errors.Is(err, errDiffers) {
		err = fmt.Errorf("run twice, %w; name such inputs in Config.Ignore, or raise Config.Tolerance", err)
	}
	return took, err
}

// try checks a candidate's result, and times it. One that is far behind the best is timed only once.
func (b *bench) try(record func(*gpu.Commands), best time.Duration) (time.Duration, error) {
	for _, a := range b.written(record) {
		return 0, fmt.Errorf("it writes to %s, which the first setting does not", a.Path)
	}
	_, err := b.run(record, 1) // whose time may include the driver's compiling or loading the kernel
	for _, a := range b.arguments {
		if err == nil {
			err = a.check(b.device, b.tolerance)
		}
	}
	if err != nil {
		return 0, err
	}
	took, err := b.run(record, 1)
	if err != nil || took > 2*best+100*time.Microsecond {
		return took, err
	}
	return b.median(record, took)
}

// median times more runs of what is quick.
func (b *bench) median(record func(*gpu.Commands), about time.Duration) (time.Duration, error) {
	return b.run(record, min(max(int(10*time.Millisecond/max(about, 1)), 3), 15))
}

// run returns the median of n runs. Without a clock on the device, it is the host's time for their mean.
func (b *bench) run(record func(*gpu.Commands), n int) (time.Duration, error) {
	const name = "trial"
	b.filler.Lock()
	defer b.filler.Unlock()
	if isFatal(b.filler.err) { // which the device may say only once
		return 0, b.filler.err
	}
	c := b.commands
	for range n {
		for _, each := range b.copies {
			each.reset(b.list())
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

func (b *bench) close() {
	b.filler.stop()
	for _, each := range b.copies {
		_ = each.copy.Close() // it cannot fail
	}
}
