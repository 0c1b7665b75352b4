package engine

import "github.com/go-gl/mathgl/mgl32"

// Consume takes keys away from the game, as a menu does with those that it uses. They are gone from the frame and
// from its steps, and stay hidden until they have come up. One that the game knew to be held is released.
func (f *Frame) Consume(keys ...Key) {
	f.eachUnread(func(in *Input, isFirst bool) {
		for _, k := range keys {
			in.consume(k, isFirst)
		}
	})
}

// ConsumeMouse takes MouseDelta and Wheel away from the frame and its steps.
func (f *Frame) ConsumeMouse() {
	f.eachUnread(func(in *Input, _ bool) {
		in.MouseDelta = mgl32.Vec2{}
		in.Wheel = mgl32.Vec2{}
	})
}

// ConsumeTyped takes Typed away from the frame and its steps.
func (f *Frame) ConsumeTyped() {
	f.eachUnread(func(in *Input, _ bool) { in.Typed = in.Typed[:0] })
}

// eachUnread visits all the input that the game has yet to read, with what waits for a later frame or step.
// The frames are one series and the steps another, and isFirst marks the earliest of each.
func (f *Frame) eachUnread(visit func(in *Input, isFirst bool)) {
	visit(&f.Input, true)
	for i, step := range f.Steps {
		visit(&step.Input, i == 0)
	}
	if f.events != nil {
		visit(&f.events.forFrame, false)
		visit(&f.events.forStep, len(f.Steps) == 0)
	}
}

func (in *Input) consume(k Key, isFirst bool) {
	switch {
	case k.IsGamepad():
		for i := range in.Gamepads {
			in.Gamepads[i].button(k).consume(isFirst)
			in.Gamepads[i].centre(k)
		}
	case k >= 0 && k < keyCount:
		in.keys[k].consume(isFirst)
	}
}

func (b *button) consume(isFirst bool) {
	*b = button{consumed: b.consumed || b.held, wasHeld: b.wasHeld && isFirst}
	if b.wasHeld {
		b.releases = 1
	}
}

// centre zeroes the analog value of a trigger, or of one way of a stick.
func (g *Gamepad) centre(k Key) {
	switch {
	case k == GamepadLeftTrigger:
		g.LeftTrigger = 0
	case k == GamepadRightTrigger:
		g.RightTrigger = 0
	case k.isStick() && g.Value(k) > 0:
		stick, axis, _ := k.stickAxis()
		[...]*mgl32.Vec2{&g.LeftStick, &g.RightStick}[stick][axis] = 0
	}
}

// centreConsumed is needed because each poll sets the analog values anew.
func (g *Gamepad) centreConsumed() {
	for _, k := range [...]Key{GamepadLeftTrigger, GamepadRightTrigger} {
		if g.button(k).consumed {
			g.centre(k)
		}
	}
	for k := LeftStickLeft; k <= RightStickUp; k++ {
		if g.button(k).consumed {
			g.centre(k)
		}
	}
}
