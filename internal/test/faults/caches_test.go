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

// A visit is one program's use of a folder of caches.
type visit struct{ hadPipelines, hadWinner bool }

func visitCaches(t *testing.T, dir string) (v visit) {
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
	v.hadWinner = result.Trials == nil
	return v
}

func wantVisits(t *testing.T, dir string, want ...visit) {
	t.Helper()
	for i := range want {
		if got := visitCaches(t, dir); got != want[i] {
			t.Fatalf("visit %d is %+v, want %+v", i, got, want[i])
		}
	}
}

var cold, warm = visit{}, visit{true, true}

func cacheFiles(t *testing.T, dir string) (files []string) {
	Check(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	if len(files) != 2 {
		t.Fatalf("the folder holds %q, want the pipelines and a winner", files)
	}
	return files
}

func TestDamagedCachesAreRebuilt(t *testing.T) {
	dir := t.TempDir()
	wantVisits(t, dir, cold, warm)
	for _, damage := range []func([]byte) []byte{
		func(file []byte) []byte { return file[:len(file)/2] },
		func(file []byte) []byte { return make([]byte, len(file)) }, // as after a loss of power
		func(file []byte) []byte { return bytes.Repeat(file, 2) },
	} {
		for _, path := range cacheFiles(t, dir) {
			Check(t, os.WriteFile(path, damage(Must(os.ReadFile(path))(t)), 0o644))
		}
		wantVisits(t, dir, cold, warm)
	}
}

func TestAnotherDriversCachesAreRebuilt(t *testing.T) {
	table := Vulkan(t)
	dir, properties := t.TempDir(), table.GetPhysicalDeviceProperties
	wantVisits(t, dir, cold)
	Replace(t, &table.GetPhysicalDeviceProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		p.PipelineCacheUUID[0]++
	})
	wantVisits(t, dir, cold, warm)
}

func TestPipelinesThatTheDriverRefusesAreDropped(t *testing.T) {
	table := Vulkan(t)
	dir, create := t.TempDir(), table.CreatePipelineCache
	wantVisits(t, dir, cold)
	Replace(t, &table.CreatePipelineCache, func(d vk.Device, info *vk.PipelineCacheCreateInfo, out *vk.PipelineCache) vk.Result {
		if info.InitialDataSize > 0 {
			return vk.ErrorInitializationFailed
		}
		return create(d, info, out)
	})
	wantVisits(t, dir, visit{hadWinner: true})
}

// Permissions would not stop the superuser, so things of the wrong kind stand in the way.
func TestUnwritableCachesAreDoneWithout(t *testing.T) {
	dir, log := t.TempDir(), CaptureLog(t)
	wantVisits(t, dir, cold)
	files := cacheFiles(t, dir)
	wantVisits(t, filepath.Join(files[0], "under a file"), cold)
	for _, path := range files {
		Check(t, errors.Join(os.Remove(path), os.Mkdir(path, 0o755)))
	}
	wantVisits(t, dir, cold)
	log.Await(t, "was not saved")
	for _, path := range files {
		Check(t, os.Remove(path))
	}
	wantVisits(t, dir, cold, warm)
	cacheFiles(t, dir) // and nothing half written is left
}

// Once a folder has its caches, no program may find them missing or torn, however many others are saving theirs.
func TestProgramsShareCaches(t *testing.T) {
	const variable = "SCORIA_TEST_SHARED_CACHE"
	if dir := os.Getenv(variable); dir != "" {
		saveAgainAndAgain(t, dir)
		return
	}
	dir := t.TempDir()
	wantVisits(t, dir, cold)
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

// saveAgainAndAgain makes each save long, and unlike the last. The driver gets back only its own part.
func saveAgainAndAgain(t *testing.T, dir string) {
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
		wantVisits(t, dir, warm)
	}
}
