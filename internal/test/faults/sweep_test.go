package faults_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// A sweep lives a game's life over and over, until each call in it has met each of its faults. After
// an error the game tries again, as a real one would, and must end with the right picture and no leak.
type sweep struct {
	*testing.T
	config engine.Config
	level  level
	// wanted picks the faults of each step.
	wanted func(step string, f fault) bool
	// more is a further step, after the first frames.
	more func(*sweep) bool

	census   *census
	injector *injector
	app      *engine.App
	doing    string
	last     fault
	// unloaded is the objects that a life without faults has left once its level is closed.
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

// judge allows no error but the one that stands for a fault, and none for a surface that is lost just once in play.
func (s *sweep) judge(met *fault, err error) {
	s.Helper()
	if met == nil {
		Check(s, err)
		return
	}
	// A surface that is lost again before it has shown a frame counts as lost for good.
	mayStayLost := met.times > once || s.last.result == surfaceLost || s.doing == "start" || s.doing == "new surface"
	if s.faults, s.last = s.faults+1, *met; err == nil {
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
		if s.judge(met, err); met == nil || met.result == lost {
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
	wantCounts(s, s.census.all(), nil)
}

func (s *sweep) start() (err error) {
	s.app, err = engine.New(s.config)
	return err
}

func (s *sweep) frames() error {
	return s.app.Run(func(f *engine.Frame) error {
		if s.level.draw(f); f.Index == 2 { // by when each list has been used twice
			return engine.Quit
		}
		return nil
	})
}

func (s *sweep) look() error {
	picture, err := s.app.Picture()
	if err != nil {
		return err
	}
	return s.level.check(picture)
}

func (s *sweep) play() bool {
	s.Helper()
	return s.step("load", func() error { return s.level.load(s.app.Device) }, func() { Check(s, s.level.Close()) }) &&
		s.step("frames", s.frames, nothing) && s.step("look", s.look, nothing) && (s.more == nil || s.more(s))
}

func (s *sweep) live() {
	s.Helper()
	defer s.injector.replaceDevice()
	if !s.step("start", s.start, s.closeApp) {
		s.closeApp()
		return
	}
	if !s.play() {
		s.mourn()
		return
	}
	s.doing = "unload"
	if Check(s, errors.Join(s.level.Close(), s.app.Device.Wait())); s.unloaded == nil {
		s.unloaded = s.census.settled()
	}
	wantCounts(s, s.census.settled(), s.unloaded)
	// Ending with an error leaves an image of the window acquired.
	if err := s.app.Run(func(*engine.Frame) error { return errors.ErrUnsupported }); !errors.Is(err, errors.ErrUnsupported) {
		s.Fatal(err)
	}
	s.doing = "close"
	s.judge(s.injector.attempt(s.app.Close))
	wantCounts(s, s.census.all(), nil)
}

// mourn is the game's own code after a lost device: whatever it calls returns, and says what happened.
func (s *sweep) mourn() {
	s.Helper()
	d := s.app.Device
	for _, err := range []error{
		oneFrame(s.app, func(*engine.Frame) {}), d.Wait(), Err(gpu.NewBuffer[byte](d, 1, gpu.BufferConfig{})), errors.Join(s.level.Close(), s.app.Close()),
	} {
		if !errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, gpu.ErrValidation) {
			s.Fatal("after the loss, got: ", err)
		}
	}
	wantCounts(s, s.census.all(), nil)
}

func (s *sweep) run() {
	setEnvironment(s.T)
	s.Setenv("SCORIA_CACHE", s.TempDir())
	s.config.Title, s.config.Width, s.config.Height = "under test", side, side
	s.config.Stats = filepath.Join(s.TempDir(), "stats.json") // which has frames timed
	s.injector = newInjector(s.T, func(f fault) bool { return s.unloaded != nil && s.wanted(s.doing, f) })
	s.census = takeCensus(s.T) // second, so that it also sees the calls that fail
	s.live()
	lives := 1
	for before := -1; s.faults > before; lives++ {
		before = s.faults
		s.live()
	}
	commands := map[string]bool{}
	for f := range s.injector.tried {
		commands[f.command] = true
	}
	if s.Logf("%d faults in %d commands over %d lives; %d gave no error", s.faults, len(commands), lives, s.recovered); s.faults == 0 {
		s.Error("no fault was injected")
	}
}

func TestFaultsWithoutAWindow(t *testing.T) {
	s := sweep{T: t, config: engine.Config{Headless: true}, level: &plainLevel{}, wanted: func(string, fault) bool { return true }}
	s.run()
}

func TestFaultsWithoutPushDescriptors(t *testing.T) {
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
	s := sweep{T: t, config: engine.Config{Headless: true}, level: &sceneLevel{}, wanted: func(step string, f fault) bool {
		return step == "frames" && f.times == always || long && (step == "load" || step == "frames") && f.times > once
	}}
	s.run()
}
