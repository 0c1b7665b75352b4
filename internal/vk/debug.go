package vk

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A DebugReceiver stands for a Go function in a debug messenger's user data, which cannot hold a Go pointer.
type DebugReceiver uint64

var (
	receivers    sync.Map // from DebugReceiver to func(string)
	lastReceiver atomic.Uint64
)

// NewDebugReceiver registers a function for a layer's warnings and errors. It may be called on any thread.
func NewDebugReceiver(receive func(message string)) DebugReceiver {
	r := DebugReceiver(lastReceiver.Add(1))
	receivers.Store(r, receive)
	return r
}

// Delete unregisters the function.
func (r DebugReceiver) Delete() { receivers.Delete(r) }

// MessengerInfo describes a messenger that calls the function. The arena must outlive the messenger.
func (r DebugReceiver) MessengerInfo(a *Arena) *DebugUtilsMessengerCreateInfo {
	return New(a, DebugUtilsMessengerCreateInfo{
		MessageSeverity: DebugUtilsMessageSeverityWarningBit | DebugUtilsMessageSeverityErrorBit,
		MessageType:     DebugUtilsMessageTypeValidationBit | DebugUtilsMessageTypePerformanceBit,
		PfnUserCallback: debugCallback(),
		PUserData:       unsafe.Pointer(New(a, r)),
	})
}

// debugCallback is shared by all messengers, since a process has a limited number of callbacks and can never free one.
var debugCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *DebugUtilsMessengerCallbackData, r *DebugReceiver) uintptr {
		if receive, ok := receivers.Load(*r); ok {
			receive.(func(string))(StringAt(data.PMessage))
		}
		return False
	})
})

// VK_EXT_layer_settings is younger than the oldest vk.xml that the binding is
// generated from, so its two structs are written by hand.
type (
	layerSetting struct {
		layer, name *byte
		_           int32 // the type, where zero is a Bool32
		count       uint32
		values      *Bool32
	}
	layerSettings struct {
		sType    StructureType
		_        unsafe.Pointer
		count    uint32
		settings *layerSetting
	}
)

const layerSettingsType = 1000496000

// EnableLayerSettings returns a pNext link that turns on the named settings of a layer.
func EnableLayerSettings(a *Arena, layer string, names ...string) unsafe.Pointer {
	settings := Make[layerSetting](a, len(names))
	for i, name := range names {
		settings[i] = layerSetting{layer: a.String(layer), name: a.String(name), count: 1, values: New[Bool32](a, True)}
	}
	return unsafe.Pointer(New(a, layerSettings{sType: layerSettingsType, count: uint32(len(names)), settings: &settings[0]}))
}
