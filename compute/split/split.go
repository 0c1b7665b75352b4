// Package split runs one kernel over several devices and the CPU's cores at once.
//
// The kernel is an ordinary one in Go, on slices. Each member of the team runs some of its workgroups, with the ids
// and lengths of the whole job, and gets only the elements that those can touch. docs/devices.md is the manual.
package split

import (
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders"
)

// ErrOverlap reports a kernel whose threads race: two write the same number, or one reads what another writes.
var ErrOverlap = errors.New("writes overlap")

// Config says who shares the work. The zero value is the CPU alone.
type Config struct {
	// Devices stay the caller's to close.
	Devices []*gpu.Device
	// NoCPU leaves the cores to other work.
	NoCPU bool
	// EqualShares gives each member as much as any other, whatever its speed. It is for tests.
	EqualShares bool
}

// A Report says who did what in one run.
type Report struct {
	// Shares has one for each of Config.Devices, and then the CPU's.
	Shares []Share
	// Time is how long the call took.
	Time time.Duration
	// Undivided says why one member had to run all of the job, or is empty.
	Undivided string
}

// A Share is one member's part of a run.
type Share struct {
	// Name is the device's, or "CPU".
	Name string
	// Fraction is its part of the workgroups, from 0 to 1.
	Fraction float64
	// Time is how long it worked on them, transfers included.
	Time time.Duration
	// Uploaded and Downloaded are in bytes.
	Uploaded, Downloaded int
	// Err says why the member could not take part, or finish. The others have done its share.
	Err error
}

// A Kernel is a compute shader that is compiled for a team of devices and the CPU. It remembers their speeds, and keeps
// its memory on them between runs. It is safe for concurrent use, and runs one job at a time.
type Kernel[In any] struct{ team *team }

// NewKernel compiles a kernel in Go for each member. One that cannot run it is left out, and reports say why.
func NewKernel[In any](program shaders.Program[In], config Config) (*Kernel[In], error) {
	divider, isDivider := spirv.SourceOf(program).(spirv.Divider)
	if !isDivider {
		return nil, spirv.ErrNoFiles
	}
	kernel, err := divider.Divisible()
	if err != nil {
		return nil, err
	}
	t, err := newTeam(kernel, reflect.TypeFor[In](), config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", kernel.Name, err)
	}
	return &Kernel[In]{team: t}, nil
}

// Run divides the threads among the members by their speed, and waits for the result. Size is the number of threads
// along one, two or three axes. The inputs hold slices, or what sl.BufferOf returns. After an error they are as they were.
func (k *Kernel[In]) Run(in In, size ...int) (Report, error) {
	t := k.team
	t.mu.Lock()
	defer t.mu.Unlock()
	start := hrtime.Now()
	report, err := t.run(unsafe.Pointer(&in), size)
	report.Time = hrtime.Since(start)
	if err != nil {
		return report, fmt.Errorf("%s: %w", t.kernel.Name, err)
	}
	return report, nil
}

// Close frees what the kernel holds on the devices.
func (k *Kernel[In]) Close() error {
	k.team.mu.Lock()
	defer k.team.mu.Unlock()
	k.team.close()
	return nil
}

// Run is for one-off work: it compiles a kernel, and measures the members while they run it. See [Kernel.Run].
func Run[In any](program shaders.Program[In], config Config, in In, size ...int) (Report, error) {
	k, err := NewKernel(program, config)
	if err != nil {
		return Report{}, err
	}
	defer k.Close() //nolint:errcheck // it cannot fail
	return k.Run(in, size...)
}
