//go:build cgo && wayland

package window

/*
#cgo LDFLAGS: -Wl,--wrap=wl_proxy_get_version -lwayland-client
#include <stdint.h>

// GLFW asks for the version of the seat, and crashes, on a compositor that has no input devices and so no seat.
extern uint32_t __real_wl_proxy_get_version(void *proxy);
uint32_t __wrap_wl_proxy_get_version(void *proxy) { return proxy ? __real_wl_proxy_get_version(proxy) : 0; }
*/
import "C"

// hasPosition is false, since Wayland tells no program where its window is, and GLFW logs each attempt to ask.
const hasPosition = false
