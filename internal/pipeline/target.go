package pipeline

import (
	"log/slog"
	"reflect"
	"slices"

	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/vk"
)

const nvidiaVendorID = 0x10de

// targetOf describes the device, for a kernel or for a pipeline with some state.
func targetOf(store *resource.Store, graphics *State) spirv.Target {
	f := &store.Features
	return spirv.Target{
		Operands:            store.Validating,
		Silent:              graphics != nil && f.VertexPipelineStoresAndAtomics&f.FragmentStoresAndAtomics == vk.False,
		WritesDepth:         graphics != nil && (graphics.DepthWrite || graphics.writesStencil()), // a discard must prevent either write
		NoInt64:             f.ShaderInt64 == vk.False,
		NoFloat64:           f.ShaderFloat64 == vk.False,
		KeepsSpecialFloats:  store.KeepsSpecialFloats,
		KeepsSpecialDoubles: store.KeepsSpecialDoubles,
		AtomicFloatAdd:      store.AtomicFloatAdd,
		NVIDIA:              store.VendorID == nvidiaVendorID,
		Lavapipe:            store.DeviceType == vk.PhysicalDeviceTypeCpu,
	}
}

// load compiles a program's stages, without reports if the device has no storage buffer binding left for them.
func load(store *resource.Store, source spirv.Source, in reflect.Type, graphics *State) ([]spirv.Shader, error) {
	arrays, err := inputs.FindArrays(in)
	if err != nil {
		return nil, err
	}
	target := targetOf(store, graphics)
	target.Arrays = arrays
	stages, err := source.Load(target)
	takesEveryBinding := func(s spirv.Shader) bool {
		own := slices.DeleteFunc(slices.Clone(s.Resources), func(r spirv.Resource) bool {
			return r.Kind != spirv.StorageBuffer || r.Name == spirv.ReportName
		})
		own = slices.CompactFunc(own, func(a, b spirv.Resource) bool { return s.IsGo() && a.Name == b.Name }) // the views of an array
		return len(own) == int(store.Limits.MaxPerStageDescriptorStorageBuffers)
	}
	if !target.Silent && slices.ContainsFunc(stages, takesEveryBinding) {
		target.Silent = true
		stages, err = source.Load(target)
	}
	if target.Silent && slices.ContainsFunc(stages, func(s spirv.Shader) bool { return len(s.Sites.Panics) > 0 }) {
		slog.Warn(termtext.Line(stages[0].File + " cannot report a panic, since this device lets it write no further buffer"))
	}
	return stages, err
}
