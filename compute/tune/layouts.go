package tune

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
)

// Layouts gives each gpu.Array in *in the layout in which some work is fastest. It times what run records, which can be
// any number of dispatches and draws on the inputs that it is given: in those, all that is written is a copy.
//
// An array that is faster in another layout is closed, and one with the same contents takes its place in *in. After an
// error, *in is as it was. The config has no Knobs, since each array is one. It is named by its field, and its values are gpu.Layouts.
func Layouts[In any](d *gpu.Device, in *In, run func(*gpu.Commands, In), config Config) (Result, error) {
	inputsType := reflect.TypeFor[In]()
	name := fmt.Sprint("the layouts of ", inputsType)
	if in == nil || run == nil || config.Knobs != nil {
		return Result{}, fmt.Errorf("tuning %s: it takes inputs and a run function that are not nil, and no knobs", name)
	}
	trial := *in
	arrays, err := findArrays(d, inputsType, unsafe.Pointer(&trial))
	if err != nil {
		return Result{}, fmt.Errorf("tuning %s: %w", name, err)
	}
	defer arrays.close()
	cacheKey := fmt.Sprintf("%s %q %v %q", name, config.Case, config.Tolerance, config.Ignore)
	config.first = Setting{}
	for _, a := range arrays {
		config.Knobs = append(config.Knobs, Knob{Name: a.path, Values: []int{int(gpu.Structs), int(gpu.Blocks), int(gpu.Columns)}})
		config.first[a.path] = int(a.original.Kind)
		cacheKey += fmt.Sprint(a.path, a.original.Numbers, a.original.Capacity)
	}
	record := func(c *gpu.Commands, s Setting) {
		for _, a := range arrays {
			c.Fail(a.path, a.arrange(layout.Kind(s[a.path])))
		}
		run(c, trial)
	}
	result, err := tune(d, workload{
		name:       name,
		cacheKey:   cacheKey,
		inputs:     unsafe.Pointer(&trial),
		inputsType: inputsType,
		build: func(s Setting) (candidate, error) {
			return candidate{record: func(c *gpu.Commands) { record(c, s) }}, nil
		},
	}, config)
	if err == nil {
		err = arrays.adopt(result.Best, unsafe.Pointer(in))
	}
	return result, err
}

// A tunedArray is the memory of one array, which several fields may refer to.
type tunedArray struct {
	device *gpu.Device
	path   string
	// trial is the inputs that are timed, and offsets are those of the fields that refer to the array.
	trial    unsafe.Pointer
	offsets  []int
	original resource.Array
	// arranged has the same contents, in the layout that was last asked for. Its buffer is nil until then.
	arranged resource.Array
	// words is the contents as structs.
	words []byte
}

type tunedArrays []*tunedArray

func findArrays(d *gpu.Device, inputsType reflect.Type, trial unsafe.Pointer) (all tunedArrays, err error) {
	for _, h := range inputs.Handles(inputsType) {
		if !h.IsArray {
			continue
		}
		element, err := layout.Of(h.Element)
		if err != nil {
			return nil, err
		}
		array := resource.ArrayAt(unsafe.Add(trial, h.Offset), element)
		i := slices.IndexFunc(all, func(a *tunedArray) bool { return a.original.Buffer == array.Buffer })
		switch {
		case array.Buffer == nil:
		case i >= 0:
			all[i].offsets = append(all[i].offsets, h.Offset)
		default:
			all = append(all, &tunedArray{device: d, path: h.Path, trial: trial, offsets: []int{h.Offset}, original: array})
		}
	}
	if all == nil {
		return nil, errors.New("the inputs hold no gpu.Array that is on a device")
	}
	return all, nil
}

// readWhole returns all the elements that an array's buffer has room for, as another Element of as many words decodes them.
func readWhole(d *gpu.Device, a resource.Array, as *layout.Element) ([]byte, error) {
	image, err := gpu.Read(d, resource.SpanHandle[byte](a.Buffer.All()))
	if err != nil {
		return nil, err
	}
	elements := make([]byte, a.Capacity*int(as.Type.Size()))
	layout.Range{Element: as, Kind: a.Kind, Capacity: a.Capacity, Length: a.Capacity}.Decode(elements, image)
	return elements, nil
}

// arrange gives the trial's array a layout. The upload is submitted at once, and so comes before the trial's list.
func (a *tunedArray) arrange(kind layout.Kind) (err error) {
	if a.arranged.Kind == kind {
		return nil
	}
	if a.arranged.Buffer == nil {
		if err := a.duplicate(); err != nil {
			return err
		}
	}
	whole := layout.Range{Element: a.original.Raw(), Kind: kind, Capacity: a.original.Capacity, Length: a.original.Capacity}
	image := make([]byte, whole.Size())
	whole.Encode(image, a.words)
	c := gpu.NewCommands(a.device, gpu.CommandsConfig{})
	unwrap.Commands(c).Write(a.arranged.Buffer.All(), image)
	if err := c.Run(); err != nil {
		return err
	}
	a.arranged.Kind = kind
	for _, offset := range a.offsets {
		handle.ArrayAt(unsafe.Add(a.trial, offset)).Layout = uint8(kind)
	}
	return nil
}

// duplicate makes the buffer that is arranged, and points the trial at it.
func (a *tunedArray) duplicate() (err error) {
	original := a.original.Buffer
	a.words, err = readWhole(a.device, a.original, a.original.Raw())
	if err != nil {
		return err
	}
	a.arranged.Buffer, err = original.Store.NewBuffer(a.path, original.Size, memory.Device)
	if err != nil {
		return err
	}
	a.arranged.Buffer.Name = original.Name
	a.arranged.Buffer.Roundings.Store(original.Roundings.Load())
	for _, offset := range a.offsets {
		*resource.MemoryAt(unsafe.Add(a.trial, offset)) = a.arranged.Buffer
	}
	return nil
}

// adopt puts the arrays whose layouts have changed in the caller's inputs: all of them, or none.
func (arrays tunedArrays) adopt(best Setting, in unsafe.Pointer) error {
	changed := slices.DeleteFunc(slices.Clone(arrays), func(a *tunedArray) bool { return best[a.path] == int(a.original.Kind) })
	for _, a := range changed {
		if err := a.arrange(layout.Kind(best[a.path])); err != nil {
			return err
		}
		if err := device.AddToScope(unwrap.Device(a.device), &a.arranged.Buffer.Object); err != nil {
			return err
		}
	}
	for _, a := range changed {
		for _, offset := range a.offsets {
			view := handle.ArrayAt(unsafe.Add(in, offset))
			view.Memory = a.arranged.Buffer
			view.Layout = uint8(a.arranged.Kind)
		}
		a.original, a.arranged = a.arranged, a.original // so that close frees the old one
	}
	return nil
}

func (arrays tunedArrays) close() {
	for _, a := range arrays {
		if a.arranged.Buffer != nil {
			_ = a.arranged.Buffer.Close() // it cannot fail
		}
	}
}
