package ui

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
)

var mouseButtons = [...]engine.Key{engine.MouseLeft, engine.MouseRight, engine.MouseMiddle, engine.MouseBack, engine.MouseForward}

const (
	// wheelStepEm is how far a step of the wheel scrolls.
	wheelStepEm = 3.5
	// A double click's second press comes within so many seconds of the first, and so many pixels at a scale of 1.
	doubleClickTime, doubleClickDistance = 0.4, 4
)

type mouseState struct {
	at, pressedAt mgl32.Vec2
	// held is the node that the left button went down on, until the frame after it comes up.
	hovered, held *node
	// pressed and clicked are set for one frame. A click is a release over the node that was pressed.
	pressed, clicked *node
	isDown           bool
	// These describe the latest press.
	isShifted, isDoubleClick bool
	doubleClickDeadline      float64
	// bar is the node whose scroll bar is being dragged, by the point that lies grip below the top of the thumb.
	bar  *node
	grip float32
}

func (m *mouseState) startFrame(f *engine.Frame) {
	if !m.isDown {
		m.held, m.bar = nil, nil
	}
	m.hovered, m.pressed, m.clicked = nil, nil, nil
	m.at = f.Mouse
	m.isDown = f.Raw.Held(engine.MouseLeft)
}

func (u *UI) readMouse(f *engine.Frame) {
	m := &u.mouse
	if u.app.MouseCaptured() {
		m.held, m.bar = nil, nil
		return
	}
	panels := u.reachable()
	isModal := len(panels) > 0 && panels[0].Modal
	isGameDragging := slices.ContainsFunc(mouseButtons[:], func(k engine.Key) bool { return f.Held(k) && !f.Pressed(k) })
	if isModal || !isGameDragging {
		m.hovered = nodeAt(panels, m.at)
	}
	if isModal || m.hovered != nil || m.held != nil || m.bar != nil {
		f.Consume(mouseButtons[:]...)
		f.ConsumeMouse()
	}
	if f.Raw.Pressed(engine.MouseLeft) {
		u.press(f)
	}
	if m.held != nil && m.held == m.hovered && !m.isDown && f.Focused() {
		m.clicked = m.held
	}
	if m.bar != nil && m.bar.overflows() {
		track, thumb := m.bar.scrollbar()
		m.bar.scrollTo((m.at[1] - m.grip - track.Y) / (track.Height - thumb.Height) * m.bar.maxScroll())
	}
	if n := m.hovered.scroller(); n != nil {
		n.scrollTo(n.scroll - f.Raw.Wheel[1]*n.panel.style.em(wheelStepEm))
	}
}

func (u *UI) press(f *engine.Frame) {
	m := &u.mouse
	m.isShifted = f.Raw.Held(engine.KeyLeftShift) || f.Raw.Held(engine.KeyRightShift)
	m.isDoubleClick = u.time < m.doubleClickDeadline && m.at.Sub(m.pressedAt).Len() <= doubleClickDistance*f.Scale
	m.doubleClickDeadline = u.time + doubleClickTime
	m.pressedAt = m.at
	m.held, m.bar = nil, nil
	if n := m.hovered; n != nil && n.overflows() {
		if track, thumb := n.scrollbar(); track.Contains(m.at) {
			m.bar = n
			m.grip = thumb.Height / 2
			if thumb.Contains(m.at) {
				m.grip = m.at[1] - thumb.Y
			}
			return
		}
	}
	m.held, m.pressed = m.hovered, m.hovered
	u.focusByMouse(m.hovered)
}

// nodeAt returns the innermost node at a point, of the top panel that has one there.
func nodeAt(panels []*panel, at mgl32.Vec2) *node {
	for _, p := range slices.Backward(panels) {
		n := p.root.innermostAt(at)
		if n != nil && (!p.NoBackground || n.kind.isFocusable() || n.scroller() != nil) {
			return n
		}
	}
	return nil
}

func (n *node) innermostAt(at mgl32.Vec2) *node {
	if !n.bounds.Contains(at) {
		return nil
	}
	for _, child := range n.children {
		if found := child.innermostAt(at); found != nil {
			return found
		}
	}
	return n
}

// isHot reports that a click would go to the node.
func (m *mouseState) isHot(n *node) bool {
	return m.hovered == n && m.bar == nil && (m.held == nil || m.held == n)
}
