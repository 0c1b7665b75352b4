// Package action names what a player can do, apart from the keys, buttons and sticks that do it.
//
// A game's controls are a struct of its own, with a [Button] or a [Stick] for each action. So the compiler checks the
// actions' names, and encoding/json saves them. Loading into the defaults keeps those of actions that the file lacks.
package action

import (
	"encoding/json"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
)

// A Source is a [*engine.Frame] or a [*engine.Step], or one player's [*engine.Gamepad].
type Source interface {
	Held(engine.Key) bool
	Pressed(engine.Key) bool
	Released(engine.Key) bool
	Value(engine.Key) float32
}

// A Button is an action that any of some keys do. An empty one is never pressed.
type Button []engine.Key

// Held reports whether any is down.
func (b Button) Held(in Source) bool { return slices.ContainsFunc(b, in.Held) }

// Pressed reports whether any has gone down.
func (b Button) Pressed(in Source) bool { return slices.ContainsFunc(b, in.Pressed) }

// Released reports whether the last that was down has come up.
func (b Button) Released(in Source) bool { return slices.ContainsFunc(b, in.Released) && !b.Held(in) }

// Value returns how far the farthest is pressed, from 0 to 1.
func (b Button) Value(in Source) (most float32) {
	for _, k := range b {
		most = max(most, in.Value(k))
	}
	return most
}

// Rebind puts a key in place of those of its kind: the gamepad's, or else the keyboard's and the mouse's. It ignores engine.NoKey.
func (b *Button) Rebind(k engine.Key) {
	if k != engine.NoKey {
		b.remove(func(old engine.Key) bool { return old.IsGamepad() == k.IsGamepad() })
		*b = append(*b, k)
	}
}

// Unbind takes a key away, as when the player has given it to another action.
func (b *Button) Unbind(k engine.Key) { b.remove(func(old engine.Key) bool { return old == k }) }

// remove makes a copy, since the game's defaults may share the old keys.
func (b *Button) remove(matches func(engine.Key) bool) {
	*b = slices.DeleteFunc(slices.Clone(*b), matches)
}

// MarshalJSON writes the keys' names.
func (b Button) MarshalJSON() ([]byte, error) {
	names := make([]string, len(b))
	for i, k := range b {
		names[i] = k.String()
	}
	return json.Marshal(names)
}

// UnmarshalJSON reads them. After an error, or from null, the button is as it was.
func (b *Button) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil || names == nil {
		return err
	}
	keys := make(Button, len(names))
	for i, name := range names {
		k, err := engine.ParseKey(name)
		if err != nil {
			return err
		}
		keys[i] = k
	}
	*b = keys
	return nil
}

// A Stick is an action with a direction. Each of its four ways can be rebound.
type Stick struct{ Left, Right, Down, Up Button }

// Move returns the usual one for walking: W, A, S and D, and the left stick.
func Move() Stick {
	return Stick{
		Left:  Button{engine.KeyA, engine.LeftStickLeft},
		Right: Button{engine.KeyD, engine.LeftStickRight},
		Down:  Button{engine.KeyS, engine.LeftStickDown},
		Up:    Button{engine.KeyW, engine.LeftStickUp},
	}
}

// Look returns the usual one for a camera: the arrows, and the right stick.
func Look() Stick {
	return Stick{
		Left:  Button{engine.KeyLeft, engine.RightStickLeft},
		Right: Button{engine.KeyRight, engine.RightStickRight},
		Down:  Button{engine.KeyDown, engine.RightStickDown},
		Up:    Button{engine.KeyUp, engine.RightStickUp},
	}
}

// Value has +X to the right and +Y up. Its length is at most 1, so a diagonal is no faster.
func (s Stick) Value(in Source) mgl32.Vec2 {
	v := mgl32.Vec2{s.Right.Value(in) - s.Left.Value(in), s.Up.Value(in) - s.Down.Value(in)}
	return v.Mul(1 / max(v.Len(), 1))
}
