package gputest

import (
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/vk"
)

const (
	batches = 15
	jobName = "job"
	// WarmUp is how long a GPU that has been idle is given to raise its clocks.
	WarmUp = time.Second
)

// OpenForBench opens a device without validation or a cache.
func OpenForBench(b *testing.B) *gpu.Device {
	d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
	b.Log(d.Info().Name)
	return d
}

// SeparateJobs puts a full barrier before each job. Otherwise the engine could
// let jobs overlap, which the figures to compare with do not.
func SeparateJobs(b *testing.B, d *gpu.Device) {
	table := VulkanOf(d)
	var a vk.Arena
	b.Cleanup(a.Free)
	const all, memory = vk.PipelineStage2AllCommandsBit, vk.Access2MemoryReadBit | vk.Access2MemoryWriteBit
	full := vk.New(&a, vk.DependencyInfo{
		MemoryBarrierCount: 1,
		PMemoryBarriers:    vk.New(&a, vk.MemoryBarrier2{SrcStageMask: all, SrcAccessMask: memory, DstStageMask: all, DstAccessMask: memory}),
	})
	label := table.CmdBeginDebugUtilsLabel
	Replace(b, &table.CmdBeginDebugUtilsLabel, func(c vk.CommandBuffer, info *vk.DebugUtilsLabel) {
		label(c, info)
		if vk.StringAt(info.PLabelName) == jobName {
			table.CmdPipelineBarrier2(c, full)
		}
	})
}

// GPUMicros returns the GPU's time for one of n jobs: the median of the batches, after a warm-up.
func GPUMicros(b *testing.B, d *gpu.Device, n int, job func(c *gpu.Commands, i int)) float64 {
	return GPUMicrosAfter(b, d, func(*gpu.Commands) {}, n, job)
}

// GPUMicrosAfter is GPUMicros with some work before each batch, which is not timed.
func GPUMicrosAfter(b *testing.B, d *gpu.Device, prepare func(*gpu.Commands), n int, job func(c *gpu.Commands, i int)) float64 {
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	batch := func() time.Duration {
		prepare(c)
		c.BeginGroup("batch")
		for i := range n {
			c.BeginGroup(jobName)
			job(c, i)
			c.EndGroup()
		}
		c.EndGroup()
		Check(b, c.Run())
		passes := c.Timings(nil)
		return passes[len(passes)-1].Time
	}
	batch() // builds the kernels
	for start := time.Now(); time.Since(start) < WarmUp; {
		batch()
	}
	times := make([]time.Duration, batches)
	for i := range times {
		times[i] = batch()
	}
	slices.Sort(times)
	return float64(times[batches/2]) / 1e3 / float64(n)
}
