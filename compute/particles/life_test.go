package particles_test

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// Each burst is told by its place, and all of one die together. Bursts large and small, a full system
// and mass deaths take the slots through every way of being filled.
func TestBirthsAndDeathsMatchAModel(t *testing.T) {
	const capacity = 3000
	for name, open := range map[string]func(*testing.T) *gpu.Device{"whole": openShared, "in parts": openInParts} {
		t.Run(name, func(t *testing.T) {
			r, random := newRig(t, open(t), capacity), rand.New(rand.NewPCG(5, 6))
			if parts := len(r.Parts()); parts != map[string]int{"whole": 1, "in parts": 3}[name] {
				t.Fatalf("%d parts", parts)
			}
			alive, deaths, want := map[float32]int{}, map[float32]int{}, particles.Counts{}
			for step := range 120 {
				for burst := range random.IntN(5) * min(step/10%3, 1) {
					id, n, life := float32(8*step+burst), []int{1, 31, 33, 200, 900, 4000}[random.IntN(6)], random.IntN(9)
					r.Burst(&particles.Emitter{Life: particles.Range{float32(life) + 0.5}}, mgl32.Vec3{id, 0, 0}, n)
					born := min(n, capacity-want.Live)
					alive[id], deaths[id], want.Live, want.Dropped = born, step+life, want.Live+born, want.Dropped+n-born
				}
				for id, n := range alive {
					if deaths[id] == step || n == 0 {
						want.Live -= n
						delete(alive, id)
					}
				}
				all, got := r.after(1, 1), map[float32]int{}
				for i, p := range all {
					got[p.Position[0]]++
					if i > 0 && p == all[i-1] {
						t.Fatalf("step %d has %+v twice", step, p)
					}
				}
				if !maps.Equal(got, alive) || r.Counts() != want {
					t.Fatalf("step %d leaves %v and counts %+v, want %v and %+v", step, got, r.Counts(), alive, want)
				}
			}
			if want.Dropped == 0 {
				t.Error("the system was never full")
			}
		})
	}
}

func TestCostFollowsTheLiveCount(t *testing.T) {
	r := newRig(t, openShared(t), 1<<20)
	r.Burst(nil, mgl32.Vec3{}, 500_000)
	r.Burst(&particles.Emitter{Life: particles.Range{9}}, mgl32.Vec3{}, 300)
	r.after(3, 0.6)
	part := r.Parts()[0]
	if used, groups := Must(gpu.Read(r.device, part.Used))(t)[0], Must(gpu.Read(r.device, part.Groups))(t)[0]; used != 300 || groups.X != 3 {
		t.Errorf("300 particles use %d slots and %d workgroups", used, groups.X)
	}
}

func TestEmissionIsTheSameAtAnyFrameRate(t *testing.T) {
	const rate, speed, drag, gravity = 1000, 50, 0.7, 9.8
	d := openShared(t)
	var first []particles.Particle
	for _, hz := range []int{30, 60, 240} {
		r := newRig(t, d, 0)
		r.Gravity, r.Drag = mgl32.Vec3{0, -gravity, 0}, drag
		source := r.Add(&particles.Emitter{Shape: particles.Box, Direction: mgl32.Vec3{0, 0, 1}, Rate: rate, Speed: particles.Range{speed}, Life: particles.Range{5}})
		Check(t, r.try(1, 0))
		var all []particles.Particle
		for frame := 1; frame <= hz/2; frame++ {
			source.Place = mgl32.Translate3D(20*float32(frame)/float32(hz), 0, 0)
			all = r.after(1, 1/float32(hz))
		}
		if first == nil {
			first = slices.Clone(all)
		}
		if !slices.EqualFunc(all, first, func(a, b particles.Particle) bool { return a.Seed == b.Seed }) || len(all) != rate/2 {
			t.Fatalf("%d particles at %d Hz, or not the same ones as at 30", len(all), hz)
		}
		slices.SortFunc(all, func(a, b particles.Particle) int { return int(1e6 * (b.Age - a.Age)) })
		for i, p := range all {
			born := (float64(i) + 0.5) / rate
			age := 0.5 - born
			coasted := (1 - math.Exp(-drag*age)) / drag
			want := mgl32.Vec3{float32(20 * born), float32(-gravity * (age - coasted) / drag), float32(speed * coasted)}
			wantNear(t, "the position", p.Position, want, 1e-3)
			if t.Failed() {
				t.Fatalf("of particle %d at %d Hz", i, hz)
			}
		}
	}
}

func TestSourcesPauseBurstAndEnd(t *testing.T) {
	r := newRig(t, openShared(t), 0)
	e := &particles.Emitter{Rate: 10, Life: particles.Range{100}, Inherit: 0.5}
	source := r.Add(e)
	want := func(what string, n int) []particles.Particle {
		t.Helper()
		all := r.after(1, 1)
		if len(all) != n {
			t.Fatalf("%s: %d particles, want %d", what, len(all), n)
		}
		return all
	}
	want("running", 10)
	source.Paused = true
	want("paused", 10)
	source.Burst(7)
	want("a burst", 17)
	source.Paused, source.Place, e.Rate = false, mgl32.Translate3D(4, 0, 0), 3
	wantShare(t, "moving", slices.DeleteFunc(want("slower", 20), func(p particles.Particle) bool { return p.Age > 1 }), 1, func(p particles.Particle) bool {
		return p.Velocity.ApproxEqual(mgl32.Vec3{2, 0, 0})
	})
	source.Burst(2)
	source.Remove()
	source.Remove()
	want("removed", 22)
}

