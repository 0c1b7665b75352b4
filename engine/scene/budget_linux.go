package scene

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
)

// freeAddressSpace returns how many more bytes the process can use before it meets RLIMIT_AS, if that is set.
func freeAddressSpace() (bytes int64, limited bool) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	var mappedPages int64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &mappedPages) // without it, the limit alone is the bound
	}
	// Go's heap stays mapped once it has been freed, and is used again.
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	return int64(limit.Cur) - mappedPages*int64(os.Getpagesize()) + int64(heap.HeapIdle), true
}
