package shaders

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"strconv"
	"unsafe"

	"github.com/scoria/scoria/shaders/internal/cpu"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/sl"
)

// RunOnCPU runs a kernel written in Go on all cores, as compiled by the Go compiler, with no Vulkan.
// Size is the number of threads along one, two or three axes. Workgroup memory, barriers, atomics
// and subgroups work as on a GPU. The inputs hold slices, or what [sl.BufferOf] and [sl.ImageOf] return.
//
// Subgroups have 8 threads, or as many as SCORIA_LANES says, so that a test can try other devices' sizes.
// A panic in a thread ends the run, and is returned with its file, line and thread.
func (p Program[In]) RunOnCPU(in In, size ...int) error {
	r := p.description()
	threads := [3]int{1, 1, 1}
	copy(threads[:], size)
	isValidSize := len(size) > 0 && len(size) <= len(threads) &&
		min(threads[0], threads[1], threads[2]) >= 0 &&
		max(threads[0], threads[1], threads[2]) <= math.MaxInt32 &&
		threads[0]*threads[1] <= math.MaxInt/max(threads[2], 1)
	switch {
	case r.kernel == nil:
		return errors.New("only a program from shaders.Compute runs on the CPU; a vertex or fragment shader in Go can be called as it is")
	case len(r.constants) > 0:
		return errCPUConstants
	case !isValidSize:
		return fmt.Errorf("a size of %v is not one to three numbers of threads, each within 31 bits", size)
	}
	groupSize, hasBarrier, err := r.origin.(goOrigin).entries[0].workgroup()
	if err != nil {
		return err
	}
	job := &cpu.Job{Size: threads, GroupSize: groupSize, Cores: runtime.GOMAXPROCS(0), HasBarrier: hasBarrier}
	return runOnCPU(job, r.kernel, in)
}

var errCPUConstants = errors.New("the CPU runs a kernel with the constants that it was built with, so leave out With")

// runOnCPU gives a job the subgroup size that SCORIA_LANES asks for, unless it has one.
func runOnCPU[In any](job *cpu.Job, kernel func(sl.Thread, In), in In) error {
	lanes, err := strconv.Atoi(cmp.Or(os.Getenv("SCORIA_LANES"), strconv.Itoa(cpu.DefaultLanes)))
	if err != nil || lanes < 1 || lanes > 128 || lanes&(lanes-1) != 0 {
		return fmt.Errorf("SCORIA_LANES is %q, and must be a power of two up to 128", os.Getenv("SCORIA_LANES"))
	}
	job.Lanes = cmp.Or(job.Lanes, lanes)
	id := func(xyz [3]int) sl.ID { return sl.ID{X: xyz[0], Y: xyz[1], Z: xyz[2]} }
	return cpu.Run(job, func(l *cpu.Lane) {
		t := sl.Thread{Group: id(l.Group()), Groups: id(l.Groups), GroupSize: id(l.GroupSize)}
		*(**cpu.Lane)(unsafe.Pointer(&t)) = l // its first field, which users do not see
		x, y, z := t.Group.X*t.GroupSize.X, t.Group.Y*t.GroupSize.Y, t.Group.Z*t.GroupSize.Z
		for local := l.Start(); local != nil; local = l.Start() {
			t.Local.X, t.Local.Y, t.Local.Z = local[0], local[1], local[2]
			t.X, t.Y, t.Z = x+local[0], y+local[1], z+local[2]
			t.Index = l.Index
			kernel(t, in)
			l.Finish()
		}
	})
}

func (e entryPoint) workgroup() (size [3]int, hasBarrier bool, err error) {
	if e.err != nil {
		return size, false, e.err
	}
	program, err := gosource.Load(e.path, findEmbedded, nil)
	if err != nil {
		return size, false, err
	}
	return gocompiler.Workgroup(program, e.name)
}
