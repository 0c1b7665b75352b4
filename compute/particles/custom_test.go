package particles_test

import (
	"embed"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed custom_test.go
var source embed.FS

func init() { shaders.Register(source) }

type lifting struct {
	particles.BirthInputs
	Height float32
}

func lift(t sl.Thread, in lifting) {
	particles.Birth(t, in.BirthInputs, func(p *particles.Particle, random *sl.Rand) {
		p.Position[1], p.Seed = in.Height, random.Uint32()%2
	})
}

func prolong(t sl.Thread, in lifting) {
	particles.Birth(t, in.BirthInputs, func(p *particles.Particle, _ *sl.Rand) { p.Life = 100 })
}

type copying struct {
	Part particles.Part
	All  gpu.Buffer[particles.Particle]
}

func copyLive(t sl.Thread, in copying) {
	if p, alive := in.Part.At(t.X); alive {
		*in.All.At(t.X) = p
	}
}

type marching struct {
	particles.StepInputs
	End float32
}

// Its workgroups are not of the size that the system plans for.
//
//scoria:group 24
func march(t sl.Thread, in marching) {
	particles.Step(t, in.StepInputs, func(p *particles.Particle, dt float32) {
		p.Position[0] += 2 * dt
		p.Color[1] = 0
		if p.Seed == 1 && p.Position[0] > in.End {
			p.Life = 0
		}
	})
}

// hoard leaves too little of 16 KiB of shared memory for a large system's kernel.
func hoard(t sl.Thread, in marching) {
	ones := sl.Shared[[3000]float32](t)
	ones[t.Index] = 1
	particles.Step(t, in.StepInputs, func(p *particles.Particle, _ float32) { p.Position[0] += ones[t.Index] })
}

func TestOwnBirthAndStep(t *testing.T) {
	r := newRig(t, openInParts(t), 2000)
	birth, step := Must(particles.NewKernel(r.device, shaders.Compute(lift)))(t), Must(particles.NewKernel(r.device, shaders.Compute(march)))(t)
	birth.Inputs.Height, step.Inputs.End, r.Gravity = 7, 5, mgl32.Vec3{0, -2, 0}
	r.Use(step, birth)
	r.Burst(&particles.Emitter{Life: particles.Range{50}}, mgl32.Vec3{0, 0, 3}, 2000)
	all := r.after(2, 1)
	wantShare(t, "marched", all, 1, func(p particles.Particle) bool {
		return p.Position == mgl32.Vec3{4, 7, 3} && p.Color == mgl32.Vec4{1, 0, 1, 1}
	})
	wantShare(t, "doomed", all, 0.5, func(p particles.Particle) bool { return p.Seed == 1 })
	left := r.after(2, 1)
	if len(all) != 2000 || all[len(left)-1].Seed != 0 || all[len(left)].Seed != 1 || left[len(left)-1].Seed != 0 {
		t.Fatalf("%d of %d are left, and not just those with a seed of 0", len(left), len(all))
	}
	r.Use()
	wantShare(t, "falling again", r.after(1, 1), 1, func(p particles.Particle) bool { return p.Position == mgl32.Vec3{8, 6, 3} })
}

func TestReloadingAStepKeepsTheParticles(t *testing.T) {
	dir, log := t.TempDir(), CaptureLog(t)
	file, text := filepath.Join(dir, "custom_test.go"), string(Must(source.ReadFile("custom_test.go"))(t))
	Check(t, os.WriteFile(file, []byte(text), 0o644))
	t.Setenv("SCORIA_SOURCE", dir)
	r := newRig(t, openShared(t), 0)
	r.Use(Must(particles.NewKernel(r.device, shaders.Compute(march)))(t))
	r.Burst(&particles.Emitter{Life: particles.Range{50}}, mgl32.Vec3{}, 1000)
	before := r.after(1, 1)

	Check(t, os.WriteFile(file, []byte(strings.Replace(text, "p.Position[0] += 2", "p.Position[2] += 3", 1)), 0o644))
	log.Await(t, "reloaded")
	for i := range before {
		before[i].Position[2], before[i].Age = 3, 2
	}
	WantEqual(t, r.after(1, 1), before)
	if len(before) != 1000 {
		t.Errorf("%d particles", len(before))
	}
}

type clockInputs struct{ particles.StepInputs }

func moveToTime(t sl.Thread, in clockInputs) {
	particles.Step(t, in.StepInputs, func(p *particles.Particle, _ float32) { p.Position[0] = in.Time() })
}

func (r rig) useClockStep() {
	r.Use(Must(particles.NewKernel(r.device, shaders.Compute(moveToTime)))(r))
}
