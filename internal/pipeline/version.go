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

// mostPushed is the number of descriptors that every device with push descriptors takes.
const mostPushed = 32

// A version is a program as its files stood at one time.
type version struct {
	resource.Object
	program *Program
	stages  []spirv.Shader
	plan    *inputs.Plan
	layout  command.Layout
	// byFormat reports that each set of formats of the storage images has its own pipeline.
	byFormat        bool
	worked, endless atomic.Bool

	mu       sync.Mutex
	variants []variant
	sizes    []sizeCache // by stage
}

// A variant is the pipeline for one kind of use.
type variant struct {
	use
	handle vk.Pipeline
}

// A use is all that a pipeline is built for.
type use struct {
	// formats is the kind of pass, and zero for a kernel.
	formats command.Formats
	storage inputs.StorageFormats
	// large reports inputs that need a Go shader's 64-bit arithmetic in full, and aliased buffers that share memory.
	large, aliased bool
}

func newVersion(store *resource.Store, p *Program, stages []spirv.Shader) (*version, error) {
	plan, err := inputs.Match(p.inputs, stages, &store.Limits)
	if err != nil {
		return nil, err
	}
	if err := plan.PullUnalignedAttributes(store.VertexAlignment); err != nil {
		return nil, inputs.Locate(stages[0], err)
	}
	v := &version{program: p, stages: stages, plan: plan}
	store.Adopt(&v.Object, "shader "+p.Label, v.destroy)
	if err := v.createLayout(); err != nil {
		_ = v.Close()
		return nil, fmt.Errorf("%s: %w", p.Label, err)
	}
	v.addReporters()
	for _, s := range stages {
		v.sizes = append(v.sizes, newSizeCache(len(s.Parameters)))
	}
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
	if _, done := errors.AsType[located](err); done {
		return err
	}
	return inputs.Locate(v.stages[0], err)
}

// createModule links the ith stage for a kind of pass.
func (v *version) createModule(a *vk.Arena, i int, kind *use) (_ vk.ShaderModule, err error) {
	stage, linkage, formats := v.stages[i], v.plan.Linkages[i], &kind.formats
	if stage.IsGo() && (v.byFormat || kind.large) {
		form := spirv.Variant{Small: !kind.large}
		if v.byFormat {
			form.Formats = v.plan.NameFormats(&kind.storage)
		}
		if stage.Module, err = stage.Variant(form); err != nil {
			return 0, err
		}
	}
	linkage.Aliased = kind.aliased
	for _, out := range stage.Outputs {
		read := stage.Stage == spirv.Fragment && formats.NumColors > 0 || i+1 < len(v.stages) &&
			slices.ContainsFunc(v.stages[i+1].Inputs, func(in spirv.Varying) bool { return in.Location == out.Location })
		if !read {
			linkage.UnreadOutputs = append(linkage.UnreadOutputs, out.Location)
		}
	}
	if v.Store.OnMetal {
		// MoltenVK claims robust access, but adds no checks to a shader, and Metal has none of its own.
		linkage.GuardImages = true
		linkage.GuardBuffers = !stage.IsGo()
		linkage.NoMinMaxScans = true
	}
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
	device, plan := v.Store.Handle, v.plan
	v.layout.Pushed = v.Store.PushDescriptors && plan.Descriptors()+plan.PullDescriptors() <= mostPushed
	v.layout.PushStages = plan.PushStages
	set := vk.New(a, vk.DescriptorSetLayoutCreateInfo{BindingCount: uint32(len(plan.Bindings)), PBindings: vk.Slice(a, plan.Bindings...)})
	if v.layout.Pushed {
		set.Flags = vk.DescriptorSetLayoutCreatePushDescriptorBit
	}
	if v.layout.Set, err = vk.Create("laying out its inputs", func(out *vk.DescriptorSetLayout) vk.Result {
		return v.Store.VK.CreateDescriptorSetLayout(device, set, out)
	}); err != nil {
		return err
	}
	info := vk.New(a, vk.PipelineLayoutCreateInfo{
		SetLayoutCount: 1, PSetLayouts: vk.New(a, v.layout.Set),
		PushConstantRangeCount: uint32(min(plan.PushSize, 1)),
		PPushConstantRanges:    vk.New(a, vk.PushConstantRange{StageFlags: plan.PushStages, Size: uint32(plan.PushSize)}),
	})
	v.layout.Pipeline, err = vk.Create("laying out its inputs", func(out *vk.PipelineLayout) vk.Result {
		return v.Store.VK.CreatePipelineLayout(device, info, out)
	})
	return err
}

func (v *version) knownUses() (known []use) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, each := range v.variants {
		known = append(known, each.use)
	}
	return known
}

// call declares the inputs of a dispatch or draw. They are checked before a pipeline is built for their formats.
func (v *version) call(l *command.List, formats *command.Formats, grid *command.Grid, in unsafe.Pointer, transfer *inputs.HostTransfer) (c command.Call, err error) {
	c.Constants, err = v.plan.Record(l, in, transfer)
	if err != nil {
		return c, err
	}
	if err := v.plan.RecordPulled(l, in); err != nil {
		return c, err
	}
	kind := use{formats: *formats, large: v.areLarge(in, grid), aliased: v.plan.Aliases(in, transfer)}
	if v.byFormat {
		kind.storage = v.plan.StorageFormats(in)
	}
	c.Layout = &v.layout
	c.Pipeline, err = v.pipeline(kind)
	return c, err
}

// areLarge reports inputs that are not small for some stage. Grid is nil for a draw.
func (v *version) areLarge(in unsafe.Pointer, grid *command.Grid) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	for i := range v.stages {
		v.plan.Measure(v.sizes[i].current, i, in, grid)
		if !v.sizes[i].areSmall(&v.stages[i]) {
			return true
		}
	}
	return false
}

// prepare builds the pipeline for a kind of use, unless that has to wait for the inputs' formats.
func (v *version) prepare(kind use) (err error) {
	if !v.byFormat {
		kind.storage = inputs.StorageFormats{}
		_, err = v.pipeline(kind)
	}
	return err
}

// pipeline returns that for a kind of use, building it the first time.
func (v *version) pipeline(kind use) (vk.Pipeline, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for i := range v.variants {
		if each := &v.variants[i]; each.use == kind {
			return each.handle, nil
		}
	}
	return v.addVariant(kind)
}

func (v *version) addVariant(kind use) (handle vk.Pipeline, err error) {
	if err := v.Store.Enter(); err != nil {
		return 0, err
	}
	defer v.Store.Leave()
	var a vk.Arena
	defer a.Free()
	stages := vk.Make[vk.PipelineShaderStageCreateInfo](&a, len(v.stages))
	for i, s := range v.stages {
		module, err := v.createModule(&a, i, &kind)
		if err != nil {
			return 0, err
		}
		defer v.Store.VK.DestroyShaderModule(v.Store.Handle, module)
		v.Store.SetName(vk.ObjectTypeShaderModule, uint64(module), s.File)
		stages[i].Stage, stages[i].Module, stages[i].PName = inputs.StageFlags[s.Stage], module, a.String("main")
	}
	if err := v.Store.ReclaimOnOOM(func() error {
		if v.program.graphics == nil {
			handle, err = v.createKernel(&a, stages[0])
		} else {
			handle, err = v.createGraphics(&a, stages, &kind.formats)
		}
		return err
	}); err != nil {
		return 0, err
	}
	v.Store.SetName(vk.ObjectTypePipeline, uint64(handle), v.program.Label)
	v.variants = append(v.variants, variant{use: kind, handle: handle})
	return handle, nil
}
