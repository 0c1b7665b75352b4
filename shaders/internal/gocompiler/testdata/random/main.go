// This runs each random kernel as Go compiled it and on the device, and fails if they differ.
// The test that builds it adds kernels.go. Its arguments are the seeds to run, if not all.
package main

import (
	"embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed kernels.go
var source embed.FS

func init() { shaders.Register(source) }

// runThread returns file:line of the thread's panic, if it has one.
func runThread(seed, x int, data Data) (line string) {
	defer func() {
		if recover() == nil {
			return
		}
		callers := make([]uintptr, 32)
		frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
		for more := true; more && line == ""; {
			var frame runtime.Frame
			frame, more = frames.Next()
			if filepath.Base(frame.File) == "kernels.go" {
				line = fmt.Sprint("kernels.go:", frame.Line)
			}
		}
	}()
	kernels[seed](sl.Thread{X: x}, data)
	return ""
}

// checkReport holds the device's error against the line of each thread that has panicked in Go. It may name any of them.
func checkReport(reported error, panics map[int]string) error {
	if len(panics) == 0 {
		return reported
	}
	for x, line := range panics {
		if text := fmt.Sprint(reported); strings.Contains(text, line+": ") && strings.Contains(text, fmt.Sprintf("thread [%d 0 0]", x)) {
			return nil
		}
	}
	return fmt.Errorf("the device reports %v, and Go's threads panic at %v", reported, panics)
}

func must[T any](v T, err error) T {
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	return v
}

// onDevice has buffers for the slices, which Run would leave as they were after a panic.
type onDevice struct {
	Data
	Cells gpu.Buffer[Big]
	Rough gpu.Buffer[float64]
}

func run(d *gpu.Device, k *compute.Kernel[onDevice], data Data) error {
	cells := must(gpu.NewBufferFrom(d, data.Cells, gpu.BufferConfig{}))
	defer cells.Close()
	rough := must(gpu.NewBufferFrom(d, data.Rough, gpu.BufferConfig{}))
	defer rough.Close()
	err := k.Run(onDevice{Data: data, Cells: cells, Rough: rough}, threads)
	copy(data.Cells, must(gpu.Read(d, cells)))
	copy(data.Rough, must(gpu.Read(d, rough)))
	return err
}

var panicked atomic.Int32

func compareRound(d *gpu.Device, k *compute.Kernel[onDevice], seed, round int) error {
	const tolerance = 1e-6 // 8 ULP of a float32
	want, got, panics := newData(seed, round), newData(seed, round), map[int]string{}
	for x := range threads {
		if line := runThread(seed, x, want); line != "" {
			panics[x] = line
		}
	}
	if len(panics) > 0 {
		panicked.Add(1)
	} else if slices.Equal(got.Cells, want.Cells) {
		return errors.New("it changes nothing")
	}
	if err := checkReport(run(d, k, got), panics); err != nil {
		return err
	}
	for x := range threads {
		if got.Cells[x] != want.Cells[x] {
			return fmt.Errorf("thread %d leaves\n%+v, and in Go\n%+v %s", x, got.Cells[x], want.Cells[x], panics[x])
		}
		if isNear := math.Abs(got.Rough[x]-want.Rough[x]) <= tolerance*math.Abs(want.Rough[x]); !isNear {
			return fmt.Errorf("thread %d has a rough result of %v, and in Go %v", x, got.Rough[x], want.Rough[x])
		}
	}
	return nil
}

func compare(d *gpu.Device, seed int) error {
	k, err := compute.NewKernel(d, shaders.Rebind[onDevice](shaders.Compute(kernels[seed])))
	if err != nil {
		return err
	}
	defer k.Close()
	for round := range rounds {
		if err := compareRound(d, k, seed, round); err != nil {
			return fmt.Errorf("round %d: %w", round, err)
		}
	}
	return nil
}

// hideInt64 affects the devices that are opened after it. They keep their doubles.
func hideInt64() {
	driver.LoadTable = func() (*vk.Table, error) {
		table := must(vk.Load())
		features := table.GetPhysicalDeviceFeatures2
		table.GetPhysicalDeviceFeatures2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
			features(d, p)
			p.Features.ShaderInt64 = vk.False
		}
		return table, nil
	}
}

func open(validate bool) *gpu.Device {
	return must(gpu.Open(gpu.DeviceConfig{Validate: validate, CacheDir: "off"}))
}

func main() {
	devices := []*gpu.Device{open(false), open(true)}
	hideInt64()
	devices = append(devices, open(false))

	seeds := slices.Sorted(maps.Keys(kernels))
	if len(os.Args) > 1 {
		seeds = slices.DeleteFunc(seeds, func(seed int) bool { return !slices.Contains(os.Args[1:], strconv.Itoa(seed)) })
	}
	var agreed atomic.Int32
	var wg sync.WaitGroup
	cores := make(chan bool, runtime.NumCPU())
	for _, seed := range seeds {
		cores <- true
		wg.Go(func() {
			if err := compare(devices[seed%len(devices)], seed); err != nil {
				fmt.Printf("Kernel%d: %v\n", seed, err)
			} else if n := agreed.Add(1); n%50 == 0 {
				fmt.Println(n, "so far")
			}
			<-cores
		})
	}
	wg.Wait()
	fmt.Printf("%d of %d agree on %s; %d of their runs panicked\n", agreed.Load(), len(seeds), devices[0].Info().Name, panicked.Load())
	if int(agreed.Load()) < len(seeds) {
		os.Exit(1)
	}
}
