package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	// outlineWidth is that of the focus, at a scale of 1.
	outlineWidth = 2
	// hoverShare is how much of the text's colour goes into what is under the cursor.
	hoverShare = 0.12
)

// A painter draws one panel.
type painter struct {
	*UI
	s *style
	// visible is the part of the screen that is not scrolled out of sight.
	visible canvas.Rect
}

func (u *UI) drawPanels() {
	screen := canvas.Rect{Width: u.screen[0], Height: u.screen[1]}
	for _, p := range u.panels {
		if p.Modal {
			u.canvas.Rect(screen, p.style.Backdrop)
		}
		painter{UI: u, s: &p.style, visible: screen}.node(p.root)
	}
}

func (p painter) node(n *node) {
	if bottom(n.bounds) < p.visible.Y || n.bounds.Y > bottom(p.visible) {
		return
	}
	if n.labelWidth > 0 {
		p.sideLabel(n)
	}
	switch n.kind {
	case panelNode:
		p.background(n)
	case labelNode, headingNode:
		p.paragraph(n)
	case buttonNode, keyNode:
		p.button(n)
	case checkboxNode:
		p.checkbox(n)
	case sliderNode:
		p.slider(n)
	case choiceNode:
		p.choice(n)
	case listNode:
		p.list(n)
	case textNode:
		p.textField(n)
	case numberNode:
		p.number(n)
	case groupNode:
		p.group(n)
	case noteNode:
		p.note(n)
	case vectorNode:
		if n.on {
			p.swatch(n)
		}
	}
	if n.overflows() {
		p.scrolled(n)
		return
	}
	for _, child := range n.children {
		p.node(child)
	}
}

func (p painter) scrolled(n *node) {
	p.visible = inset(n.bounds, -p.s.em(highlightEm), 0)
	if n.kind == panelNode {
		p.visible = inset(n.bounds, 0, p.s.pixels(1))
	}
	p.canvas.PushClip(p.visible)
	for _, child := range n.children {
		p.node(child)
	}
	p.canvas.PopClip()

	track, thumb := n.scrollbar()
	color := faded(p.s.Faint, 0.35)
	if p.mouse.bar == n || p.mouse.isHot(n) && track.Contains(p.mouse.at) {
		color = p.s.Faint
	}
	thumb = inset(thumb, sl.Round(thumb.Width/3), 0)
	p.canvas.RoundRect(thumb, thumb.Width, color)
}

func (p painter) background(n *node) {
	if n.panel.NoBackground {
		return
	}
	s := p.s
	radius := 1.5 * s.Radius
	edge := max(s.pixels(1), 1)
	// The edge lies under the whole panel, so it fades quickly with a panel that is seen through.
	p.canvas.RoundRect(n.bounds, radius, faded(s.Control, sl.Pow(s.Panel[3], 8)))
	p.canvas.RoundRect(inset(n.bounds, edge, edge), radius-edge, s.Panel)
}

func (p painter) paragraph(n *node) {
	style := wrapped(p.s.textOf(n), n.bounds.Width)
	p.write(n.label, n.bounds, n.panel.Align, style)
}

// write draws text in the middle of a rectangle's height, and cuts it off at its sides. Left is the start.
func (p painter) write(text string, r canvas.Rect, align canvas.Align, style canvas.TextStyle) {
	size := measure(text, style)
	if size[0] > r.Width {
		align = canvas.Left
		p.canvas.PushClip(inset(r, 0, -style.Size))
		defer p.canvas.PopClip()
	}
	style.Align = p.s.mirrored(align)
	p.text(text, mgl32.Vec2{r.X + r.Width*float32(style.Align)/2, textTop(r, size)}, style)
}

func textTop(r canvas.Rect, size mgl32.Vec2) float32 { return sl.Ceil(middle(r)[1] - size[1]/2) }

func (p painter) text(text string, at mgl32.Vec2, style canvas.TextStyle) {
	if style.Size != 0 && style.Color[3] != 0 { // to a canvas, zero is the default
		p.canvas.Text(text, at, style)
	}
}

// highlight marks a whole row.
func (p painter) highlight(n *node) {
	s := p.s
	p.canvas.RoundRect(inset(n.bounds, -s.em(highlightEm), -sl.Round(s.Spacing*0.375)), s.Radius*1.25, tinted(s.Panel, s.Text, 0.06))
}

func (p painter) sideLabel(n *node) {
	s := p.s
	if p.focus.widget != nil && p.focus.widget.isWithin(n) {
		p.highlight(n)
	}
	_, r := s.cutEnd(n.bounds, n.control.Width+s.em(insetEm))
	_, r = s.cutStart(r, n.indent)
	p.write(n.label, r, canvas.Left, s.text())
}

