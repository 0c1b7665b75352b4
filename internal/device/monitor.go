package device

import (
	"context"
	"sync"
	"time"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/top"
)

// A monitor publishes the profile of a device that no loop of frames does that for.
type monitor struct {
	stop func()
	done sync.WaitGroup

	mu   sync.Mutex
	sums top.Sums
}

// Counters returns the device's.
func (d *Device) Counters() top.Counters {
	reserved, _ := d.store.Allocator.Usage()
	draws, dispatches := d.queue.Counts()
	return top.Counters{Draws: draws, Dispatches: dispatches, Memory: int(reserved), Budget: int(d.store.MemoryBudget())}
}

// StartPublishing lets scoria top see the device, until StopPublishing or Close. Nothing
// is timed or written in the first period, so a program that ends by then pays nothing.
func (d *Device) StartPublishing(program, deviceName string) {
	ctx, stop := context.WithCancel(context.Background())
	m := &monitor{stop: stop}
	d.monitor = m
	m.done.Go(func() { m.run(ctx, d, top.NewProfile(program, deviceName)) })
}

// StopPublishing withdraws the device's profile, if it has one.
func (d *Device) StopPublishing() {
	if m := d.monitor; m != nil {
		m.stop()
		m.done.Wait()
	}
}

func (m *monitor) run(ctx context.Context, d *Device, profile top.Profile) {
	ticker := time.NewTicker(top.Period)
	defer ticker.Stop()
	nextPeriod := func() bool {
		select {
		case <-ticker.C:
			return true
		case <-ctx.Done():
			return false
		}
	}
	if !nextPeriod() {
		return
	}
	publisher := top.NewPublisher()
	if publisher == nil {
		return
	}
	defer publisher.Close()
	m.sums = top.Sums{Start: time.Now(), AtStart: d.Counters()}
	d.queue.Observe(m.add)
	defer d.queue.Observe(nil)

	for nextPeriod() {
		_ = d.queue.Retire() // a failure shows at the program's next call
		counters := d.Counters()
		m.mu.Lock()
		m.sums.Average(time.Now(), counters, &profile)
		m.mu.Unlock()
		publisher.Publish(&profile)
	}
}

func (m *monitor) add(passes []command.Timing) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sums.Frames++
	m.sums.TimedFrames++
	for _, pass := range passes {
		m.sums.AddPass(top.Pass(pass))
	}
}
