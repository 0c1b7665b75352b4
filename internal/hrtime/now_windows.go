package hrtime

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32  = syscall.NewLazyDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter").Addr()
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())

	startTime  = time.Now()
	startTicks = query(counter)
)

// Now returns the present time by the performance counter. The clock behind time.Now can tick as seldom as every 15.6 ms.
func Now() time.Time { return startTime.Add(ticksToDuration(query(counter)-startTicks, frequency)) }

// query uses SyscallN because LazyProc.Call allocates. Neither function can fail.
func query(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}
