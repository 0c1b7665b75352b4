package renderer

import (
	"fmt"
	"os"

	"github.com/scoria/scoria/engine/scene/internal/pass/visibility"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
)

// A method is how a device draws opaque triangles. The pictures are the same, and the speed is not.
type method struct {
	visibilityBuffer bool
	// kernelEdge is as in frame.Settings.
	kernelEdge float32
	// calibrates lets a running game replace kernelEdge with one that is measured.
	calibrates bool
}

// defaultKernelEdge is well under the size at which a kernel stops being faster on the cards that have been measured.
const defaultKernelEdge = 16

const methodVariable = "SCORIA_RENDERER"

// chooseMethod keeps the visibility buffer to discrete GPUs. On a software driver it is slower, and an integrated GPU has little
// memory bandwidth for it. What a device lacks is left out, even if the variable asks for it.
func chooseMethod(d *gpu.Device) (method, error) {
	if !(*device.Device)(d).Store().HasDrawIndirectFirstInstance() {
		return method{}, fmt.Errorf("it needs the feature drawIndirectFirstInstance, which %s lacks", d.Info().Name)
	}
	var m method
	switch name := os.Getenv(methodVariable); name {
	case "":
		if info := d.Info(); !info.Software && !info.Integrated {
			m = method{visibilityBuffer: true, kernelEdge: defaultKernelEdge, calibrates: true}
		}
	case "forward":
	case "visibility":
		m = method{visibilityBuffer: true}
	case "compute":
		m = method{visibilityBuffer: true, kernelEdge: defaultKernelEdge}
	default:
		return method{}, fmt.Errorf("%s is %q, and must be forward, visibility or compute", methodVariable, name)
	}
	if !visibility.IsSupported(d) {
		return method{}, nil
	}
	if !d.HasInt64Atomics() {
		m = method{visibilityBuffer: m.visibilityBuffer}
	}
	return m, nil
}
