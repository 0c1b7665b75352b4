package shaders_test

import (
	"embed"
	"fmt"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed example_test.go
var exampleSource embed.FS

func init() { shaders.Register(exampleSource) }

type Tallying struct{ Votes, Totals []uint32 }

func Tally(t sl.Thread, in Tallying) { sl.AtomicAdd(&in.Totals[in.Votes[t.X]], 1) }

// A kernel can be tested with no GPU. To run it on one, pass the same program to package compute.
func ExampleProgram_RunOnCPU() {
	in := Tallying{Votes: []uint32{0, 2, 2, 1, 2}, Totals: make([]uint32, 3)}
	err := shaders.Compute(Tally).RunOnCPU(in, len(in.Votes))
	fmt.Println(in.Totals, err)
	// Output: [1 1 3] <nil>
}
