package pipeline

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"unsafe"

	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/internal/vk/spirv"
)

// softwareTurns is a thread's allowance on a driver that runs on the CPU. Mesa 22's
// lavapipe ends a thread's loops by itself, and says nothing, at twice as many.
const softwareTurns = 1 << 15

// load compiles a kernel, or a pipeline with some state, with the checks that the device can have reported.
func load(store *resource.Store, source spirv.Source, graphics *State) ([]spirv.Shader, error) {
	f := &store.Features
	checks := spirv.Checks{Bounds: store.Validating, Silent: graphics != nil && f.VertexPipelineStoresAndAtomics&f.FragmentStoresAndAtomics == vk.False}
	stages, err := source.Load(checks)
	takesEveryBinding := func(s spirv.Shader) bool {
		own := slices.DeleteFunc(slices.Clone(s.Resources), func(r spirv.Resource) bool { return r.Kind != spirv.StorageBuffer || r.Name == spirv.ReportName })
		return len(own) == int(store.Limits.MaxPerStageDescriptorStorageBuffers)
	}
	if !checks.Silent && slices.ContainsFunc(stages, takesEveryBinding) {
		checks.Silent = true
		return source.Load(checks)
	}
	return stages, err
}

func reportIn(b *resource.Buffer) *spirv.Report { return (*spirv.Report)(unsafe.Pointer(&b.Bytes[0])) }

// createReports gives each stage that has checks the memory that it tells the host through.
func (v *version) createReports() (err error) {
	blank := spirv.Report{MostTurns: spirv.MostTurns}
	if v.Store.DeviceType == vk.PhysicalDeviceTypeCpu {
		blank.MostTurns = softwareTurns
	}
	if turns, err := strconv.ParseUint(os.Getenv("SCORIA_TURNS"), 10, 32); err == nil {
		blank.MostTurns = uint32(turns)
	}
	blank.Allowance = blank.MostTurns
	for _, r := range v.plan.Reports {
		if r.Buffer, err = v.Store.NewBuffer("a shader's report", int(unsafe.Sizeof(blank)), memory.Download); err != nil {
			return err
		}
		*reportIn(r.Buffer) = blank
	}
	return nil
}

// HasReports reports that the version's shaders write to the host's memory.
func (v *version) HasReports() bool { return len(v.plan.Reports) > 0 }

// ReadReports is called each time that a list which used the version has run.
func (v *version) ReadReports() {
	for _, r := range v.plan.Reports {
		fault, loop := r.Explain(*reportIn(r.Buffer))
		if loop != nil && !v.endless.Swap(true) {
			v.program.goBack(loop)
		}
		// Code after a loop that was cut off may well go wrong, and is not to blame.
		if fault != nil && !v.endless.Load() && !v.faulted.Swap(true) {
			v.Store.Object(fmt.Errorf("%s: %w", v.program.Label, fault))
		}
	}
}
