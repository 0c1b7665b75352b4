package obj

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// An objFile is a parsed OBJ file. Its indices are in range, and the numbers that they lead to are finite.
type objFile struct {
	// positions are relative to origin.
	positions []mgl32.Vec3
	origin    mgl64.Vec3
	// colors is nil, or has the sRGB colour of each position. An alpha of zero marks one that has none.
	colors []mgl32.Vec4
	// uvs have v pointing up.
	uvs []mgl32.Vec2
	// normals are of unit length, or zero where the file's are zero or not finite.
	normals   []mgl32.Vec3
	libraries []nameRef
	// namesMaterials is set by a usemtl statement.
	namesMaterials bool
	// groups has each object or group that holds anything. An object comes before its groups.
	groups []*objGroup
}

// A nameRef is a name, and its location as file:line.
type nameRef struct{ name, location string }

// An objGroup is an object or a group.
type objGroup struct {
	name string
	// parent is the index of a group's object, or noIndex.
	parent  int
	batches []*elementBatch
}

// elementKind is a kind of element.
type elementKind uint8

// The kinds of element. A line passes through any number of corners.
const (
	faceElements elementKind = iota
	lineElements
	pointElements
)

// An elementBatch holds a group's elements of one kind and material.
type elementBatch struct {
	kind     elementKind
	material nameRef
	runs     []elementRun
}

// An elementRun is a sequence of consecutive elements.
type elementRun struct {
	// line is where the first one is, and smoothing is their smoothing group, or zero.
	line      int
	smoothing uint32
	// sizes says how many of the corners each element has.
	sizes   []int32
	corners []corner
}

// elements yields the corners of each element.
func (r elementRun) elements(yield func([]corner) bool) {
	corners := r.corners
	for _, size := range r.sizes {
		if !yield(corners[:size]) {
			return
		}
		corners = corners[size:]
	}
}

// noIndex marks an absent index.
const noIndex = -1

// A corner has indices from zero. Its uv and normal may be noIndex.
type corner struct{ position, uv, normal int32 }
