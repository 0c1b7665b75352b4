// Package user has a shader that needs other packages, for scoria shader to compile.
package user

import (
	"github.com/scoria/scoria/internal/pipeline/testdata/library"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

func Scale(t sl.Thread, in struct{ Draws []render.DrawArgs }) {
	in.Draws[t.X].Instances = library.Scaled(2)
}
