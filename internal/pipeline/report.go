package pipeline

import (
	"fmt"
	"log/slog"
	"os"
	"strconv"
	"unsafe"

	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/spirv"
)

// softwareTurns is a thread's allowance on a driver that runs on the CPU. Mesa 22's
// lavapipe ends a thread's loops by itself, and says nothing, at twice as many.
const softwareTurns = 1 << 15

// checksFor returns what the shaders of a kernel, or of a pipeline with some state, watch for.
func checksFor(store *resource.Store, graphics *State) spirv.Checks {
	f := &store.Features
	return spirv.Checks{Bounds: store.Validating, Silent: graphics != nil && f.VertexPipelineStoresAndAtomics&f.FragmentStoresAndAtomics == vk.False}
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
			slog.Error(fmt.Sprintf("going back to the old %s:\n%v", v.program.Label, loop))
		}
		// Code after a loop that was cut off may well go wrong, and is not to blame.
		if fault != nil && !v.endless.Load() && !v.faulted.Swap(true) {
			v.Store.Object(fmt.Errorf("%s: %w", v.program.Label, fault))
		}
	}
}
