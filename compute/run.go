package compute

import (
	"fmt"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders"
)

// Run is for one-off work: it compiles a kernel, runs it, and waits. See [Kernel.Run].
func Run[In any](d *gpu.Device, program shaders.Program[In], in In, size ...int) error {
	k, err := newKernel[In](d, unwatched{Source: spirv.SourceOf(program)})
	if err != nil {
		return err
	}
	defer k.Close() //nolint:errcheck // it cannot fail
	return k.Run(in, size...)
}

// unwatched is a program that is not hot-reloaded, since it runs only once.
type unwatched struct{ spirv.Source }

func (unwatched) Watch([]spirv.Shader, func([]spirv.Shader) error) (stop func()) { return func() {} }

// Run runs the kernel and waits for it. Size is the number of threads along one, two or three axes.
//
// Beside the device's own buffers and images, the inputs can hold plain slices, and what
// sl.BufferOf and sl.ImageOf return. Those that the kernel uses are copied to the device,
// and those that it writes are copied back. After an error they are as they were.
func (k *Kernel[In]) Run(in In, size ...int) error {
	threads := [3]int{1, 1, 1}
	if len(size) == 0 || len(size) > len(threads) {
		return fmt.Errorf("%s: a size of %v is not one to three numbers of threads", k.program.Label, size)
	}
	copy(threads[:], size)
	return k.program.Run(k.queue, threads, unsafe.Pointer(&in))
}