// box draws a control's shape, with the outline of the focus and the feedback of the mouse.
func (p painter) box(n *node, r canvas.Rect, radius float32, fill mgl32.Vec4) {
	isFocused := p.focus.widget == n
	switch {
	case p.mouse.isHot(n) && p.mouse.held == n || isFocused && p.keys.isConfirmHeld:
		fill = tinted(fill, p.s.Field, 0.5)
	case p.mouse.isHot(n):
		fill = tinted(fill, p.s.Text, hoverShare)
	}
	if isFocused {
		p.outlined(r, radius, fill, p.s.Focus, outlineWidth)
	} else {
		p.canvas.RoundRect(r, radius, fill)
	}
}

func (p painter) outlined(r canvas.Rect, radius float32, fill, outline mgl32.Vec4, width float32) {
	width = max(p.s.pixels(width), 1)
	p.canvas.RoundRect(r, radius, outline)
	p.canvas.RoundRect(inset(r, width, width), radius-width, fill)
}

func (p painter) button(n *node) {
	fill, style := p.s.Control, p.s.text()
	if n.on {
		fill = p.s.Accent
		style.Color = p.s.Field
	}
	p.box(n, n.control, p.s.Radius, fill)
	p.write(n.value, inset(n.control, p.s.em(insetEm), 0), canvas.Center, style)
}

func (p painter) checkbox(n *node) {
	s := p.s
	side := s.em(boxEm)
	cell, _ := s.cutStart(n.control, side)
	r := around(middle(cell), side, side)
	radius := min(s.Radius, side/4)
	if !n.on {
		p.box(n, r, radius, tinted(s.Control, s.Faint, 0.15))
		return
	}
	p.box(n, r, radius, s.Accent)
	p.stroke(middle(r), side, s.Field, [3]mgl32.Vec2{{-0.23, 0.01}, {-0.06, 0.18}, {0.24, -0.17}})
}

// stroke draws a tick or a chevron, with round caps. Its points are fractions of a size, from a centre.
func (p painter) stroke(centre mgl32.Vec2, size float32, color mgl32.Vec4, points [3]mgl32.Vec2) {
	width := p.s.TextSize / 8
	for i := range points {
		points[i] = centre.Add(points[i].Mul(size))
		p.canvas.RoundRect(canvas.Rect{X: points[i][0] - width/2, Y: points[i][1] - width/2, Width: width, Height: width}, width, color)
	}
	p.canvas.Line(points[0], points[1], width, color)
	p.canvas.Line(points[1], points[2], width, color)
}

// chevron points along a unit vector.
func (p painter) chevron(r canvas.Rect, towards mgl32.Vec2, color mgl32.Vec4) {
	tip, across := towards.Mul(0.14), mgl32.Vec2{towards[1], towards[0]}.Mul(0.28)
	p.stroke(middle(r), p.s.TextSize, color, [3]mgl32.Vec2{across.Sub(tip), tip, across.Mul(-1).Sub(tip)})
}

func (p painter) slider(n *node) {
	const thicknessEm = 0.375
	s := p.s
	area, track, value := sliderParts(n)
	centre := mgl32.Vec2{s.along(track, n.fraction), middle(track)[1]}
	groove := around(middle(area), area.Width, s.em(thicknessEm))
	filled, _ := s.cutStart(groove, s.em(knobEm)/2+n.fraction*track.Width)
	p.canvas.RoundRect(groove, s.Radius, s.Control)
	p.canvas.RoundRect(filled, s.Radius, s.Accent)

	knob := around(centre, s.em(knobEm), s.em(knobEm))
	if p.mouse.isHot(n) || p.mouse.held == n {
		halo := s.em(0.25)
		p.canvas.RoundRect(inset(knob, -halo, -halo), knob.Width, faded(s.Text, 0.06))
	}
	if p.focus.widget == n {
		p.outlined(inset(knob, -s.pixels(1), -s.pixels(1)), knob.Width, s.Accent, s.Focus, outlineWidth+1)
	} else {
		p.canvas.RoundRect(knob, knob.Width, s.Text)
	}
	p.write(n.value, value, canvas.Right, s.text())
}

func (p painter) choice(n *node) {
	s := p.s
	p.box(n, n.control, s.Radius, s.Control)
	previous, value, next := choiceParts(n)
	previousColor, nextColor := s.Faint, s.Faint
	switch {
	case !p.mouse.isHot(n):
	case previous.Contains(p.mouse.at):
		previousColor = s.Focus
	default:
		nextColor = s.Focus
	}
	p.chevron(previous, mgl32.Vec2{-s.forward(), 0}, previousColor)
	p.chevron(next, mgl32.Vec2{s.forward(), 0}, nextColor)
	p.write(n.value, value, canvas.Center, s.text())
}

func faded(color mgl32.Vec4, opacity float32) mgl32.Vec4 {
	color[3] *= opacity
	return color
}

// tinted mixes in sRGB, so that a share looks the same on a light theme as on a dark one.
func tinted(color, with mgl32.Vec4, share float32) mgl32.Vec4 {
	return sl.FromSRGB(sl.Mix(sl.ToSRGB(color.Vec3()), sl.ToSRGB(with.Vec3()), share)).Vec4(color[3])
}
