package split

import (
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
)

// AfterCPUPiece has the CPU call a function when it has run a piece, before it says so.
func (k *Kernel[In]) AfterCPUPiece(f func()) {
	run := k.team.kernel.RunOnCPU
	k.team.kernel.RunOnCPU = func(in unsafe.Pointer, part spirv.CPUPart) error {
		defer f()
		return run(in, part)
	}
}

// SkipOpening has the devices called to a job of so many threads, however short it is.
func (k *Kernel[In]) SkipOpening(threads int) {
	k.team.historyFor(threads).hasCalledDevices = true
}
