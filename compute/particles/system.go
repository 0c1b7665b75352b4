package particles

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/shaders/sl"
)

// Config configures a system.
type Config struct {
	// Name shows in timings and errors. It defaults to "particles".
	Name string
	// Capacity is the most that can live at once, at 44 bytes each. It defaults to 65,536.
	Capacity int
	// Seed chooses among the ways that chance can go.
	Seed uint32
}

// A System is particles that move by the same rules. One goroutine uses it, and can change its fields at any time.
// Only its constructor returns errors: a mistake fails the list of the next step.
type System struct {
	Forces
	// Colors and Sizes multiply each particle's own, as it is drawn. Up to 16 of each are spread evenly from birth to death. A colour can be past 1.
	Colors []mgl32.Vec4
	Sizes  []float32

	device   *gpu.Device
	name     string
	capacity int
	err      error
	owned    []io.Closer

	usual       *kernels
	birth, step Custom
	ownBirth    bool
	pools       []pool // nil once closed
	parts       []Part
	ledgers     gpu.Buffer[ledger]
	dispatches  gpu.Buffer[compute.Groups]
	// time wraps at TimePeriod. Drifted is how far the eddies of the Curl have moved.
	time    float64
	drifted [3]float64

	sources []*Source
	seed    uint32
	// These are the next step's births.
	emissions []emission
	births    int

	census
	raster
}

const usualName = "particles"

var errZeroSystem = errors.New("the system is a zero value; make one with particles.New")

// New makes an empty system. One that is too large for a buffer is split into parts.
func New(d *gpu.Device, config Config) (*System, error) {
	s := &System{device: d, name: cmp.Or(config.Name, usualName), capacity: cmp.Or(config.Capacity, 1<<16), seed: sl.Hash(config.Seed)}
	const slotBytes = int(unsafe.Sizeof(packed{})) + 4
	limits := d.Info().Limits
	if most := min(limits.MemoryBytes/slotBytes, math.MaxInt32); s.capacity < 1 || s.capacity > most {
		return nil, fmt.Errorf("%s: a capacity of %d is not from 1 to the device's limit of %d", s.name, s.capacity, most)
	}
	// The last bound keeps six vertices a particle within an int32.
	s.allocate(min(min(limits.ShaderBufferBytes, limits.BufferBytes)/16, limits.Groups[0]*groupThreads, 1<<26))
	if s.err == nil {
		s.usual, s.err = usualKernels(d)
	}
	if err := s.err; err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", s.name, err), s.Close())
	}
	s.Use()
	s.owned = append(s.owned, device.OnClose((*device.Device)(d), func() { _ = s.ledgerReads.Close() }))
	return s, nil
}

func (s *System) fail(err error) { s.err = cmp.Or(s.err, err) }

// grow makes sure of n elements in one of the system's buffers. What it held is then gone.
func grow[T any](s *System, b *gpu.Buffer[T], n int, what string) {
	if b.Len() >= n || s.err != nil {
		return
	}
	made, err := gpu.NewBuffer[T](s.device, n, gpu.BufferConfig{Name: s.name + ": " + what})
	if s.fail(err); err == nil {
		_ = b.Close() // it cannot fail
		s.owned = slices.DeleteFunc(s.owned, func(c io.Closer) bool { return c == io.Closer(*b) })
		*b, s.owned = made, append(s.owned, made)
	}
}

func (s *System) allocate(partSize int) {
	blank := make([]ledger, (s.capacity+partSize-1)/partSize)
	grow(s, &s.ledgers, len(blank), "counts")
	grow(s, &s.dispatches, dispatchKinds*len(blank), "dispatches")
	s.raster.allocate(s)
	for i := 0; i < len(blank) && s.err == nil; i++ {
		n, p := min(partSize, s.capacity-i*partSize), pool{ledger: s.ledgers.Slice(i, i+1)}
		grow(s, &p.places, n, "places")
		grow(s, &p.motions, n, "motions")
		grow(s, &p.colors, n, "colours")
		grow(s, &p.seeds, n, "seeds")
		grow(s, &p.holes, n, "holes")
		grow(s, &p.marks, (n+31)/32, "marks")
		blank[i].capacity, s.pools = uint32(n), append(s.pools, p)
		used := resource.SpanHandle[uint32](resource.SpanOf(p.ledger)).Slice(0, 1)
		s.parts = append(s.parts, Part{Used: used, Groups: s.dispatchOf(i, stepping), slots: p.slots})
	}
	if s.err == nil {
		c := gpu.NewCommands(s.device, gpu.CommandsConfig{})
		gpu.Write(c, s.ledgers, blank)
		s.fail(c.Submit())
	}
}

func (s *System) dispatchOf(part, kind int) gpu.Buffer[compute.Groups] {
	return s.dispatches.Slice(part*dispatchKinds+kind, part*dispatchKinds+kind+1)
}

// Parts returns the particles for shaders of your own, as they will stand after the steps recorded so far.
// Most systems have one part. The slice is valid until the next call.
func (s *System) Parts() []Part {
	for i := range s.parts {
		s.fail(s.parts[i].ageing.fill(s.Colors, s.Sizes))
	}
	return s.parts
}

// record runs some recording under the system's name, and hands any mistake to the list.
func (s *System) record(c *gpu.Commands, work func()) {
	l := (*command.List)(c)
	if s.device == nil {
		l.Fail(usualName, errZeroSystem)
		return
	}
	if s.pools == nil {
		s.err = fmt.Errorf("the system was %w", gpu.ErrClosed)
	}
	if s.err == nil && l.Ready(s.name) {
		c.BeginGroup(s.name)
		work()
		c.EndGroup()
	}
	l.Fail(s.name, s.err)
	s.err = nil
}

// Close frees the particles once no recorded or running work uses them.
func (s *System) Close() (err error) {
	for _, each := range s.owned {
		err = errors.Join(err, each.Close())
	}
	s.owned, s.pools, s.parts = nil, nil, nil
	return err
}
