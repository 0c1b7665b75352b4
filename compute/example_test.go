package compute_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

// A program would use go:embed, and its shader would then reload when saved.
var src = fstest.MapFS{"scale.comp": {Data: []byte(`
	layout(local_size_x = 64) in;
	buffer Values { float values[]; };
	layout(push_constant) uniform Params { float factor; };
	void main() { values[gl_GlobalInvocationID.x] *= factor; }
`)}}

type Scale struct {
	Values gpu.Buffer[float32]
	Factor float32
}

func scale(d *gpu.Device, data []float32, factor float32) ([]float32, error) {
	kernel, err := compute.NewKernel(d, shaders.GLSL[Scale](src, "scale.comp"))
	if err != nil {
		return nil, err
	}
	values, err := gpu.NewBufferFrom(d, data, gpu.BufferConfig{})
	if err != nil {
		return nil, err
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	kernel.Dispatch(c, values.Len(), Scale{values, factor})
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return gpu.Read(d, values)
}

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	fmt.Println(scale(d, []float32{1, 2, 3}, 10))
	// Output: [10 20 30] <nil>
}
