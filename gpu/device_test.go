package gpu_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

type values struct{ Values gpu.Buffer[uint32] }

const increment = `layout(local_size_x = 64) in; buffer Values { uint values[]; }; void main() { values[gl_GlobalInvocationID.x]++; }`

func TestChoosingADevice(t *testing.T) {
	best := Must(gpu.Devices())(t)[0]
	t.Setenv("SCORIA_DEVICE", "")
	if got := Open(t).Info(); got != best {
		t.Errorf("opened %+v, not %+v", got, best)
	}
	t.Setenv("SCORIA_DEVICE", "voodoo")
	WantError(t, Err(gpu.Open(gpu.DeviceConfig{})), `"voodoo"`, best.Name)
	OpenWith(t, gpu.DeviceConfig{Name: strings.ToUpper(best.Name[1:]), Validate: true, CacheDir: "off"})
}

func TestAnOldDriverIsNamed(t *testing.T) {
	table := Vulkan(t)
	properties := table.GetPhysicalDeviceProperties
	Replace(t, &table.GetPhysicalDeviceProperties, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
		properties(d, p)
		p.ApiVersion = 1<<22 | 2<<12
	})
	WantError(t, Err(gpu.Open(gpu.DeviceConfig{})), "Vulkan 1.2.0 and 1.3 is needed")
}

func hasName(list **byte, n uint32, name string) bool {
	return slices.ContainsFunc(unsafe.Slice(list, n), func(p *byte) bool { return vk.GoString(unsafe.Slice(p, len(name)+1)) == name })
}

// comparisonSamplers finds mutableComparisonSamplers, of the portability subset's features, in a chain of structs.
func comparisonSamplers(chain unsafe.Pointer) *vk.Bool32 {
	type link struct {
		kind int32
		next *link
	}
	for l := (*link)(chain); l != nil; l = l.next {
		if l.kind == 1000163000 {
			return (*vk.Bool32)(unsafe.Add(unsafe.Pointer(l), unsafe.Sizeof(*l)+6*4))
		}
	}
	return nil
}

// MoltenVK is listed only with the one extension, may be opened only with the other, and has shadows only with a feature of that.
func TestPortabilityIsEnabledWhereOffered(t *testing.T) {
	const subset = "VK_KHR_portability_subset"
	var enumerated, enabled bool
	table := Vulkan(t)
	createInstance, extensions, features := table.CreateInstance, table.EnumerateDeviceExtensionProperties, table.GetPhysicalDeviceFeatures2
	Replace(t, &table.GetPhysicalDeviceFeatures2, func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
		features(d, p)
		if offer := comparisonSamplers(unsafe.Pointer(p)); offer != nil {
			*offer = vk.True
		}
	})
	Replace(t, &table.CreateInstance, func(info *vk.InstanceCreateInfo, out *vk.Instance) vk.Result {
		enumerated = info.Flags&vk.InstanceCreateEnumeratePortabilityBit != 0 &&
			hasName(info.PpEnabledExtensionNames, info.EnabledExtensionCount, "VK_KHR_portability_enumeration")
		return createInstance(info, out)
	})
	Replace(t, &table.EnumerateDeviceExtensionProperties, func(d vk.PhysicalDevice, layer *byte, n *uint32, p *vk.ExtensionProperties) vk.Result {
		r := extensions(d, layer, n, p)
		if p != nil {
			copy(p.ExtensionName[:], subset+"\x00")
		}
		return r
	})
	Replace(t, &table.CreateDevice, func(_ vk.PhysicalDevice, info *vk.DeviceCreateInfo, _ *vk.Device) vk.Result {
		shadows := comparisonSamplers(info.PNext)
		enabled = hasName(info.PpEnabledExtensionNames, info.EnabledExtensionCount, subset) && shadows != nil && *shadows == vk.True
		return vk.ErrorDeviceLost
	})
	if _, err := gpu.Open(gpu.DeviceConfig{}); !enumerated || !enabled || !errors.Is(err, gpu.ErrDeviceLost) {
		t.Errorf("enumerated %v, enabled %v, error %v", enumerated, enabled, err)
	}
}

