package scene_test

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// limitAddressSpace lets the process map only so many more bytes, as ulimit -v would, until the test ends.
func limitAddressSpace(t *testing.T, more uint64) {
	var old syscall.Rlimit
	Check(t, syscall.Getrlimit(syscall.RLIMIT_AS, &old))
	var pages uint64
	Must(fmt.Sscan(string(Must(os.ReadFile("/proc/self/statm"))(t)), &pages))(t)
	limit := syscall.Rlimit{Cur: min(pages*uint64(os.Getpagesize())+more, old.Max), Max: old.Max}
	Check(t, syscall.Setrlimit(syscall.RLIMIT_AS, &limit))
	t.Cleanup(func() { Check(t, syscall.Setrlimit(syscall.RLIMIT_AS, &old)) })
}

func TestModelsWithinTheDefaultLimitMustFitTheAddressSpace(t *testing.T) {
	s := newStudio(t)
	load := func(a amplifier) (*scene.Model, error) {
		return scene.LoadModel(s.device, Files("m.gltf", a.String()), "m.gltf", assets.Limits{})
	}
	manyParts := amplifier{nodes: 2500, parts: 2500}
	Check(t, Must(load(manyParts))(t).Close())

	limitAddressSpace(t, 2<<30)
	WantError(t, Err(load(manyParts)), "m.gltf", "ulimit -v")
	WantError(t, Err(load(amplifier{instances: 2_500_000})), "m.gltf", "ulimit -v")
	data := Must(assets.LoadModel(Files("m.gltf", manyParts.String()), "m.gltf", assets.Limits{}))(t)
	WantError(t, Err(scene.NewModel(s.device, data)), "ulimit -v")
	s.Root().AddModel(Must(load(amplifier{instances: 1000}))(t))
	s.render()
}
