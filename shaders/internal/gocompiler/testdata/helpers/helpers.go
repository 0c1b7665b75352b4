// Package helpers is shader code for another package to call.
package helpers

import (
	"embed"

	"github.com/scoria/scoria/shaders"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

const AtLeast = 2

var steps = [2]uint32{3, 5}

func Step(i uint32) uint32 { return steps[i] }

type Counter struct{ Step, Total uint32 }

func (c *Counter) Advance() { c.Total += c.Step }

func Repeat(n int, f func()) {
	for range n {
		f()
	}
}
