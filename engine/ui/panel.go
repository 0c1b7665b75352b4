package ui

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
)

// An Anchor is the part of the screen that a panel keeps to. [UI.RightToLeft] swaps left and right.
type Anchor uint8

// The anchors.
const (
	Center Anchor = iota
	Top
	Bottom
	Left
	Right
	TopLeft
	TopRight
	BottomLeft
	BottomRight
)

// anchorPoints are fractions of the screen, from its top left.
var anchorPoints = [...]mgl32.Vec2{
	TopLeft: {0, 0}, Top: {0.5, 0}, TopRight: {1, 0},
	Left: {0, 0.5}, Center: {0.5, 0.5}, Right: {1, 0.5},
	BottomLeft: {0, 1}, Bottom: {0.5, 1}, BottomRight: {1, 1},
}

// PanelConfig places a panel. The zero value is a menu in the middle of the screen. Lengths are in pixels at a scale of 1.
type PanelConfig struct {
	Anchor Anchor
	// Offset moves it right and down from there, though not off the screen. [UI.RightToLeft] mirrors it too.
	Offset mgl32.Vec2
	// Width defaults to what its widgets need. It is as high as they are, and scrolls if the screen is not.
	Width float32
	// Align is that of its headings and labels.
	Align canvas.Align
	// Modal dims the game and the earlier panels, and keeps the mouse and the focus from them.
	Modal bool
	// NoFocus leaves the keyboard and the gamepad to the game, as a HUD must, except while the player is typing in it.
	NoFocus      bool
	NoBackground bool
}

type panel struct {
	PanelConfig
	style style
	root  *node
	// widgets are those that can have the focus, in order.
	widgets []*node
	// labelWidth and controlWidth are the largest among the widgets that have both parts, which line up.
	labelWidth, controlWidth float32

	// focus is the widget that last had it here, and focusIndex where that was in widgets.
	focus      *node
	focusIndex int
}

// Panel shows the widgets that contents calls, in a column. Its name is not shown, and tells it from other panels.
// When it appears it takes the focus, on its first widget.
func (u *UI) Panel(name string, config PanelConfig, contents func()) {
	if !u.building {
		u.fail(errors.New("a Panel was called before Begin, or after Render"))
		return
	}
	if int(config.Anchor) >= len(anchorPoints) {
		u.fail(fmt.Errorf("a panel's Anchor is %d, which is none of the constants", config.Anchor))
		return
	}
	n := u.claim(nodeKey{kind: panelNode, name: u.keep(name)})
	if n.panel == nil {
		n.panel = &panel{root: n}
	}
	p := n.panel
	p.PanelConfig = config
	p.style = u.style()
	p.widgets = p.widgets[:0]
	p.labelWidth, p.controlWidth = 0, 0
	u.panels = append(u.panels, p)
	u.fill(n, contents)
}

// Row puts widgets side by side, at equal widths.
func (u *UI) Row(contents func()) { u.fill(u.add(rowNode, callSite()), contents) }

// Column puts widgets one below another, inside a row.
func (u *UI) Column(contents func()) { u.fill(u.add(columnNode, callSite()), contents) }

// Scroll is a column that scrolls where it would be higher than maxHeight.
func (u *UI) Scroll(maxHeight float32, contents func()) {
	n := u.add(scrollNode, callSite())
	n.height = n.panel.style.pixels(maxHeight)
	u.fill(n, contents)
}

// Space leaves a gap in a column, or an empty cell in a row.
func (u *UI) Space(height float32) {
	n := u.add(spaceNode, callSite())
	n.height = n.panel.style.pixels(height)
}

// Bounds returns where the latest widget, container or panel was on the screen in the last frame. It is empty for one that has just appeared.
func (u *UI) Bounds() canvas.Rect {
	if u.last == nil {
		return canvas.Rect{}
	}
	return u.last.bounds
}

// reachable returns the panels that no modal one covers.
func (u *UI) reachable() []*panel {
	for i := len(u.panels) - 1; i > 0; i-- {
		if u.panels[i].Modal {
			return u.panels[i:]
		}
	}
	return u.panels
}
