package assets

// An Animation is channels that play together.
type Animation struct {
	Name string
	// Duration is the time of the last key, in seconds.
	Duration float32
	Channels []Channel
}

// Property is what a channel moves.
type Property uint8

// The properties. A Rotation's values are x, y, z and w.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is the way between two keys.
type Interpolation uint8

// The interpolations. A Cubic key has three values: the tangent in, its own, and the tangent out.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// A Channel moves one property of one node. It has at least one key, and its times do not decrease.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times, Values []float32
}
