package ui

import (
	"slices"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
)

// stickScrollEm is how far the right stick scrolls in a second.
const stickScrollEm = 50

func (n *node) maxScroll() float32 { return max(n.contentHeight-n.bounds.Height, 0) }
func (n *node) overflows() bool    { return n.maxScroll() > 0 }

func (n *node) scrollTo(scroll float32) { n.scroll = clamp(scroll, 0, n.maxScroll()) }

// scrollToShow scrolls as little as shows a span of the content, or its top if it does not fit.
func (n *node) scrollToShow(top, bottom float32) {
	n.scrollTo(min(max(n.scroll, bottom-n.bounds.Height), top))
}

// scroller returns the nearest node that scrolls, from this one outwards, or nil.
func (n *node) scroller() *node {
	for n != nil && !n.overflows() {
		n = n.parent
	}
	return n
}

// firstScroller looks inwards.
func (n *node) firstScroller() *node {
	if n.overflows() {
		return n
	}
	for _, child := range n.children {
		if found := child.firstScroller(); found != nil {
			return found
		}
	}
	return nil
}

// reveal scrolls a widget into view. It takes one that is arranged, and not yet placed.
func reveal(widget *node) {
	widgets := widget.panel.widgets
	i := slices.Index(widgets, widget)
	margin := widget.panel.style.em(1)
	r := inset(widget.bounds, 0, -margin)
	for n := widget.parent.scroller(); n != nil; n = n.parent.scroller() {
		// The first and last widgets bring along the text that lies beyond them.
		if i == 0 || !widgets[i-1].isWithin(n) {
			n.scrollTo(0)
		} else if i == len(widgets)-1 || !widgets[i+1].isWithin(n) {
			n.scrollTo(n.maxScroll())
		}
		n.scrollToShow(r.Y-n.bounds.Y, bottom(r)-n.bounds.Y)
		n.scrollToShow(r.Y+margin-n.bounds.Y, bottom(r)-margin-n.bounds.Y) // where the margins do not fit
		r.Y -= n.scroll
	}
}

// scrollbar returns the track and the thumb of a node that overflows.
func (n *node) scrollbar() (track, thumb canvas.Rect) {
	s := &n.panel.style
	track, _ = s.cutEnd(n.bounds, s.em(scrollbarEm))
	if n.kind != scrollNode { // it has round corners
		track = inset(track, 0, s.Radius)
	}
	thumb = track
	thumb.Height = min(max(track.Height*n.bounds.Height/n.contentHeight, s.em(rowHeightEm)), track.Height*0.9)
	thumb.Y += (track.Height - thumb.Height) * n.scroll / n.maxScroll()
	return track, thumb
}

// scrollByKeys reaches the text that moving the focus does not.
func (u *UI) scrollByKeys(f *engine.Frame) {
	if u.focus.panel == nil || u.focus.panel.NoFocus {
		return
	}
	n := u.focus.widget.scroller()
	if n == nil {
		n = u.focus.panel.root.firstScroller()
	}
	if n == nil {
		return
	}
	f.Consume(engine.KeyPageUp, engine.KeyPageDown, engine.RightStickUp, engine.RightStickDown)
	s := &n.panel.style
	page := max(n.bounds.Height-s.em(rowHeightEm), s.em(1))
	distance := (f.Raw.Value(engine.RightStickDown) - f.Raw.Value(engine.RightStickUp)) * s.em(stickScrollEm) * f.RealDt
	if f.Raw.Repeated(engine.KeyPageDown) {
		distance += page
	}
	if f.Raw.Repeated(engine.KeyPageUp) {
		distance -= page
	}
	if !u.focus.widget.isTyping() {
		f.Consume(engine.KeyHome, engine.KeyEnd)
		if f.Raw.Pressed(engine.KeyHome) {
			distance = -n.contentHeight
		}
		if f.Raw.Pressed(engine.KeyEnd) {
			distance = n.contentHeight
		}
	}
	n.scrollTo(n.scroll + distance)
	if n.kind == listNode && distance != 0 {
		n.scrollCursor(distance)
	}
}
