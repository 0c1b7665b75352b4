package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// minMaxPushDescriptors is the number of descriptors that every device with push descriptors takes.
const minMaxPushDescriptors = 32

// A version is a program as compiled from one revision of its files. A reload makes a new one.
type version struct {
	resource.Object
	program *Program
	stages  []spirv.Shader
	plan    *inputs.Plan
	layout  command.Layout
	// byFormat reports that each set of formats of the storage images has its own pipeline.
	byFormat bool
	// hasRecorded is set by the first dispatch or draw that succeeds.
	hasRecorded atomic.Bool
	// overBudget is set once a loop has used up its iteration budget.
	overBudget atomic.Bool

	mu       sync.Mutex
	variants []variant
	// smallChecks is a quick test for one box of small inputs in each stage. Nearly all inputs pass it.
	smallChecks []inputs.RangeCheck
	ranges      []rangeCache // by stage
}

// A variant is one of a version's Vulkan pipelines.
type variant struct {
	key    variantKey
	handle vk.Pipeline
}

// A variantKey is all that tells a version's pipelines apart.
type variantKey struct {
	// formats is those of the render pass, and zero for a kernel.
	formats command.Formats
	storage inputs.StorageFormats
	// large reports inputs that need a Go shader's 64-bit arithmetic in full, and aliased buffers that share memory.
	large, aliased bool
	role           spirv.DrawRole
	// These are for a program with arrays. repeatsX reports that two threads may have the same X.
	layouts  inputs.Layouts
	repeatsX bool
}

func newVersion(store *resource.Store, p *Program, stages []spirv.Shader) (*version, error) {
	plan, err := inputs.Match(p.inputs, stages, &store.Limits)
	if err != nil {
		return nil, err
	}
	if err := plan.PullUnalignedAttributes(store.VertexAlignment); err != nil {
		return nil, inputs.Locate(stages[0], err)
	}
	fixedBudget, err := budgetFromEnvironment()
	if err != nil {
		return nil, err
	}
	v := &version{program: p, stages: stages, plan: plan}
	store.Adopt(&v.Object, "shader "+p.Label, v.destroy)
	if err := v.createLayout(); err != nil {
		_ = v.Close()
		return nil, fmt.Errorf("%s: %w", p.Label, err)
	}
	v.addReporters(fixedBudget)
	for _, s := range stages {
		v.ranges = append(v.ranges, newRangeCache(&s))
	}
	v.updateSmallChecks()
	return v, nil
}

func (v *version) destroy() {
	device := v.Store.Handle
	for _, each := range v.variants {
		v.Store.VK.DestroyPipeline(device, each.handle)
	}
	v.Store.VK.DestroyPipelineLayout(device, v.layout.Pipeline)
	v.Store.VK.DestroyDescriptorSetLayout(device, v.layout.Set)
}

// locate puts file:line before an error of recording.
func (v *version) locate(err error) error {
	if _, done := errors.AsType[positionedError](err); done {
		return err
	}
	return inputs.Locate(v.stages[0], err)
}

// specialize returns the ith stage as a variant needs it.
func (v *version) specialize(i int, key *variantKey) (stage spirv.Shader, err error) {
	stage = v.stages[i]
	isSplit := stage.Stage == spirv.Fragment && key.role != spirv.DrawAndReport
	if differs := v.byFormat || key.large || isSplit || v.plan.HasArrays(); !differs || !stage.IsGo() {
		return stage, nil
	}
	spec := spirv.Variant{Small: !key.large, Constants: v.plan.ArrayConstants(&key.layouts, !key.repeatsX && !key.aliased)}
	if isSplit {
		spec.Draw = key.role
	}
	if v.byFormat {
		spec.Formats = v.plan.FormatsByName(&key.storage)
	}
	stage.Module, err = stage.Variant(spec)
	return stage, err
}

// createModule links the ith stage of a variant.
func (v *version) createModule(a *vk.Arena, i int, key *variantKey) (vk.ShaderModule, error) {
	stage, err := v.specialize(i, key)
	if err != nil {
		return 0, err
	}
	linkage := v.plan.Linkages[i]
	linkage.Aliased = key.aliased
	for _, out := range stage.Outputs {
		toAttachment := stage.Stage == spirv.Fragment && key.formats.NumColors > 0 && key.role != spirv.ReportOnly
		toNextStage := i+1 < len(v.stages) &&
			slices.ContainsFunc(v.stages[i+1].Inputs, func(in spirv.Varying) bool { return in.Location == out.Location })
		if !toAttachment && !toNextStage {
			linkage.UnreadOutputs = append(linkage.UnreadOutputs, out.Location)
		}
	}
	if v.Store.OnMetal {
		// MoltenVK claims robust access, but adds no checks to a shader, and Metal has none of its own.
		linkage.GuardImages = true
		linkage.GuardBuffers = !stage.IsGo()
		linkage.NoMinMaxScans = true
	}
	linkage.HideUniforms = v.Store.InlinesUniforms && v.Store.Features.ShaderUniformBufferArrayDynamicIndexing == vk.True
	linkage.Reconverge = v.Store.SubgroupsReconverge && stage.Stage == spirv.Compute && stage.UsesSubgroups()
	code, err := stage.Link(linkage)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", stage.File, err)
	}
	info := vk.New(a, vk.ShaderModuleCreateInfo{CodeSize: uintptr(4 * len(code)), PCode: vk.Slice(a, code...)})
	return vk.Create("loading "+stage.File, func(out *vk.ShaderModule) vk.Result { return v.Store.VK.CreateShaderModule(v.Store.Handle, info, out) })
}

