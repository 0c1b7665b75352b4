package faults_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
)

// A cacheUse is one program's use of a folder of caches.
type cacheUse struct{ hadPipelines, hadTuning bool }

func useCaches(t *testing.T, dir string) (v cacheUse) {
	t.Helper()
	table := Vulkan(t)
	create := table.CreatePipelineCache
	defer func() { table.CreatePipelineCache = create }()
	table.CreatePipelineCache = func(d vk.Device, info *vk.PipelineCacheCreateInfo, out *vk.PipelineCache) vk.Result {
		v.hadPipelines = info.InitialDataSize > 0
		return create(d, info, out)
	}
	d := OpenWith(t, gpu.DeviceConfig{CacheDir: dir})
	in, dispatch := numbers{Zeros[float32](t, d, 1)}, func(c *gpu.Commands, k *compute.Kernel[numbers], _ tune.Setting, in numbers) { k.Dispatch(c, 1, in) }
	kernel, result, err := tune.Kernel(d, shaders.Compute(publish), in, dispatch, tune.Config{Knobs: []tune.Knob{{Name: "edition", Values: []int{7}}}})
	Check(t, err)
	Check(t, kernel.Run(in, 1))
	WantEqual(t, Must(gpu.Read(d, in.Values))(t), []float32{7})
	Check(t, d.Close())
	v.hadTuning = result.Trials == nil
	return v
}

func wantCacheUses(t *testing.T, dir string, want ...cacheUse) {
	t.Helper()
	for i := range want {
		if got := useCaches(t, dir); got != want[i] {
			t.Fatalf("use %d is %+v, want %+v", i, got, want[i])
		}
	}
}

var cold, warm = cacheUse{}, cacheUse{hadPipelines: true, hadTuning: true}

func cacheFiles(t *testing.T, dir string) (files []string) {
	Check(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	if len(files) != 2 {
		t.Fatalf("the folder holds %q, want the pipelines and a tuning result", files)
	}
	return files
}

func TestDamagedCachesAreRebuilt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantCacheUses(t, dir, cold, warm)
	for _, damage := range []func([]byte) []byte{
		func(file []byte) []byte { return file[:len(file)/2] },
		func(file []byte) []byte { return make([]byte, len(file)) }, // as after a loss of power
		func(file []byte) []byte { return bytes.Repeat(file, 2) },
	} {
		for _, path := range cacheFiles(t, dir) {
			Check(t, os.WriteFile(path, damage(Must(os.ReadFile(path))(t)), 0o644))
		}
		wantCacheUses(t, dir, cold, warm)
	}
}

func TestAnotherDriversCachesAreRebuilt(t *testing.T) {
	t.Parallel()
	table := Vulkan(t)
	dir, properties := t.TempDir(), table.GetPhysicalDeviceProperties
	wantCacheUses(t, dir, cold)
	Replace(t, &table.GetPhysicalDeviceProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		p.PipelineCacheUUID[0]++
	})
	wantCacheUses(t, dir, cold, warm)
}

func TestPipelinesThatTheDriverRefusesAreDropped(t *testing.T) {
	t.Parallel()
	table := Vulkan(t)
	dir, create := t.TempDir(), table.CreatePipelineCache
	wantCacheUses(t, dir, cold)
	Replace(t, &table.CreatePipelineCache, func(d vk.Device, info *vk.PipelineCacheCreateInfo, out *vk.PipelineCache) vk.Result {
		if info.InitialDataSize > 0 {
			return vk.ErrorInitializationFailed
		}
		return create(d, info, out)
	})
	wantCacheUses(t, dir, cacheUse{hadTuning: true})
}

// Permissions would not stop the superuser, so things of the wrong kind stand in the way.
func TestUnwritableCachesAreSkipped(t *testing.T) {
	dir, log := t.TempDir(), CaptureLog(t)
	wantCacheUses(t, dir, cold)
	files := cacheFiles(t, dir)
	wantCacheUses(t, filepath.Join(files[0], "under a file"), cold)
	for _, path := range files {
		Check(t, errors.Join(os.Remove(path), os.Mkdir(path, 0o755)))
	}
	wantCacheUses(t, dir, cold)
	log.Await(t, "was not saved")
	for _, path := range files {
		Check(t, os.Remove(path))
	}
	wantCacheUses(t, dir, cold, warm)
	cacheFiles(t, dir) // and nothing half written is left
}

// Once a folder has its caches, no program may find them missing or torn, however many others are saving theirs.
func TestProgramsShareCaches(t *testing.T) {
	Slow(t)
	t.Parallel()
	const variable = "SCORIA_TEST_SHARED_CACHE"
	if dir := os.Getenv(variable); dir != "" {
		saveRepeatedly(t, dir)
		return
	}
	dir := t.TempDir()
	wantCacheUses(t, dir, cold)
	var outputs [2]strings.Builder
	var others []*exec.Cmd
	for i := range outputs {
		other := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
		other.Env, other.Stdout, other.Stderr = append(os.Environ(), variable+"="+dir), &outputs[i], &outputs[i]
		Check(t, other.Start())
		others = append(others, other)
	}
	for i, other := range others {
		if err := other.Wait(); err != nil {
			t.Errorf("%v\n%s", err, &outputs[i])
		}
	}
	cacheFiles(t, dir)
}

// saveRepeatedly makes each save long, and unlike the last. The driver gets back only its own part.
func saveRepeatedly(t *testing.T, dir string) {
	const padding = 4 * mebibyte
	table := Vulkan(t)
	read, create, saves := table.GetPipelineCacheData, table.CreatePipelineCache, 0
	Replace(t, &table.GetPipelineCacheData, func(d vk.Device, cache vk.PipelineCache, size *uintptr, data unsafe.Pointer) vk.Result {
		if data != nil {
			*size, saves = *size-padding, saves+1
			copy(unsafe.Slice((*byte)(data), *size+padding)[*size:], fmt.Sprint(os.Getpid(), saves))
		}
		r := read(d, cache, size, data)
		*size += padding
		return r
	})
	Replace(t, &table.CreatePipelineCache, func(d vk.Device, info *vk.PipelineCacheCreateInfo, out *vk.PipelineCache) vk.Result {
		if info.InitialDataSize > padding {
			info.InitialDataSize -= padding
		}
		return create(d, info, out)
	})
	for range rounds(6, 200) {
		wantCacheUses(t, dir, warm)
	}
}
