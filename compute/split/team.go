package split

import (
	"errors"
	"fmt"
	"log/slog"
	"math/bits"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
)

// A team is a Kernel without the type of its inputs.
type team struct {
	kernel      *spirv.Divisible
	buffers     []inputs.HostBuffer
	integers    []inputs.Integers
	members     []*member
	equalShares bool
	// lanes is the subgroup size that all members use, or zero if it does not matter.
	lanes int

	mu     sync.Mutex
	closed bool
	// plan is the last job's, which the next can often use.
	plan *plan
	// copies is the memory of the jobs' originals.
	copies [][]byte
	// histories is indexed by the number of bits in a job's count of threads.
	histories map[int]*history
}

// A member is a device or the CPU.
type member struct {
	index  int
	name   string
	device *deviceMember // nil for the CPU
	// usesCores is set for the CPU and for software devices, which can only take time from each other.
	usesCores bool
	// err says why it is out of the team for good.
	err error
}

func newTeam(kernel *spirv.Divisible, in reflect.Type, config Config) (*team, error) {
	switch {
	case len(kernel.Images) > 0:
		return nil, fmt.Errorf("%s is an image or a sampler, and only slices can be divided; pass the pixels as one", kernel.Images[0])
	case config.NoCPU && len(config.Devices) == 0:
		return nil, errors.New("the config has no devices, and leaves out the CPU")
	case slices.Contains(config.Devices, nil):
		return nil, errors.New("one of the config's devices is nil")
	}
	t := &team{kernel: kernel, equalShares: config.EqualShares, copies: make([][]byte, len(kernel.Buffers)), histories: map[int]*history{}}
	for _, name := range kernel.Buffers {
		buffer, err := inputs.MatchHostBuffer(in, name)
		if err != nil {
			return nil, err
		}
		t.buffers = append(t.buffers, buffer)
	}
	for _, name := range kernel.Integers {
		t.integers = append(t.integers, inputs.MatchIntegers(in, name))
	}
	for _, d := range config.Devices {
		m := &member{index: len(t.members), name: d.Info().Name, usesCores: d.Info().Software}
		m.device, m.err = t.addDevice(d, in)
		t.members = append(t.members, m)
	}
	if !config.NoCPU {
		t.members = append(t.members, &member{index: len(t.members), name: "CPU", usesCores: true, err: kernel.NoCPU})
	}
	if shares := t.emptyShares(); len(t.able(shares)) == 0 {
		return nil, noMemberError(shares)
	}
	return t, nil
}

// addDevice keeps to the first device's subgroup size if the kernel can tell, since two sizes may give two results.
func (t *team) addDevice(d *gpu.Device, in reflect.Type) (*deviceMember, error) {
	lanes := d.Info().Limits.SubgroupSize
	if t.lanes != 0 && lanes != t.lanes {
		return nil, fmt.Errorf("the kernel uses subgroups, which have %d threads here and %d on the first device", lanes, t.lanes)
	}
	m, err := newDeviceMember(d, t.kernel, in)
	if err == nil && t.kernel.UsesSubgroups {
		t.lanes = lanes
	}
	return m, err
}

func (t *team) close() {
	for _, m := range t.members {
		if m.device != nil {
			m.device.close()
		}
	}
	t.closed = true
	t.copies = nil
}

func (t *team) emptyShares() []Share {
	shares := make([]Share, len(t.members))
	for i, m := range t.members {
		shares[i] = Share{Name: m.name, Err: m.err}
	}
	return shares
}

// able returns the members whose shares have no error.
func (t *team) able(shares []Share) []*member {
	return slices.DeleteFunc(slices.Clone(t.members), func(m *member) bool { return shares[m.index].Err != nil })
}

func noMemberError(shares []Share) error {
	var errs []error
	for _, s := range shares {
		errs = append(errs, fmt.Errorf("%s: %w", s.Name, s.Err))
	}
	return fmt.Errorf("no member can run it:\n%w", errors.Join(errs...))
}

func (t *team) run(in unsafe.Pointer, size []int) (Report, error) {
	report := Report{Shares: t.emptyShares()}
	if t.closed {
		return report, fmt.Errorf("the kernel was %w", gpu.ErrClosed)
	}
	j, err := t.newJob(in, size)
	if err != nil || j.threadCount == 0 {
		return report, err
	}
	report.Undivided = j.undivided
	for _, m := range t.able(report.Shares) {
		if m.device != nil {
			report.Shares[m.index].Err = m.device.checkLimits(j)
		}
	}
	for able := t.able(report.Shares); len(able) > 0; able = t.able(report.Shares) {
		err := t.attempt(j, able, report.Shares)
		if err != nil {
			j.originals.restore()
		}
		if !errors.Is(err, errUnfinished) {
			return report, err
		}
	}
	return report, noMemberError(report.Shares)
}

// attempt runs a job on some of the able members, and fills in their shares. It returns errUnfinished if all those fail.
func (t *team) attempt(j *job, able []*member, shares []Share) error {
	start := hrtime.Now()
	h := t.historyFor(j.threadCount)
	s := newSchedule(j, able, h, t.equalShares)
	err := s.run(s.workOnDevice)
	if err == nil {
		err = j.commit(s.workers)
	}
	for _, w := range s.workers {
		shares[w.index].Err = w.failure
		if w.failure != nil {
			t.noteFailure(w)
		} else if err == nil {
			shares[w.index] = w.share(j)
		}
	}
	if err == nil {
		h.record(s, hrtime.Since(start))
	}
	return err
}

func (t *team) historyFor(threads int) *history {
	class := bits.Len(uint(threads))
	if t.histories[class] == nil {
		t.histories[class] = newHistory(len(t.members))
	}
	return t.histories[class]
}

// noteFailure takes a device out of the team, unless it was only short of memory.
func (t *team) noteFailure(w *worker) {
	if errors.Is(w.failure, gpu.ErrOutOfMemory) {
		return
	}
	slog.Warn(termtext.Line(fmt.Sprintf("%s goes on without %s: %v", t.kernel.Name, w.name, w.failure)))
	w.err = w.failure
	w.device.close()
	clear(t.histories)
}