func (v *version) createLayout() (err error) {
	a := new(vk.Arena)
	defer a.Free()
	device := v.Store.Handle
	plan := v.plan
	v.layout.Pushed = v.Store.PushDescriptors && plan.Descriptors()+plan.PullDescriptors() <= minMaxPushDescriptors
	v.layout.PushStages = plan.PushStages
	set := vk.New(a, vk.DescriptorSetLayoutCreateInfo{
		BindingCount: uint32(len(plan.Bindings)),
		PBindings:    vk.Slice(a, plan.Bindings...),
	})
	if v.layout.Pushed {
		set.Flags = vk.DescriptorSetLayoutCreatePushDescriptorBit
	}
	v.layout.Set, err = vk.Create("making its descriptor set layout", func(out *vk.DescriptorSetLayout) vk.Result {
		return v.Store.VK.CreateDescriptorSetLayout(device, set, out)
	})
	if err != nil {
		return err
	}
	info := vk.New(a, vk.PipelineLayoutCreateInfo{
		SetLayoutCount:         1,
		PSetLayouts:            vk.New(a, v.layout.Set),
		PushConstantRangeCount: uint32(min(plan.PushSize, 1)),
		PPushConstantRanges:    vk.New(a, vk.PushConstantRange{StageFlags: plan.PushStages, Size: uint32(plan.PushSize)}),
	})
	v.layout.Pipeline, err = vk.Create("making its pipeline layout", func(out *vk.PipelineLayout) vk.Result {
		return v.Store.VK.CreatePipelineLayout(device, info, out)
	})
	return err
}

func (v *version) variantKeys() (known []variantKey) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, each := range v.variants {
		known = append(known, each.key)
	}
	return known
}

// call declares the inputs of a dispatch or draw. They are checked before a pipeline is built for their formats.
func (v *version) call(
	l *command.List, key variantKey, grid *command.Grid, in unsafe.Pointer, transfer *inputs.HostTransfer,
) (c command.Call, err error) {
	c.Constants, err = v.plan.Record(l, in, transfer)
	if err != nil {
		return c, err
	}
	if err := v.plan.RecordPulled(l, in); err != nil {
		return c, err
	}
	key.large = v.needs64Bits(in, grid)
	key.aliased = v.plan.Aliases(l.Bound())
	if v.byFormat {
		key.storage = v.plan.StorageFormats(in)
	}
	key.layouts = v.plan.Layouts(in)
	key.repeatsX = v.plan.OwnsElements && mayRepeatX(grid)
	c.Layout = &v.layout
	c.Pipeline, err = v.pipeline(key)
	return c, err
}

// needs64Bits reports that some stage's inputs are too large for its 32-bit variant. Grid is nil for a draw.
func (v *version) needs64Bits(in unsafe.Pointer, grid *command.Grid) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.plan.Passes(v.smallChecks, in, grid) {
		return false
	}
	for i := range v.stages {
		v.plan.Measure(v.ranges[i].current, i, in, grid)
		if !v.ranges[i].areSmall(&v.stages[i]) {
			return true
		}
	}
	v.updateSmallChecks()
	return false
}

// updateSmallChecks is for when every stage's current box is known to be small, as a new cache's is.
func (v *version) updateSmallChecks() {
	v.smallChecks = v.smallChecks[:0]
	for i := range v.ranges {
		v.smallChecks = v.plan.AppendRangeChecks(v.smallChecks, i, v.ranges[i].smallBox())
	}
}

// prepare builds a variant, unless that has to wait for the inputs' formats.
func (v *version) prepare(key variantKey) error {
	if v.byFormat {
		return nil
	}
	key.storage = inputs.StorageFormats{}
	key.layouts = v.plan.LikelyLayouts(&v.Store.ArrayUses, key.layouts)
	for _, role := range v.drawRoles(&key.formats) {
		key.role = role
		if _, err := v.pipeline(key); err != nil {
			return err
		}
	}
	return nil
}

// pipeline returns a variant, building it the first time.
func (v *version) pipeline(key variantKey) (vk.Pipeline, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for i := range v.variants {
		if each := &v.variants[i]; each.key == key {
			return each.handle, nil
		}
	}
	return v.addVariant(key)
}

func (v *version) addVariant(key variantKey) (handle vk.Pipeline, err error) {
	if err := v.Store.Enter(); err != nil {
		return 0, err
	}
	defer v.Store.Leave()
	var a vk.Arena
	defer a.Free()
	stages := vk.Make[vk.PipelineShaderStageCreateInfo](&a, len(v.stages))
	for i, s := range v.stages {
		module, err := v.createModule(&a, i, &key)
		if err != nil {
			return 0, err
		}
		defer v.Store.VK.DestroyShaderModule(v.Store.Handle, module)
		v.Store.SetName(vk.ObjectTypeShaderModule, uint64(module), s.File)
		stages[i].Stage = inputs.StageFlags[s.Stage]
		stages[i].Module = module
		stages[i].PName = a.String("main")
	}
	err = v.Store.ReclaimOnOOM(func() error {
		if v.program.graphics == nil {
			handle, err = v.createKernel(&a, stages[0])
		} else {
			handle, err = v.createGraphics(&a, stages, &key.formats, key.role)
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	v.Store.SetName(vk.ObjectTypePipeline, uint64(handle), v.program.Label)
	v.variants = append(v.variants, variant{key: key, handle: handle})
	return handle, nil
}
