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
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/internal/vk/spirv"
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
	byFormat                 bool
	worked, endless, faulted atomic.Bool

	mu       sync.Mutex
	variants []variant
}

// A variant is the pipeline for one kind of pass. A kernel's has zero formats.
type variant struct {
	formats command.Formats
	storage inputs.StorageFormats
	handle  vk.Pipeline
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
	if err := errors.Join(v.createLayout(), v.createReports()); err != nil {
		_ = v.Close()
		return nil, fmt.Errorf("%s: %w", p.Label, err)
	}
	return v, nil
}

func (v *version) destroy() {
	device := v.Store.Handle
	for _, each := range v.variants {
		vk.DestroyPipeline(device, each.handle)
	}
	for _, r := range v.plan.Reports {
		if r.Buffer != nil {
			_ = r.Buffer.Close()
		}
	}
	vk.DestroyPipelineLayout(device, v.layout.Pipeline)
	vk.DestroyDescriptorSetLayout(device, v.layout.Set)
}

// locate puts file:line before an error of recording.
func (v *version) locate(err error) error {
	if _, done := errors.AsType[located](err); done {
		return err
	}
	return inputs.Locate(v.stages[0], err)
}

// createModule links the ith stage for a kind of pass.
func (v *version) createModule(a *vk.Arena, i int, kind *variant) (_ vk.ShaderModule, err error) {
	stage, linkage, formats := v.stages[i], v.plan.Linkages[i], &kind.formats
	if v.byFormat && stage.WithFormats != nil {
		if stage.Module, err = stage.WithFormats(v.plan.NameFormats(&kind.storage)); err != nil {
			return 0, err
		}
	}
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
		linkage.GuardBuffers = !stage.ChecksBuffers()
		linkage.NoMinMaxScans = true
	}
	linkage.Reconverge = v.Store.SubgroupsReconverge && stage.Stage == spirv.Compute && stage.UsesSubgroups()
	code, err := stage.Link(linkage)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", stage.File, err)
	}
	info := vk.New(a, vk.ShaderModuleCreateInfo{CodeSize: uintptr(4 * len(code)), PCode: vk.Slice(a, code...)})
	return vk.Create("loading "+stage.File, func(out *vk.ShaderModule) vk.Result { return vk.CreateShaderModule(v.Store.Handle, info, out) })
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
		return vk.CreateDescriptorSetLayout(device, set, out)
	}); err != nil {
		return err
	}
	info := vk.New(a, vk.PipelineLayoutCreateInfo{
		SetLayoutCount: 1, PSetLayouts: vk.New(a, v.layout.Set),
		PushConstantRangeCount: uint32(min(plan.PushSize, 1)),
		PPushConstantRanges:    vk.New(a, vk.PushConstantRange{StageFlags: plan.PushStages, Size: uint32(plan.PushSize)}),
	})
	v.layout.Pipeline, err = vk.Create("laying out its inputs", func(out *vk.PipelineLayout) vk.Result {
		return vk.CreatePipelineLayout(device, info, out)
	})
	return err
}

func (v *version) knownFormats() (known []command.Formats) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, each := range v.variants {
		known = append(known, each.formats)
	}
	return known
}

// call declares the inputs of a dispatch or draw. They are checked before a pipeline is built for their formats.
func (v *version) call(l *command.List, formats *command.Formats, in unsafe.Pointer, trip *inputs.Trip) (c command.Call, err error) {
	c.Constants, err = v.plan.Record(l, in, trip)
	if err != nil {
		return c, err
	}
	if err := v.plan.RecordPulled(l, in); err != nil {
		return c, err
	}
	c.Layout = &v.layout
	c.Pipeline, err = v.pipeline(formats, in)
	return c, err
}

// prepare builds the pipeline for a kind of pass, unless that has to wait for the inputs.
func (v *version) prepare(formats *command.Formats) (err error) {
	if !v.byFormat {
		_, err = v.pipeline(formats, nil)
	}
	return err
}

// pipeline returns the pipeline for a kind of pass and the inputs struct at in, building it the first time.
func (v *version) pipeline(formats *command.Formats, in unsafe.Pointer) (vk.Pipeline, error) {
	kind := variant{formats: *formats}
	if v.byFormat {
		kind.storage = v.plan.StorageFormats(in)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	for i := range v.variants {
		if each := &v.variants[i]; each.formats == kind.formats && each.storage == kind.storage {
			return each.handle, nil
		}
	}
	return v.addVariant(kind)
}

func (v *version) addVariant(kind variant) (handle vk.Pipeline, err error) {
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
		defer vk.DestroyShaderModule(v.Store.Handle, module)
		v.Store.SetName(vk.ObjectTypeShaderModule, uint64(module), s.File)
		stages[i].Stage, stages[i].Module, stages[i].PName = inputs.StageFlags[s.Stage], module, a.String("main")
	}
	if err := v.Store.WithRoom(func() error {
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
	kind.handle = handle
	v.variants = append(v.variants, kind)
	return handle, nil
}
