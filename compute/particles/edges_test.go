package particles_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

func TestAStepOfManyLivesIsLikeManySteps(t *testing.T) {
	d := openShared(t)
	after := func(steps int, dt float32) ([]particles.Particle, particles.Counts) {
		r := newRig(t, d, 250)
		r.Add(&particles.Emitter{Rate: 100, Life: particles.Range{1, 2}})
		return r.after(steps, dt), r.Counts()
	}
	want, _ := after(160, 0.25)
	got, counts := after(1, 40)
	same := func(a, b particles.Particle) bool { return a.Seed == b.Seed && math.Abs(float64(a.Age-b.Age)) < 1e-4 }
	if !slices.EqualFunc(got, want, same) || counts != (particles.Counts{Live: len(want)}) {
		t.Errorf("one step leaves %d particles and counts %+v; many leave %d", len(got), counts, len(want))
	}
}

func TestALongStepKeepsThoseWhoseBirthLengthensTheirLife(t *testing.T) {
	r := newRig(t, openShared(t), 0)
	r.Use(Must(particles.NewKernel(r.device, shaders.Compute(prolong)))(t))
	r.Add(&particles.Emitter{Rate: 10})
	if all := r.after(1, 20); len(all) != 200 {
		t.Errorf("%d particles, want 200", len(all))
	}
}

func TestAnEndlessLife(t *testing.T) {
	r, forever := newRig(t, openShared(t), 0), float32(math.Inf(1))
	for _, life := range []particles.Range{{forever}, {forever, forever}, {5000, forever}, {math.MaxFloat32}} {
		r.Burst(&particles.Emitter{Life: life}, mgl32.Vec3{}, 10)
	}
	if all := r.after(2, 1000); len(all) != 40 {
		t.Errorf("%d of 40 live", len(all))
	}
}

func TestAKernelThatWasNotMadeFailsTheStep(t *testing.T) {
	r := newRig(t, openShared(t), 10)
	for _, k := range []particles.Custom{nil, (*particles.Kernel[marching])(nil), new(particles.Kernel[marching])} {
		r.Use(k)
		WantError(t, r.try(1, 1), "NewKernel")
	}
}

func TestAZeroSystemGivesErrors(t *testing.T) {
	r := rig{T: t, System: new(particles.System), device: openShared(t)}
	r.Use()
	r.Add(nil).Burst(1)
	WantError(t, r.try(1, 1), "particles.New")
	WantError(t, Err(r.Read()), "particles.New")
	Check(t, r.Close())
}

func TestCountsGoOnAfterDiscardedSteps(t *testing.T) {
	r := newRig(t, openShared(t), 0)
	kept, dropped := Commands(r.device), Commands(r.device)
	for range 100 {
		r.Step(dropped, 0)
		dropped.Discard()
	}
	for i := 1; i <= 20; i++ {
		r.Step(dropped, 0)
		r.Burst(nil, mgl32.Vec3{}, 1)
		r.Step(kept, 0)
		dropped.Discard()
		Check(t, kept.Run())
		if r.Counts().Live != i {
			t.Fatalf("it counts %d of %d", r.Counts().Live, i)
		}
	}
}

func TestAnEmptySystemRestsUntilItsNextBirth(t *testing.T) {
	r := newRig(t, Open(t), 0)
	r.Gravity = mgl32.Vec3{0, -2, 0}
	c := Commands(r.device)
	step := func(dt float32) {
		r.Step(c, dt)
		Check(t, c.Run())
	}
	for range 2 {
		r.Burst(&particles.Emitter{Life: particles.Range{1}, Speed: particles.Range{1e-9}}, mgl32.Vec3{}, 5)
		wasEmpty := r.IsEmpty()
		r.Step(c, 0.5)
		if wasEmpty || r.IsEmpty() {
			t.Fatal("it is empty with births on their way")
		}
		Check(t, c.Run())
		live := Must(r.Read())(t)
		if len(live) != 5 || r.IsEmpty() {
			t.Fatalf("%d of 5 live, and IsEmpty is %v", len(live), r.IsEmpty())
		}
		wantNear(t, "a fall of half a second", live[0].Position, mgl32.Vec3{0, -0.25, 0}, 1e-3)

		step(1) // in which they die
		step(1) // which frees their slots
		calls := WatchCalls(t, r.device)
		step(1)
		if !r.IsEmpty() || r.Counts().Live != 0 || len(*calls) > 0 {
			t.Fatalf("after the last death, IsEmpty is %v, %d live, and a step makes the calls %v", r.IsEmpty(), r.Counts().Live, *calls)
		}
	}
}

func TestBirthsInAListThatRunsLateAreStepped(t *testing.T) {
	r := newRig(t, openShared(t), 0)
	births, early := Commands(r.device), Commands(r.device)
	r.Burst(&particles.Emitter{Life: particles.Range{1}}, mgl32.Vec3{}, 5)
	r.Step(births, 0)
	r.Step(early, 0)
	Check(t, early.Run())
	Check(t, births.Run())
	if r.IsEmpty() {
		t.Error("it is empty with five live")
	}
	r.Step(early, 2)
	Check(t, early.Run())
	if live := Must(r.Read())(t); len(live) > 0 {
		t.Errorf("%d have outlived their life", len(live))
	}
}
