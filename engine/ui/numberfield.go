package ui

const (
	numberWidthEm = 4
	// dragThreshold is how far the mouse moves, at a scale of 1, before a press is a drag and not a click.
	dragThreshold = 3
	// pixelsPerWhole is how far it moves to change an integer by one. A float changes by a step for each pixel, and by floatStepsPerKey for a key.
	pixelsPerWhole   = 6
	floatStepsPerKey = 10
)

type numberState struct {
	// draft is what is being typed, and isDirty is set once that differs from the value.
	draft   string
	isDirty bool
	// decimals are those of a float's step.
	decimals int
	// dragged counts the steps of the present drag.
	dragged    int
	isDragging bool
}

// numberField edits an integer or a float, which has no range to put on a slider. It is dragged, stepped or typed.
func (u *UI) numberField(site uintptr, label string, v number) (changed bool) {
	n := u.addLabelled(numberNode, site, label, numberWidthEm)
	state, e := &n.number, &n.editor
	before := v.bits()
	if u.isNew(n) || u.mouse.pressed == n || u.focus.widget != n {
		state.decimals = v.stepDecimals() // it stays while the value changes, which could otherwise never cross zero
	}
	if u.mouse.pressed == n {
		state.dragged, state.isDragging = 0, false
	}

	switch {
	case e.isActive:
		u.typeNumber(n, v)
	case u.keys.confirmed == n || u.mouse.clicked == n && !state.isDragging:
		u.setFocus(n)
		e.isActive = true
		e.idleSince = u.time
		n.startDraft(v)
	case u.mouse.held == n:
		u.dragNumber(n, v)
	}
	if step := u.stepFor(n); step != 0 {
		if v.CanFloat() {
			step *= floatStepsPerKey
		}
		v.add(step, state.decimals)
		if e.isActive {
			n.startDraft(v)
		}
	}

	n.value = state.draft
	if !e.isActive {
		start := len(u.text)
		u.text = v.appendShort(u.text)
		n.value = u.textFrom(start)
	}
	return v.bits() != before
}

func (n *node) startDraft(v number) {
	n.number.draft = string(v.appendExact(nil))
	n.number.isDirty = false
	n.editor.selectAll(n.number.draft)
}

// typeNumber takes the draft once the player is done with it. Enter on one that is no number selects it, to be typed again.
func (u *UI) typeNumber(n *node, v number) {
	state, e := &n.number, &n.editor
	state.isDirty = u.edit(n, &state.draft) || state.isDirty
	isLeft := u.focus.widget != n
	isEntered := u.keys.confirmed == n
	if u.keys.cancelled == n {
		e.isActive = false
		return
	}
	if !isLeft && !isEntered && u.stepFor(n) == 0 {
		return
	}
	isValid := !state.isDirty || v.parse(state.draft)
	if state.isDirty {
		state.decimals = v.stepDecimals()
	}
	e.selectAll(state.draft)
	if isLeft || isEntered && isValid {
		e.isActive = false
	}
}

func (u *UI) dragNumber(n *node, v number) {
	s, state := &n.panel.style, &n.number
	distance := (u.mouse.at[0] - u.mouse.pressedAt[0]) * s.forward() / s.scale
	state.isDragging = state.isDragging || max(distance, -distance) > dragThreshold
	if !v.CanFloat() {
		distance /= pixelsPerWhole
	}
	if steps := int(distance); state.isDragging && steps != state.dragged {
		v.add(steps-state.dragged, state.decimals)
		state.dragged = steps
	}
}