func TestIndexPicksAmongDevicesOfOneName(t *testing.T) {
	first := Must(gpu.Devices())(t)[0]
	all := slices.DeleteFunc(Must(gpu.Devices())(t), func(info gpu.DeviceInfo) bool { return !strings.Contains(info.Name, first.Name) })
	last := len(all) - 1
	if got := OpenWith(t, gpu.DeviceConfig{Name: first.Name, Index: last}).Info(); got != all[last] {
		t.Errorf("opened %+v, want %+v", got, all[last])
	}
	for _, index := range []int{-1, len(all)} {
		WantError(t, Err(gpu.Open(gpu.DeviceConfig{Name: first.Name, Index: index})), "Index is", "the number of devices")
	}
}

func TestGoroutinesShareDevices(t *testing.T) {
	const workers, rounds = 4, 25
	var wg sync.WaitGroup
	for _, d := range []*gpu.Device{Open(t), Open(t)} {
		k, shared := Kernel[values](t, d, increment), values{Zeros[uint32](t, d, 100)}
		defer func() {
			WantEqual(t, Must(gpu.Read(d, shared.Values))(t), slices.Repeat([]uint32{workers * rounds}, 100))
		}()
		for range workers {
			wg.Go(func() {
				c := Commands(d)
				for i := range uint32(rounds) {
					own, err := gpu.NewBufferFrom(d, []uint32{i}, gpu.BufferConfig{})
					k.Dispatch(c, 1, values{own})
					k.Dispatch(c, 100, shared)
					err = errors.Join(err, c.Submit())
					got, readErr := gpu.Read(d, own)
					if err := errors.Join(err, readErr, own.Close()); err != nil || got[0] != i+1 {
						t.Errorf("got %v, %v", got, err)
					}
				}
			})
		}
	}
	wg.Wait()
}

func TestPipelineCacheOnDisk(t *testing.T) {
	table := Vulkan(t)
	dir, create := filepath.Join(t.TempDir(), "new folder"), table.CreatePipelineCache
	var given []byte
	Replace(t, &table.CreatePipelineCache, func(d vk.Device, info *vk.PipelineCacheCreateInfo, out *vk.PipelineCache) vk.Result {
		given = bytes.Clone(unsafe.Slice((*byte)(info.PInitialData), info.InitialDataSize))
		return create(d, info, out)
	})
	run := func(dir string) {
		d := OpenWith(t, gpu.DeviceConfig{CacheDir: dir, Validate: true})
		Kernel[values](t, d, increment)
		Check(t, d.Close())
	}
	run(dir)
	path := Must(filepath.Glob(filepath.Join(dir, "*")))(t)[0]
	saved := Must(os.ReadFile(path))(t)
	run(dir)
	if len(given) == 0 || !bytes.HasSuffix(saved, given) {
		t.Fatalf("the driver was given %d bytes of the %d saved", len(given), len(saved))
	}
	for _, damaged := range [][]byte{nil, saved[:len(saved)-1], append(saved[:len(saved)-1:len(saved)-1], ^saved[len(saved)-1])} {
		Check(t, os.WriteFile(path, damaged, 0o644))
		run(dir)
		if len(given) > 0 {
			t.Error("the driver was given a damaged cache")
		}
		run(dir)
		if len(given) == 0 {
			t.Error("the cache was not rebuilt")
		}
	}
	run(filepath.Join(path, "cannot be made"))
}

