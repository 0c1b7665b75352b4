package pipeline

import (
	"maps"
	"slices"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
)

// surveyArrays lets a program's stages bear on the layouts of the arrays that are made until remove is called.
func surveyArrays(store *resource.Store, stages []spirv.Shader) (remove func()) {
	var uses []layout.Use
	for _, s := range stages {
		uses = slices.AppendSeq(uses, maps.Values(s.ArrayUses))
	}
	return store.ArrayUses.Add(uses)
}

// mayRepeatX reports whether two of a kernel's threads may have the same X.
func mayRepeatX(grid *command.Grid) bool {
	return grid.Indirect.Buffer != nil || max(grid.Groups[1], grid.Groups[2], grid.GroupSize[1], grid.GroupSize[2]) > 1
}
