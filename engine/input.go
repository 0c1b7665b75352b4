package engine

import "github.com/go-gl/mathgl/mgl32"

// Input is the keyboard and mouse, as of the start of a frame.
type Input struct {
	// Mouse is the cursor's place in the screen's pixels, from the top left, whatever the scale.
	Mouse mgl32.Vec2
	// MouseDelta is how far it has moved since the last frame.
	MouseDelta mgl32.Vec2
	// Wheel is how many steps the wheel has turned since the last frame: right, and away from the user.
	Wheel mgl32.Vec2

	// Dropped holds the paths of the files that have been dropped on the window since the last frame.
	Dropped []string

	keys      [keyCount]keyState
	hasCursor bool
}

// A tap within one frame leaves a key both pressed and released.
type keyState struct{ held, pressed, released bool }

func (in *Input) state(k Key) keyState {
	if k < 0 || k >= keyCount {
		return keyState{}
	}
	return in.keys[k]
}

// Held reports whether a key or mouse button is down.
func (in *Input) Held(k Key) bool { return in.state(k).held }

// Pressed reports whether it went down since the last frame.
func (in *Input) Pressed(k Key) bool { return in.state(k).pressed }

// Released reports whether it came up since the last frame.
func (in *Input) Released(k Key) bool { return in.state(k).released }

func (in *Input) endFrame() {
	in.MouseDelta, in.Wheel, in.Dropped = mgl32.Vec2{}, mgl32.Vec2{}, nil
	for k := range in.keys {
		in.keys[k] = keyState{held: in.keys[k].held}
	}
}

// events is an Input as the window sees it.
type events Input

func (e *events) Key(key int, down bool) {
	s := &e.keys[key]
	s.held, s.pressed, s.released = down, s.pressed || down, s.released || !down
}

func (e *events) Button(button int, down bool) { e.Key(int(MouseLeft)+button, down) }

func (e *events) Drop(paths []string) { e.Dropped = append(e.Dropped, paths...) }

func (e *events) Scroll(x, y float32) { e.Wheel = e.Wheel.Add(mgl32.Vec2{x, y}) }

func (e *events) Cursor(x, y float32) {
	if e.hasCursor {
		e.MouseDelta = e.MouseDelta.Add(mgl32.Vec2{x, y}.Sub(e.Mouse))
	}
	e.Mouse, e.hasCursor = mgl32.Vec2{x, y}, true
}
