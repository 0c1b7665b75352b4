package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/spirv"
)

// mostPushed is the number of descriptors that every device with push descriptors takes.
const mostPushed = 32

// A version is a program as its files stood at one time.
type version struct {
	resource.Object
	program *Program
	stages  []shaders.Stage
	plan    *inputs.Plan
	layout  command.Layout
	worked  atomic.Bool

	mu       sync.Mutex
	variants []variant
}

// A variant is the pipeline for one kind of pass. A kernel has one, with zero formats.
type variant struct {
	formats command.Formats
	handle  vk.Pipeline
}

func (v *version) Layout() *command.Layout { return &v.layout }

func newVersion(store *resource.Store, p *Program, stages []shaders.Stage) (*version, error) {
	plan, err := inputs.Match(p.inputs, stages, &store.Limits)
	if err != nil {
		return nil, err
	}
	v := &version{program: p, stages: stages, plan: plan}
	store.Adopt(&v.Object, "shader "+p.Label, v.destroy)
	if err := v.createLayout(); err != nil {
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
func (v *version) createModule(a *vk.Arena, i int, formats *command.Formats) (vk.ShaderModule, error) {
	stage, linkage := v.stages[i], v.plan.Linkages[i]
	for _, out := range stage.Outputs {
		read := stage.Stage == spirv.Fragment && formats.NumColors > 0 || i+1 < len(v.stages) &&
			slices.ContainsFunc(v.stages[i+1].Inputs, func(in spirv.Varying) bool { return in.Location == out.Location })
		if !read {
			linkage.UnreadOutputs = append(linkage.UnreadOutputs, out.Location)
		}
	}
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
	v.layout.Pushed = v.Store.PushDescriptors && plan.Descriptors() <= mostPushed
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

// pipeline returns the pipeline for a kind of pass, building it the first time.
func (v *version) pipeline(formats *command.Formats) (vk.Pipeline, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if i := slices.IndexFunc(v.variants, func(each variant) bool { return each.formats == *formats }); i >= 0 {
		return v.variants[i].handle, nil
	}
	return v.addVariant(*formats)
}

func (v *version) addVariant(formats command.Formats) (handle vk.Pipeline, err error) {
	if err := v.Store.Enter(); err != nil {
		return 0, err
	}
	defer v.Store.Leave()
	var a vk.Arena
	defer a.Free()
	stages := vk.Make[vk.PipelineShaderStageCreateInfo](&a, len(v.stages))
	for i, s := range v.stages {
		module, err := v.createModule(&a, i, &formats)
		if err != nil {
			return 0, err
		}
		defer vk.DestroyShaderModule(v.Store.Handle, module)
		v.Store.SetName(vk.ObjectTypeShaderModule, uint64(module), s.File)
		stages[i].Stage, stages[i].Module, stages[i].PName = inputs.StageFlags[s.Stage], module, a.String("main")
	}
	if v.program.graphics == nil {
		handle, err = v.createKernel(&a, stages[0])
	} else {
		handle, err = v.createGraphics(&a, stages, &formats)
	}
	if err != nil {
		return 0, err
	}
	v.Store.SetName(vk.ObjectTypePipeline, uint64(handle), v.program.Label)
	v.variants = append(v.variants, variant{formats, handle})
	return handle, nil
}
