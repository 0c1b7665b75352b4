package faults_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"testing"
	"time"
	"unsafe"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// A sweep runs a game from start to close repeatedly, until each Vulkan call in it has had each of its faults injected. After
// an error the game tries again, as a real one would, and must end with the right picture and no leak.
type sweep struct {
	*testing.T
	config engine.Config
	level  level
	// wanted picks the faults of each step.
	wanted func(step string, f fault) bool
	// more is a further step, after the first frames.
	more func(*sweep) bool

	objects  *objectCounter
	injector *injector
	app      *engine.App
	doing    string
	last     fault
	// unloaded is the objects that a run without faults has left once its level is closed.
	unloaded          map[string]int
	faults, recovered int
}

func (s *sweep) Fatal(args ...any) {
	s.Helper()
	s.Fatalf("%s: %s\nthe last fault: %v", s.doing, fmt.Sprint(args...), s.last)
}

var sentinels = map[vk.Result]error{
	vk.ErrorOutOfHostMemory: gpu.ErrOutOfMemory, vk.ErrorOutOfDeviceMemory: gpu.ErrOutOfMemory, vk.ErrorTooManyObjects: gpu.ErrOutOfMemory,
	vk.ErrorOutOfPoolMemory: gpu.ErrOutOfMemory, vk.ErrorFragmentedPool: gpu.ErrOutOfMemory, vk.ErrorMemoryMapFailed: gpu.ErrOutOfMemory,
	lost: gpu.ErrDeviceLost, surfaceLost: gpu.ErrSurfaceLost,
}

// checkResult allows no error but the one that stands for a fault, and none for a surface that is lost just once in play.
func (s *sweep) checkResult(met *fault, err error) {
	s.Helper()
	if met == nil {
		Check(s, err)
		return
	}
	// A surface that is lost again before it has shown a frame counts as lost for good.
	mayStayLost := met.times > once || s.last.result == surfaceLost || s.doing == "start" || s.doing == "new surface"
	s.faults++
	s.last = *met
	if err == nil {
		s.recovered++
		return
	}
	for _, sentinel := range []error{gpu.ErrOutOfMemory, gpu.ErrDeviceLost, gpu.ErrSurfaceLost, gpu.ErrNoDriver, gpu.ErrClosed, gpu.ErrValidation} {
		if errors.Is(err, sentinel) != errors.Is(sentinels[met.result], sentinel) {
			s.Fatal("got: ", err)
		}
	}
	if sentinels[met.result] == nil || met.result == surfaceLost && !mayStayLost {
		s.Fatal("it did not recover: ", err)
	}
}

// step repeats some work, and undoes it, until it meets no fault. It reports whether the device is still there.
func (s *sweep) step(name string, work func() error, undo func()) bool {
	s.Helper()
	for s.doing = name; ; undo() {
		met, err := s.injector.attempt(work)
		s.checkResult(met, err)
		if met == nil || met.result == lost {
			return met == nil
		}
	}
}

func nothing() {}

func (s *sweep) closeApp() {
	s.Helper()
	if s.app != nil {
		Check(s, s.app.Close())
	}
	wantCounts(s, s.objects.all(), nil)
}

func (s *sweep) start() (err error) {
	s.app, err = engine.New(s.config)
	return err
}

func (s *sweep) frames() error {
	return s.app.Run(func(f *engine.Frame) error {
		s.level.draw(f)
		if f.Index == 2 { // by when each list has been used twice
			return engine.Quit
		}
		return nil
	})
}

func (s *sweep) checkPicture() error {
	picture, err := s.app.Picture()
	if err != nil {
		return err
	}
	return s.level.check(picture)
}

func (s *sweep) play() bool {
	s.Helper()
	return s.step("load", func() error { return s.level.load(s.app.Device) }, func() { Check(s, s.level.Close()) }) &&
		s.step("frames", s.frames, nothing) && s.step("look", s.checkPicture, nothing) && (s.more == nil || s.more(s))
}

