package particles_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A rig is a system, and what a test needs to run it.
type rig struct {
	*testing.T
	*particles.System
	device *gpu.Device
	// noise is how far stochastic rounding may take a pixel, beyond the usual tolerance.
	noise float32
}

func newRig(t *testing.T, d *gpu.Device, capacity int) rig {
	return rig{T: t, System: Must(particles.New(d, particles.Config{Capacity: capacity}))(t), device: d}
}

// openInParts opens a device on which a part holds 1,024 particles.
func openInParts(t *testing.T) *gpu.Device {
	d := Open(t)
	(*device.Device)(d).Store().Limits.MaxComputeWorkGroupCount[0] = 8
	return d
}

func (r rig) try(steps int, dt float32) error {
	c := Commands(r.device)
	for range steps {
		r.Step(c, dt)
	}
	return c.Run()
}

// after takes some steps, and returns the live particles in the order of their seeds.
func (r rig) after(steps int, dt float32) []particles.Particle {
	r.Helper()
	Check(r, r.try(steps, dt))
	all := Must(r.Read())(r)
	slices.SortFunc(all, func(a, b particles.Particle) int { return cmp.Compare(a.Seed, b.Seed) })
	return all
}

// throw adds one particle that lives long.
func (r rig) throw(from, velocity mgl32.Vec3) {
	r.Burst(&particles.Emitter{Shape: particles.Box, Direction: velocity, Speed: particles.Range{velocity.Len()}, Life: particles.Range{100}}, from, 1)
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec3, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// wantShare checks how many of the particles something holds for, to within four deviations of chance.
func wantShare(t *testing.T, what string, all []particles.Particle, want float64, holds func(particles.Particle) bool) {
	t.Helper()
	n := float64(len(all))
	got := 1 - float64(len(slices.DeleteFunc(slices.Clone(all), holds)))/n
	if !(math.Abs(got-want) <= 4*math.Sqrt(want*(1-want)/n)) {
		t.Errorf("%s: %.4f of %v, want %.4f", what, got, n, want)
	}
}
