// This runs each random kernel as Go compiled it and on the device, and fails if they differ.
// The test that builds it adds kernels.go.
package main

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed kernels.go
var source embed.FS

func init() { shaders.Register(source) }

func newData(seed int) Data {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	word := func() uint32 {
		return []uint32{0, 1, 2, 31, 32, 1<<31 - 1, 1 << 31, 1<<32 - 1, random.Uint32N(100), random.Uint32(), random.Uint32(), random.Uint32()}[random.IntN(12)]
	}
	small := func() Small { return Small{int32(word()), [3]uint32{word(), word(), word()}} }
	five := func() [5]int32 {
		return [5]int32{int32(word()), int32(word()), int32(word()), int32(word()), int32(word())}
	}
	data := Data{make([]Big, 200), int32(word()), five()}
	for i := range data.Cells {
		data.Cells[i] = Big{word(), int64(word())<<32 | int64(word()), small(), [2][5]int32{five(), five()}, [2]Small{small(), small()}}
	}
	return data
}

func compare(d *gpu.Device, seed int) error {
	want, got := newData(seed), newData(seed)
	for i := range want.Cells {
		kernels[seed](sl.Thread{X: i}, want)
	}
	if slices.Equal(got.Cells, want.Cells) {
		return fmt.Errorf("it changes nothing")
	}
	if err := compute.Run(d, shaders.Compute(kernels[seed]), got, len(got.Cells)); err != nil {
		return err
	}
	for i := range want.Cells {
		if got.Cells[i] != want.Cells[i] {
			return fmt.Errorf("thread %d leaves\n%+v, and in Go\n%+v", i, got.Cells[i], want.Cells[i])
		}
	}
	return nil
}

func main() {
	var devices [2]*gpu.Device // odd seeds run with checks
	for i := range devices {
		var err error
		if devices[i], err = gpu.Open(gpu.DeviceConfig{Validate: i == 1, CacheDir: "off"}); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
	}
	var agreed atomic.Int32
	var wg sync.WaitGroup
	cores := make(chan bool, runtime.NumCPU())
	for seed := range kernels {
		cores <- true
		wg.Go(func() {
			if err := compare(devices[seed%2], seed); err != nil {
				fmt.Printf("Kernel%d: %v\n", seed, err)
			} else if n := agreed.Add(1); n%100 == 0 {
				fmt.Println(n, "so far")
			}
			<-cores
		})
	}
	wg.Wait()
	if fmt.Printf("%d of %d agree on %s\n", agreed.Load(), len(kernels), devices[0].Info().Name); int(agreed.Load()) < len(kernels) {
		os.Exit(1)
	}
}