func (s *sweep) runOnce() {
	s.Helper()
	defer s.injector.replaceDevice()
	if !s.step("start", s.start, s.closeApp) {
		s.closeApp()
		return
	}
	if !s.play() {
		s.checkAfterDeviceLoss()
		return
	}
	s.doing = "unload"
	Check(s, errors.Join(s.level.Close(), s.app.Device.Wait()))
	s.checkUnloaded()
	// Ending with an error leaves an image of the window acquired.
	if err := s.app.Run(func(*engine.Frame) error { return errors.ErrUnsupported }); !errors.Is(err, errors.ErrUnsupported) {
		s.Fatal(err)
	}
	s.doing = "close"
	s.checkResult(s.injector.attempt(s.app.Close))
	wantCounts(s, s.objects.all(), nil)
}

// checkUnloaded compares the live objects with those of the first run. A material
// that is being compiled in the background has some until that ends, so it waits.
func (s *sweep) checkUnloaded() {
	s.Helper()
	var counts map[string]int
	if s.unloaded == nil {
		Eventually(s, "background compiles to end", func() bool {
			counts = s.objects.settled()
			time.Sleep(50 * time.Millisecond)
			return counts["ShaderModule"] == 0 && maps.Equal(counts, s.objects.settled())
		})
		s.unloaded = counts
	}
	for deadline := time.Now().Add(time.Minute); !maps.Equal(counts, s.unloaded) && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		counts = s.objects.settled()
	}
	wantCounts(s, counts, s.unloaded)
}

// checkAfterDeviceLoss checks that every call returns, and reports the loss.
func (s *sweep) checkAfterDeviceLoss() {
	s.Helper()
	d := s.app.Device
	for _, err := range []error{
		oneFrame(s.app, func(*engine.Frame) {}), d.Wait(), Err(gpu.NewBuffer[byte](d, 1, gpu.BufferConfig{})), errors.Join(s.level.Close(), s.app.Close()),
	} {
		if !errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, gpu.ErrValidation) {
			s.Fatal("after the loss, got: ", err)
		}
	}
	wantCounts(s, s.objects.all(), nil)
}

func (s *sweep) run() {
	s.config.Title = "under test"
	s.config.Width, s.config.Height = side, side
	s.config.Stats = filepath.Join(s.TempDir(), "stats.json") // which has frames timed
	s.injector = newInjector(s.T, func(f fault) bool { return s.unloaded != nil && s.wanted(s.doing, f) })
	s.objects = countObjects(s.T) // second, so that it also sees the calls that fail
	s.runOnce()
	runs := 1
	for before := -1; s.faults > before; runs++ {
		before = s.faults
		s.runOnce()
	}
	commands := map[string]bool{}
	for f := range s.injector.tried {
		commands[f.command] = true
	}
	s.Logf("%d faults in %d commands over %d runs; %d gave no error", s.faults, len(commands), runs, s.recovered)
	if s.faults == 0 {
		s.Error("no fault was injected")
	}
}

func TestFaultsWithoutAWindow(t *testing.T) {
	Slow(t)
	t.Setenv("SCORIA_CACHE", t.TempDir()) // so that saving the pipeline cache fails too
	s := sweep{T: t, config: engine.Config{Headless: true}, level: &plainLevel{}, wanted: func(string, fault) bool { return true }}
	s.run()
}

func TestFaultsWithoutPushDescriptors(t *testing.T) {
	t.Parallel()
	table := Vulkan(t)
	list := table.EnumerateDeviceExtensionProperties
	Replace(t, &table.EnumerateDeviceExtensionProperties, func(d vk.PhysicalDevice, layer *byte, n *uint32, p *vk.ExtensionProperties) vk.Result {
		r := list(d, layer, n, p)
		for i := 0; p != nil && i < int(*n); i++ {
			if name := unsafe.Slice(p, *n)[i].ExtensionName[:]; vk.GoString(name) == "VK_KHR_push_descriptor" {
				clear(name)
			}
		}
		return r
	})
	s := sweep{T: t, config: engine.Config{Headless: true}, level: &plainLevel{}, wanted: func(_ string, f fault) bool {
		return f.command == "CreateDescriptorPool" || f.command == "ResetDescriptorPool" || f.command == "AllocateDescriptorSets"
	}}
	s.run()
}

func TestFaultsInAScene(t *testing.T) {
	NeedFull(t)
	t.Parallel()
	s := sweep{T: t, config: engine.Config{Headless: true}, level: &sceneLevel{}, wanted: func(step string, f fault) bool {
		return step == "frames" && f.times == always || Long() && (step == "load" || step == "frames") && f.times > once
	}}
	s.run()
}
