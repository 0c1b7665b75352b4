package split

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/pipeline"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
)

// A deviceMember is the kernel on one device.
type deviceMember struct {
	// scope owns all that the member makes.
	scope   *device.Device
	program *pipeline.Program
	// busy is a lock on the mirrors. A job need not wait for a slow device, which may still hold it during the next.
	busy    chan struct{}
	mirrors []mirror // by array
}

// A mirror has an array's full length, so that the kernel's indices and lengths stay those of the whole job.
// Only the elements that it needs are filled in. They travel through the host's buffer in both directions.
type mirror struct{ device, host *resource.Buffer }

func newDeviceMember(d *gpu.Device, kernel *spirv.Divisible, in reflect.Type) (_ *deviceMember, err error) {
	m := &deviceMember{scope: unwrap.Device(d.Scope()), busy: make(chan struct{}, 1), mirrors: make([]mirror, len(kernel.Buffers))}
	m.program, err = pipeline.New(m.scope.Store(), kernel.Source, in, nil)
	if err == nil {
		err = device.AddToScope(m.scope, &m.program.Object)
	}
	if err != nil {
		m.close()
		return nil, err
	}
	m.warmUp(in)
	return m, nil
}

// warmUp submits no workgroups. A queue's first lists allocate, and a piece cannot be taken over while it does that.
// An error will come again in the first job.
func (m *deviceMember) warmUp(in reflect.Type) {
	const alternatingLists = 2
	nothing := pipeline.Part([3]int{1, 1, 1}, [3]uint32{1, 1, 1}, [3]uint32{}, new(inputs.HostTransfer))
	for range alternatingLists {
		l := m.newList()
		m.program.Dispatch(l, nothing, reflect.New(in).UnsafePointer())
		_ = m.submit(l, func() {})
	}
}

func (m *deviceMember) close() { _ = m.scope.Close() }

func (m *deviceMember) checkLimits(j *job) error {
	limit := int(m.scope.Store().Limits.MaxStorageBufferRange)
	for i, bytes := range j.host {
		if memory.AlignUp(len(bytes), 4) > limit {
			return fmt.Errorf("%s has %d bytes, past the %d that this device lets a shader see", j.arrays[i].path, len(bytes), limit)
		}
	}
	return nil
}

// prepare returns mirrors that are large enough for a job. It reads none of the job's memory.
func (m *deviceMember) prepare(j *job) (_ []mirror, err error) {
	for i, bytes := range j.host {
		mirror := &m.mirrors[i]
		if j.arrayOf[i] != i || len(bytes) == 0 {
			continue
		}
		if err := m.grow(&mirror.device, j.arrays[i].path, len(bytes), memory.Device); err != nil {
			return nil, err
		}
		if err := m.grow(&mirror.host, j.arrays[i].path, len(bytes), memory.Download); err != nil {
			return nil, err
		}
	}
	return slices.Clone(m.mirrors), nil
}

func (m *deviceMember) grow(buffer **resource.Buffer, name string, size int, class memory.Class) error {
	if old := *buffer; old != nil {
		if old.Size >= size {
			return nil
		}
		size = max(size, min(old.Size+old.Size/8, int(m.scope.Store().Limits.MaxStorageBufferRange))) // so that slow growth seldom allocates
		_ = old.Close()
		*buffer = nil
	}
	larger, err := m.scope.Store().NewBuffer(name, size, class)
	if err == nil {
		err = device.AddToScope(m.scope, &larger.Object)
	}
	if err == nil {
		*buffer = larger
	}
	return err
}

// holdHostMemory keeps the mirrors' host memory mapped, even if the device or its scope is closed.
func (w *worker) holdHostMemory() (release func(), err error) {
	store := w.device.scope.Store()
	if err := store.Enter(); err != nil {
		return nil, err
	}
	var held []*resource.Buffer
	release = func() {
		for _, buffer := range held {
			buffer.Release()
		}
		store.Leave()
	}
	for _, m := range w.mirrors {
		if m.host == nil {
			continue
		}
		if err := m.host.Retain(); err != nil {
			release()
			return nil, err
		}
		held = append(held, m.host)
	}
	return release, nil
}

func (m *deviceMember) newList() *command.List { return command.NewList(m.scope.Queue(), false) }

// submit runs a list, and calls submitted before it waits.
func (m *deviceMember) submit(l *command.List, submitted func()) error {
	err := l.SubmitAndWait(func() error {
		err := l.Submit(command.Semaphores{})
		submitted()
		return err
	})
	return cmp.Or(err, m.scope.Store().ValidationError())
}

func bytesOf(b *resource.Buffer, elements span, stride int) resource.Span {
	return resource.Span{Buffer: b, Start: elements.from * stride, Length: elements.len() * stride}
}

// recordPiece records the upload of what some slabs need and the device lacks, their dispatch, and the download of
// what they are the first to write. Elements that are written again are left for recordStale, so a scatter's come back only twice.
func (w *worker) recordPiece(l *command.List, j *job, slabs span, footprints []footprint) {
	transfer := new(inputs.HostTransfer)
	for i, f := range footprints {
		if j.arrayOf[i] != i || len(j.host[i]) == 0 {
			continue
		}
		transfer.Substitute(j.arrays[i].path, j.host[i], resource.Span{Buffer: w.mirrors[i].device, Length: len(j.host[i])})
		w.recordUpload(l, j, i, f.needed.without(w.present[i]))
		w.present[i] = w.present[i].with(f.touched()...)
	}
	var skipFirst, skipLast [3]uint32
	skipFirst[j.axis] = uint32(slabs.from)
	skipLast[j.axis] = uint32(j.all().to - slabs.to)
	w.device.program.Dispatch(l, pipeline.Part(j.threads, skipFirst, skipLast, transfer), j.in)
	for i, f := range footprints {
		w.recordDownload(l, j, i, f.written.without(w.written[i]))
	}
}

func (w *worker) recordUpload(l *command.List, j *job, array int, elements spans) {
	release, err := w.holdHostMemory()
	if err != nil {
		l.Fail("upload", err)
		return
	}
	defer release()
	m, stride := w.mirrors[array], j.arrays[array].stride
	j.originals.read(m.host.Bytes, array, elements)
	for _, s := range elements {
		l.Copy(bytesOf(m.device, s, stride), bytesOf(m.host, s, stride))
	}
	w.uploaded += elements.count() * stride
}

func (w *worker) recordDownload(l *command.List, j *job, array int, elements spans) {
	m, stride := w.mirrors[array], j.arrays[array].stride
	for _, s := range elements {
		l.Copy(bytesOf(m.host, s, stride), bytesOf(m.device, s, stride))
	}
	if len(elements) > 0 {
		l.HostReadBarrier(m.host.All())
	}
	w.downloaded += elements.count() * stride
}

// recordStale records the download of the elements that have been written since their last one.
func (w *worker) recordStale(l *command.List, j *job) {
	for i, elements := range w.stale {
		w.recordDownload(l, j, i, elements)
	}
}
