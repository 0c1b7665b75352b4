package particles

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Config configures a system.
type Config struct {
	// Name shows in timings and errors. It defaults to "particles".
	Name string
	// Capacity is the most that can live at once, at 44 bytes each. It defaults to 65,536.
	Capacity int
	// Seed seeds the random numbers.
	Seed uint32
	// CompactExtent, if it is not zero, asks for compact particles of 28 bytes, which are faster and less precise.
	// They die on going farther than this from the system's origin along any axis, and their positions are
	// multiples of 2 to 4 millionths of it. docs/particles.md has the other fields.
	CompactExtent float32
}

// A System is particles that move by the same rules. One goroutine uses it, and can change its fields at any time.
// Only its constructor returns errors: a mistake fails the list of the next step.
type System struct {
	Forces
	// Colors and Sizes multiply each particle's own, as it is drawn. Each is up to 16 keyframes,
	// evenly spaced from birth to death. A colour can be past 1.
	Colors []mgl32.Vec4
	Sizes  []float32

	scope    *gpu.Device // owns all of the system's buffers
	name     string
	capacity int
	compact  compactFormat
	// err is a mistake that was made outside recording, and fails the next list.
	err error

	kernels                 *sharedKernels
	variant                 variant
	variantKernels          *variantKernels
	birth, step             Custom
	customBirth, customStep bool
	coaster                 coaster

	pools      []pool // nil once closed
	parts      []Part
	paths      pathKeeper
	counters   gpu.Buffer[counters]
	dispatches gpu.Buffer[compute.Groups]
	counts     countReader
	// droppedOnHost is the births that were dropped without being sent to the device.
	droppedOnHost int

	time       float64 // wraps at TimePeriod
	curlOffset [3]float64
	rounding   sl.Rand

	sources []*Source
	seed    uint32
	// emissions are queued for the next step, and births is their total.
	emissions      []emission
	births         int
	emissionBuffer gpu.Buffer[emission]

	// These are for drawing points.
	accumulator      accumulator
	tileNearest      gpu.Buffer[float32]
	placeholderDepth gpu.Image
	sorter           sorter
}

const (
	defaultName     = "particles"
	defaultCapacity = 1 << 16
	// bytesPerSlot is a particle and its entry in the free list.
	bytesPerSlot        = int(unsafe.Sizeof(packedParticle{})) + 4
	bytesPerCompactSlot = bytesPerSlot - int(unsafe.Sizeof(packedParticle{}.motion))
)

var errZeroSystem = errors.New("the system is a zero value; make one with particles.New")

// New makes an empty system. One that is too large for a buffer is split into parts.
func New(d *gpu.Device, config Config) (*System, error) {
	name := cmp.Or(config.Name, defaultName)
	capacity := cmp.Or(config.Capacity, defaultCapacity)
	limits := d.Info().Limits
	compact, err := newCompactFormat(config.CompactExtent)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	slotSize := bytesPerSlot
	if compact.isSet() {
		slotSize = bytesPerCompactSlot
	}
	if limit := min(limits.MemoryBytes/slotSize, math.MaxInt32); capacity < 1 || capacity > limit {
		return nil, fmt.Errorf("%s: a capacity of %d is not from 1 to the device's limit of %d", name, capacity, limit)
	}
	s := &System{scope: d.Scope(), name: name, capacity: capacity, compact: compact, seed: sl.Hash(config.Seed)}
	s.scope.OnClose(func() { _ = s.counts.readback.Close() }) // it cannot fail
	s.variant = variantFor(d, capacity, compact)
	if err := s.allocate(maxPoolSize(limits)); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), s.Close())
	}
	s.Use()
	return s, nil
}

func newCompactFormat(limit float32) (compactFormat, error) {
	const least, greatest = 1e-9, 1e18 // which keep the format's units among the normal floats
	if limit == 0 {
		return compactFormat{}, nil
	}
	if !(limit >= least && limit <= greatest) {
		return compactFormat{}, fmt.Errorf("its CompactExtent is %v, and must be zero or from %v to %v", limit, least, greatest)
	}
	extent := float32(math.Exp2(math.Ceil(math.Log2(float64(limit)))))
	return compactFormat{extent: extent, invExtent: 1 / extent, limit: min(limit, extent-extent*(1<<velocityBits)/signedOne)}, nil
}

func maxPoolSize(limits gpu.Limits) int {
	const (
		largestElement = 16      // bytes, of the buffers in a storage
		maxBillboards  = 1 << 26 // keeps six vertices a particle within an int32
	)
	perBuffer := min(limits.ShaderBufferBytes, limits.BufferBytes) / largestElement
	perDispatch := limits.Groups[0] * groupThreads
	return min(perBuffer, perDispatch, maxBillboards)
}

