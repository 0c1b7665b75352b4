package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

func measure(text string, style canvas.TextStyle) mgl32.Vec2 {
	return sl.Ceil(style.Measure(text))
}

func textWidth(text string, style canvas.TextStyle) float32 { return measure(text, style)[0] }

// layOut arranges a panel at the origin with nothing scrolled, and then moves it into place.
func (u *UI) layOut(p *panel) {
	s, root := &p.style, p.root
	margin := s.Padding
	room := sl.Max(sl.Offset(u.screen, -2*margin), mgl32.Vec2{})

	p.alignControls(root)
	width := s.pixels(p.Width)
	if !(width > 0) {
		width = naturalWidth(root) + 2*s.Padding
	}
	root.bounds = canvas.Rect{Width: min(width, room[0])}
	root.contentHeight = arrangeColumn(root, inset(root.bounds, s.Padding, s.Padding)) + 2*s.Padding
	root.bounds.Height = min(root.contentHeight, room[1])
	if u.focus.reveal && u.focus.widget != nil && u.focus.panel == p {
		reveal(u.focus.widget)
	}

	free := u.screen.Sub(mgl32.Vec2{root.bounds.Width, root.bounds.Height})
	corner := sl.Offset(sl.Mul(anchorPoints[p.Anchor], sl.Offset(free, -2*margin)), margin).Add(p.Offset.Mul(s.scale))
	for i := range corner {
		corner[i] = sl.Round(clamp(corner[i], 0, free[i]))
	}
	if s.rightToLeft {
		corner[0] = free[0] - corner[0]
	}
	place(root, corner)
}

// alignControls finds the widest label, and the widest control that is beside one.
func (p *panel) alignControls(n *node) {
	if n.labelWidth > 0 {
		p.labelWidth = max(p.labelWidth, n.labelWidth)
		p.controlWidth = max(p.controlWidth, n.controlWidth)
	}
	for _, child := range n.children {
		p.alignControls(child)
	}
}

// naturalWidth is the width at which nothing is cut off.
func naturalWidth(n *node) float32 {
	if n.labelWidth > 0 {
		return n.panel.labelWidth + n.panel.controlWidth
	}
	s := &n.panel.style
	width := n.controlWidth
	for _, child := range n.children {
		width = max(width, naturalWidth(child))
	}
	switch n.kind {
	case rowNode:
		return max((width+rowGap(n))*float32(len(n.children))-rowGap(n), 0)
	case scrollNode:
		return width + s.em(scrollbarEm)
	}
	return width
}

// rowGap is wider between columns and labelled widgets than between buttons.
func rowGap(row *node) float32 {
	s := &row.panel.style
	for _, child := range row.children {
		if child.kind == columnNode || child.kind == scrollNode || child.labelWidth > 0 {
			return s.Spacing + s.Padding
		}
	}
	return s.Spacing
}

// arrange gives a node the top left and the width of a rectangle, and the height that it needs.
func arrange(n *node, r canvas.Rect) {
	s := &n.panel.style
	r.Height = s.em(rowHeightEm)
	switch n.kind {
	case rowNode:
		r.Height = arrangeRow(n, r, rowGap(n))
	case columnNode:
		r.Height = arrangeColumn(n, r)
	case scrollNode:
		n.contentHeight = arrangeColumn(n, r)
		if n.contentHeight > n.height {
			_, besideBar := s.cutEnd(r, s.em(scrollbarEm))
			n.contentHeight = arrangeColumn(n, besideBar)
		}
		r.Height = clamp(n.height, 0, n.contentHeight)
	case spaceNode, listNode:
		r.Height = n.height
	case labelNode, headingNode:
		r.Height = measure(n.label, wrapped(s.textOf(n), r.Width))[1] + s.em(textPaddingEm)
	}
	n.bounds, n.control = r, r
	if n.labelWidth > 0 {
		n.control, _ = s.cutEnd(r, n.panel.controlShare(r.Width))
	}
	if n.kind == vectorNode {
		arrangeRow(n, n.control, s.em(0.25))
	}
}

// controlShare splits a row. Controls take any room to spare, up to half of it, and both parts shrink where there is too little.
func (p *panel) controlShare(width float32) float32 {
	if needed := p.labelWidth + p.controlWidth; width < needed {
		const leastShare = 0.4
		shrunk := max(width-p.labelWidth, leastShare*width)
		return sl.Round(min(shrunk, p.controlWidth))
	}
	return max(p.controlWidth, min(sl.Round(width/2), width-p.labelWidth))
}

func wrapped(style canvas.TextStyle, width float32) canvas.TextStyle {
	style.Width = max(width, 1)
	return style
}

func arrangeColumn(column *node, r canvas.Rect) (height float32) {
	top := r.Y
	for _, child := range column.children {
		arrange(child, r)
		height = bottom(child.bounds) - top
		r.Y = bottom(child.bounds) + column.panel.style.Spacing
	}
	return height
}

func arrangeRow(row *node, r canvas.Rect, gap float32) (height float32) {
	s := &row.panel.style
	for i, child := range row.children {
		cells := float32(len(row.children) - i)
		cell, rest := s.cutStart(r, sl.Round((r.Width+gap)/cells-gap))
		_, r = s.cutStart(rest, gap)
		arrange(child, cell)
		height = max(height, child.bounds.Height)
	}
	// Text lines up with that of the widgets beside it.
	for _, child := range row.children {
		if child.kind == labelNode || child.kind == headingNode {
			child.bounds.Height = max(child.bounds.Height, min(height, s.em(rowHeightEm)))
		}
	}
	return height
}

// place moves a node, and scrolls what is in it.
func place(n *node, by mgl32.Vec2) {
	n.bounds = moved(n.bounds, by)
	n.control = moved(n.control, by)
	n.scrollTo(n.scroll)
	by[1] -= sl.Round(n.scroll)
	for _, child := range n.children {
		place(child, by)
	}
}
