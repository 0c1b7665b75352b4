package faults_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

func TestSoakCreatingAndClosingResources(t *testing.T) {
	g := newLeakCheck(t)
	app, random := openApp(t, engine.Config{Headless: true}), rand.New(rand.NewPCG(1, 2))
	kernel := Must(compute.NewKernel(app.Device, shaders.Compute(double)))(t)
	// Each slot's things live for a random number of frames, which is what breaks up memory.
	var slots [16]struct {
		owner
		values gpu.Buffer[float32]
		want   float32
	}
	frame := func(f *engine.Frame) {
		s, n := &slots[random.IntN(len(slots))], 1+random.IntN(1<<random.IntN(15))
		if s.values.Len() > 0 && f.Index%64 == 0 {
			WantEqual(t, Must(gpu.Read(app.Device, s.values.Slice(0, 1)))(t), []float32{s.want})
		}
		Check(t, s.Close())
		d := own(&s.owner, func() (*gpu.Device, error) { return app.Device.Scope(), nil })
		s.values, s.want = BufferOf(t, d, slices.Repeat([]float32{float32(f.Index)}, n)...), float32(2*f.Index)
		kernel.Dispatch(f.Commands, 1, numbers{s.values})
		m := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1 + n%97, Height: 1 + n%89}))(t)
		fill(f.Commands, m)
		if f.Index%500 == 0 {
			Must(compute.NewKernel(d, shaders.Compute(double)))(t).Dispatch(f.Commands, 1, numbers{s.values})
			s.want *= 2
		}
	}
	g.soak(app, rounds(400, 100_000), "frames", func(n int) {
		Check(t, app.Run(func(f *engine.Frame) error {
			if f.Index == n {
				return engine.Quit
			}
			frame(f)
			return nil
		}))
		for i := range slots {
			Check(t, slots[i].Close())
			slots[i].values = gpu.Buffer[float32]{}
		}
	})
}

func TestSoakShaderSaves(t *testing.T) {
	NeedFull(t)
	g, log, dir := newLeakCheck(t), CaptureLog(t), t.TempDir()
	app, original := openApp(t, engine.Config{Headless: true}), string(Must(source.ReadFile("shaders_test.go"))(t))
	// A save replaces the file whole, so that it is reported once.
	save := func(name, text string) {
		Check(t, errors.Join(os.WriteFile(filepath.Join(dir, "saving"), []byte(text), 0o644), os.Rename(filepath.Join(dir, "saving"), filepath.Join(dir, name))))
	}
	programs := []struct {
		file, label string
		text        func(edition string) string
		program     func() shaders.Program[numbers]
		kernel      *compute.Kernel[numbers]
		running     float32
	}{{
		file: "shaders_test.go", label: "publish", text: func(edition string) string { return strings.Replace(original, "1000000", edition, 1) },
		program: func() shaders.Program[numbers] { return shaders.Compute(publish) },
	}, {
		file: "publish.comp", label: "publish.comp",
		text: func(edition string) string {
			return "buffer Values { float value; }; void main() { value = " + edition + "; }"
		},
		program: func() shaders.Program[numbers] { return shaders.GLSL[numbers](os.DirFS(dir), "publish.comp") },
	}}
	t.Setenv("SCORIA_SOURCE", dir)
	for i := range programs {
		e := &programs[i]
		save(e.file, e.text("0"))
		e.kernel = Must(compute.NewKernel(app.Device, e.program()))(t)
	}
	in, saves := numbers{Zeros[float32](t, app.Device, 1)}, 0
	g.soak(app, rounds(24, 1000), "saves", func(n int) {
		for range n {
			e := &programs[saves%4/3] // GLSL is the slower to compile
			saves++
			if saves%3 == 0 {
				save(e.file, e.text(fmt.Sprint("oops", saves)))
				log.Await(t, fmt.Sprint("oops", saves))
			} else {
				save(e.file, e.text(fmt.Sprint(saves)))
				log.Await(t, "reloaded "+e.label+"\n")
				e.running = float32(saves)
			}
			Check(t, oneFrame(app, func(f *engine.Frame) { e.kernel.Dispatch(f.Commands, 1, in) }))
			WantEqual(t, Must(gpu.Read(app.Device, in.Values))(t), []float32{e.running})
		}
	})
}

// loadSomething makes one of the things that a game loads, and checks what it can of it.
func loadSomething(d *gpu.Device, which int) error {
	switch which % 4 {
	case 0:
		return Err(scene.NewModel(d, crate()))
	case 1:
		texture, err := compute.NewTexture(d, solid(4, blue), compute.TextureConfig{})
		if err != nil {
			return err
		}
		smallest, err := gpu.ReadImage(d, texture.Mip(2))
		if err != nil {
			return err
		}
		return wantPixel(smallest, 0, 0, blue)
	}
	values, err := gpu.NewBufferFrom(d, slices.Repeat([]float32{float32(which)}, 1+which*37%5000), gpu.BufferConfig{})
	if err != nil {
		return err
	}
	if err := compute.Run(d, shaders.Compute(double), numbers{values}, values.Len()); err != nil {
		return err
	}
	got, err := gpu.Read(d, values)
	if err == nil && slices.ContainsFunc(got, func(x float32) bool { return x != float32(2*which) }) {
		err = fmt.Errorf("twice %d came back as %v", which, slices.Compact(got))
	}
	return err
}

func TestSoakLoadingWhileFramesRun(t *testing.T) {
	const loaders = 8
	g := newLeakCheck(t)
	app, l, frames := openApp(t, engine.Config{Headless: true}), &plainLevel{}, 0
	Check(t, l.load(app.Device))
	g.soak(app, rounds(64, 8000), "loads", func(n int) {
		var wg sync.WaitGroup
		var finished atomic.Int32
		for i := range loaders {
			wg.Go(func() {
				defer finished.Add(1)
				for which := i; which < n; which += loaders {
					scope := app.Device.Scope()
					if err := errors.Join(loadSomething(scope, which+which/loaders), scope.Close()); err != nil {
						t.Error(err)
					}
				}
			})
		}
		err := app.Run(func(f *engine.Frame) error {
			l.draw(f)
			frames++
			if finished.Load() == loaders && f.Index > 0 {
				return engine.Quit
			}
			return nil
		})
		wg.Wait()
		Check(t, errors.Join(err, l.check(Must(app.Picture())(t)), l.readback.Close()))
	})
	t.Logf("%d frames ran meanwhile", frames)
}
