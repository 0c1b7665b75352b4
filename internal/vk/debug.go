package vk

/*
#include <stdint.h>
extern uint32_t scoriaDebugMessage(uint32_t severity, uint32_t kinds, void *data, void *user);
*/
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

// Messenger returns the description of a messenger that hands each warning and error
// of a layer to a func(string), given as a cgo handle. The arena must outlive the messenger.
func Messenger(a *Arena, report cgo.Handle) *DebugUtilsMessengerCreateInfo {
	return New(a, DebugUtilsMessengerCreateInfo{
		MessageSeverity: DebugUtilsMessageSeverityWarningBit | DebugUtilsMessageSeverityErrorBit,
		MessageType:     DebugUtilsMessageTypeValidationBit | DebugUtilsMessageTypePerformanceBit,
		PfnUserCallback: C.scoriaDebugMessage,
		PUserData:       unsafe.Pointer(New(a, report)),
	})
}

//export scoriaDebugMessage
func scoriaDebugMessage(severity, kinds C.uint32_t, data, user unsafe.Pointer) C.uint32_t { //nolint:revive // cgo cannot export blank parameters
	message := (*DebugUtilsMessengerCallbackData)(data).PMessage
	(*cgo.Handle)(user).Value().(func(string))(C.GoString((*C.char)(unsafe.Pointer(message))))
	return False
}

// VK_EXT_layer_settings is younger than the oldest vk.xml that the binding is
// generated from, so its two structs are written by hand.
type (
	layerSetting struct {
		layer, name *byte
		kind        int32 // zero is a Bool32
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

// LayerSwitches returns a pNext link that turns on the named settings of a layer.
func LayerSwitches(a *Arena, layer string, names ...string) unsafe.Pointer {
	settings := Make[layerSetting](a, len(names))
	for i, name := range names {
		settings[i] = layerSetting{layer: a.String(layer), name: a.String(name), count: 1, values: New[Bool32](a, True)}
	}
	return unsafe.Pointer(New(a, layerSettings{sType: 1000496000, count: uint32(len(names)), settings: &settings[0]}))
}
