package renderer

import (
	"fmt"
	"os"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/visibility"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/spirv"
)

// A method is how a device draws opaque triangles. The pictures are the same, and the speed is not.
type method struct {
	visibilityBuffer bool
	// kernelEdge is as in frame.Settings.
	kernelEdge float32
	// calibrates lets a running game replace kernelEdge with one that is measured.
	calibrates bool
	// bounces is set if the device can run materials in kernels, which light probes need.
	bounces bool
}

// safeKernelEdge is well under the size at which a kernel stops being faster on the cards that have been measured.
const safeKernelEdge = 16

const methodVariable = "SCORIA_RENDERER"

// chooseMethod leaves out what a device lacks, even if the variable asks for it.
func chooseMethod(d *gpu.Device) (method, error) {
	store := (*device.Device)(d).Store()
	if !store.HasDrawIndirectFirstInstance() || store.CheckCapability(spirv.CapabilityClipDistance) != nil {
		return method{}, fmt.Errorf("it needs the features drawIndirectFirstInstance and shaderClipDistance, and %s lacks one", d.Info().Name)
	}
	m, err := preferredMethod(d.Info())
	if !visibility.IsSupported(d) {
		m = method{}
	}
	if !d.HasInt64Atomics() {
		m = method{visibilityBuffer: m.visibilityBuffer}
	}
	m.bounces = store.CheckCapability(spirv.CapabilityGroupNonUniformShuffle) == nil && d.Info().Limits.MinSubgroupSize >= shading.CaptureLanes
	return m, err
}

// preferredMethod keeps the visibility buffer to discrete GPUs. On a software
// driver it is slower, and an integrated GPU has little memory bandwidth for it.
func preferredMethod(info gpu.DeviceInfo) (method, error) {
	switch name := os.Getenv(methodVariable); {
	case name == "forward", name == "" && (info.Software || info.Integrated):
		return method{}, nil
	case name == "visibility":
		return method{visibilityBuffer: true}, nil
	case name == "hybrid":
		return method{visibilityBuffer: true, kernelEdge: safeKernelEdge}, nil
	case name == "compute", name == "":
		return method{visibilityBuffer: true, kernelEdge: frame.AnyEdge, calibrates: name == ""}, nil
	default:
		return method{}, fmt.Errorf("%s is %q, and must be forward, visibility, hybrid or compute", methodVariable, name)
	}
}
