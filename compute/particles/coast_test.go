package particles_test

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

// A flight is a particle under gravity and drag, integrated in many small steps.
type flight struct {
	position, velocity mgl32.Vec3
	age                float32
}

func (f *flight) advance(forces particles.Forces, dt float32) {
	const substeps = 50
	h := dt / substeps
	for range substeps {
		before := f.velocity
		f.velocity = before.Add(forces.Gravity.Sub(before.Mul(forces.Drag)).Mul(h))
		f.position = f.position.Add(before.Add(f.velocity).Mul(h / 2))
	}
	f.age += dt
}

// testCoasting takes a compact system with an extent of 64. Its particles are born within steps, and die of age or by leaving.
func testCoasting(r rig) {
	const dt, birthsPerStep, life, extent = 1.0 / 64, 2, 0.5, 64
	start, launch := mgl32.Vec3{20, 10, -5}, mgl32.Vec3{8, 0, 0}
	r.Forces = particles.Forces{Gravity: mgl32.Vec3{0, -9, 0}, Drag: 0.7}
	source := r.Add(&particles.Emitter{Shape: particles.Box, Direction: launch, Speed: particles.Range{launch.Len()}, Rate: birthsPerStep / dt, Life: particles.Range{life}})
	source.Place = mgl32.Translate3D(start.Elem())
	var want []flight
	for step := range 90 {
		switch step {
		case 40:
			r.Gravity = mgl32.Vec3{0, 6, 1}
		case 50:
			r.Planes = []particles.Plane{{Point: mgl32.Vec3{0, -50, 0}}} // which ends the coast, and is never hit
		case 53:
			r.Planes = nil
		case 60:
			source.Paused = true
			discarded := Commands(r.device)
			r.Step(discarded, dt)
			discarded.Discard()
			source.Paused = false
		case 70, 80: // near the edge, and back in view
			start[0] = 20 + extent - 1 - start[0]
			source.Place = mgl32.Translate3D(start.Elem())
			source.Teleport()
		}
		for i := range want {
			want[i].advance(r.Forces, dt)
		}
		for i := range birthsPerStep {
			born := flight{position: start, velocity: launch}
			born.advance(r.Forces, dt*(1-(float32(i)+0.5)/birthsPerStep))
			want = append(want, born)
		}
		want = slices.DeleteFunc(want, func(f flight) bool { return f.age >= life || f.position[0] > extent })
		Check(r, r.try(1, dt))
		if step%10 == 9 {
			r.wantFlights(Must(r.Read())(r), want)
		}
	}
	r.wantFlights(r.readByKernel(), want)
	r.noise = 0.002
	view := r.view()
	r.wantLight(view, lightOf(Must(r.Read())(r)), func(c *gpu.Commands) { r.Draw(c, view) })
}

// wantFlights takes the oldest first.
func (r rig) wantFlights(got []particles.Particle, want []flight) {
	r.Helper()
	if len(got) != len(want) || r.Counts().Live != len(want) {
		r.Fatalf("%d particles, counted as %d, want %d", len(got), r.Counts().Live, len(want))
	}
	slices.SortFunc(got, func(a, b particles.Particle) int { return cmp.Compare(b.Age, a.Age) })
	for i, p := range got {
		wantNear(r.T, "the position", p.Position, want[i].position, 0.01)
		wantNear(r.T, "the velocity", p.Velocity, want[i].velocity, 0.03)
		if mgl32.Abs(p.Age-want[i].age) > 1e-3 || r.Failed() {
			r.Fatalf("%+v should be %+v", p, want[i])
		}
	}
}

// readByKernel returns the live particles of the first part, as a shader sees them.
func (r rig) readByKernel() []particles.Particle {
	part := r.Parts()[0]
	in := copying{Part: part, All: Zeros[particles.Particle](r.T, r.device, int(Must(gpu.Read(r.device, part.Used))(r)[0]))}
	Check(r, compute.Run(r.device, shaders.Compute(copyLive), in, in.All.Len()))
	return slices.DeleteFunc(Must(gpu.Read(r.device, in.All))(r), func(p particles.Particle) bool { return p.Life == 0 })
}
