package spirv

// Traits are what a renderer may assume of a custom material's program. All are false for one that is not in Go.
type Traits struct {
	// Wrappable reports stages that can run inside a Wrapper, kernels included. The vertex function takes exactly
	// MaterialAPI.Attributes, and the fragment function returns exactly an mgl32.Vec4. Neither stores to a buffer or an
	// image, prints, or asks for Image.Level.
	Wrappable bool
	// Discards reports that the fragment function can reach Fragment.Discard, with the program's constants.
	Discards bool
	// PlainVertex reports that the vertex function provably returns the position that MaterialAPI.Place gives for its
	// own arguments, with no function to move it.
	PlainVertex bool
}

// A MaterialAPI names the declarations that custom materials are written on.
type MaterialAPI struct {
	// Package is the import path of the other two.
	Package string
	// Attributes is the type that a vertex function takes, and Place a func(Attributes, Inputs, func(...)) that it calls.
	Attributes, Place string
}
