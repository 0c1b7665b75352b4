package particles_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

func newCompactRig(t *testing.T, d *gpu.Device, capacity int, extent float32) rig {
	system := Must(particles.New(d, particles.Config{Capacity: capacity, CompactExtent: extent}))(t)
	return rig{T: t, System: system, device: d}
}

func mean(all []particles.Particle, of func(particles.Particle) float32) float64 {
	var sum float64
	for _, p := range all {
		sum += float64(of(p))
	}
	return sum / float64(len(all))
}

func TestCompactParticlesAreBornWithinTheStatedErrors(t *testing.T) {
	d := openShared(t)
	for _, extent := range []float32{1e-3, 16, 1e9} {
		e := &particles.Emitter{
			Shape:      particles.Sphere,
			Radius:     0.99 * extent,
			Speed:      particles.Range{0.001 * extent, 1000 * extent},
			Life:       particles.Range{0.01, 500},
			Size:       particles.Range{0.001, 3},
			Color:      mgl32.Vec4{1, 0, 0.2, 1},
			OtherColor: mgl32.Vec4{0, 1, 0.2, 0.5},
		}
		exact, compact := newRig(t, d, 2000), newCompactRig(t, d, 2000, extent)
		exact.Burst(e, mgl32.Vec3{}, 2000)
		compact.Burst(e, mgl32.Vec3{}, 2000)
		want, got := exact.after(1, 0), compact.after(1, 0)
		if len(got) != 2000 {
			t.Fatalf("%d particles within %v", len(got), extent)
		}
		for i, p := range got {
			w := want[i]
			wantNear(t, "the position", p.Position, w.Position, 2*extent/(1<<18))
			wantNear(t, "the velocity", p.Velocity, w.Velocity, 2*w.Velocity.Len()/1024)
			wantNear(t, "the colour", p.Color.Vec3(), w.Color.Vec3(), 2.0/63)
			if p.Seed != w.Seed || p.Age != 0 || mgl32.Abs(p.Life/w.Life-1) > 0.009 || mgl32.Abs(p.Size/w.Size-1) > 0.126 || t.Failed() {
				t.Fatalf("%+v stands for %+v", p, w)
			}
		}
		for name, of := range map[string]func(particles.Particle) float32{
			"size":  func(p particles.Particle) float32 { return p.Size },
			"blue":  func(p particles.Particle) float32 { return p.Color[2] },
			"alpha": func(p particles.Particle) float32 { return p.Color[3] },
		} {
			if got, want := mean(got, of), mean(want, of); math.Abs(got/want-1) > 0.005 {
				t.Errorf("the mean %s is %v, want %v", name, got, want)
			}
		}
	}
}

// Each step here changes the position, the velocity and the age by a fraction of what the format can hold.
func TestSmallStepsOfCompactParticlesAddUp(t *testing.T) {
	const steps, dt, count = 100, 0.01, 4000
	r := newCompactRig(t, openShared(t), count, 1<<16) // which has positions an eighth of a metre apart
	r.Gravity = mgl32.Vec3{0, -0.02, 0}
	r.Burst(&particles.Emitter{Shape: particles.Box, Direction: mgl32.Vec3{1, 0, 0}, Speed: particles.Range{2}, Life: particles.Range{2048}}, mgl32.Vec3{0, 0, 100}, count)
	all := r.after(steps, dt)
	for name, k := range map[string]struct {
		of              func(particles.Particle) float32
		want, tolerance float64
	}{
		"x":       {func(p particles.Particle) float32 { return p.Position[0] }, 2, 0.03},
		"fall":    {func(p particles.Particle) float32 { return p.Velocity[1] }, -0.02, 0.0005},
		"age":     {func(p particles.Particle) float32 { return p.Age }, 1, 0.015},
		"shaking": {func(p particles.Particle) float32 { return mgl32.Abs(p.Position[2]-100) + mgl32.Abs(p.Velocity[0]-2) }, 0, 0},
	} {
		if got := mean(all, k.of); !(math.Abs(got-k.want) <= k.tolerance) {
			t.Errorf("the mean %s is %v, want %v", name, got, k.want)
		}
	}
}

func TestCompactParticlesKeepTheirTimeOfBirthInALongStep(t *testing.T) {
	const rate, life = 100, 2
	r := newCompactRig(t, openShared(t), 250, 8)
	r.Add(&particles.Emitter{Shape: particles.Box, Rate: rate, Speed: particles.Range{1}, Life: particles.Range{life}})
	all := r.after(1, 40)
	seen := map[int]bool{}
	for _, p := range all {
		birth := int(p.Age * rate)
		seen[birth] = true
		wantNear(t, "the position", p.Position, mgl32.Vec3{0, (float32(birth) + 0.5) / rate, 0}, 0.002)
	}
	if len(all) != rate*life || len(seen) != len(all) {
		t.Errorf("%d particles of %d ages, want %d", len(all), len(seen), rate*life)
	}
}

func TestCompactParticlesDieOutsideTheirExtent(t *testing.T) {
	r := newCompactRig(t, openShared(t), 10, 5)
	forever := &particles.Emitter{Life: particles.Range{float32(math.Inf(1))}}
	r.Burst(forever, mgl32.Vec3{4.75, -4.75, 0}, 1)
	r.Burst(forever, mgl32.Vec3{0, 5.1, 0}, 1)
	r.Burst(&particles.Emitter{Life: particles.Range{2.5}}, mgl32.Vec3{}, 1)
	r.throw(mgl32.Vec3{}, mgl32.Vec3{0, 0, -3})
	r.throw(mgl32.Vec3{}, mgl32.Vec3{1e9, 0, 0})
	for step, want := range []int{3, 2, 1, 1} {
		if got := len(r.after(1, 1)); got != want || r.Counts().Live != want {
			t.Fatalf("step %d leaves %d particles and counts %d, want %d", step, got, r.Counts().Live, want)
		}
	}
	wantNear(t, "the last", r.after(2, 1e5)[0].Position, mgl32.Vec3{4.75, -4.75, 0}, 0)

	for _, extent := range []float32{-1, 1e-20, float32(math.NaN()), float32(math.Inf(1))} {
		WantError(t, Err(particles.New(r.device, particles.Config{CompactExtent: extent})), "CompactExtent")
	}
}

func TestOneStepKernelServesBothFormats(t *testing.T) {
	d := openShared(t)
	step := Must(particles.NewKernel(d, shaders.Compute(march)))(t)
	for _, r := range []rig{newRig(t, d, 700), newCompactRig(t, d, 700, 8)} {
		r.Use(step)
		r.Burst(&particles.Emitter{Life: particles.Range{4}, Size: particles.Range{0.5}}, mgl32.Vec3{0, 0, 3}, 700)
		wantShare(t, "marched", r.after(2, 1), 1, func(p particles.Particle) bool {
			return p.Position == mgl32.Vec3{4, 0, 3} && p.Color == mgl32.Vec4{1, 0, 1, 1} && p.Size == 0.5 && p.Age == 2
		})
	}
}
