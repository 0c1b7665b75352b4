// Package stored is the source of the .spv files beside it, which the first release's scoria shader made.
// Never make them again: they stand for the files that users have.
package stored

import "github.com/scoria/scoria/shaders/sl"

type Inputs struct {
	Picture sl.Image
	Count   int
	Scale   float64
	Out     []uint32
}

func Describe(t sl.Thread, in Inputs) {
	width, height := in.Picture.Mip(1).Size()
	facts := [...]int{width, height, in.Picture.Depth(), in.Picture.Mips(), in.Picture.Layers(), int(in.Picture.Format()), in.Count, int(4 * in.Scale), len(in.Out)}
	in.Out[t.X] = uint32(facts[t.X])
}
