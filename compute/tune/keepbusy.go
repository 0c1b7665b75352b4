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

//go:embed keepbusy.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A busyLoop keeps the device busy between trials. Most of a search is the host compiling and comparing,
// and a GPU that is idle for most of the time lowers its clocks, so that the same trial can take five times as long.
type busyLoop struct {
	// Whoever holds the lock has the device.
	sync.Mutex
	err     error
	stopped bool
	running sync.WaitGroup
}

type busyInputs struct{ Word gpu.Buffer[uint32] }

// busyWork takes about a millisecond, and touches next to no memory.
func busyWork(_ sl.Thread, in busyInputs) {
	word := *in.Word.At(0)
	for range 1 << 15 {
		word = sl.Hash(word)
	}
	*in.Word.At(0) = word
}

func (b *busyLoop) start(d *gpu.Device) error {
	scope := d.Scope()
	kernel, err1 := compute.NewKernel(scope, shaders.Compute(busyWork))
	word, err2 := gpu.NewBuffer[uint32](scope, 1, gpu.BufferConfig{Name: "the tuner's busy loop"})
	if err := cmp.Or(err1, err2); err != nil {
		return errors.Join(err, scope.Close())
	}
	b.running.Go(func() {
		defer scope.Close() //nolint:errcheck // a scope's cannot fail
		c := gpu.NewCommands(d, gpu.CommandsConfig{})
		for done := false; !done; {
			b.Lock()
			kernel.Dispatch(c, 1, busyInputs{Word: word})
			b.err = c.Run()
			done = b.stopped || b.err != nil
			b.Unlock()
		}
	})
	return nil
}

func (b *busyLoop) stop() {
	b.Lock()
	b.stopped = true
	b.Unlock()
	b.running.Wait()
}
