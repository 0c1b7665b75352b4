package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

// well draws what is typed into or picked from.
func (p painter) well(n *node) {
	outline, width := p.s.Control, float32(1)
	switch {
	case p.focus.widget == n:
		outline, width = p.s.Focus, outlineWidth
	case p.mouse.isHot(n):
		outline = tinted(outline, p.s.Text, 0.25)
	}
	p.outlined(n.control, p.s.Radius, p.s.Field, outline, width)
}

func (p painter) number(n *node) {
	if n.editor.isActive {
		p.textField(n)
		return
	}
	p.box(n, n.control, p.s.Radius, p.s.Control)
	p.write(n.value, inset(n.control, p.s.pixels(outlineWidth), 0), canvas.Center, p.s.text())
}

func (p painter) textField(n *node) {
	s, e, style := p.s, &n.editor, p.s.text()
	p.well(n)
	isEditing := e.isActive && p.focus.widget == n
	inner := inset(n.control, s.em(insetEm), 0)
	size := measure(n.value, style)
	caret := style.Caret(n.value, 0)
	if isEditing {
		caret = style.Caret(n.value, e.caret)
	}
	e.scroll = clamp(clamp(e.scroll, caret.X-inner.Width, caret.X), 0, size[0]-inner.Width)
	line, _ := s.cutStart(inner, min(size[0], inner.Width))
	origin := sl.Round(mgl32.Vec2{line.X - e.scroll, textTop(inner, size)})
	e.origin = origin[0]

	p.canvas.PushClip(inset(n.control, s.em(insetEm/2), s.pixels(outlineWidth)))
	if isEditing {
		p.selection = style.AppendSelection(p.selection[:0], n.value, e.anchor, e.caret)
		for _, r := range p.selection {
			p.canvas.Rect(moved(r, origin), tinted(s.Field, s.Accent, selectionShare))
		}
	}
	p.text(n.value, origin, style)
	const blinkPeriod = 1.1 // seconds
	if isEditing && math.Mod(p.time-e.idleSince, blinkPeriod) < blinkPeriod/2 {
		p.canvas.Rect(around(middle(moved(caret, origin)), max(s.pixels(1.5), 1), caret.Height), s.Focus)
	}
	p.canvas.PopClip()
}

// selectionShare is how much of the accent is behind what is selected, whose text keeps its colour.
const selectionShare = 0.5

func (p painter) list(n *node) {
	s, list := p.s, &n.list
	p.well(n)
	padding := s.em(listPaddingEm)
	rows := inset(n.bounds, padding, 0)
	if n.overflows() {
		_, rows = s.cutEnd(rows, s.em(scrollbarEm)-padding)
	}
	hovered := -1
	if p.mouse.isHot(n) && rows.Contains(p.mouse.at) {
		hovered = n.itemAt(p.mouse.at[1])
	}
	p.canvas.PushClip(inset(n.bounds, 0, s.pixels(outlineWidth)))
	for offset, item := range list.visible {
		i := list.first + offset
		r := n.listRow(i)
		r.X, r.Width = rows.X, rows.Width
		r.Y += n.bounds.Y - sl.Round(n.scroll)
		fill := s.Field
		if i == list.selected {
			fill = tinted(fill, s.Accent, selectionShare)
		}
		if i == hovered {
			fill = tinted(fill, s.Text, hoverShare)
		}
		radius := max(s.Radius-padding/2, 0)
		if p.focus.widget == n && i == list.cursor {
			p.outlined(r, radius, fill, s.Focus, 1)
		} else if fill != s.Field {
			p.canvas.RoundRect(r, radius, fill)
		}
		p.write(item, inset(r, s.em(insetEm)-padding, 0), canvas.Left, s.text())
	}
	p.canvas.PopClip()
}

func (p painter) group(n *node) {
	s := p.s
	if p.focus.widget == n || p.mouse.isHot(n) {
		p.highlight(n)
	}
	_, r := s.cutStart(n.bounds, n.indent)
	arrow, r := s.cutStart(r, s.em(indentEm))
	arrow, _ = s.cutStart(arrow, s.em(0.75))
	towards, color, style := mgl32.Vec2{s.forward(), 0}, s.Faint, s.text()
	if n.isOpen {
		towards = mgl32.Vec2{0, 1}
	}
	if p.focus.widget == n {
		color, style.Color = s.Focus, s.Focus
	}
	p.chevron(arrow, towards, color)
	p.write(n.label, r, canvas.Left, style)
}

// swatch shows the hue of a colour that is brighter than white.
func (p painter) swatch(n *node) {
	s := p.s
	_, r := s.cutEnd(n.bounds, n.control.Width+s.em(insetEm))
	r, _ = s.cutEnd(r, s.em(boxEm))
	color := n.color.Vec3()
	color = color.Mul(1 / max(color[0], color[1], color[2], 1))
	p.outlined(around(middle(r), r.Width, r.Width), min(s.Radius, r.Width/4), color.Vec4(1), tinted(s.Control, s.Faint, 0.3), 1)
}

func (p painter) note(n *node) {
	style := p.s.text()
	style.Color = p.s.Faint
	p.write(n.value, n.control, canvas.Left, style)
}