func TestNamesAndTimings(t *testing.T) {
	var names []string
	note := func(p *byte) {
		n := 0
		for *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
			n++
		}
		names = append(names, string(unsafe.Slice(p, n)))
	}
	table := Vulkan(t)
	setName, label := table.SetDebugUtilsObjectName, table.CmdBeginDebugUtilsLabel
	Replace(t, &table.SetDebugUtilsObjectName, func(d vk.Device, info *vk.DebugUtilsObjectNameInfo) vk.Result {
		note(info.PObjectName)
		return setName(d, info)
	})
	Replace(t, &table.CmdBeginDebugUtilsLabel, func(c vk.CommandBuffer, info *vk.DebugUtilsLabel) {
		note(info.PLabelName)
		label(c, info)
	})
	d := Open(t)
	k, in := Kernel[values](t, d, increment), values{Must(gpu.NewBuffer[uint32](d, 1<<16, gpu.BufferConfig{Name: "scores"}))(t)}
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	k.Dispatch(c, 1<<16, in)
	k.Dispatch(c, 1<<16, in)
	c.BeginGroup("outer")
	c.BeginGroup("inner")
	k.Dispatch(c, 1<<16, in)
	c.EndGroup()
	gpu.Clear(c, in.Values)
	c.EndGroup()
	Check(t, c.Run())
	timings := c.Timings(nil)
	if len(timings) != 2 || timings[0].Name != "test.comp" || timings[1].Name != "outer" || min(timings[0].Time, timings[1].Time) <= 0 {
		t.Errorf("timings are %v", timings)
	}
	for _, want := range []string{"scores", "test.comp", "outer", "inner"} {
		if !slices.Contains(names, want) {
			t.Errorf("%q is not among the names %q", want, names)
		}
	}
	c.EndGroup()
	WantError(t, c.Submit(), "no group has begun")
	c.BeginGroup("open")
	WantError(t, c.Submit(), "has no EndGroup")
}

func TestOnlyAToolIsToldOfEachDispatchInAGroup(t *testing.T) {
	for tools := range uint32(2) {
		t.Run(fmt.Sprint(tools, " tools"), func(t *testing.T) {
			labels := 0
			table := Vulkan(t)
			label := table.CmdBeginDebugUtilsLabel
			Replace(t, &table.CmdBeginDebugUtilsLabel, func(c vk.CommandBuffer, info *vk.DebugUtilsLabel) {
				labels++
				label(c, info)
			})
			Replace(t, &table.GetPhysicalDeviceToolProperties, func(_ vk.PhysicalDevice, count *uint32, _ *vk.PhysicalDeviceToolProperties) vk.Result {
				*count = tools
				return vk.Success
			})
			d := Open(t)
			k, in := Kernel[values](t, d, increment), values{Zeros[uint32](t, d, 64)}
			labels = 0
			c := Commands(d)
			c.BeginGroup("group")
			k.Dispatch(c, 64, in)
			c.EndGroup()
			Check(t, c.Run())
			if want := 1 + int(tools); labels != want {
				t.Errorf("there are %d labels, want %d", labels, want)
			}
		})
	}
}

// No validation layer checks this, and most devices get by without it.
func TestReadbacksAreMadeVisibleToTheHost(t *testing.T) {
	var copied, visible []vk.Buffer
	table := Vulkan(t)
	copyBuffer, barrier := table.CmdCopyBuffer, table.CmdPipelineBarrier2
	Replace(t, &table.CmdCopyBuffer, func(c vk.CommandBuffer, src, dst vk.Buffer, n uint32, regions *vk.BufferCopy) {
		copied = append(copied, dst)
		copyBuffer(c, src, dst, n, regions)
	})
	Replace(t, &table.CmdPipelineBarrier2, func(c vk.CommandBuffer, info *vk.DependencyInfo) {
		for _, b := range unsafe.Slice(info.PBufferMemoryBarriers, info.BufferMemoryBarrierCount) {
			if b.SrcAccessMask == vk.Access2TransferWriteBit && b.DstAccessMask == vk.Access2HostReadBit && slices.Contains(copied, b.Buffer) {
				visible = append(visible, b.Buffer)
			}
		}
		barrier(c, info)
	})
	d := Open(t)
	source := Zeros[uint32](t, d, 64)
	copied = nil
	var readback gpu.Readback[uint32]
	c := Commands(d)
	readback.Request(c, source)
	gpu.Clear(c, source)
	readback.Request(c, source)
	Check(t, c.Run())
	Check(t, readback.Close())
	if len(copied) != 2 || !slices.Equal(visible, copied) {
		t.Errorf("the copies are to %v, and the host is shown %v", copied, visible)
	}
}

func TestOpeningAgainAndAgain(t *testing.T) {
	for range 40 {
		Must(gpu.Devices())(t)
	}
	Check(t, Open(t).Close())
}
