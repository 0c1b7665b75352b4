package drawcount

import (
	"embed"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed gpu_truncate.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// truncateInputs counts in 32-bit words. A binding must start at an aligned offset, so the data may start further in.
type truncateInputs struct {
	Args, Count, Truncated sl.Buffer[uint32]
	ArgsStart, CountStart  uint32
	Stride                 uint32
}

// truncateDraws copies one word of the arguments. Draws past the count become zeros, which draw nothing.
func truncateDraws(t sl.Thread, in truncateInputs) {
	index := uint32(t.X)
	word := uint32(0)
	if index/in.Stride < *in.Count.At(int(in.CountStart)) {
		word = *in.Args.At(int(in.ArgsStart + index))
	}
	*in.Truncated.At(t.X) = word
}

type clampInputs struct {
	Count, Clamped   sl.Buffer[uint32]
	CountStart, Most uint32
}

func clampCount(_ sl.Thread, in clampInputs) {
	*in.Clamped.At(0) = min(*in.Count.At(int(in.CountStart)), in.Most)
}
