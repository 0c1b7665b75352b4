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
