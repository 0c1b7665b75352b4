package ui

import (
	"math"
	"slices"

	"github.com/scoria/scoria/render/canvas"
)

type focusState struct {
	// A modal panel can have the focus with no widget.
	panel  *panel
	widget *node
	// reveal has the next layout scroll to the widget.
	reveal bool
	// isRequested is set from a call of Focus until the next widget, which is then the one requested.
	isRequested bool
	requested   *node
}

// Focus gives the focus to the next widget. Call it in one frame, and not in each.
func (u *UI) Focus() { u.focus.isRequested = true }

// Focused reports whether the latest widget has the focus.
func (u *UI) Focused() bool { return u.last != nil && u.last == u.focus.widget }

func (u *UI) grantFocusRequest(n *node) {
	if u.focus.isRequested {
		u.focus.requested = n
		u.focus.isRequested = false
	}
}

func (p *panel) takesFocus() bool { return !p.NoFocus && (len(p.widgets) > 0 || p.Modal) }

// isNavigating reports that the keys and buttons that work a menu are the UI's.
func (u *UI) isNavigating() bool { return u.focus.widget != nil && u.focus.panel.takesFocus() }

func (u *UI) setFocus(n *node) {
	f := &u.focus
	f.reveal = f.reveal || n != f.widget
	f.widget = n
	f.panel = n.panel
	n.panel.focus = n
	n.panel.focusIndex = slices.Index(n.panel.widgets, n)
}

// focusByMouse takes what was pressed, or nil.
func (u *UI) focusByMouse(n *node) {
	switch {
	case n.canHaveFocus():
		u.setFocus(n)
		u.focus.reveal = false // or it would move from under the cursor
	case u.focus.widget.isTyping():
		u.stopTyping()
	}
}

// canHaveFocus is true in a NoFocus panel only of a field that is typed into.
func (n *node) canHaveFocus() bool {
	return n != nil && n.kind.isFocusable() && (n.panel.takesFocus() || n.isTyping())
}

// stopTyping gives up the focus. A panel that takes it gets it back at the end of the frame.
func (u *UI) stopTyping() { u.focus.panel, u.focus.widget = nil, nil }

// settleFocus keeps the focus on something that is there.
func (u *UI) settleFocus() {
	f := &u.focus
	panels := u.reachable()
	requested := f.requested
	f.requested, f.isRequested = nil, false
	isReachable := func(n *node) bool { return u.has(n) && slices.Contains(panels, n.panel) }
	if !isReachable(u.keys.waiting) {
		u.keys.waiting = nil
	}
	if isReachable(requested) && requested.canHaveFocus() {
		u.setFocus(requested)
		return
	}
	if isReachable(f.widget) && f.widget.isTyping() && f.panel.NoFocus {
		return
	}
	p := u.panelToFocus(panels)
	if p == nil || len(p.widgets) == 0 {
		f.panel, f.widget = p, nil
		return
	}
	u.setFocus(u.widgetToFocus(p))
}

// panelToFocus prefers one that has just appeared, then the one that has the focus, and then the top one.
func (u *UI) panelToFocus(panels []*panel) (best *panel) {
	for _, p := range panels {
		switch {
		case !p.takesFocus():
		case u.isNew(p.root):
			return p
		case best == nil || best != u.focus.panel:
			best = p
		}
	}
	return best
}

// widgetToFocus prefers the one that last had it, then the first that has just appeared, and then the one in the old one's place.
func (u *UI) widgetToFocus(p *panel) *node {
	if u.has(p.focus) {
		return p.focus
	}
	if i := slices.IndexFunc(p.widgets, u.isNew); i >= 0 {
		return p.widgets[i]
	}
	return p.widgets[min(p.focusIndex, len(p.widgets)-1)]
}

// navigate moves the focus. Going up or down past the last widget wraps round, if it may.
func (u *UI) navigate(c command, wraps bool) {
	from := u.focus.widget
	if c == goNext || c == goPrevious {
		u.setFocus(u.nextInOrder(from, c.sign()))
		return
	}
	// What is scrolled out of sight comes before what lies outside the scrolling node.
	for scope := from.parent.scroller(); ; scope = scope.parent.scroller() {
		if to := u.nearest(from, c, scope); to != nil {
			u.setFocus(to)
			return
		}
		if scope == nil {
			break
		}
	}
	widgets := from.panel.widgets
	switch {
	case wraps && c == goDown:
		u.setFocus(widgets[0])
	case wraps && c == goUp:
		u.setFocus(widgets[len(widgets)-1])
	}
	u.focus.reveal = true
}

func (u *UI) nextInOrder(from *node, step int) *node {
	p := from.panel
	if i := p.focusIndex + step; i >= 0 && i < len(p.widgets) {
		return p.widgets[i]
	}
	panels := u.reachable()
	for i := slices.Index(panels, p); ; {
		i = (i + step + len(panels)) % len(panels)
		p = panels[i]
		switch {
		case !p.takesFocus() || len(p.widgets) == 0:
		case step > 0:
			return p.widgets[0]
		default:
			return p.widgets[len(p.widgets)-1]
		}
	}
}

// nearest returns the best widget in a direction, among those within a node, or nil.
func (u *UI) nearest(from *node, c command, scope *node) (best *node) {
	const (
		sidewaysCost = 3     // against 1 for each pixel ahead
		tieBreak     = 0.001 // among widgets that are scrolled out of sight at the same edge
	)
	start := boundsIn(from, scope)
	least := float32(math.Inf(1))
	for _, p := range u.reachable() {
		for _, n := range p.widgets {
			if n == from || !p.takesFocus() || !n.isWithin(scope) {
				continue
			}
			ahead, sideways := gaps(start, boundsIn(n, scope), c)
			unclamped, _ := gaps(start, n.bounds, c)
			cost := ahead + sidewaysCost*sideways + tieBreak*unclamped
			if ahead >= 0 && cost < least {
				best, least = n, cost
			}
		}
	}
	return best
}

// boundsIn returns where a widget seems to be from a scope: no further than the edges of the scrolling nodes in between.
func boundsIn(n, scope *node) canvas.Rect {
	r := n.bounds
	for outer := n.parent.scroller(); outer != scope; outer = outer.parent.scroller() {
		top := clamp(r.Y, outer.bounds.Y, bottom(outer.bounds)-1)
		r.Height = clamp(bottom(r), top+1, bottom(outer.bounds)) - top
		r.Y = top
	}
	return r
}

// gaps returns the distance between two rectangles in a direction, which is negative unless the second lies wholly that way, and across it.
func gaps(from, to canvas.Rect, c command) (ahead, sideways float32) {
	byDirection := [...]float32{
		goLeft:  from.X - right(to),
		goRight: to.X - right(from),
		goUp:    from.Y - bottom(to),
		goDown:  to.Y - bottom(from),
	}
	if c.isHorizontal() {
		return byDirection[c], max(byDirection[goUp], byDirection[goDown], 0)
	}
	return byDirection[c], max(byDirection[goLeft], byDirection[goRight], 0)
}
