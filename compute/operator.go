package compute

import (
	"errors"

	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/shaders"
)

// An Operator reduces and scans buffers of any element, by a Go function. That must be associative, and need
// not be commutative. It reloads when its files are saved, and any number of goroutines can use it.
type Operator[T any] struct{ kernels *arrays.Operator[T] }

// NewOperator compiles a [shaders.Operator]. The identity is the element that leaves any other as it is, such as zero for a sum.
func NewOperator[T any](d *gpu.Device, function shaders.Program[T], identity T) (*Operator[T], error) {
	inner := unwrap.Device(d)
	kernels, err := arrays.NewOperator(inner.Store(), function, identity)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(device.AddToScope(inner, &kernels.ReduceKernel.Object), device.AddToScope(inner, &kernels.ScanKernel.Object)); err != nil {
		return nil, err
	}
	return &Operator[T]{kernels: kernels}, nil
}

// Reduce records writing all of src, combined in order, to the first element of dst. Of no elements, that is the identity.
func (o *Operator[T]) Reduce(c *gpu.Commands, dst, src gpu.Buffer[T], config ReduceConfig) {
	o.kernels.Reduce(&arrays.Job{List: unwrap.Commands(c), Count: resource.SpanOf(config.Count)}, dst, src)
}

// Scan records writing to each element of dst those before it in src, combined in order. The two can be the same.
func (o *Operator[T]) Scan(c *gpu.Commands, dst, src gpu.Buffer[T], config ScanConfig) {
	o.kernels.Scan(&arrays.Job{List: unwrap.Commands(c), Count: resource.SpanOf(config.Count)}, dst, src, config.Inclusive)
}

// Close stops reloading, and frees the kernels once no recorded or running work uses them.
func (o *Operator[T]) Close() error {
	return errors.Join(o.kernels.ReduceKernel.Close(), o.kernels.ScanKernel.Close())
}
