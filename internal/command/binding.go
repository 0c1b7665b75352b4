package command

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A Layout is a program's pipeline layout: one descriptor set and one push constant range.
type Layout struct {
	Pipeline vk.PipelineLayout
	Set      vk.DescriptorSetLayout
	// Pushed reports that the set is pushed, not taken from a pool.
	Pushed     bool
	PushStages vk.ShaderStageFlags
}

// A Program is one version of a kernel or pipeline.
type Program interface{ Close() error }

// Pinned returns the version of a kernel or pipeline that the list has used so far, or nil.
// A list keeps to one, so that a reload falls between two frames.
func (l *List) Pinned(owner *resource.Object) Program { return l.programs[owner] }

// Pin sets what Pinned returns until the list is submitted.
func (l *List) Pin(owner *resource.Object, p Program) { l.programs[owner] = p }

// A Descriptor is one element of one binding.
type Descriptor struct {
	Binding uint32
	Type    vk.DescriptorType
	Span    resource.Span
	View    vk.ImageView
	Sampler vk.Sampler
	// History and Range give the image's layout, which the planner looks up.
	History *hazard.Resource
	Range   hazard.Range
	layout  vk.ImageLayout
}

// Bind gives the next dispatch or draw a descriptor. Those of one binding come in a row.
func (l *List) Bind(d Descriptor) { l.descriptors = append(l.descriptors, d) }

// Bound returns the descriptors that the next dispatch or draw has been given.
func (l *List) Bound() []Descriptor { return l.descriptors[l.claimed.descriptors:] }

// Bytes returns n zero bytes for packing values into. They are valid until the next call.
func (l *List) Bytes(n int) []byte {
	l.constants = slices.Grow(l.constants, n)
	spare := l.constants[len(l.constants):][:n]
	clear(spare)
	return spare
}

// A Call is a pipeline with the push constants of one dispatch or draw.
type Call struct {
	Pipeline  vk.Pipeline
	Layout    *Layout
	Constants []byte
}

// binding is a recorded Call with its descriptors.
type binding struct {
	pipeline               vk.Pipeline
	layout                 *Layout
	descriptors, constants indexRange
}

func (l *List) addBinding(c Call) binding {
	b := binding{
		pipeline:    c.Pipeline,
		layout:      c.Layout,
		descriptors: claim(&l.claimed.descriptors, len(l.descriptors)),
		constants:   indexRange{from: len(l.constants), to: len(l.constants) + len(c.Constants)},
	}
	l.constants = append(l.constants, c.Constants...)
	return b
}

// bound is what a bind point has been given, so that redundant binds are skipped.
type bound struct {
	pipeline    vk.Pipeline
	descriptors []Descriptor
	constants   []byte
}

// bind reports whether the command can follow. Without its descriptors it could crash the driver even as it is recorded.
func (e *encoder) bind(point vk.PipelineBindPoint, b *binding, constants []byte) bool {
	current := &e.bound[point]
	if current.pipeline != b.pipeline {
		e.store.VK.CmdBindPipeline(e.commands, point, b.pipeline)
		*current = bound{pipeline: b.pipeline}
	}
	if set := sliceOf(e.segment.descriptors, b.descriptors); !slices.Equal(set, current.descriptors) {
		e.bindSet(point, b.layout, set)
		current.descriptors = set
	}
	if !bytes.Equal(constants, current.constants) {
		e.store.VK.CmdPushConstants(e.commands, b.layout.Pipeline, b.layout.PushStages, 0, uint32(len(constants)), unsafe.Pointer(&constants[0]))
		current.constants = constants
	}
	return e.err == nil
}

// invalidateInputs is for the start of a dispatch or pass: a barrier may have changed the
// layouts in descriptors, and the two bind points share their push constants.
func (e *encoder) invalidateInputs(point vk.PipelineBindPoint) {
	e.bound[point] = bound{pipeline: e.bound[point].pipeline}
}

func (e *encoder) bindSet(point vk.PipelineBindPoint, layout *Layout, set []Descriptor) {
	a := &e.arena
	writes := e.descriptorWrites(set)
	if layout.Pushed {
		e.store.VK.CmdPushDescriptorSet(e.commands, point, layout.Pipeline, 0, uint32(len(writes)), &writes[0])
		return
	}
	handle := vk.New[vk.DescriptorSet](a, 0)
	info := vk.New(a, vk.DescriptorSetAllocateInfo{DescriptorPool: e.sets, DescriptorSetCount: 1, PSetLayouts: vk.New(a, layout.Set)})
	if err := e.store.VK.AllocateDescriptorSets(e.store.Handle, info, handle).Err("allocating a descriptor set"); err != nil {
		e.err = err
		return
	}
	for i := range writes {
		writes[i].DstSet = *handle
	}
	e.store.VK.UpdateDescriptorSets(e.store.Handle, uint32(len(writes)), &writes[0], 0, nil)
	e.store.VK.CmdBindDescriptorSets(e.commands, point, layout.Pipeline, 0, 1, handle, 0, nil)
}

// descriptorWrites returns a write for each binding.
func (e *encoder) descriptorWrites(set []Descriptor) []vk.WriteDescriptorSet {
	writes := vk.Make[vk.WriteDescriptorSet](&e.arena, int(set[len(set)-1].Binding)+1)
	buffers := vk.Make[vk.DescriptorBufferInfo](&e.arena, len(set))
	images := vk.Make[vk.DescriptorImageInfo](&e.arena, len(set))
	for i := range set {
		d := &set[i]
		w := &writes[d.Binding]
		if w.DescriptorCount == 0 {
			w.DstBinding = d.Binding
			w.DescriptorType = d.Type
			w.PBufferInfo = &buffers[i]
			w.PImageInfo = &images[i]
		}
		w.DescriptorCount++
		if d.Span.Buffer != nil {
			buffers[i] = vk.DescriptorBufferInfo{Buffer: d.Span.Handle, Offset: uint64(d.Span.Start), Range: uint64(d.Span.Length)}
		}
		images[i] = vk.DescriptorImageInfo{Sampler: d.Sampler, ImageView: d.View, ImageLayout: d.layout}
	}
	return writes
}