func TestManyBurstsInOneStep(t *testing.T) {
	r, want := newRig(t, openShared(t), 0), map[float32]int{}
	for i := range 5000 {
		r.Burst(nil, mgl32.Vec3{float32(i), 0, 0}, 1+i%7)
		want[float32(i)] = 1 + i%7
	}
	got := map[float32]int{}
	for _, p := range r.after(1, 0.1) {
		got[p.Position[0]]++
	}
	if !maps.Equal(got, want) {
		t.Errorf("particles are in %d places, or in the wrong numbers", len(got))
	}
}

func TestShapesAndRanges(t *testing.T) {
	type particle = particles.Particle
	d := openShared(t)
	born := func(e particles.Emitter) []particle {
		r := newRig(t, d, 0)
		r.Burst(&e, mgl32.Vec3{}, 20_000)
		return r.after(1, 0)
	}
	one, x := particles.Range{1}, mgl32.Vec3{1, 0, 0}

	all := born(particles.Emitter{Speed: particles.Range{2, 6}, Life: particles.Range{1, 3}, Size: particles.Range{0, 2}, Color: mgl32.Vec4{1, 0, 0, 1}, OtherColor: mgl32.Vec4{0, 0, 1, 1}})
	wantShare(t, "at the point", all, 1, func(p particle) bool {
		return p.Position == mgl32.Vec3{} && p.Velocity.Len() > 1.999 && p.Velocity.Len() < 6.001
	})
	wantShare(t, "within 60 degrees of +X", all, 0.25, func(p particle) bool { return p.Velocity.Normalize()[0] > 0.5 })
	wantShare(t, "slow, brief, small and red", all, 1.0/16, func(p particle) bool {
		return p.Velocity.Len() < 4 && p.Life < 2 && p.Size < 1 && p.Color[0] > p.Color[2]
	})

	all = born(particles.Emitter{Shape: particles.Sphere, Radius: 2, Speed: one})
	wantShare(t, "in the sphere and leaving it", all, 1, func(p particle) bool {
		return p.Position.Len() < 2.001 && p.Position.Normalize().Dot(p.Velocity) > 0.999
	})
	wantShare(t, "in its core", all, 1.0/8, func(p particle) bool { return p.Position.Len() < 1 })

	all = born(particles.Emitter{Shape: particles.Box, Sides: mgl32.Vec3{2, 4, 8}, Speed: one})
	wantShare(t, "in the box and rising", all, 1, func(p particle) bool {
		return max(p.Position[0], -p.Position[0], p.Position[1]/2, -p.Position[1]/2, p.Position[2]/4, -p.Position[2]/4) <= 1 && p.Velocity[1] > 0.9999
	})
	wantShare(t, "in one corner", all, 1.0/64, func(p particle) bool { return p.Position[0] > 0.5 && p.Position[1] > 1 && p.Position[2] < -2 })

	all = born(particles.Emitter{Shape: particles.Cone, Radius: 2, Direction: x.Mul(3), Spread: math.Pi / 3, Speed: one})
	wantShare(t, "in the cone", all, 1, func(p particle) bool {
		return p.Position[0] == 0 && p.Position.Len() < 2.002 && p.Velocity[0] > 0.499 && math.Abs(float64(p.Velocity.Len())-1) < 1e-3
	})
	wantShare(t, "near its axis", all, 0.25*0.5, func(p particle) bool { return p.Position.Len() < 1 && p.Velocity[0] > 0.75 })
}

func TestMistakesFailTheStep(t *testing.T) {
	d := openShared(t)
	for want, mistake := range map[string]func(rig){
		"Rate is -1":           func(r rig) { r.Add(&particles.Emitter{Rate: -1}) },
		"Shape is 9":           func(r rig) { r.Burst(&particles.Emitter{Shape: 9}, mgl32.Vec3{}, 1) },
		"the system's Colors":  func(r rig) { r.Burst(&particles.Emitter{Color: mgl32.Vec4{5, 1, 1, 1}}, mgl32.Vec3{}, 1) },
		"17 balls":             func(r rig) { r.Balls = make([]particles.Ball, 17) },
		"Drag is -2":           func(r rig) { r.Drag = -2 },
		"Drag is +Inf":         func(r rig) { r.Drag = float32(math.Inf(1)) },
		"was used after Close": func(r rig) { Check(t, errors.Join(r.Close(), r.Close())) },
	} {
		r := newRig(t, d, 10)
		mistake(r)
		WantError(t, r.try(1, 0.1), "particles", want)
	}
	r := newRig(t, d, 10)
	r.Burst(nil, mgl32.Vec3{}, 3)
	WantError(t, r.try(1, float32(math.NaN())), "not a number")
	if len(r.after(100, 0.001)) != 3 {
		t.Error("the system did not go on after a mistake")
	}
	WantError(t, Err(particles.New(d, particles.Config{Capacity: -1})), "capacity of -1")
	WantError(t, Err(particles.New(d, particles.Config{Capacity: 1 << 40})), "the device's limit")
}

func TestCloseFreesTheMemory(t *testing.T) {
	d := Open(t)
	before := d.Stats().UsedBytes
	r := newRig(t, d, 1<<20)
	r.after(2, 0.1)
	Check(t, errors.Join(r.Close(), d.Wait()))
	if kept := d.Stats().UsedBytes - before; kept > 2<<20 { // for staging
		t.Errorf("%d bytes are still in use", kept)
	}
}
