package layouts_test

import (
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func TestMisuseOfArraysIsAnError(t *testing.T) {
	d := Open(t)
	type badTag struct {
		Count int32 `gpu:"half"`
	}
	WantError(t, Err(gpu.NewArray[badTag](d, 1, gpu.ArrayConfig{})), "badTag.Count", "only float32")
	WantError(t, Err(gpu.NewArray[particle](d, -1, gpu.ArrayConfig{Name: "dust"})), `"dust"`, "length is -1")
	WantError(t, Err(gpu.NewArray[particle](d, 1<<60, gpu.ArrayConfig{})), "device's limit")
	WantError(t, Err(gpu.NewArray[particle](d, 1, gpu.ArrayConfig{Layout: 9})), "layout is 9")

	WantError(t, Err(compute.NewKernel(d, shaders.Compute(atomicOnHalf))), "gpu_kernels_test.go:", "remove the field's tag")
	WantError(t, Err(compute.NewKernel(d, shaders.Rebind[onArray[badTag]](shaders.Compute(step)))), "Items", "only float32")
	WantError(t, Err(compute.NewKernel(d, shaders.Rebind[onArray[shared]](shaders.Compute(step)))), "differs from the running program's")
	const glsl = `layout(local_size_x = 1) in; buffer Items { float items[]; }; void main() { items[0] = 1; }`
	WantError(t, Err(compute.NewKernel(d, Program[onArray[float32]](glsl))), "Items", "only a shader in Go")

	k := arrayKernel(t, d, age)
	a := arrayOf(t, d, 0, make([]particle, 2))
	fails := func(record func(*gpu.Commands), texts ...string) {
		t.Helper()
		c := Commands(d)
		record(c)
		WantError(t, c.Submit(), texts...)
	}
	fails(func(c *gpu.Commands) { gpu.WriteArray(c, a, make([]particle, 3)) }, "3 elements do not fit the 2")
	fails(func(c *gpu.Commands) { gpu.ClearArray(c, gpu.Array[particle]{}) }, "zero")
	fails(func(c *gpu.Commands) { k.Dispatch(c, 1, onArray[particle]{}) }, "Items", "zero")
	fails(func(c *gpu.Commands) { k.Dispatch(c, 1, onArray[particle]{Items: sl.ArrayOf(make([]particle, 1))}) }, "host's memory")
	Check(t, a.Close())
	fails(func(c *gpu.Commands) { k.Dispatch(c, 1, onArray[particle]{Items: a}) }, "after Close")
	WantError(t, Err(gpu.ReadArray(d, a)), "after Close")
}

func TestAnArrayPastWhatAShaderSeesIsTakenInSlices(t *testing.T) {
	d := Open(t)
	n := d.Info().Limits.ShaderBufferBytes/32 + 1<<20
	k := arrayKernel(t, d, age)
	blocks := Must(gpu.NewArray[particle](d, n, gpu.ArrayConfig{Layout: gpu.Blocks}))(t)
	WantError(t, k.Run(onArray[particle]{Items: blocks, Dt: 1}, 1), "a Slice at a time")
	Check(t, k.Run(onArray[particle]{Items: blocks.Slice(n-2, n), Dt: 1}, 2))
	WantEqual(t, Must(gpu.ReadArray(d, blocks.Slice(n-3, n)))(t), []particle{{}, {Age: 1}, {Age: 1}})
	Check(t, blocks.Close())

	columns := Must(gpu.NewArray[particle](d, n+n/4, gpu.ArrayConfig{Layout: gpu.Columns}))(t)
	WantError(t, k.Run(onArray[particle]{Items: columns.Slice(0, 1), Dt: 1}, 1), "use gpu.Blocks")
}
