package wavefront

import "github.com/go-gl/mathgl/mgl32"

// A File is what an OBJ file holds. Its numbers are finite, and its indices are in range.
type File struct {
	Positions []mgl32.Vec3
	// Colors is nil, or has the sRGB colour of each position. An alpha of zero marks one that has none.
	Colors []mgl32.Vec4
	// UVs have v pointing up.
	UVs []mgl32.Vec2
	// Normals are of unit length, or zero where the file's are of no use.
	Normals   []mgl32.Vec3
	Libraries []Reference
	// Groups has each object or group that holds anything. An object comes before its groups.
	Groups []*Group
}

// A Reference is a name, and the file and line that it is on.
type Reference struct{ Name, Place string }

// A Group is an object or a group.
type Group struct {
	Name string
	// Parent is the index of a group's object, or None.
	Parent  int
	Batches []*Batch
}

// Kind is a kind of element.
type Kind uint8

// The kinds of element. A line passes through any number of corners.
const (
	Faces Kind = iota
	Lines
	Points
)

// A Batch is a group's elements of one kind and material.
type Batch struct {
	Kind     Kind
	Material Reference
	Runs     []Run
}

// A Run is elements that follow each other in the file.
type Run struct {
	// Line is where the first one is, and Smoothing is their smoothing group, or zero.
	Line      int
	Smoothing uint32
	// Sizes says how many of the corners each element has.
	Sizes   []int32
	Corners []Corner
}

// Elements yields the corners of each element.
func (r Run) Elements(yield func([]Corner) bool) {
	corners := r.Corners
	for _, size := range r.Sizes {
		if !yield(corners[:size]) {
			return
		}
		corners = corners[size:]
	}
}

// None is an index that is absent.
const None = -1

// A Corner has indices from zero. Its UV and Normal may be None.
type Corner struct{ Position, UV, Normal int32 }