func (s *System) allocate(poolSize int) (err error) {
	initial := make([]counters, (s.capacity+poolSize-1)/poolSize)
	for i := range initial {
		initial[i].capacity = uint32(min(poolSize, s.capacity-i*poolSize))
	}
	s.counters, err = gpu.NewBufferFrom(s.scope, initial, s.bufferConfig("counters"))
	if err != nil {
		return err
	}
	s.dispatches, err = gpu.NewBuffer[compute.Groups](s.scope, dispatchesPerPool*len(initial), s.bufferConfig("dispatches"))
	if err != nil {
		return err
	}
	s.coaster.coasts, err = gpu.NewBuffer[words](s.scope, coastStride*len(initial), s.bufferConfig("coasts"))
	if err != nil {
		return err
	}
	for i := range initial {
		if err := s.addPool(int(initial[i].capacity)); err != nil {
			return err
		}
	}
	if err := grow(s, &s.emissionBuffer, 1, "emissions"); err != nil {
		return err
	}
	if err := s.reservePoints(1, 1); err != nil {
		return err
	}
	s.placeholderDepth, err = gpu.NewImage(s.scope, gpu.ImageConfig{Name: s.name + ": placeholder depth", Width: 1, Height: 1, Format: gpu.Depth32F})
	if err != nil {
		return err
	}
	kernels, err := sharedKernelsOf(s.scope)
	if err != nil {
		return err
	}
	s.kernels = kernels
	s.variantKernels, err = kernels.of(s.variant)
	return err
}

func (s *System) addPool(capacity int) error {
	index := len(s.pools)
	p := pool{counters: s.counters.Slice(index, index+1), chunk: s.variant.chunk(s.capacity)}
	a := allocator{device: s.scope, name: s.name}
	p.storage = s.newStorage(&a, index, capacity)
	newBuffer(&a, &p.holes, capacity, "free list")
	newBuffer(&a, &p.deadMask, (capacity+slotsPerLister-1)/slotsPerLister, "dead mask")
	if a.err != nil {
		return a.err
	}
	counterWords, err := gpu.Reinterpret[uint32](p.counters)
	if err != nil {
		return err
	}
	s.pools = append(s.pools, p)
	s.parts = append(s.parts, Part{
		Used:    counterWords.Slice(0, 1), // the first field
		Groups:  s.dispatchArgs(index, slotsDispatch),
		storage: p.storage,
	})
	return nil
}

func (s *System) newStorage(a *allocator, pool, capacity int) (made storage) {
	newBuffer(a, &made.positions, capacity, "positions")
	made.compact = s.compact
	if s.compact.isSet() {
		made.motions = s.coaster.coasts.Slice(pool*coastStride, (pool+1)*coastStride)
	} else {
		newBuffer(a, &made.motions, capacity, "motions")
	}
	newBuffer(a, &made.colors, capacity, "colours")
	newBuffer(a, &made.seeds, capacity, "seeds")
	return made
}

// An allocator makes buffers until one fails.
type allocator struct {
	device *gpu.Device
	name   string
	err    error
}

func newBuffer[T any](a *allocator, b *gpu.Buffer[T], n int, role string) {
	if a.err == nil {
		*b, a.err = gpu.NewBuffer[T](a.device, n, gpu.BufferConfig{Name: a.name + ": " + role})
	}
}

// grow is gpu.Grow. It joins the buffer's name only when it must, since that allocates.
func grow[T any](s *System, b *gpu.Buffer[T], n int, role string) error {
	if b.Len() >= max(n, 1) {
		return nil
	}
	_, err := gpu.Grow(s.scope, b, n, s.bufferConfig(role))
	return err
}

func (s *System) bufferConfig(role string) gpu.BufferConfig {
	return gpu.BufferConfig{Name: s.name + ": " + role}
}

func (s *System) dispatchArgs(pool, kind int) gpu.Buffer[compute.Groups] {
	i := pool*dispatchesPerPool + kind
	return s.dispatches.Slice(i, i+1)
}

// Parts returns the particles for shaders of your own, as they will stand after the steps recorded so far.
// Most systems have one part. The slice is valid until the next call.
func (s *System) Parts() []Part {
	for i := range s.parts {
		s.fail(s.parts[i].curves.set(s.Colors, s.Sizes))
	}
	return s.parts
}

func (s *System) fail(err error) { s.err = cmp.Or(s.err, err) }

// record runs some recording as a group of the system's name, and fails the list with any error.
func (s *System) record(c *gpu.Commands, work func() error) {
	if s.scope == nil {
		c.Fail(defaultName, errZeroSystem)
		return
	}
	if s.pools == nil {
		c.Fail(s.name, fmt.Errorf("the system was %w", gpu.ErrClosed))
	}
	c.Fail(s.name, s.err)
	c.BeginGroup(s.name)
	if c.Err() == nil {
		c.Fail(s.name, work())
	}
	c.EndGroup()
	s.err = nil
}

// Close frees the particles once no recorded or running work uses them.
func (s *System) Close() error {
	if s.scope == nil {
		return nil
	}
	s.pools = nil
	s.parts = nil
	return s.scope.Close()
}
