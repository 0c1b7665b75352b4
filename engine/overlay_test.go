package engine_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/profile"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// covered returns the share of a picture that is not the green that the game fills it with.
func covered(m *image.NRGBA) (share float64) {
	for i := 0; i < len(m.Pix); i += 4 {
		if [3]byte(m.Pix[i:]) != [3]byte{0, 255, 0} {
			share += 4 / float64(len(m.Pix))
		}
	}
	return share
}

func green(f *engine.Frame) error {
	render.Begin(f.Commands, f.Screen, render.PassConfig{Name: "green", Clear: [4]float32{0, 1, 0, 1}}).End()
	return nil
}

func TestAKeyTogglesTheOverlay(t *testing.T) {
	app := headless(t, engine.Config{})
	app.Script(func(s *engine.Script) {
		for _, shown := range []bool{false, true, false} {
			if s.Wait(2); covered(Must(app.Picture())(t)) > 0.5 != shown {
				t.Errorf("%v of the picture is covered", covered(Must(app.Picture())(t)))
			}
			s.Tap(engine.KeyF3)
		}
	})
	Check(t, app.Run(green))
}

func TestShaderErrorsShowUntilTheyAreFixed(t *testing.T) {
	type inputs struct{ Values gpu.Buffer[uint32] }
	const good = "buffer Values { uint values[]; }; void main() { values[0] = 1; }"
	app, dir := headless(t, engine.Config{}), t.TempDir()
	CaptureLog(t)
	save := func(text string) { Check(t, os.WriteFile(filepath.Join(dir, "a.comp"), []byte(text), 0o644)) }
	save(good)
	k, in := Must(compute.NewKernel(app.Device, shaders.GLSL[inputs](os.DirFS(dir), "a.comp")))(t), inputs{Zeros[uint32](t, app.Device, 1)}
	app.Script(func(s *engine.Script) {
		until := func(what string, shown bool) {
			Eventually(t, what, func() bool {
				s.Wait(1)
				return covered(Must(app.Picture())(t)) > 0 == shown
			})
		}
		until("a clean picture", false)
		for _, bad := range []string{"void main() { oops }", "buffer Values { uint values[9]; }; void main() { values[8] = 1; }"} {
			save(bad) // the second compiles, and fails in use
			until("the error of "+bad, true)
			save(good)
			until("it to go", false)
		}
		save("nonsense")
		until("the last error", true)
		if messages := assets.ReloadErrors(nil); len(messages) != 1 || !strings.Contains(messages[0], "a.comp:1") {
			t.Errorf("the errors are %q", messages)
		}
		Check(t, k.Close())
		k = nil
		until("it to go with its shader", false)
	})
	Check(t, app.Run(func(f *engine.Frame) error {
		if k != nil {
			k.Dispatch(f.Commands, 1, in)
		}
		return green(f)
	}))
}

func TestOtherProgramsSeeTheProfile(t *testing.T) {
	type inputs struct{ Values gpu.Buffer[uint32] }
	dir := t.TempDir()
	t.Setenv("XDG_RUNTIME_DIR", dir)
	app := headless(t, engine.Config{Title: "a \"game\"\nend 1"})
	k, in := Kernel[inputs](t, app.Device, "buffer Values { uint values[]; }; void main() { values[0]++; }"), inputs{Zeros[uint32](t, app.Device, 1)}
	pipeline := Pipeline[inputs](t, app.Device, FullScreen, "layout(location = 0) out vec4 pixel; void main() { pixel = vec4(1); }", render.PipelineConfig{})
	app.Script(func(s *engine.Script) {
		var all []profile.Profile
		Eventually(t, "a profile of several frames", func() bool {
			s.Wait(1)
			all = Must(profile.Running())(t)
			return len(all) == 1 && len(all[0].Passes) > 0 && all[0].Rate > 4
		})
		p := all[0]
		if p.Program != app.Config.Title || p.Process != os.Getpid() || p.Device != app.Device.Info().Name || p.Draws != 2 || p.Dispatches != 3 || p.CPU <= 0 ||
			len(p.Passes) != 2 || p.Passes[1].Name != "white" || p.GPU != p.Passes[0].Time+p.Passes[1].Time || p.Share <= 0 || p.Share > 1 || p.Memory <= 0 || p.Budget <= p.Memory {
			t.Errorf("%+v", p)
		}
	})
	Check(t, app.Run(func(f *engine.Frame) error {
		for range 3 {
			k.Dispatch(f.Commands, 1, in)
		}
		pass := render.Begin(f.Commands, f.Screen, render.PassConfig{Name: "white"})
		pipeline.Draw(pass, 3, in)
		pipeline.Draw(pass, 3, in)
		pass.End()
		return nil
	}))

	file := Must(filepath.Glob(filepath.Join(dir, "scoria", "*")))(t)[0]
	text, other := Must(os.ReadFile(file))(t), filepath.Join(dir, "scoria", "other.profile")
	if mode := Must(os.Stat(file))(t).Mode().Perm(); mode != 0o600 {
		t.Errorf("its file has mode %v", mode)
	}
	Check(t, app.Close())
	for i, k := range []struct {
		text []byte
		age  time.Duration
		seen int
	}{{text, 0, 1}, {text, time.Minute, 0}, {text[:len(text)/2], 0, 0}, {slices.Concat(text[:30], text[31:]), 0, 0}, {nil, 0, 0}} {
		Check(t, os.WriteFile(other, k.text, 0o600))
		Check(t, os.Chtimes(other, time.Time{}, time.Now().Add(-k.age)))
		if all := Must(profile.Running())(t); len(all) != k.seen {
			t.Errorf("case %d shows %+v", i, all)
		}
	}
}

func TestProfilingAllocatesNothing(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	app := headless(t, engine.Config{FrameCap: 50})
	app.ShowOverlay(true)
	start, check := watchAllocations(t)
	Check(t, app.Run(func(f *engine.Frame) error {
		switch f.Index {
		case 90:
			start()
		case 130: // by when it has published at least once more
			check()
			return engine.Quit
		}
		return green(f)
	}))
}
