package tune

import (
	"cmp"
	"embed"
	"errors"
	"sync"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed filler.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A filler keeps the device busy between trials. Most of a search is the host compiling and comparing,
// and a card that is idle for most of the time lowers its clocks, so that the same trial can take five times as long.
type filler struct {
	// Whoever holds the lock has the device.
	sync.Mutex
	err     error
	stopped bool
	running sync.WaitGroup
}

type churning struct{ Word gpu.Buffer[uint32] }

// churn takes about a millisecond, and touches next to no memory.
func churn(_ sl.Thread, in churning) {
	word := *in.Word.At(0)
	for range 1 << 15 {
		word = sl.Hash(word)
	}
	*in.Word.At(0) = word
}

func (f *filler) start(d *gpu.Device) error {
	scope := d.Scope()
	kernel, err1 := compute.NewKernel(scope, shaders.Compute(churn))
	word, err2 := gpu.NewBuffer[uint32](scope, 1, gpu.BufferConfig{Name: "the tuner's filler"})
	if err := cmp.Or(err1, err2); err != nil {
		return errors.Join(err, scope.Close())
	}
	f.running.Go(func() {
		defer scope.Close() //nolint:errcheck // a scope's cannot fail
		for c, over := gpu.NewCommands(d, gpu.CommandsConfig{}), false; !over; {
			f.Lock()
			kernel.Dispatch(c, 1, churning{word})
			f.err = c.Run()
			over = f.stopped || f.err != nil
			f.Unlock()
		}
	})
	return nil
}

func (f *filler) stop() {
	f.Lock()
	f.stopped = true
	f.Unlock()
	f.running.Wait()
}
